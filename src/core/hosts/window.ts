import type { Files } from '../base/files';
import type { ListingBudget } from './host';
import { HOSTS } from './hosts';
import type { HostId } from './hosts';

export type Model = { id: string; contextWindow: number | undefined };

/** The context window that a host gives a model. `configured` is the project's own figure. */
export function windowOf(
  host: HostId,
  { id, contextWindow }: Model,
  files: Files,
  configured?: number,
): number | undefined {
  if (configured !== undefined || contextWindow === undefined) return configured;
  return HOSTS[host].window?.({ id, contextWindow }, files) ?? contextWindow;
}

/** The room that a host gives its listing of skills, in a model's window. */
export function listingBudgetOf(
  host: HostId,
  model: Model,
  files: Files,
  window?: number,
): ListingBudget | undefined {
  return HOSTS[host].listingBudget?.(windowOf(host, model, files, window), files, model.id);
}

/** The model to price a host in: the given one, unless the host can't run it. */
export function modelFor(host: HostId, model: Model): string {
  const { models } = HOSTS[host];
  // An estimator is no model, and serves every host.
  return !models || model.contextWindow === undefined || models.runs.test(model.id)
    ? model.id
    : models.usual;
}

import type { Config } from '../../config/config';
import { Globs } from '../scope/conventions';
import type { ProjectView } from '../view';

/**
 * The base's config, made to count as the branch's does: another model, or other files to count,
 * change the figures and not what is sent. The base keeps what it defers and selects.
 */
export function countingLike(branch: ProjectView, base: Config): Config {
  const { host, namesHost, contextWindow, rules, limits, include, exclude } = branch.config;
  // A glob that names what the branch has moved or deleted still holds for the base.
  const ofGoneFiles = (globs: string[]): string[] =>
    globs.filter((glob) => !branch.files.exists(new Globs([glob]).bases[0] ?? ''));
  const merged = (own: string[], earlier: string[]): string[] => [
    ...new Set([...own, ...ofGoneFiles(earlier)]),
  ];
  return {
    ...base,
    model: branch.ledger.model.id,
    ...{ host, namesHost, contextWindow, rules, limits },
    include: merged(include, base.include),
    exclude: merged(exclude, base.exclude),
  };
}

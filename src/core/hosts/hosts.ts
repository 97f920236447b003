import { compareText, inWords } from '../base/text/format';
import * as definitions from './definitions/all';
import type { Host } from './host';

export type HostId = (typeof definitions)[keyof typeof definitions]['id'];

export const ALL_HOSTS: Host<HostId>[] = Object.values(definitions).sort((a, b) =>
  compareText(a.id, b.id),
);

export const HOST_IDS: HostId[] = ALL_HOSTS.map(({ id }) => id);

export const HOSTS = Object.fromEntries(ALL_HOSTS.map((host) => [host.id, host])) as Record<
  HostId,
  Host<HostId>
>;

/** Also whose format a file has where nothing says otherwise. */
export const DEFAULT_HOST: HostId = definitions.claudeCode.id;

/** The host that an entry names as its `dialect`. */
export function hostNamed(id: string): Host<HostId> {
  return ALL_HOSTS.find((host) => host.id === id) ?? HOSTS[DEFAULT_HOST];
}

/** "Codex, Cursor and Gemini CLI". A host that stands in for others is left out. */
export function titlesOf(hosts: Host[]): string {
  return inWords(hosts.filter(({ standsIn }) => !standsIn).map(({ title }) => title));
}

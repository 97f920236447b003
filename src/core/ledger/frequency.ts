import { isListed } from '../base/entries';
import type { Config } from '../config/config';
import { featureOf } from '../hosts/built-in';
import { HOSTS } from '../hosts/hosts';
import { hostFeature, hostServer, observe } from '../usage/usage';
import type { Subject, Usage, UsageRow } from '../usage/usage';
import type { Item } from './item';
import type { LedgerView } from './ledger';

/** The part of a project that says how often its items are called. */
export interface UsageContext {
  config: Config;
  settings: { usage?: Usage };
  ledger: LedgerView;
}

export interface Frequency {
  /** Calls per turn. */
  value: number;
  source: 'declared' | 'observed' | 'deferred' | 'assumed';
  observation?: UsageRow;
}

/** An item as usage logs know it. Undefined for what a model never calls. */
export function subjectOf({ entry, placed }: Item): Subject | undefined {
  const group = placed.packageFolder;
  if (isListed(entry)) return { kind: entry.kind, name: entry.listedName ?? entry.name, group };
  if (entry.kind !== 'tool') return undefined;
  const { name, server, external = false } = entry;
  return server === undefined
    ? { kind: 'tool', name, group }
    : { kind: 'tool', name, server, external };
}

export function subjectsOf(project: UsageContext): Subject[] {
  const { ledger } = project;
  const features = ledger.surfaces.all().flatMap(({ id, host }) => {
    const offered = (host && HOSTS[host].builtIn?.changes.filter(({ offer }) => offer)) ?? [];
    const names = new Set(offered.flatMap(({ when }) => when.map(featureOf)));
    return host && id === hostServer(host) ? [...names].map((name) => hostFeature(host, name)) : [];
  });
  const items = ledger.items().flatMap((item) => (isCalled(item, ledger) && subjectOf(item)) || []);
  return [...items, ...features];
}

/** Whether a log would call another of the project's items, among these, by the same name. */
function hasNamesake(item: Item, ledger: LedgerView, among?: (other: Item) => boolean): boolean {
  const name = subjectOf(item)?.name;
  for (const other of ledger.named(item.entry.name)) {
    const isRival = other.entry.kind === item.entry.kind && other.account !== 'personal';
    if (!isRival || other.id === item.id || subjectOf(other)?.name !== name) continue;
    if (!among || among(other)) return true;
  }
  return false;
}

/** Logged calls go to the copy that the host loads, and not to one in another host's folder. */
function isCalled(item: Item, ledger: LedgerView): boolean {
  if (item.account === 'personal') return false;
  return !isListed(item.entry) || item.load !== 'optional' || !hasNamesake(item, ledger);
}

export function frequencyOf(item: Item, project: UsageContext): Frequency {
  const { frequency } = project.config;
  const { id, entry } = item;
  const listedName = (isListed(entry) && entry.listedName) || entry.name;
  const declared = frequency.get(id) ?? frequency.get(listedName) ?? frequency.get(entry.name);
  if (declared !== undefined) return { value: declared, source: 'declared' };
  const row = observed(item, project);
  if (row) return { value: row.calls / row.turns, source: 'observed', observation: row };
  const deferred = entry.kind === 'tool' && item.load === 'deferred';
  return deferred ? { value: 0, source: 'deferred' } : { value: 1, source: 'assumed' };
}

function observed(item: Item, { settings, ledger, config }: UsageContext): UsageRow | undefined {
  const subject = settings.usage && isCalled(item, ledger) ? subjectOf(item) : undefined;
  if (!settings.usage || !subject) return undefined;
  const unique = !hasNamesake(item, ledger, (other) => isCalled(other, ledger));
  return observe(settings.usage, subject, { minTurns: config.usage.minTurns, unique });
}

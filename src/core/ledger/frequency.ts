import { isListed } from '../base/entries';
import type { Config } from '../config/config';
import { observe } from '../usage/usage';
import type { Observation, Subject, Usage } from '../usage/usage';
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
  observation?: Observation;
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
  return ledger.items().flatMap((item) => (isCalled(item, ledger) && subjectOf(item)) || []);
}

/** The project's other items that a log would call by the same name. */
function* namesakesOf(item: Item, ledger: LedgerView): Generator<Item> {
  const name = subjectOf(item)?.name;
  for (const other of ledger.named(item.entry.name)) {
    const isRival = other.entry.kind === item.entry.kind && other.account !== 'personal';
    if (isRival && other.id !== item.id && subjectOf(other)?.name === name) yield other;
  }
}

/** Logged calls go to the copy that the host loads, and not to one in another host's folder. */
function isCalled(item: Item, ledger: LedgerView): boolean {
  if (item.account === 'personal') return false;
  if (!isListed(item.entry) || item.load !== 'optional') return true;
  return namesakesOf(item, ledger).next().done === true;
}

export function frequencyOf(item: Item, project: UsageContext): Frequency {
  const { frequency } = project.config;
  const { id, entry } = item;
  const listedName = (isListed(entry) && entry.listedName) || entry.name;
  const declared = frequency.get(id) ?? frequency.get(listedName) ?? frequency.get(entry.name);
  if (declared !== undefined) return { value: declared, source: 'declared' };
  const observation = observed(item, project);
  if (observation) return { value: observation.frequency, source: 'observed', observation };
  const deferred = entry.kind === 'tool' && item.load === 'deferred';
  return deferred ? { value: 0, source: 'deferred' } : { value: 1, source: 'assumed' };
}

export function billOf(item: Item, frequency: Frequency): number {
  return item.tokens * frequency.value;
}

function observed(item: Item, { settings, ledger, config }: UsageContext): Observation | undefined {
  const subject = settings.usage && isCalled(item, ledger) ? subjectOf(item) : undefined;
  if (!settings.usage || !subject) return undefined;
  let unique = true;
  for (const other of namesakesOf(item, ledger)) {
    unique = !isCalled(other, ledger);
    if (!unique) break;
  }
  return observe(settings.usage, subject, { minTurns: config.usage.minTurns, unique });
}

import { isListed } from '../entries';
import type { Project } from '../project/project';
import { observe } from '../usage/usage';
import type { Observation, Subject } from '../usage/usage';
import type { Item } from './item';

export interface Frequency {
  /** Calls per turn. */
  value: number;
  source: 'declared' | 'observed' | 'deferred' | 'assumed';
  observation?: Observation;
}

/** An item as usage logs know it. Undefined for what a model never calls. */
export function subjectOf({ entry, placed }: Item): Subject | undefined {
  const group = placed.packageFolder;
  if (isListed(entry)) return { kind: entry.kind, name: entry.name, group };
  if (entry.kind !== 'tool') return undefined;
  const { name, server, external = false } = entry;
  return server === undefined
    ? { kind: 'tool', name, group }
    : { kind: 'tool', name, server, external };
}

export function subjectsOf(project: Project): Subject[] {
  const shared = project.ledger.items().filter((item) => item.account !== 'personal');
  return shared.flatMap((item) => subjectOf(item) ?? []);
}

export function frequencyOf(item: Item, project: Project): Frequency {
  const { frequency } = project.config;
  const declared = frequency.get(item.id) ?? frequency.get(item.entry.name);
  if (declared !== undefined) return { value: declared, source: 'declared' };
  const observation = observed(item, project);
  if (observation) return { value: observation.frequency, source: 'observed', observation };
  const deferred = item.entry.kind === 'tool' && item.load === 'deferred';
  return deferred ? { value: 0, source: 'deferred' } : { value: 1, source: 'assumed' };
}

export function billOf(item: Item, frequency: Frequency): number {
  return item.tokens * frequency.value;
}

function observed(item: Item, { settings, ledger, config }: Project): Observation | undefined {
  const subject = settings.usage && item.account !== 'personal' ? subjectOf(item) : undefined;
  if (!settings.usage || !subject) return undefined;
  let unique = true;
  for (const { id, entry, account } of ledger.named(subject.name)) {
    unique = id === item.id || entry.kind !== subject.kind || account === 'personal';
    if (!unique) break;
  }
  return observe(settings.usage, subject, { minTurns: config.usage.minTurns, unique });
}

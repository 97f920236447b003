import type { Load } from '../../core/base/entries';
import { compareText } from '../../core/base/text/format';
import type { Lock, LockedSurface } from '../../core/config/lock';
import { baselineOf } from '../../core/project/baseline';
import type { ProjectView } from '../../core/project/view';

interface Sent {
  tokens: number;
  load: Load;
}

export interface ItemChange {
  id: string;
  before?: Sent;
  after?: Sent;
  /** In tokens sent on every turn. */
  growth: number;
}

/** How a surface differs from a lock. */
export interface Comparison {
  /** Absent for the whole project, against a lock from before there were surfaces. */
  id?: string;
  title: string;
  /** Largest change first. */
  items: ItemChange[];
  /** Both absent where the two are in different models. */
  growth?: number;
  overhead?: { before: number; after: number };
}

/** What differs between a lock and the project as it is, largest change first. */
export function comparisonsWith(lock: Lock, project: ProjectView): Comparison[] {
  const now = baselineOf(project);
  const ids = new Set([...lock.surfaces.keys(), ...now.surfaces.keys()]);
  const comparisons =
    lock.version === 1
      ? [{ title: '', ...compare([lock, asOneSurface(lock)], [now, asOneSurface(now)]) }]
      : [...ids].map((id) => ({
          id,
          title: project.ledger.surfaces.withId(id)?.title ?? id,
          ...compare([lock, lock.surfaces.get(id)], [now, now.surfaces.get(id)]),
        }));
  return comparisons
    .filter(({ items, growth }) => items.length > 0 || growth)
    .sort((a, b) => Math.abs(b.growth ?? 0) - Math.abs(a.growth ?? 0));
}

function asOneSurface({ model, floor, items }: Lock): LockedSurface {
  const rows = [...items];
  const ofServers = rows.filter(([, { slice }]) => slice === 'servers');
  const tokens = ofServers.reduce((sum, [, { resident }]) => sum + resident, floor);
  return { model, tokens, items: new Map(rows.map(([id, { resident }]) => [id, resident])) };
}

type Side = [Lock, LockedSurface | undefined];

function compare(before: Side, after: Side): Omit<Comparison, 'id' | 'title'> {
  const [[oldLock, old], [newLock, now]] = [before, after];
  const items = [...new Set([...(old?.items.keys() ?? []), ...(now?.items.keys() ?? [])])]
    .map((id): ItemChange => {
      const [was, is] = [sentOn(before, id), sentOn(after, id)];
      return { id, before: was, after: is, growth: (is?.tokens ?? 0) - (was?.tokens ?? 0) };
    })
    .filter((change) => change.growth !== 0 || change.before?.load !== change.after?.load)
    .sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth) || compareText(a.id, b.id));
  const comparable = old && now ? old.model === now.model : oldLock.model === newLock.model;
  if (!comparable) return { items: items.filter((change) => !change.before || !change.after) };
  return {
    items,
    growth: (now?.tokens ?? 0) - (old?.tokens ?? 0),
    overhead: { before: overheadOf(old), after: overheadOf(now) },
  };
}

/** A surface's rows leave out what sends nothing, such as a deferred tool. */
function sentOn([lock, surface]: Side, id: string): Sent | undefined {
  const [tokens, load = 'always'] = [surface?.items.get(id), lock.items.get(id)?.load];
  if (tokens !== undefined) return { tokens, load: load === 'optional' ? 'always' : load };
  return surface && (load === 'deferred' || load === 'on-demand') ? { tokens: 0, load } : undefined;
}

function overheadOf(surface: LockedSurface | undefined): number {
  return [...(surface?.items.values() ?? [])].reduce(
    (left, row) => left - row,
    surface?.tokens ?? 0,
  );
}

import { compareText } from '../../core/base/text/format';
import type { Lock, LockedItem, LockedSurface } from '../../core/config/lock';
import { tokensOf } from '../../core/ledger/parts';
import { figuresOf, lockedSurfaces } from '../../core/project/baseline';
import type { ProjectView } from '../../core/project/view';

export interface Change {
  before?: LockedItem;
  after?: LockedItem;
  /** In tokens sent on every turn. */
  growth: number;
}

/** How a surface differs from a lock. */
export interface Comparison {
  id: string;
  title: string;
  /** Largest change first. */
  items: (Change & { id: string })[];
  /** Both absent where the two are in different models. */
  growth?: number;
  overhead?: Change;
}

/** What differs between a lock and the project as it is, largest change first. */
export function comparisonsWith(lock: Lock, project: ProjectView): Comparison[] {
  const [before, now] = [lockedSurfaces(lock, project.ledger), figuresOf(project)];
  return [...new Set([...before.keys(), ...now.surfaces.keys()])]
    .map((id): Comparison => {
      const [old, current] = [before.get(id), now.surfaces.get(id)];
      const title = project.ledger.surfaces.withId(id)?.title ?? id;
      const items = itemChanges(old, current);
      const comparable = old && current ? old.model === current.model : lock.model === now.model;
      if (!comparable)
        return { id, title, items: items.filter((one) => !one.before || !one.after) };
      const overhead = changeOf(overheadOf(old), overheadOf(current));
      return { id, title, items, overhead, growth: changeOf(old, current).growth };
    })
    .filter(({ items, growth }) => items.length > 0 || growth)
    .sort((a, b) => Math.abs(b.growth ?? 0) - Math.abs(a.growth ?? 0));
}

function changeOf(before?: LockedItem, after?: LockedItem): Change {
  return { before, after, growth: (after?.tokens ?? 0) - (before?.tokens ?? 0) };
}

function itemChanges(old?: LockedSurface, current?: LockedSurface): Comparison['items'] {
  return [...new Set([...(old?.items.keys() ?? []), ...(current?.items.keys() ?? [])])]
    .map((id) => ({ id, ...changeOf(old?.items.get(id), current?.items.get(id)) }))
    .filter(
      ({ growth, before, after }) => growth || (before && after && before.load !== after.load),
    )
    .sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth) || compareText(a.id, b.id));
}

function overheadOf(surface: LockedSurface | undefined): LockedItem {
  return { tokens: surface ? surface.tokens - tokensOf([...surface.items.values()]) : 0 };
}

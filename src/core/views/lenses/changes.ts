import { oncePer } from '../../base/cache';
import { isListed } from '../../base/entries';
import { ensure, groupBy } from '../../base/maps';
import { signed } from '../../base/text/format';
import type { Item } from '../../ledger/item';
import type { Pricer } from '../../pricing/pricer';
import { itemsIn } from '../../project/queries';
import type { ProjectView } from '../../project/view';
import { SEPARATOR } from '../wording';
import type { Lens } from './lens';

const knownItems = oncePer<ProjectView, Map<string, Item[] | undefined>>(() => new Map());
const repriced = oncePer((pricer: Pricer) => oncePer((item: Item) => item.pricedBy(pricer)));
const keyOf = ({ entry }: Item): string => `${entry.kind} ${entry.name}`;

/** What each of a file's items was in the commit. Undefined for a file that Git ignores. */
export function committedItems(
  file: string,
  project: ProjectView,
  commit: ProjectView,
): Map<Item, Item> | undefined {
  const committed = ensure(knownItems(commit), file, () =>
    commit.context.isIgnored?.(file, commit.files) ? undefined : itemsIn(commit, file),
  );
  if (!committed) return undefined;
  const [items, left] = [itemsIn(project, file), groupBy(committed, keyOf)];
  const pairs = new Map<Item, Item>();
  const pair = (item: Item, old?: Item): unknown => old && pairs.set(item, old);
  for (const item of items) pair(item, left.get(keyOf(item))?.shift());
  const [gone, come] = [[...left.values()].flat(), items.filter((item) => !pairs.has(item))];
  // Where as many went as came, they were renamed.
  if (gone.length === come.length) come.forEach((item, at) => pair(item, gone[at]));
  return pairs;
}

/** The figure that an item's lens starts with. */
function sizeOf(item: Item, project: ProjectView, pricer: Pricer): number {
  const { entry, load } = item;
  const priced = repriced(pricer);
  if (isListed(entry))
    return load === 'on-demand' && !entry.reach ? 0 : priced(item).listing.tokens;
  const imports = entry.kind === 'instructions' ? entry.imports : [];
  const all = [item, ...imports.flatMap((file) => itemsIn(project, file)[0] ?? [])];
  return all.reduce((sum, one) => sum + priced(one).tokens, 0);
}

/** Puts each item's change since the commit after its count. */
export function addChanges(
  lenses: Lens[],
  file: string,
  project: ProjectView,
  commit: ProjectView,
): void {
  const before = committedItems(file, project, commit);
  for (const lens of lenses) {
    if (!before || !lens.counts) continue;
    const { item, pricer = item.pricer } = lens.counts;
    // The commit's figure is known only for what counts, and is not one user's.
    if (item.account === 'personal' || !project.shown.counts(item)) continue;
    const old = before.get(item);
    const change = sizeOf(item, project, pricer) - (old ? sizeOf(old, commit, pricer) : 0);
    if (change === 0) continue;
    const [count, ...rest] = lens.title.split(SEPARATOR);
    lens.title = [count, `${signed(change)} since last commit`, ...rest].join(SEPARATOR);
  }
}

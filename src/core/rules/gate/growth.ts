import { groupBy } from '../../base/maps';
import { MultiMap } from '../../base/multi-map';
import type { LockedItem } from '../../config/lock';
import type { Item } from '../../ledger/item';
import { shareIn } from '../../ledger/parts';
import type { Gate } from '../../ledger/ratchet';
import type { Comparison } from '../../project/changes/comparison';

/** An item that sends more than it did at the pin, under a budget that is exceeded. */
export interface Growth {
  item: Item;
  gate: Gate;
  before: number | undefined;
  now: number;
}

export function growthsUnder(gate: Gate, compared: Comparison[]): Growth[] {
  const { surface, name } = gate;
  const comparison = compared.find(({ id }) => id === gate.id);
  if (!surface || !comparison?.before || comparison.growth === undefined) return [];
  const tokensOf = (item: LockedItem): number =>
    name === 'descriptions' ? (item.descriptions ?? 0) : item.tokens;
  return comparison.items.flatMap(({ id, before: was, after }) => {
    const row = surface.rowOf(id);
    const [before, now] = [was && tokensOf(was), after ? tokensOf(after) : 0];
    const hasGrown = row && shareIn(name, row).tokens > 0 && now > (before ?? 0);
    return hasGrown ? [{ item: row.item, gate, before, now }] : [];
  });
}

/** Groups them by item or, where all the tools that send one text grew alike, by that text. */
export function groupByChange(growths: Growth[]): [Growth, ...Growth[]][] {
  const senders = new MultiMap<string>();
  for (const surface of new Set(growths.map(({ gate }) => gate.surface))) {
    for (const { item, load } of surface?.rows ?? [])
      if (load === 'always') for (const text of textsOf(item)) senders.add(text, item.id);
  }
  const added = new Map<string, number>();
  for (const { item, before, now } of growths)
    if (before !== undefined && !added.has(item.id)) added.set(item.id, now - before);
  const grewAlike = (text: string): boolean => {
    const amounts = [...senders.get(text)].map((id) => added.get(id) ?? NaN);
    // An estimate is rounded for each tool.
    return Math.max(...amounts) - Math.min(...amounts) <= 1;
  };
  const widestFirst = [...senders.keys()]
    .filter(grewAlike)
    .sort((a, b) => senders.get(b).size - senders.get(a).size);
  // Hosts may reach one file by different links.
  const changeOf = ({ item: { id, placed } }: Growth): string =>
    widestFirst.find((text) => senders.get(text).has(id)) ?? placed.identity;
  return [...groupBy(growths, changeOf).values()];
}

/** Where its description and its parameters are written. */
function textsOf({ entry }: Item): string[] {
  const sites = (entry.kind === 'tool' && entry.texts) || [];
  return sites.map(({ file, range: { start } }) => `${file}:${start.line}:${start.character}`);
}

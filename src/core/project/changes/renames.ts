import { oncePer } from '../../base/cache';
import { isListed } from '../../base/entries';
import { groupBy } from '../../base/maps';
import { phrasesOf as phrasesOfText } from '../../languages/measured/sent/lines';
import type { Item } from '../../ledger/item';

/** From this likeness on, one thing is the other under a new name. Git takes the same share. */
export const LEAST_LIKENESS = 0.5;
/** Past this many pairs, only keys are compared. */
const MOST_PAIRS = 250_000;

/** A way to match: by a key that only one id on each side has, or by likeness from 0 to 1. */
export type Match =
  { key: (id: string) => string | undefined } | { likeness: (old: string, now: string) => number };

/** The old id of each new one that has any. Each way takes what those before it left. */
export function matchIds(
  before: Iterable<string>,
  after: Iterable<string>,
  ways: Match[],
): Map<string, string> {
  const [gone, come, matches] = [new Set(before), new Set(after), new Map<string, string>()];
  for (const way of ways) {
    const pairs = 'key' in way ? withOneKey(gone, come, way.key) : alike(gone, come, way.likeness);
    for (const { old, now } of pairs)
      if (come.has(now) && gone.delete(old) && come.delete(now)) matches.set(now, old);
  }
  return matches;
}

interface Pair {
  old: string;
  now: string;
}

function withOneKey(gone: Set<string>, come: Set<string>, keyOf: (id: string) => unknown): Pair[] {
  const olds = groupBy(gone, keyOf);
  return [...groupBy(come, keyOf)].flatMap(([key, [now, rival]]) => {
    const [old, oldRival] = olds.get(key) ?? [];
    return key === undefined || old === undefined || rival || oldRival ? [] : { old, now };
  });
}

/** The most alike first. */
function alike(
  gone: Set<string>,
  come: Set<string>,
  likeness: (old: string, now: string) => number,
): Pair[] {
  if (gone.size * come.size > MOST_PAIRS) return [];
  return [...gone]
    .flatMap((old) => [...come].map((now) => ({ old, now, share: likeness(old, now) })))
    .filter(({ share }) => share >= LEAST_LIKENESS)
    .sort((a, b) => b.share - a.share);
}

/** How much of the smaller set is in the larger, so that what moved and then grew is still found. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  if (a.size > b.size) return overlapOf(b, a);
  const shared = [...a].filter((one) => b.has(one)).length;
  // Among those that hold all of it, the nearest in size wins.
  return shared && shared / a.size + shared / b.size / 100;
}

/** Each two words in a row, which unrelated texts seldom share. */
export function phrasesIn(text: string): Set<string> {
  return new Set(phrasesOfText(text, 2));
}

export const phrasesOf = oncePer(({ entry }: Item): Set<string> => {
  if (entry.kind !== 'tool') return phrasesIn(isListed(entry) ? entry.description : entry.text);
  // Without its keywords, which all schemas share.
  const schema = JSON.stringify(entry.definition.inputSchema).replace(/"type":"\w+"|"\w+":/g, '');
  return phrasesIn(`${entry.definition.description} ${schema}`);
});

import type { Entry, Gap } from '../../base/entries';
import { recordOf } from '../../base/text/values';
import type { FileReading } from './read-file';

/**
 * A half-typed line may well be valid code. It shows by what can no longer be read, or by a new
 * parameter that is so far only the `word` being typed.
 */
export function showsUnfinishedLine(now: FileReading, before: FileReading, word?: string): boolean {
  const growth = (count: (entry: Entry) => number | boolean): number =>
    sum(now.entries, count) - sum(before.entries, count);
  return (
    now.entries.length < before.entries.length ||
    now.memberships.length < before.memberships.length ||
    now.sets.length < before.sets.length ||
    // A line above a docstring makes it an ordinary string.
    growth((entry) => entry.kind === 'tool' && entry.definition.description !== '') < 0 ||
    growth(gapCount) + sum(now.sets, gapCount) - sum(before.sets, gapCount) > 0 ||
    (hasBadFrontmatter(now) && (before.broken.length > 0 || !hasBadFrontmatter(before))) ||
    (word !== undefined &&
      growth((entry) => Object.hasOwn(parametersOf(entry), word)) > 0 &&
      growth((entry) => Object.keys(parametersOf(entry)).length) > 0)
  );
}

function sum<One>(list: One[], count: (one: One) => number | boolean): number {
  return list.reduce((total, one) => total + Number(count(one)), 0);
}

function gapCount({ gaps }: { gaps?: readonly Gap[] }): number {
  return gaps?.length ?? 0;
}

function parametersOf(entry: Entry): object {
  return recordOf(entry.kind === 'tool' && entry.definition.inputSchema.properties);
}

function hasBadFrontmatter({ problems }: FileReading): boolean {
  return problems.some(({ code }) => code === 'FRONTMATTER_INVALID');
}

import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { hashOf } from '../../../base/text/hash';
import { FILE_START } from '../../../base/text/source';
import type { Range } from '../../../base/text/source';
import type { ReadContext } from '../../../readers/reader';
import { neighbour } from '../../../syntax/json-tree';
import { INTERPOLATION, withoutIndentation } from '../source/literals';
import { likeness } from '../tie/fit';
import { linesOf, PLACEHOLDER, sizeOf, wordsOf } from './lines';
import type { Line } from './lines';
import type { TiedText } from './saved';
import { writtenIn } from './written';
import type { WrittenText } from './written';

/** A tied text as it is now. */
export interface LiveText {
  tie: TiedText;
  text: string;
  /** Absent where it is no longer found. */
  range?: Range;
  gaps: Gap[];
  /** What has changed that only a new measurement can tell, as a sentence. */
  outdated?: string;
}

const ALIKE = 0.5;
/** Statements whose texts go to people, not to a model. */
const TELLS = /^(console|log|logger|logging|print|fmt)$|Error$|Exception$/i;

export async function followText(
  tie: TiedText,
  { files, readAsset }: Pick<ReadContext, 'files' | 'readAsset'>,
): Promise<LiveText> {
  const { file } = tie;
  const source = neighbour(files, file);
  const all = source ? await writtenIn(source, readAsset) : [];
  const written = findAgain(tie, all);
  if (!source || !written) {
    const what = tie.isPath ? `the path ${tie.lines.join('')}` : 'a text that was measured';
    const outdated = `${file} no longer has ${what}.`;
    const gaps = [mayDiffer(`${what}, which is no longer found in ${file}`)];
    return { tie, text: tie.isPath ? '' : tie.lines.join('\n'), gaps, outdated };
  }
  const range = written.key === '' ? FILE_START : source.range(written.start, written.end);
  const { lines, isSure } = sentLines(tie, linesOf(written));
  const { text, holes } = rendered(tie, lines);
  const live: LiveText = { tie, text: tie.isPath ? '' : text, range, gaps: [] };
  if (!isSure) live.gaps.push(mayDiffer(`whether the lines that were edited in ${file} are sent`));
  if (holes > (tie.holes ?? 0) || nearbyTexts(written, all) > (tie.nearby ?? 0)) {
    live.gaps.push(lowerBound(`what has been added in ${file} since it was measured`));
    live.outdated = 'Something has been added to this text, or beside it, that was not measured.';
  }
  return live;
}

/** The first string that ends in a file's name. */
export function naming(name: string, all: WrittenText[]): WrittenText | undefined {
  return all.find(({ key, text }) => key !== '' && text.endsWith(name));
}

/** By its place while that has a similar text, else by its words, else by its place alone. */
function findAgain({ key, lines, isPath }: TiedText, all: WrittenText[]): WrittenText | undefined {
  const before = lines.join('\n');
  if (isPath) return naming(before, all);
  const placed = all.find((one) => one.key === key);
  const words = [...new Set(wordsOf(before).split(' '))];
  const shareKept = ({ text }: WrittenText): number => {
    const now = new Set(wordsOf(text).split(' '));
    return words.filter((word) => now.has(word)).length / words.length;
  };
  if (key === '' || (placed && shareKept(placed) === 1)) return placed;
  const [best] = all
    .filter((one) => one.key !== '' && shareKept(one) > ALIKE)
    .map((one) => ({ one, score: shareKept(one) + likeness(one.text, before) }))
    .sort((a, b) => b.score - a.score);
  const isRewritten = placed && /\s/.test(placed.text.trim()) && (best?.score ?? 0) < 1.9;
  return isRewritten ? placed : best?.one;
}

/** A new line is sent unless it lies among lines that were not. */
function sentLines(tie: TiedText, all: Line[]): { lines: Line[]; isSure: boolean } {
  if (!tie.skipped) return { lines: all, isSure: true };
  const [sent, skipped] = [new Set(tie.lines.map(wordsOf)), new Set(tie.skipped)];
  const known = all.map(({ words, size }) =>
    size === 0 ? undefined : sent.has(words) || (skipped.has(hashOf(words)) ? false : undefined),
  );
  const carried = (states: typeof known): typeof known => {
    let last: boolean | undefined;
    return states.map((state) => (last = state ?? last));
  };
  const [above, below] = [carried(known), carried(known.toReversed()).reverse()];
  const present = new Set(all.map(({ words }) => hashOf(words)));
  const isOtherEdited = tie.skipped.some((hash) => !present.has(hash));
  let isSure = known.includes(true);
  const lines = all.filter(({ size }, at) => {
    const isBorder = above[at] !== undefined && below[at] === !above[at];
    if (isBorder && size > 0 && isOtherEdited) isSure = false;
    return (above[at] || below[at]) && !(isBorder && size === 0);
  });
  return { lines: known.includes(true) ? lines : linesOf({ text: tie.lines.join('\n') }), isSure };
}

/** Without what the program fills in, which is kept as a count. */
export function rendered(
  { isTemplate, isDedented }: Pick<TiedText, 'isTemplate' | 'isDedented'>,
  lines: Line[],
): { text: string; holes: number } {
  const [first = '', ...rest] = lines.map(({ text }) => text);
  const laidOut = [first, ...(isDedented ? withoutIndentation(rest) : rest)].join('\n');
  const marked = isTemplate ? laidOut.replace(PLACEHOLDER, INTERPOLATION) : laidOut;
  const runs = marked.split(INTERPOLATION);
  return { text: runs.join('').trim(), holes: runs.length - 1 };
}

/**
 * How many sentences and paths are written in its statement, in those that use or add to the same
 * variable, and in the constants that they name. One more may well be sent too.
 */
export function nearbyTexts({ key, statement }: WrittenText, all: WrittenText[]): number {
  const counts = ({ text }: WrittenText, least: number): boolean =>
    sizeOf(wordsOf(text)) >= least || /\.(md|txt|j2|jinja2?|prompt)$/.test(text);
  if (!statement) {
    // A data file holds little else, but a script has its messages too.
    const least = key.startsWith('.') ? 3 : 12;
    return all.filter((one) => one.key !== '' && counts(one, least)).length;
  }
  const { subject } = statement;
  const related = statement.siblings.filter(
    (one) =>
      one === statement || (subject !== '' && (one.subject === subject || one.names.has(subject))),
  );
  const used = related.filter((one) => ![...one.names].some((name) => TELLS.test(name)));
  return all.filter((one) => {
    const own = one.statement;
    const isNear = used.some((it) => it === own || (own?.subject && it.names.has(own.subject)));
    return isNear && counts(one, 3);
  }).length;
}

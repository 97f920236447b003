import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { nameOf } from '../../../base/paths';
import { hashOf } from '../../../base/text/hash';
import { FILE_START } from '../../../base/text/source';
import type { Range, Source } from '../../../base/text/source';
import type { ReadContext } from '../../../readers/reader';
import { neighbour } from '../../../syntax/json-tree';
import { INTERPOLATION, TEXT_FILE, withoutIndentation } from '../source/literals';
import { likeness } from '../tie/fit';
import { linesOf, PLACEHOLDER, SentText, sizeOf, wordsOf } from './lines';
import type { Line } from './lines';
import { movedTo } from './moved';
import type { TiedText } from './saved';
import { writtenIn } from './written';
import type { WrittenText } from './written';

/** A tied text as it is now. */
export interface LiveText {
  /** With the file that it is in now. */
  tie: TiedText;
  text: string;
  /** Absent where it is no longer found. */
  range?: Range;
  gaps: Gap[];
  /** What has changed that only a new measurement can tell, as a sentence. */
  outdated?: string;
  /** It was written beside a tied text since the capture. */
  isAdded?: boolean;
}

/** Where a tied text is written now. */
interface Place {
  tie: TiedText;
  source: Source;
  written: WrittenText;
  all: WrittenText[];
}

const ALIKE = 0.5;
/** Of 2. Another text that scores this much is the measured one, moved. */
const NEARLY_SAME = 1.9;
/** Statements whose texts go to people, not to a model. */
const FOR_PEOPLE = /^(console|log|logger|logging|print|fmt)$|Error$|Exception$/i;

/**
 * The texts of one prompt or tool, wherever they have moved. With `isOpenEnded`, as for a prompt, a
 * new text beside them is counted too. One beside a tool's texts may belong to another tool.
 */
export async function followTexts(
  ties: TiedText[],
  context: ReadContext,
  isOpenEnded = true,
): Promise<LiveText[]> {
  const places: (Place | undefined)[] = [];
  const names = new Map<string, string>();
  for (const tie of ties) {
    // A path comes after the file that it names.
    const name = tie.isPath && names.get(tie.lines.join(''));
    const place = await placeOf(name ? { ...tie, lines: [name] } : tie, context);
    if (place && tie.key === '') names.set(nameOf(tie.file), nameOf(place.source.file));
    places.push(place);
  }
  const tied = new Set(places.map((place) => place?.written));
  const counted = new Set<WrittenText>();
  const sent = new SentText(ties.flatMap(({ lines }) => lines).join('\n'));
  return ties.flatMap((tie, at) => {
    const place = places[at];
    if (!place) return lost(tie, places);
    const near = nearbyTexts(place.written, place.all).filter((one) => !tied.has(one));
    const known = tie.nearby ?? [];
    const fresh = near.filter(
      (one) => near.length > known.length && !known.includes(digestOf(one)),
    );
    const added = fresh.filter((one) => counted.size < counted.add(one).size);
    const texts = added.filter((one) => isOpenEnded && !isPath(one));
    return [
      liveText(place, fresh.length, texts.length < added.length),
      ...texts.map((one) => addedText(place, one, sent)),
    ];
  });
}

async function placeOf(tie: TiedText, context: ReadContext): Promise<Place | undefined> {
  const within = async (source: Source | undefined): Promise<Place | undefined> => {
    const all = source ? await writtenIn(source, context.readAsset) : [];
    const written = findAgain(tie, all, source?.file !== tie.file);
    return source && written && { tie, source, written, all };
  };
  const own = await within(neighbour(context.files, tie.file));
  return own ?? within(movedTo(tie, context));
}

/** A text was most likely cut on purpose where the others are still `found` in its file. */
function lost(tie: TiedText, found: (Place | undefined)[]): LiveText {
  const hasOthers = found.some((other) => other?.tie.file === tie.file);
  const what = tie.isPath ? `the path ${tie.lines.join('')}` : 'a text that was measured';
  const outdated = `${tie.file} no longer has ${what}.`;
  const gaps = [mayDiffer(`${what}, which is no longer found in ${tie.file}`)];
  if (hasOthers && !tie.isPath) return { tie, text: '', gaps };
  return { tie, text: tie.isPath ? '' : tie.lines.join('\n'), gaps, outdated };
}

/** It may gain one placeholder for each of the `added` texts beside it, which then fills that. */
function liveText({ tie, source, written }: Place, added: number, hasUnknown: boolean): LiveText {
  const { file } = source;
  const range = written.key === '' ? FILE_START : source.range(written.start, written.end);
  const { lines, isSure } = sentLines(tie, linesOf(written));
  const { text, holes } = rendered(tie, lines);
  const live: LiveText = { tie: { ...tie, file }, text: tie.isPath ? '' : text, range, gaps: [] };
  if (!isSure) live.gaps.push(mayDiffer(`whether the lines that were edited in ${file} are sent`));
  if (hasUnknown || holes > (tie.holes ?? 0) + added) {
    live.gaps.push(lowerBound(`what has been added in ${file} since it was measured`));
    live.outdated = 'Something has been added to this text, or beside it, that was not measured.';
  }
  return live;
}

/** It is sure to be sent only where it was split off from a text that was `sent`. */
function addedText({ source }: Place, written: WrittenText, sent: SentText): LiveText {
  const { file } = source;
  const isSure = sent.shareOf(written.text) === 1;
  return {
    tie: { file, key: written.key, lines: [] },
    text: rendered({}, linesOf(written)).text,
    range: source.range(written.start, written.end),
    gaps: isSure ? [] : [mayDiffer(`whether the text that was added in ${file} is sent`)],
    isAdded: true,
  };
}

export const digestOf = ({ text }: Pick<WrittenText, 'text'>): string => hashOf(wordsOf(text));

const isPath = ({ text }: WrittenText): boolean => !/\s/.test(text) && TEXT_FILE.test(text);

/** The first string that ends in a file's name. */
export function naming(name: string, all: WrittenText[]): WrittenText | undefined {
  return all.find(({ key, text }) => key !== '' && text.endsWith(name));
}

/** By its place while that has a similar text, else by its words, else by its place alone. */
function findAgain(tie: TiedText, all: WrittenText[], hasMoved: boolean): WrittenText | undefined {
  const { key, lines, digests } = tie;
  const before = lines.join('\n');
  if (tie.isPath) return naming(before, all);
  const placed = all.find((one) => one.key === key && (!hasMoved || key === ''));
  const marks = digests ?? [...new Set(wordsOf(before).split(' '))];
  const shareKept = (one: WrittenText): number => {
    const now = new Set(digests ? linesOf(one).map(digestOf) : wordsOf(one.text).split(' '));
    return marks.filter((mark) => now.has(mark)).length / marks.length;
  };
  if (placed && (key === '' || shareKept(placed) === 1)) return placed;
  const [best] = all
    .filter((one) => (hasMoved || one.key !== '') && shareKept(one) > ALIKE)
    .map((one) => ({ one, score: shareKept(one) + (digests ? 1 : likeness(one.text, before)) }))
    .sort((a, b) => b.score - a.score);
  const isRewritten = placed && /\s/.test(placed.text.trim()) && (best?.score ?? 0) < NEARLY_SAME;
  return isRewritten ? placed : best?.one;
}

/** A new line is sent unless it lies among lines that were not. */
function sentLines(tie: TiedText, all: Line[]): { lines: Line[]; isSure: boolean } {
  if (!tie.skipped) return { lines: all, isSure: true };
  const sent = new Set(tie.digests ?? tie.lines.map((text) => digestOf({ text })));
  const skipped = new Set(tie.skipped);
  const known = all.map((line) => {
    const digest = line.size > 0 ? digestOf(line) : '';
    return sent.has(digest) || (skipped.has(digest) ? false : undefined);
  });
  const carried = (states: typeof known): typeof known => {
    let last: boolean | undefined;
    return states.map((state) => (last = state ?? last));
  };
  const [above, below] = [carried(known), carried(known.toReversed()).reverse()];
  const present = new Set(all.map(digestOf));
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
 * The sentences and paths that are written in its statement, in those that use or add to the same
 * variable, and in the constants that they name. One more may well be sent too.
 */
export function nearbyTexts({ key, statement }: WrittenText, all: WrittenText[]): WrittenText[] {
  const counts = (one: WrittenText, least: number): boolean =>
    sizeOf(wordsOf(one.text)) >= least || isPath(one);
  if (key === '') return [];
  if (!statement) {
    // In a data file, those of its own list. A script has its messages too.
    const list = /^\..* /.exec(key)?.[0];
    return all.filter((one) =>
      list ? one.key.startsWith(list) && counts(one, 3) : one.key !== '' && counts(one, 12),
    );
  }
  const { subject } = statement;
  const related = statement.siblings.filter(
    (one) =>
      one === statement || (subject !== '' && (one.subject === subject || one.names.has(subject))),
  );
  const used = related.filter((one) => ![...one.names].some((name) => FOR_PEOPLE.test(name)));
  return all.filter((one) => {
    const own = one.statement;
    const isNear = used.some((it) => it === own || (own?.subject && it.names.has(own.subject)));
    return isNear && counts(one, 3);
  });
}

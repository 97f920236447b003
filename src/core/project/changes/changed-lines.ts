import { skippingFailures } from '../../base/files';
import { increase } from '../../base/maps';
import { nameOf } from '../../base/paths';
import { overlaps, withLf } from '../../base/text/source';
import type { FileRange, Range } from '../../base/text/source';
import type { Item } from '../../ledger/item';
import { itemsIn } from '../queries';
import type { ProjectView } from '../view';
import { phrasesIn, phrasesOf } from './renames';

/** Lines in a row that the base doesn't have. */
interface Run extends FileRange {
  text: string;
}

/**
 * The changed lines that caused what is said of a place, in the file that links lead to. A pull
 * request shows no others. `origins` has the earlier file of each item that moved.
 */
export function onChangedLines(
  place: FileRange,
  project: ProjectView,
  base: ProjectView,
  origins: Map<string, string>,
): FileRange {
  const real = { file: project.files.realPath(place.file), range: place.range };
  const item = itemsIn(project, real.file, project.ledger).find(({ entry }) =>
    overlaps(entry.range, place.range),
  );
  const sites = item ? sitesOf(item, project) : [real];
  const owner = item?.placed.owner ?? place.file;
  const inputs = project.readings.files.get(owner)?.inputs ?? [];
  const files = [...sites.map(({ file }) => file), owner, ...inputs];
  const earlier = skippingFailures(base.files);
  const runs = [...new Set(files.map((file) => project.files.realPath(file)))].flatMap((file) => {
    const origin = item && file === real.file ? origins.get(item.id) : undefined;
    const before = earlier.read(file) ?? (origin && earlier.read(origin));
    return newLines(file, before ?? '', skippingFailures(project.files).read(file) ?? '');
  });
  const isAll = item?.entry.range.start.line === place.range.start.line;
  const [exact] = isAll ? [] : clipped(runs, [real]);
  if (exact && place.range.start.line === place.range.end.line) return real;

  // A changed constant has the words that are sent, and a new import has the file's name.
  const inside = clipped(runs, sites);
  const sent = new Set([...(item ? phrasesOf(item) : []), ...phrasesIn(nameOf(place.file))]);
  const ranked = [...inside, ...runs].map((run) => ({
    run,
    words: [...phrasesIn(run.text)].filter((phrase) => sent.has(phrase)).length,
  }));
  const { file, range } = ranked.sort((a, b) => b.words - a.words)[0]?.run ?? real;
  return { file, range };
}

function sitesOf({ entry }: Item, { files }: ProjectView): FileRange[] {
  const sites = [entry, ...((entry.kind === 'tool' && entry.texts) || [])];
  return sites.map(({ file, range }) => ({ file: files.realPath(file), range }));
}

/** Any diff shows a line as added that the earlier text has less often. */
function newLines(file: string, before: string, after: string): Run[] {
  if (before === after) return [];
  const left = new Map<string, number>();
  for (const line of withLf(before).split('\n')) increase(left, line, 1);
  const runs: Run[] = [];
  for (const [line, text] of withLf(after).split('\n').entries()) {
    increase(left, text, -1);
    if ((left.get(text) ?? 0) >= 0 || text.trim() === '') continue;
    const [last, end] = [runs.at(-1), { line, character: text.length }];
    if (last?.range.end.line === line - 1) {
      last.range.end = end;
      last.text += `\n${text}`;
    } else runs.push({ file, range: { start: { line, character: 0 }, end }, text });
  }
  return runs;
}

/** The lines of the runs that lie in any of the places. */
function clipped(runs: Run[], places: FileRange[]): Run[] {
  const cut = (run: Run, { start, end }: Range): Run[] => {
    const first = Math.max(start.line, run.range.start.line);
    const offset = first - run.range.start.line;
    const lines = run.text.split('\n').slice(offset, offset + Math.max(0, end.line - first + 1));
    const last = { line: first + lines.length - 1, character: lines.at(-1)?.length ?? 0 };
    const range = { start: { line: first, character: 0 }, end: last };
    return lines.length > 0 ? [{ file: run.file, range, text: lines.join('\n') }] : [];
  };
  return places.flatMap(({ file, range }) =>
    runs.flatMap((run) => (run.file === file ? cut(run, range) : [])),
  );
}

import { oncePer } from '../../base/cache';
import { skippingFailures } from '../../base/files';
import { groupBy, uniqueBy } from '../../base/maps';
import { nameOf } from '../../base/paths';
import type { FileChange } from '../../base/text/edits';
import { firstFew } from '../../base/text/format';
import type { Source } from '../../base/text/source';
import { filesUnder, isVisible } from '../../base/walk';
import type { ProjectView } from '../../project/view';
import { deadPathsIn, pathsNamed } from '../../readers/markdown/dead-paths';
import type { NamedPath } from '../../readers/markdown/dead-paths';
import { deletionsOf } from '../../readers/markdown/passages';
import { proseOf } from '../../readers/markdown/prose';
import { contains } from '../../syntax/list-edits';
import type { Span } from '../../syntax/list-edits';
import { shownLines } from '../instructions/glance';
import { isForAgentsAlone, sendsInstructions, sourceToEdit } from '../instructions/movable';
import type { Proposal, Proposer } from './proposal';

/** A sentence with one of these goes on about the file that the one before names. */
const REFERS_BACK = /\b(its?|there|(this|that) (file|script|module|guide))\b/i;
/** A sentence with one of these may make no sense without the one before. */
const LEANS_BACK = /\b(them|they|their|these|those|this|that|also|then|otherwise)\b/i;
/** A list or a table in it, or a colon that announces what follows. */
const HAS_PARTS = /\n\s*([-*+|]\s|\d+\. |\n)|:$/;
/** With the space after it. */
const SENTENCE = /[^]+?(?:[.!?][*_]*\s+(?=[^\sa-z])|$)/g;

/** A bullet, a paragraph or a table's row, with what is `left` of it without its `gone` sentences. */
interface Cut extends Span {
  gone: string[];
  left: string;
}

/** Deletes the lines that name a file which is gone. One whose file has only moved needs mending. */
export const deadSteps: Proposer = ({ rows }, project) =>
  rows.filter(sendsInstructions).flatMap(({ item }): Proposal | [] => {
    const goneIn = (source: Source): NamedPath[] =>
      deadPathsIn(source, project.context).filter(({ path }) => !hasMoved(path, project));
    const source = sourceToEdit(item, project);
    const gone = isForAgentsAlone(item) ? goneIn(source) : [];
    const lines = cutsFor(source, gone);
    if (!lines[0]) return [];
    const paths = gone.filter((one) => lines.some((line) => contains(line, one)));
    const names = firstFew([...new Set(paths.map(({ path }) => path))], 2);
    return {
      id: `dead:${item.placed.realFile}`,
      effect: 'drops',
      subjects: [item.id],
      site: { file: source.file, range: source.range(lines[0].start, lines[0].end) },
      firstLines: shownLines(lines.flatMap((line) => line.gone)),
      title: () => `Delete what ${source.file} says of ${names}, which can't be found`,
      edit(now) {
        const current = sourceToEdit(item, now);
        return { changes: withoutDeadLines(current, goneIn(current)) };
      },
    };
  });

export function withoutDeadLines(source: Source, dead: NamedPath[]): FileChange[] {
  const cuts = cutsFor(source, dead);
  const whole = cuts.filter(({ left }) => !left);
  const partial = cuts.flatMap(({ start, end, left }) => (left ? { start, end, text: left } : []));
  const edits = [...deletionsOf(source, whole), ...partial];
  return edits.length > 0 ? [{ file: source.file, edits }] : [];
}

function cutsFor(source: Source, dead: NamedPath[]): Cut[] {
  if (dead.length === 0) return [];
  const { text } = source;
  const { markdown, offsetOf } = proseOf(text);
  const spanOf = (lines: Span): Span => {
    const start = offsetOf(lines.start);
    return { start, end: start + text.slice(start, offsetOf(lines.end)).trimEnd().length };
  };
  const blocks = markdown.blocks('paragraph_open').map(spanOf);
  const items = markdown.blocks('list_item_open').map(spanOf);
  const spans = dead.flatMap((path) => {
    const block = [...blocks, ...items].findLast((one) => contains(one, path));
    const row = source.positionAt(path.start).line;
    const line = spanOf({ start: row, end: row + 1 });
    const isRow = text[line.start] === '|' && text.slice(block?.start, line.start).includes('--');
    return isRow ? line : (block ?? []);
  });
  return uniqueBy(spans, ({ start }) => start).flatMap((span) => cutOf(span, text, dead) ?? []);
}

/** A sentence goes where all the files that it names are gone. */
function cutOf({ start, end }: Span, text: string, dead: NamedPath[]): Cut | undefined {
  const written = text.slice(start, end);
  if (HAS_PARTS.test(written)) return undefined;
  const [mark = ''] = /^[\s>]*([-*+]\s+|\d+[.)]\s+)?/.exec(written) ?? [];
  const [gone, kept]: [string[], string[]] = [[], []];
  let follows = false;
  for (const sentence of written.slice(mark.length).match(SENTENCE) ?? []) {
    const named = pathsNamed(sentence).filter(({ path }) => /[./]/.test(path));
    const isDead = named.every((one) => dead.some(({ path }) => path === one.path));
    const goes: boolean = isDead && (named.length > 0 || (follows && REFERS_BACK.test(sentence)));
    if (follows && !goes && (LEANS_BACK.test(sentence) || REFERS_BACK.test(sentence)))
      return undefined;
    (goes ? gone : kept).push(sentence);
    follows = goes;
  }
  const left = kept.length > 0 ? mark + kept.join('').trimEnd() : '';
  // Neither a table's cells nor a list's numbers may be off, and no stress or bracket stay open.
  const isWhole = left
    ? !left.startsWith('|') &&
      gone.every((one) => !/\*\*|[()]/.test(one.replace(/\*\*.*?\*\*|\(.*?\)/gs, '')))
    : !/^\s*[2-9]\d*[.)] /.test(text.slice(end));
  return gone.length > 0 && isWhole ? { start, end, gone, left } : undefined;
}

const stemOf = (path: string): string => nameOf(path).replace(/\.[cm]?[jt]sx?$/, '.js');

const filesByName = oncePer(({ files }: ProjectView) => {
  const all = filesUnder('', skippingFailures(files), (entry) => isVisible(entry) && !entry.link);
  return groupBy(all, stemOf);
});

/** A name that many files have, such as index.ts, tells nothing. */
function hasMoved(path: string, project: ProjectView): boolean {
  return filesByName(project).get(stemOf(path))?.length === 1;
}

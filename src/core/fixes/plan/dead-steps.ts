import { oncePer } from '../../base/cache';
import { skippingFailures } from '../../base/files';
import { groupBy } from '../../base/maps';
import { nameOf } from '../../base/paths';
import type { FileChange } from '../../base/text/edits';
import { firstFew, oneLine, plural } from '../../base/text/format';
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

/** A sentence with one of these goes on about the file that the first one names. */
const REFERS_BACK = /\b(its?|there|(this|that) (file|script|module|guide))\b/i;
/** A list or a table in it, or a colon that announces what follows. */
const HAS_PARTS = /\n\s*([-*+|]\s|\d+\. |\n)|:$/;

/** Deletes the lines that name a file which is gone. One whose file has only moved needs mending. */
export const deadSteps: Proposer = ({ rows }, project) =>
  rows.filter(sendsInstructions).flatMap(({ item }): Proposal[] => {
    const goneIn = (source: Source): NamedPath[] =>
      deadPathsIn(source, project.context).filter(({ path }) => !hasMoved(path, project));
    const source = sourceToEdit(item, project);
    const gone = isForAgentsAlone(item) ? goneIn(source) : [];
    const lines = deadLines(source, gone);
    if (!lines[0]) return [];
    const paths = gone.filter((one) => lines.some((line) => contains(line, one)));
    const names = firstFew([...new Set(paths.map(({ path }) => path))], 2);
    return [
      {
        id: `dead:${item.placed.realFile}`,
        effect: 'drops',
        subjects: [item.id],
        site: { file: source.file, range: source.range(lines[0].start, lines[0].end) },
        firstLines: shownLines(
          lines.map(({ start, end }) => oneLine(source.text.slice(start, end))),
        ),
        title: () =>
          `Delete ${plural(lines.length, 'line')} of ${source.file} on what is gone: ${names}`,
        edit(now) {
          const current = sourceToEdit(item, now);
          return { changes: withoutDeadLines(current, goneIn(current)) };
        },
      },
    ];
  });

export function withoutDeadLines(source: Source, dead: NamedPath[]): FileChange[] {
  const edits = deletionsOf(source, deadLines(source, dead));
  return edits.length > 0 ? [{ file: source.file, edits }] : [];
}

/** The bullet, paragraph or line around each path, where that says nothing else. */
function deadLines(source: Source, dead: NamedPath[]): Span[] {
  if (dead.length === 0) return [];
  const { text } = source;
  const { markdown, offsetOf } = proseOf(text);
  const spanOf = (lines: Span): Span => {
    const start = offsetOf(lines.start);
    return { start, end: start + text.slice(start, offsetOf(lines.end)).trimEnd().length };
  };
  const [items, paragraphs] = ['list_item_open', 'paragraph_open'].map((type) =>
    markdown.blocks(type).map(spanOf),
  );
  const saysNoMore = ({ start, end }: Span): boolean => {
    const written = text.slice(start, end);
    const named = pathsNamed(written).filter(({ path }) => /[./]/.test(path));
    const [first = '', ...later] = written.replace(/^\s*\d+\./, '').split(/[.!?][*_]*\s+/);
    return (
      named.every((one) => dead.some((path) => path.start === start + one.start)) &&
      named.some(({ path }) => first.includes(path)) &&
      later.every((sentence) => REFERS_BACK.test(sentence)) &&
      !HAS_PARTS.test(written) &&
      // The numbers that follow would be off.
      !/^\s*[2-9]\d*[.)] /.test(text.slice(end))
    );
  };
  const spans = dead.flatMap((path) => {
    const block = [...(paragraphs ?? []), ...(items ?? [])].findLast((one) => contains(one, path));
    if (!block) return [];
    const row = source.positionAt(path.start).line;
    const line = spanOf({ start: row, end: row + 1 });
    return [block, ...(standsAlone(line, block, text) ? [line] : [])].find(saysNoMore) ?? [];
  });
  return [...new Map(spans.map((span) => [span.start, span])).values()];
}

/** Whether a line is a whole sentence of its paragraph, or a row of a table's body. */
function standsAlone(line: Span, block: Span, text: string): boolean {
  const [before, written] = [text.slice(block.start, line.start), text.slice(line.start, line.end)];
  if (written.startsWith('|')) return before.includes('--');
  return /^(|[^]*[.!?]\s+)$/.test(before) && /^\p{Lu}.*[.!?]$/u.test(written);
}

const stemOf = (path: string): string => nameOf(path).replace(/\.[cm]?[jt]sx?$/, '.js');

const filesByName = oncePer(({ files }: ProjectView) =>
  groupBy(
    filesUnder('', skippingFailures(files), (entry) => isVisible(entry) && !entry.link),
    stemOf,
  ),
);

/** A name that many files have, such as index.ts, tells nothing. */
function hasMoved(path: string, project: ProjectView): boolean {
  return filesByName(project).get(stemOf(path))?.length === 1;
}

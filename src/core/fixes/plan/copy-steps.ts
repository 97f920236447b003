import { dirname, join, relative } from 'pathe';
import { isListed } from '../../base/entries';
import { nameOf } from '../../base/paths';
import type { UntitledFix } from '../../base/problem';
import { applyEdits, changeOf } from '../../base/text/edits';
import type { FileChange } from '../../base/text/edits';
import { plural } from '../../base/text/format';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { findBlock } from '../../readers/markdown/frontmatter-lines';
import { deletionsOf, passagesOf } from '../../readers/markdown/passages';
import type { Passage } from '../../readers/markdown/passages';
import { copiesOn, lettersOf, sentPassages } from '../instructions/copies';
import type { Copy } from '../instructions/copies';
import { shownLines } from '../instructions/glance';
import { sendsInstructions, sourceToEdit } from '../instructions/movable';
import type { Proposal, Proposer } from './proposal';

/** Deletes the files and passages that another file repeats for the same hosts. */
export const copySteps: Proposer = (surface, project) =>
  copiesOn(surface, project).map((copy): Proposal => {
    const { item, kind, passages, differing } = copy;
    const isSame = differing.length === 0;
    const shown = isSame && kind === 'file' ? [] : isSame ? passages : differing;
    return {
      id: `copy:${item.placed.realFile}`,
      effect: isSame ? 'same' : 'drops',
      subjects: [item.id],
      firstLines: shownLines(shown.map(({ words }) => words)),
      title: () => titleOf(copy),
      edit: (now) => withoutCopy(copy, now),
      isHarmless: (before, after) => losesNoMore(copy, before, after),
    };
  });

function titleOf({ item, original, kind, passages, differing }: Copy): string {
  const file = item.placed.realFile;
  const but =
    differing.length > 0 ? `, but for what differs in ${plural(differing.length, 'passage')}` : '';
  if (kind === 'file') return `Delete ${file}, a copy of ${original}${but}`;
  if (kind === 'import') return `Import ${original} in ${file}, in place of its copy${but}`;
  const where = differing.length > 0 ? ', in another context' : '';
  return `Delete ${plural(passages.length, 'passage')} from ${file} that ${original} has too${where}`;
}

function withoutCopy({ item, original, kind, passages }: Copy, project: ProjectView): UntitledFix {
  const source = sourceToEdit(item, project);
  const { file, eol } = source;
  if (kind === 'file') return { changes: relinked(file, original, project), deletes: [file] };
  // An earlier step may have moved them.
  const contextOf = ({ words, parents }: Passage): string =>
    [words, ...parents.map((one) => one.words)].join('\n');
  const repeated = new Set(passages.map(contextOf));
  const spans = passagesOf(source).filter((one) => repeated.has(contextOf(one)));
  const edits = deletionsOf(source, spans);
  if (kind === 'passages') return { changes: [{ file, edits }] };
  const rest = applyEdits(source.text, edits);
  const at = findBlock(rest)?.bodyStart ?? 0;
  const line = `@${relative(`/${dirname(file)}`, `/${original}`)}${eol}`;
  const text = rest.slice(0, at) + line + (rest.slice(at).trim() && eol + rest.slice(at));
  return { changes: changeOf(file, source.text, text) };
}

/** Instructions, skills and subagents that name the deleted file then name the one that stays. */
function relinked(deleted: string, original: string, project: ProjectView): FileChange[] {
  const naming = project.ledger
    .items()
    .filter(({ entry, isOwn }) => isOwn && (entry.kind === 'instructions' || isListed(entry)))
    .map((item) => sourceToEdit(item, project))
    .filter(({ file, text }) => file !== deleted && text.includes(nameOf(deleted)));
  return [...new Map(naming.map(({ file, text }) => [file, text]))].flatMap(([file, text]) => {
    const moved = (path: string): string => {
      if (path === deleted) return original;
      const isRelative = path.includes('/') && join(dirname(file), path) === deleted;
      return isRelative ? relative(`/${dirname(file)}`, `/${original}`) : path;
    };
    return changeOf(file, text, text.replace(/[\w./-]*\w/g, moved));
  });
}

/** Every host is still told all that it was, but for what the step names and the paths it mends. */
function losesNoMore(
  { item, passages, differing }: Copy,
  before: ProjectView,
  after: ProjectView,
): boolean {
  const sentBy = (surface: Surface | undefined): Passage[] =>
    (surface?.rows ?? []).filter(sendsInstructions).flatMap((row) => sentPassages(row.item.entry));
  return before.ledger.surfaces.all().every((surface) => {
    const left = sentBy(after.ledger.surfaces.withId(surface.id));
    const kept = new Set(
      [...differing, ...passages.flatMap(({ parents }) => parents), ...left].map(lettersOf),
    );
    return sentBy(surface).every(
      (one) => kept.has(lettersOf(one)) || one.words.includes(nameOf(item.entry.file)),
    );
  });
}

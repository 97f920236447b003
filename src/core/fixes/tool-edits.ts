import { UserError } from '../base/errors/user-error';
import { groupBy, increase, uniqueBy } from '../base/maps';
import type { UntitledFix } from '../base/problem';
import { editBetween } from '../base/text/edits';
import { whole } from '../base/text/format';
import type { Surface } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { readersOf } from '../project/readings/readers';
import type { Intent, ToolEdit } from '../tools/intents';

/** Has a file's own reader carry out an intent. Throws a UserError where no safe edit exists. */
export async function editTools(
  project: ProjectView,
  file: string,
  intent: Intent,
): Promise<ToolEdit> {
  const reader = readersOf(file).find((candidate) => candidate.editTools);
  if (!reader?.editTools)
    throw new UserError('cannotEdit', file, 'Its format has no way to defer a tool.');
  return reader.editTools(project.source(file), intent, project.context);
}

/** Several edits as one, with one change for each file. What two of them share is done once. */
export function joinEdits(edits: ToolEdit[]): ToolEdit {
  const all = edits.flatMap(({ changes }) => changes);
  const changes = [...groupBy(all, ({ file }) => file)].map(([file, own]) => {
    const ofFile = own.flatMap((change) => change.edits);
    return { file, edits: uniqueBy(ofFile, (edit) => JSON.stringify(edit)) };
  });
  return { changes, notes: [...new Set(edits.flatMap(({ notes }) => notes))] };
}

/** Fixes that were made one on top of another, as one fix of the first project. */
export function combined(fixes: UntitledFix[], first: ProjectView, last: ProjectView): UntitledFix {
  const deletes = fixes.flatMap((fix) => fix.deletes ?? []);
  const all = fixes.flatMap(({ changes }) => changes).filter(({ file }) => !deletes.includes(file));
  return {
    deletes,
    changes: [...groupBy(all, ({ file }) => file)].map(([file, own]) => ({
      file,
      from: own.find(({ from }) => from)?.from,
      edits: editBetween(first.source(file).text, last.source(file).text),
    })),
    warning: [...new Set(fixes.flatMap(({ warning }) => warning ?? []))].join(' ') || undefined,
    notes: [...new Set(fixes.flatMap(({ notes }) => notes ?? []))],
  };
}

/** The files that a fix edits, creates or deletes. */
export function filesOf({ changes, deletes = [] }: UntitledFix): string[] {
  const edited = changes.filter(({ edits }) => edits.length > 0).map(({ file }) => file);
  return [...new Set([...edited, ...deletes])];
}

/** The lines that it adds and removes. One that only moves within its file is not counted. */
export function linesChanged(fix: UntitledFix, before: ProjectView, after: ProjectView): number {
  const surplus = new Map<string, number>();
  for (const file of filesOf(fix)) {
    for (const line of before.source(file).text.split('\n')) increase(surplus, file + line, -1);
    for (const line of after.source(file).text.split('\n')) increase(surplus, file + line, 1);
  }
  return [...surplus.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}

/** Completes a title with what the floor does. `search` is the tokens of a search tool that it adds. */
export function effectOf(net: number, search = 0): string {
  const [effect, link] =
    net < 0 ? [`costs ${whole(-net)} more`, 'because'] : [`saves ${whole(net)}`, 'even though'];
  const added = search > 0 ? `, ${link} it adds a ${whole(search)}-token search tool` : '';
  return `${effect} tokens a turn${added}`;
}

/** By how much a surface's floor is lower in another view of the project. */
export function dropOn({ id, tokens }: Surface, after: ProjectView): number {
  return tokens - (after.ledger.surfaces.withId(id)?.tokens ?? 0);
}

import type { ToolEntry } from '../../base/entries';
import { unlessRefused, UserError } from '../../base/errors/user-error';
import { groupBy } from '../../base/maps';
import type { FileChange } from '../../base/text/edits';
import { lineIndent } from '../../base/text/line-edits';
import { originalOf } from '../../ledger/deferral';
import { isTool } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import type { Rewrite, ToolEdit } from '../../tools/intents';
import { LOSSLESS_TRIMS } from '../../tools/trims/lossless';
import { isOnlyTrimmed } from '../../tools/trims/trim';
import type { Trim } from '../../tools/trims/trim';
import { examples, results } from '../../tools/trims/words';
import { editTools, joinEdits } from '../tool-edits';
import type { Proposal, Proposer } from './proposal';
import { readByOtherCode } from './trim-readers';

export const TRIMS = [...LOSSLESS_TRIMS, examples, results];

export const isOwnTool = (item: Item): item is Item<ToolEntry> =>
  isTool(item) && item.account === 'tools';

const ownTools = ({ ledger }: ProjectView): Item<ToolEntry>[] => ledger.items().filter(isOwnTool);

/** Rewrites of the definitions, where the author's own files have what is to go. */
export const trimSteps: Proposer = ({ rows }) => {
  const tools = rows.map(({ item }) => item).filter(isOwnTool);
  return TRIMS.map((trim) => trimProposal(trim, tools));
};

export function trimProposal(trim: Trim, tools: Item<ToolEntry>[]): Proposal {
  const subjects = tools
    .filter(({ entry }) => trim.cutsOf(entry.definition, entry).length > 0)
    .map(({ id }) => id);
  return {
    ...trim,
    subjects,
    title: () => trim.title,
    edit: (project, items) => trimEdit(trim, items, project),
    // Other files' tools may be made of the same text, and use it under another name.
    isHarmless(before, after) {
      const earlier = new Map(ownTools(before).map(({ id, entry }) => [id, entry]));
      const isKept = ({ id, entry }: Item<ToolEntry>): boolean =>
        subjects.includes(id) || isOnlyTrimmed(trim, earlier.get(id) ?? entry, entry);
      return ownTools(after).every(isKept);
    },
  };
}

async function trimEdit(trim: Trim, items: Item[], project: ProjectView): Promise<ToolEdit> {
  const originals = items.filter(isOwnTool).map((item) => originalOf(item, project.ledger));
  // A snapshot is generated, so an edit to it would not last.
  const lasting = new Set(originals.filter(({ origin }) => origin !== 'snapshot'));
  const edits: ToolEdit[] = [];
  const isRead = readByOtherCode(project);
  for (const [file, tools] of groupBy(lasting, ({ file }) => file)) {
    const rewrites = tools.flatMap((tool) =>
      trim
        .cutsOf(tool.definition, tool)
        .flatMap((group) => group.map((cut) => ({ ...cut, tool, group }))),
    );
    const make = async (): Promise<ToolEdit[]> => [await trimFile(project, file, rewrites, isRead)];
    edits.push(...(await unlessRefused(make)));
  }
  return joinEdits(edits);
}

/** Every trim is made here. Throws a UserError where no safe edit exists. */
export async function trimFile(
  project: ProjectView,
  file: string,
  rewrites: Rewrite[],
  isRead = readByOtherCode(project),
): Promise<ToolEdit> {
  const edit = await editTools(project, file, { kind: 'rewrite', rewrites, isRead });
  if (edit.changes.some((change) => outdents(change, project)))
    throw new UserError('cannotEdit', file, 'A text would lose its indentation. Edit it by hand.');
  return edit;
}

/** Whether a line would newly start left of the code around it, as in a docstring at column 0. */
function outdents({ file, edits }: FileChange, project: ProjectView): boolean {
  const old = project.source(file).text;
  return edits.some(({ start, end, text }) => {
    const { length } = lineIndent(old, start);
    const outdented = new RegExp(String.raw`\n(?![ \t]{${length}})[ \t]*\S`);
    return outdented.test(text) && !outdented.test(old.slice(start, end));
  });
}

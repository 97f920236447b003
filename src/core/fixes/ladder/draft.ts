import type { ToolEntry } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import { isTool } from '../../ledger/item';
import { codeOf, gatesOf } from '../../ledger/ratchet';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { surfaceOf } from '../../ledger/surfaces/contents';
import { sentRow } from '../../ledger/surfaces/rows';
import type { ProjectView } from '../../project/view';
import { readFile } from '../../project/readings/read-file';
import { plural, whole } from '../../base/text/format';
import { editBetween } from '../../base/text/edits';
import { isPinned } from '../../config/config';
import { rowsFigure, surfaceFigure } from '../../ledger/figures';

/** Stands for a draft that is in no file of the project. */
const INLINE_DRAFT = 'footprint-draft.json';

/** The tools of a draft: JSON as typed, or the path of a file in any format that is read. */
export async function readDraft(
  project: ProjectView,
  draft: string,
  text?: string,
): Promise<ToolEntry[]> {
  const inline = text === undefined && /^\s*[[{]/.test(draft);
  const file = inline ? INLINE_DRAFT : draft.trim().replaceAll('\\', '/').replace(/^\.\//, '');
  const { entries, problems } = await readFile(file, project.context, inline ? draft : text);
  const broken = problems.find(({ code }) => code === 'SYNTAX_ERROR');
  const tools = entries.filter((entry) => entry.kind === 'tool');
  if (broken || tools.length === 0)
    throw new UserError('noDraft', inline ? 'That' : file, broken?.message);
  return tools;
}

/** What the draft would cost on every turn, where it would rank, and what the gate would say. */
export async function priceDraft(project: ProjectView, tools: ToolEntry[]): Promise<string> {
  const withText = (file: string, text: string): Promise<ProjectView> =>
    project.whatIf([{ file, edits: editBetween(project.source(file).text, text) }]);
  const written = tools[0]?.file ?? '';
  const list = JSON.stringify({ tools: tools.map(({ definition }) => definition) });
  const { file, before, after } = project.readings.files.get(written)?.counted
    ? { file: written, before: await withText(written, ''), after: project }
    : { file: INLINE_DRAFT, before: project, after: await withText(INLINE_DRAFT, list) };

  const isDraft = ({ item }: SurfaceRow): boolean => item.entry.file === file;
  const holder = after.ledger.surfaces.all().find(({ rows }) => rows.some(isDraft));
  if (!holder) return `Nothing sends ${file}, so it changes no floor.`;
  const others = before.ledger.surfaces.all();
  const hasOwnTools = ({ kind, rows }: Surface): boolean =>
    kind !== 'declared' && rows.some(({ item }) => item.account === 'tools');
  // A draft that no server or agent has yet is meant for the largest that has tools.
  const was = before.ledger.surfaces.withId(holder.id) ?? others.find(hasOwnTools);
  const surface =
    was && was.id !== holder.id ? withRows(was, holder.rows.filter(isDraft), project) : holder;
  const sent = surface.rows.filter(({ item, load }) => isTool(item) && load === 'always');
  const ranks = sent.filter(isDraft).map((row) => {
    const rank = sent.filter(({ tokens }) => tokens > row.tokens).length + 1;
    const among = `number ${whole(rank)} by size of ${plural(sent.length, 'tool')}`;
    return `${row.name} sends ${rowsFigure([row])} tokens on every turn: ${among}.`;
  });
  const move = `The floor of ${surface.title} goes from ${was ? surfaceFigure(was) : 0} to ${surfaceFigure(surface)}.`;
  const refusals = gatesOf([surface, ...others.filter((one) => one !== was)], project.pinned.config)
    .filter(({ id, verdict }) => id === surface.id && verdict !== 'pass')
    .map((gate) => `${codeOf(gate)} (${whole(gate.measured)} against ${whole(gate.budget ?? 0)})`);
  const verdict = !isPinned(project.config)
    ? 'No budget is set yet.'
    : refusals.length === 0
      ? 'That is within the budget.'
      : `That goes over budget: ${refusals.join(', ')}. Run "footprint pin" in the same commit, or choose a way that sends less.`;
  return [...ranks, move, verdict].join(' ');
}

function withRows(surface: Surface, more: SurfaceRow[], { ledger }: ProjectView): Surface {
  const pricer = ledger.pricerFor(surface.model.id);
  const rows = [...surface.rows, ...more.map(({ item }) => sentRow(item, pricer))];
  return surfaceOf({ ...surface, rows });
}

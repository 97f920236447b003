import { isPinned } from '../../config/config';
import { figure, percent, rowsFigure, surfaceFigure } from '../../ledger/figures';
import type { OverheadRow, Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { inEditorWords } from '../editor-words';
import { bullets, heading, paragraphs, table } from '../markdown';
import { moneyText, ratesFor } from '../money';
import { FLOOR_MEANING, gapLists, methodText, sentences, WAITING } from '../wording';
import { beforeYouType } from './before-you-type';
import { configError, refused, standingOf, standingSentence } from './budgets';
import type { Standing } from './budgets';
import { GROUPS, groupedBy, groupOf } from './contents';
import { listingLoss, windowText } from './hosts';
import { BEFORE_YOU_TYPE } from './subtotals';
import { capped, present } from '../lists';

const MOST = { causes: 6, refusals: 4 };

export function floorText(surface: Surface): string {
  return `${surface.title}: ${surfaceFigure(surface)} tokens on every turn`;
}

/** Why a surface pays an overhead row. */
export function overheadCause({ role, file }: OverheadRow): string {
  const where = file === undefined ? '' : ` in ${file}`;
  return {
    preamble: `added once by the provider, for the tools${where}`,
    search: `finds deferred tools; declared${where || ' by the request'}`,
    listing: `added once by the host${file === undefined ? '' : `, for ${file} and its like`}`,
    framing: 'added around each file, skill and server',
    rounding: 'what the rows lost to rounding',
  }[role];
}

/** What a reader should know about a surface's figure, apart from its gaps. */
export function notesOn(surface: Surface, project: ProjectView): string[] {
  return sentences(
    surface.waiting && WAITING,
    ...surface.notes,
    listingLoss(surface, project),
    methodText(surface.model),
  );
}

/** A surface in Markdown, for the status bar and for the hover on its definition. */
export async function surfaceMarkdown(
  surface: Surface,
  project: ProjectView,
  standings: Standing[],
): Promise<string> {
  const rates = surface.total > 0 ? await ratesFor(surface, project) : undefined;
  const share = (tokens: number): string => percent(tokens, surface.tokens);
  const parts = [
    ...groupedBy(surface.rows, groupOf)
      .filter(({ tokens, key }) => tokens > 0 || key === 'servers')
      .map(({ key, rows, tokens }) => [GROUPS[key].label, rowsFigure(rows), share(tokens)]),
    ...surface.overhead.map((row) => [
      `Overhead: ${row.label}${row.file === undefined ? '' : ` (${row.file})`}`,
      figure(row.tokens, surface.model.estimated),
      share(row.tokens),
    ]),
  ];
  const total = beforeYouType(surface, project).map(({ label, figure, note }, at, { length }) => [
    at === length - 1 && note ? `${label}: ${note}` : label,
    figure,
  ]);
  const window = windowText(surface, project);
  return [
    heading(floorText(surface), window && total.length === 0 ? `, ${window}` : ''),
    ...paragraphs(FLOOR_MEANING),
    ...table(['Part', 'Tokens', 'Share'], parts),
    ...table([BEFORE_YOU_TYPE, 'Tokens'], total),
    ...paragraphs(...budgetSentences(surface, project, standings)),
    ...gapLists(surface.gaps, MOST.causes).map(({ title, causes }) => bullets(title, causes)),
    ...paragraphs(
      moneyText(surface.total, rates),
      ...notesOn(surface, project).map((note) => inEditorWords(note).text),
    ),
  ].join('\n\n');
}

function budgetSentences(surface: Surface, project: ProjectView, standings: Standing[]): string[] {
  const error = configError(project);
  const own = standingOf(surface, standings);
  const told = [...new Set(present(own, ...refused(standings)))].map((standing) =>
    standingSentence(standing, project),
  );
  return sentences(
    error && `footprint.json has an error, so its budgets may not be judged. ${error.message}`,
    !error && !isPinned(project.config) && 'No budget is pinned yet.',
    ...capped(told, MOST.refusals, (rest) => `And ${rest.length} more.`),
  );
}

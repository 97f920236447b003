import { TITLES } from '../../base/titles';
import { isPinned } from '../../config/config';
import { figure, percent, rowsFigure, surfaceFigure } from '../../ledger/figures';
import type { OverheadRow, Surface, SurfaceKind } from '../../ledger/surface';
import { findModel } from '../../pricing/models';
import type { ProjectView } from '../../project/view';
import { inEditorWords } from '../editor-words';
import { bullets, heading, paragraphs, table } from '../markdown';
import { moneyText, ratesFor } from '../money';
import { plainGaps } from '../plain-gaps';
import { floorMeaning, gapLists, methodText, sentences, WAITING } from '../wording';
import { beforeYouType } from './before-you-type';
import { configError, refused, standingOf, standingSentence } from './budgets';
import type { Standing } from './budgets';
import { GROUPS, groupedBy, groupOf } from './contents';
import { listingLoss, windowText } from './hosts';
import { BEFORE_YOU_TYPE } from './subtotals';
import { capped, present } from '../lists';

const MOST = { causes: 6, refusals: 4 };
const MEASURES: Partial<Record<SurfaceKind, string>> = {
  agent: TITLES.measureAgent,
  server: TITLES.measureServer,
};

export function floorText(surface: Surface): string {
  return `${surface.title}: ${surfaceFigure(surface)} tokens on every turn`;
}

/** Why a surface pays an overhead row. */
export function overheadCause({ role, file }: OverheadRow): string {
  const where = file === undefined ? '' : ` in ${file}`;
  return {
    preamble: `the model's provider adds them once, for the tools${where}`,
    search: `the model uses it to find and load the deferred tools${where}`,
    listing: `the coding agent adds it once, around its lists of skills and subagents`,
    framing: 'the coding agent adds them around each file, skill and server',
    rounding: 'what the other rows lost to rounding',
  }[role];
}

/** What a reader should know about a surface's figure, apart from its gaps. */
export function notesOn(surface: Surface, project: ProjectView): string[] {
  return sentences(
    surface.waiting && WAITING,
    ...surface.notes,
    listingLoss(surface, project),
    methodText(surface.model, surface.model.estimated || surface.approximate || !!surface.builtIn),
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
      .map(({ key, rows, tokens }) => [
        GROUPS[key].label,
        rowsFigure(rows),
        tokens > 0 ? share(tokens) : '',
      ]),
    ...surface.overhead.map((row) => [
      row.label,
      figure(row.tokens, surface.model.estimated),
      share(row.tokens),
    ]),
  ];
  const total = beforeYouType(surface, project).map(({ label, figure, note }, at, { length }) => [
    at === length - 1 && note ? `${label} (${note})` : label,
    figure,
  ]);
  const measure = surface.gaps.length > 0 && MEASURES[surface.kind];
  const window = windowText(surface, project);
  return [
    heading(floorText(surface), window && total.length === 0 ? `, ${window}` : ''),
    ...paragraphs(
      floorMeaning(surface),
      isModelUnknown(surface) &&
        `Its own model was not recognised, so counts and prices are for ${surface.model.id}.`,
      ...budgetSentences(surface, project, standings),
    ),
    ...table(['Part', 'Tokens', 'Share'], parts),
    ...table([BEFORE_YOU_TYPE, 'Tokens'], total),
    ...gapLists(plainGaps(surface.gaps), MOST.causes).map(({ title, causes }) =>
      bullets(title, causes),
    ),
    ...paragraphs(
      measure && `"${measure}" runs it, and counts what it really sends. That spends no tokens.`,
      moneyText(surface.total, rates, total.length > 0 ? ' of that total' : ''),
      ...notesOn(surface, project).map((note) => inEditorWords(note).text),
    ),
  ].join('\n\n');
}

function isModelUnknown({ kind, set }: Surface): boolean {
  return kind === 'agent' && !(set?.model && findModel(set.model));
}

function budgetSentences(surface: Surface, project: ProjectView, standings: Standing[]): string[] {
  const error = configError(project);
  const own = standingOf(surface, standings);
  const told = [...new Set(present(own, ...refused(standings)))].map((standing) =>
    standing === own && own.name === 'floor' && own.verdict === 'pass'
      ? `It is ${own.text}.`
      : standingSentence(standing, project),
  );
  return sentences(
    error && `footprint.json has an error, so its budgets may not be checked. ${error.message}`,
    !error &&
      !isPinned(project.config) &&
      `It has no budget yet. "${TITLES.pin}" makes today's floor the limit, so that growth is flagged.`,
    ...capped(told, MOST.refusals, (rest) => `And ${rest.length} more.`),
    own?.verdict === 'exceeded' &&
      `"${TITLES.planSavings}" finds what to cut. "${TITLES.pin}" accepts the growth.`,
    own?.tone === 'warning' && `"${TITLES.pin}" brings the budget down, so that the saving stays.`,
  );
}

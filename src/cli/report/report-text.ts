import { plainLine } from '../../core/base/text/escape';
import { HOSTS } from '../../core/hosts/hosts';
import { itemFigure, surfaceFigure, totalFigure } from '../../core/ledger/figures';
import { heaviestFirst } from '../../core/ledger/ledger';
import type { Surface } from '../../core/ledger/surface';
import { turnsNeededText } from '../../core/ledger/use-text';
import type { ProjectView } from '../../core/project/view';
import { projectMemory } from '../../core/views/memory';
import { moneyText, ratesFor } from '../../core/views/money';
import { refused, standingOf, standingsOf } from '../../core/views/surfaces/budgets';
import type { Standing } from '../../core/views/surfaces/budgets';
import { isAllUsersOwn, surfacesOf, unsentItems } from '../../core/views/surfaces/choose';
import { holdingsText } from '../../core/views/surfaces/contents';
import { notesOn } from '../../core/views/surfaces/summary';
import { gapLists, SCOPES, sentences, abbreviated } from '../../core/views/wording';
import { memoryTable } from '../memory-table';
import { block, joinBlocks, moreLine, headedTable } from '../table';
import { budgetRows } from './budget-text';
import { surfaceBlocks } from './surface-text';

/** By default. The table of surfaces then fits a terminal of 24 lines. */
const MOST = { surfaces: 15, scopes: 8, rows: 12, causes: 8, titleLength: 40 };

const NO_ITEMS =
  'No tools, skills, agents, instruction files or memory were found.\n' +
  'Ignored files, build output, tests and examples count once "include" in footprint.json lists them.';

export interface TextOptions {
  /** How many rows each list has. 0 is all of them, for every surface. */
  top?: number;
  /** Show this one in full, and no other. */
  only?: Surface;
  /** Break this one down in place of the largest. */
  first?: Surface;
}

export async function reportText(project: ProjectView, options: TextOptions): Promise<string> {
  const { top, only, first } = options;
  const surfaces = only ? [only] : surfacesOf(project).filter(({ scope }) => !scope);
  const scopes = only ? [] : project.shown.surfaces.scopes();
  const isAll = top === 0 || (top === undefined && (only !== undefined || project.isExcerpt));
  const most = (usual: number): number => (isAll ? Infinity : Math.max(usual, top ?? 0));
  const rows = isAll ? Infinity : (top ?? MOST.rows);
  const listed = surfaces.slice(0, most(MOST.surfaces));
  const detailed = isAll ? surfaces : first ? [first] : surfaces.slice(0, 1);
  const standings = standingsOf(project);
  const listedScopes = scopes.slice(0, most(MOST.scopes));
  const inTable = new Set(
    [...listed, ...listedScopes].map((surface) => standingOf(surface, standings)),
  );
  const others = refused(standings).filter((one) => !inTable.has(one));
  const gaps = [...detailed, ...listed, ...listedScopes].flatMap((surface) => surface.gaps);
  const whose = (cause: string): string => {
    const holders = listed.filter((surface) => surface.gaps.some((gap) => gap.cause === cause));
    if (listed.length < 2 || !holders[0]) return '';
    return ` (${holders[0].title}${holders.length > 1 ? ` and ${holders.length - 1} more` : ''})`;
  };
  const [leading] = detailed;
  const money = leading && moneyText(leading.total, await ratesFor(leading, project));
  const memory = projectMemory(project.shown);
  const needed = turnsNeededText(project.ledger.items(), project);
  const use = needed && `How often each is called is not known yet: the logs have ${needed}.`;
  const notes = detailed.flatMap((surface) => notesOn(surface, project));
  const ofProject = (): string[][] => [
    unsentRows(project, isAll ? Infinity : Math.min(rows, MOST.causes)),
    memory ? memoryTable(memory, project.shown.model) : [],
    budgetRows(project, others, 'Other budgets'),
    project.nestedProjects.map((folder) => `${plainLine(folder)} is a project of its own.`),
  ];
  const floors = `${listed.length === 1 ? 'Floor' : 'Floors'}: the tokens sent on every turn, before anyone types`;
  return joinBlocks([
    listed.length + scopes.length === 0 ? [NO_ITEMS] : [],
    surfacesTable(floors, listed, surfaces.length, standings),
    surfacesTable(`${SCOPES.title}. ${SCOPES.lead}`, listedScopes, scopes.length, standings),
    ...detailed.flatMap((surface) => surfaceBlocks(surface, project, rows)),
    ...gapLists(gaps, most(MOST.causes)).map(({ title, causes }) => [
      title,
      ...causes.map((cause) => `  ${plainLine(cause + whose(cause))}`),
    ]),
    [...new Set(sentences(detailed.length === 1 && money, use, ...notes))].map(plainLine),
    ...(only ? [] : ofProject()),
  ]);
}

function surfacesTable(
  heading: string,
  surfaces: Surface[],
  count: number,
  standings: Standing[],
): string[] {
  if (surfaces.length === 0) return [];
  const models = new Set(surfaces.map(({ model }) => model.id));
  const rows = surfaces.map((surface) => [
    surfaceFigure(surface),
    // A scope's id says where.
    surface.scope ? HOSTS[surface.scope.host].title : abbreviated(surface.title, MOST.titleLength),
    holdingsText(surface.rows),
    isAllUsersOwn(surface) ? totalFigure(surface) : '',
    models.size > 1 ? surface.model.id : '',
    standingOf(surface, standings)?.text ?? '',
    surface.id,
  ]);
  return [
    heading,
    ...headedTable(
      ['tokens', 'sent by', 'holds', 'before you type', 'model', 'budget', 'id'],
      rows,
      'rllrlll',
    ),
    ...moreLine(count - surfaces.length, '--top 0'),
  ];
}

function unsentRows(project: ProjectView, most: number): string[] {
  const items = heaviestFirst(unsentItems(project));
  const rows = items.map((item) => [itemFigure(item), item.id, item.entry.notLoaded ?? '']);
  return [
    ...block(
      'Not sent by any coding agent here. Their size, in tokens',
      rows.slice(0, most),
      'rll',
    ),
    ...moreLine(items.length - most, '--top 0'),
  ];
}

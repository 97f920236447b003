import { plainLine } from '../../base/text/escape';
import { plural, whole } from '../../base/text/format';
import { isPinned } from '../../config/config';
import { dollars, percent, surfaceFigure, totalFigure } from '../../ledger/figures';
import type { Surface } from '../../ledger/surface';
import type { Rates } from '../../pricing/money';
import type { ProjectView } from '../../project/view';
import { diagnose } from '../../rules/diagnose';
import { capped } from '../lists';
import { moneyFor, ratesFor } from '../money';
import { plainGaps } from '../plain-gaps';
import {
  configError,
  refused,
  standingOf,
  standingSentence,
  standingsOf,
} from '../surfaces/budgets';
import type { Standing } from '../surfaces/budgets';
import { surfacesOf } from '../surfaces/choose';
import { heaviestRows, holdingsText } from '../surfaces/contents';
import { windowFor } from '../surfaces/hosts';
import { subtotalsOf } from '../surfaces/subtotals';
import { notesOn } from '../surfaces/summary';
import { gapLists, SCOPES } from '../wording';
import { memoryOf } from './memory';
import { partsOf, rowOf, totalPartsOf } from './rows';
import type { Page } from './rows';
import { scatterOf } from './scatter';
import type { Budget, LinkTo, PageData, Savings, Summary, SurfacePage } from './types';

const MOST = { alerts: 5, causes: 20 };
const SIGNS = { pass: '✓', exceeded: '▲', stale: '▼' };

export interface PageOptions {
  /** The project's. */
  name: string;
  linkTo: LinkTo;
  /** The id of the surface to show first. By default, the largest. */
  first?: string;
  /** A file holds every surface in full. The editor asks for each as it is chosen. */
  isWhole: boolean;
  /** A surface's plan, where one has been worked out. */
  savingsOf: (surface: Surface) => Savings | undefined;
  /** Rewords a message for where the page is shown. */
  reword?: (message: string) => string;
}

export async function pageDataOf(project: ProjectView, options: PageOptions): Promise<PageData> {
  const { name, linkTo, first, isWhole, savingsOf, reword = String } = options;
  // The only wait comes first, so that an edit can't fall between two figures.
  const inFull = (): Surface[] => surfacesOf(project, first).slice(0, isWhole ? undefined : 1);
  const rates = new Map(
    await Promise.all(inFull().map(async (one) => [one.id, await ratesFor(one, project)] as const)),
  );
  const standings = standingsOf(project);
  const lineOf = (surface: Surface): PageData['surfaces'][number] => ({
    id: surface.id,
    title: plainLine(surface.title),
    tokens: surface.tokens,
    figure: surfaceFigure(surface),
    holds: holdingsText(surface.rows),
    budget: budgetOf(standingOf(surface, standings)),
  });
  return {
    project: plainLine(name),
    alerts: alertsOf(project, linkTo, standings).map((one) => ({ ...one, text: reword(one.text) })),
    surfaces: surfacesOf(project)
      .filter(({ scope }) => !scope)
      .map(lineOf),
    scopes: { ...SCOPES, lines: project.shown.surfaces.scopes().map(lineOf) },
    pages: inFull().map((surface) => {
      const sent = heaviestRows(surface.rows).filter(({ tokens }) => tokens > 0);
      const page = { project, linkTo, surface, sent, reword };
      const summary = summaryOf(page, standingOf(surface, standings), rates.get(surface.id));
      return pageOf(page, summary, savingsOf(surface));
    }),
    memory: memoryOf(project, linkTo),
  };
}

function budgetOf(standing: Standing | undefined): Budget | undefined {
  if (!standing) return undefined;
  const verdict = standing.verdict === 'missing' ? 'exceeded' : standing.verdict;
  return { verdict, text: `${SIGNS[verdict]} ${standing.text}` };
}

function pageOf(page: Page, summary: Summary, savings?: Savings): SurfacePage {
  const { project, surface, sent, reword } = page;
  const gaps = gapLists(plainGaps(surface.gaps), MOST.causes).map(
    ({ title, causes }) => `${title} ${causes.join('; ')}.`,
  );
  return {
    id: surface.id,
    title: plainLine(surface.title),
    subtitle: plainLine(`Counted for ${surface.model.id}`),
    summary,
    savings,
    parts: partsOf(page),
    totalParts: totalPartsOf(page),
    subtotals: subtotalsOf(surface, project).map(({ title, lead, lines }) => ({
      title,
      lead,
      lines: lines().map(({ label, figure, note }) => ({ label: plainLine(label), figure, note })),
    })),
    scatter: scatterOf(page),
    rows: sent.map((row) => rowOf(row, page)),
    notes: [...gaps, ...notesOn(surface, project)].map((note) => reword(plainLine(note))),
  };
}

function summaryOf(
  { project, surface, reword }: Page,
  standing?: Standing,
  rates?: Rates,
): Summary {
  const { total } = surface;
  const size = windowFor(surface, project);
  const { uncached, cached } = moneyFor(total, total > 0 ? rates : undefined);
  return {
    floor: surfaceFigure(surface),
    total: total !== surface.tokens && totalFigure(surface),
    window: size ? { size, figure: whole(size), share: percent(total, size) } : undefined,
    uncached: uncached !== null && dollars(uncached),
    cached: cached !== null && dollars(cached),
    budget: budgetOf(standing) ?? {
      verdict: 'unjudged',
      text: reword(whyUnjudged(project, surface)),
    },
  };
}

function whyUnjudged(project: ProjectView, surface: Surface): string {
  if (configError(project)) return 'Not checked while footprint.json has an error.';
  if (!isPinned(project.config)) return 'None yet. Run "footprint pin" to set one.';
  if (!project.judgesBudgets)
    return 'Checked only on the whole project, with the coding agent that footprint.json names.';
  const pinnedIn = project.ledger.surfaces.withId(surface.id)?.model.id ?? surface.model.id;
  if (pinnedIn !== surface.model.id) return `Checked for ${pinnedIn}, and not in this preview.`;
  return 'None of its own yet. Run "footprint pin" to set one.';
}

/** Errors, and the refusals that no row of the page shows. */
function alertsOf(project: ProjectView, linkTo: LinkTo, standings: Standing[]): PageData['alerts'] {
  if (project.backlog !== undefined) return [{ text: 'Still reading the workspace…' }];
  const inRows = new Set(surfacesOf(project).map((one) => standingOf(one, standings)?.id));
  const alerts: PageData['alerts'] = [
    ...refused(standings)
      .filter(({ id }) => !inRows.has(id))
      .map((standing) => ({ text: plainLine(standingSentence(standing, project)) })),
    ...diagnose(project)
      .filter(({ severity, code }) => severity === 'error' && !code.includes('_BUDGET_'))
      .map(({ file, range: { start }, message }) => ({
        text: plainLine(`${file}:${start.line + 1}: ${message}`),
        link: linkTo(file, start.line),
      })),
  ];
  return capped(alerts, MOST.alerts, (rest) => ({
    text: `And ${plural(rest.length, 'more error')}.`,
  }));
}

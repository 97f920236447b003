import { plainLine } from '../../core/base/text/escape';
import { firstFew, whole } from '../../core/base/text/format';
import { capped } from '../../core/views/lists';
import { budgetRows, diagnosticRows, ungatedScopesRow } from '../report/budget-text';
import { block, table } from '../table';
import { excludedNote, itemChanges, surfaceChanges } from './changes';
import type { Outcome } from './outcome';
import { PROJECTS_ALIGN, projectsTable } from './projects';

const MOST_ROWS = 12;

export function checkText(outcome: Outcome): string {
  const { project, projects, commit, diagnostics, verdict } = outcome;
  const figures = commit
    ? changeRows(outcome)
    : projects
      ? table(projectsTable(projects), PROJECTS_ALIGN)
      : [...budgetRows(project), ...ungatedScopesRow(project)];
  return [...diagnosticRows(diagnostics), ...figures, verdict].join('\n');
}

/** A title, and under it what changed against the base. */
export function changeRows(outcome: Outcome): string[] {
  const { project, projects = [{ ...outcome, folder: '.' }], commit = '' } = outcome;
  const against = `against ${commit.slice(0, 7)}`;
  const [surfaces, items]: [string[][], string[][]] = [[], []];
  for (const one of projects) {
    const compared = one.base?.comparisons ?? [];
    const prefix = one.folder === '.' ? '' : `${one.folder}: `;
    const rows = surfaceChanges(one, compared).filter((row) => row.isChanged || row.isRefused);
    for (const { figure, titles, change, limit } of rows)
      surfaces.push([figure, prefix + firstFew(titles, 3), change, limit]);
    for (const { tokens, id, was, change } of itemChanges(compared, one.project))
      items.push([tokens, prefix + id, change, was ? `was ${was}` : '']);
  }
  const notes = projects.flatMap((one) => excludedNote(one, plainLine) ?? []);
  if (surfaces.length === 0) return [`Nothing changed ${against}.`, ...notes];
  const first = (rows: string[][]): string[][] =>
    capped(rows, MOST_ROWS, (rest) => ['', `… and ${whole(rest.length)} more: --json lists all`]);
  const title = `Tokens on every turn, ${against} (${plainLine(project.ledger.model.id)})`;
  return [
    ...block(title, first(surfaces), 'rlll'),
    ...block('What changed', first(items), 'rlll'),
    ...notes,
  ];
}

import { plainLine } from '../../core/base/text/escape';
import { whole } from '../../core/base/text/format';
import { isPinned } from '../../core/config/config';
import { codeOf } from '../../core/ledger/ratchet';
import type { ProjectView } from '../../core/project/view';
import type { Diagnostic } from '../../core/rules/diagnose';
import { capped } from '../../core/views/lists';
import { refused, standingsOf } from '../../core/views/surfaces/budgets';
import { block, moreLine } from '../table';

const MOST_PASSING_SURFACES = 12;
const MOST_OF_A_CODE = 3;

export function budgetRows(
  project: ProjectView,
  standings = standingsOf(project),
  title = 'Budgets',
): string[] {
  const seen = new Set(refused(standings).map(({ id }) => id));
  // A surface that passes has one row, however many budgets it has.
  const passing = standings.filter(({ id }) => !seen.has(id) && seen.add(id));
  const hidden = passing.length - MOST_PASSING_SURFACES;
  const rows = [...refused(standings), ...passing.slice(0, MOST_PASSING_SURFACES)].map((one) => [
    one.figure,
    one.title,
    one.text,
    one.verdict === 'pass' ? '' : codeOf(one),
  ]);
  return [
    ...block(
      `${title}, in tokens on every turn (${plainLine(project.ledger.model.id)})`,
      rows,
      'rlll',
    ),
    ...(hidden > 0 ? [`  … and ${whole(hidden)} more, each within its budget`] : []),
  ];
}

/** Names the scopes of a project that was pinned before there were any. */
export function ungatedScopesRow({ ledger, config }: ProjectView): string[] {
  if (config.gatesScopes || !isPinned(config)) return [];
  const ungated = ledger.surfaces.scopes().filter(({ id }) => !config.surfaceBudgets?.has(id));
  const ids = ungated.map(({ id }) => id);
  const named = capped(ids, MOST_OF_A_CODE, (rest) => `and ${whole(rest.length)} more`).join(', ');
  return named ? [plainLine(`No budget until the next "footprint pin": ${named}.`)] : [];
}

/** Hints are for the editor, where they cost no attention. */
export function diagnosticRows(diagnostics: Diagnostic[]): string[] {
  return diagnostics
    .filter(({ severity }) => severity !== 'hint')
    .map(({ file, range: { start }, severity, code, message }) => {
      const place = `${file}:${start.line + 1}:${start.character + 1}`;
      return plainLine(`${place}: ${severity} ${code}: ${message}`);
    });
}

/** Every error, and the first few warnings of each code, so that they don't bury the figures. */
export function firstDiagnosticRows(diagnostics: Diagnostic[]): string[] {
  const counts = new Map<string, number>();
  const rows = diagnosticRows(
    diagnostics.filter(({ code, severity }) => {
      counts.set(code, (counts.get(code) ?? 0) + 1);
      return severity === 'error' || (counts.get(code) ?? 0) <= MOST_OF_A_CODE;
    }),
  );
  return [...rows, ...moreLine(diagnosticRows(diagnostics).length - rows.length, '--top 0')];
}

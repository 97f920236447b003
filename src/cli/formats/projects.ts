import { childOf } from '../../core/base/paths';
import { plainMarkdown } from '../../core/base/text/escape';
import { plural, whole } from '../../core/base/text/format';
import { CONFIG_FILE, isPinned } from '../../core/config/config';
import { FILE_START } from '../../core/base/text/source';
import { surfaceFigure } from '../../core/ledger/figures';
import { needsBudget, surfaceGateOf } from '../../core/ledger/ratchet';
import type { Diagnostic } from '../../core/rules/diagnose';
import type { NamedProject } from '../projects-below';
import { diagnosticRows } from '../report/budget-text';
import { table } from '../table';
import { outcomeOf } from './outcome';
import type { Outcome } from './outcome';

export interface ProjectOutcome extends Outcome {
  folder: string;
}

/** One of several projects that are checked together, so none of them goes unchecked. */
export function projectOutcome({ folder, project }: NamedProject): ProjectOutcome {
  const unpinned: Diagnostic = {
    code: 'SURFACE_BUDGET_MISSING',
    severity: 'error',
    file: CONFIG_FILE,
    range: FILE_START,
    message: 'This project has no budget. Run "footprint pin --recursive".',
  };
  const { diagnostics: all, ...outcome } = outcomeOf(project);
  const diagnostics = [
    ...(isPinned(project.config) ? [] : [unpinned]),
    ...all.filter(({ code }) => code !== 'PROJECT_UNCHECKED'),
  ];
  const refused =
    project.ledger.tally.count === 0 || diagnostics.some(({ severity }) => severity === 'error');
  return { ...outcome, folder, diagnostics, refused };
}

/** One verdict, with each file named from the outermost project. */
export function together(top: Outcome['project'], outcomes: ProjectOutcome[]): Outcome {
  const diagnostics = outcomes.flatMap(({ folder, diagnostics: own }) =>
    own.map((one) => ({ ...one, file: childOf(folder === '.' ? '' : folder, one.file) })),
  );
  const refused = outcomes.filter((outcome) => outcome.refused).map(({ folder }) => folder);
  const verdict =
    refused.length === 0
      ? `Passed: ${plural(outcomes.length, 'project')}.`
      : `Refused: ${whole(refused.length)} of ${plural(outcomes.length, 'project')} (${refused.join(', ')}).`;
  return { ...outcomeOf(top), diagnostics, refused: refused.length > 0, verdict };
}

const RESULTS = { pass: 'passes', exceeded: 'over', stale: 'under', missing: 'no budget' };

const COLUMNS = ['Project', 'Surface', 'Tokens a turn', 'Budget', 'Result'];

export function projectsText(
  { diagnostics, verdict }: Outcome,
  outcomes: ProjectOutcome[],
): string {
  const rows = table([COLUMNS, ...projectRows(outcomes)], 'llrrl');
  return [...diagnosticRows(diagnostics), ...rows, verdict].join('\n');
}

export function projectsMarkdown(
  { diagnostics, verdict }: Outcome,
  outcomes: ProjectOutcome[],
): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const rows = projectRows(outcomes).map((cells) => line(cells.map(plainMarkdown)));
  const errors = diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ file, code, message }) => `- ${plainMarkdown(`${file}: ${message}`)} (\`${code}\`)`);
  const head = [line(COLUMNS), line(['---', '---', '--:', '--:', '---'])];
  return [`### Footprint: ${plainMarkdown(verdict)}`, '', ...head, ...rows, '', ...errors]
    .join('\n')
    .trimEnd();
}

function projectRows(outcomes: ProjectOutcome[]): string[][] {
  return outcomes.flatMap(({ folder, project: { ledger, config }, gates }) => {
    // A project that was pinned before there were surfaces is judged by its totals.
    if (!config.surfaceBudgets && gates.length > 0) {
      return gates.map((gate) => [
        folder,
        `whole project: ${gate.name}`,
        whole(gate.measured),
        whole(gate.budget),
        RESULTS[gate.verdict],
      ]);
    }
    return ledger.surfaces
      .all()
      .filter(needsBudget)
      .map((surface) => {
        const { budget, verdict = 'missing' } = surfaceGateOf(surface, config) ?? {};
        return [
          folder,
          surface.title,
          surfaceFigure(surface),
          budget === undefined ? '' : whole(budget),
          RESULTS[verdict],
        ];
      });
  });
}

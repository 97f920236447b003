import { posix } from 'node:path';
import { plural, whole } from '../../core/base/text/format';
import { CONFIG_FILE, isPinned } from '../../core/config/config';
import { FILE_START } from '../../core/base/text/source';
import { surfaceFigure } from '../../core/ledger/figures';
import { needsBudget } from '../../core/ledger/ratchet';
import { diagnose } from '../../core/rules/diagnose';
import type { Diagnostic } from '../../core/rules/diagnose';
import { diagnoseBranch } from '../../core/rules/diagnose-branch';
import type { Base } from '../../core/rules/gate/since-base';
import { standingOf, standingsOf } from '../../core/views/surfaces/budgets';
import type { NamedProject } from '../projects-below';
import { outcomeOf } from './outcome';
import type { Outcome } from './outcome';

/** One of several projects that are checked together, so none of them goes unchecked. */
function projectOutcome(
  { folder, project }: NamedProject,
  base?: Base,
): Outcome & { folder: string } {
  const unpinned: Diagnostic = {
    code: 'FLOOR_BUDGET_MISSING',
    severity: 'error',
    file: CONFIG_FILE,
    range: FILE_START,
    message: 'This project has no budget. Run "footprint pin --recursive" to set the budget.',
  };
  const diagnostics = [
    ...(base || isPinned(project.config) ? [] : [unpinned]),
    ...(base ? diagnoseBranch(project, base) : diagnose(project)).filter(
      ({ code }) => code !== 'PROJECT_UNCHECKED',
    ),
  ];
  return { ...outcomeOf(project, base, diagnostics), folder };
}

/** One verdict, with each file named from the outermost project. */
export function together(
  top: Outcome['project'],
  projects: NamedProject[],
  bases: Map<object, Base>,
): Outcome {
  const outcomes = projects.map((one) => projectOutcome(one, bases.get(one.project)));
  const diagnostics = outcomes.flatMap(({ folder, diagnostics: own }) =>
    own.map((one) => ({ ...one, file: posix.join(folder, one.file) })),
  );
  const refused = outcomes.filter((outcome) => outcome.refused).map(({ folder }) => folder);
  const verdict =
    refused.length === 0
      ? `Passed: ${plural(outcomes.length, 'project')}.`
      : `Refused: ${whole(refused.length)} of ${plural(outcomes.length, 'project')} (${refused.join(', ')}).`;
  return { project: top, diagnostics, refused: refused.length > 0, verdict, projects: outcomes };
}

const RESULTS = { pass: 'passes', exceeded: 'over', stale: 'under', missing: 'no budget' };

export const PROJECTS_ALIGN = 'llrrl';

export function projectsTable(projects: NamedProject[]): string[][] {
  const header = ['Project', 'Surface', 'Tokens a turn', 'Budget', 'Result'];
  return [header, ...projects.flatMap(projectRows)];
}

function projectRows({ folder, project }: NamedProject): string[][] {
  const standings = standingsOf(project);
  const surfaces = project.ledger.surfaces.all().filter(needsBudget);
  return surfaces.map((surface) => {
    const { name = 'floor', budget, verdict = 'missing' } = standingOf(surface, standings) ?? {};
    const part = name === 'floor' ? '' : ` for ${name}`;
    const limit = budget === undefined ? '' : whole(budget) + part;
    return [folder, surface.title, surfaceFigure(surface), limit, RESULTS[verdict]];
  });
}

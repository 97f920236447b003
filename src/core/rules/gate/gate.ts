import { plural } from '../../base/text/format';
import { overlaps } from '../../base/text/source';
import { isPinned } from '../../config/config';
import { placeInConfig } from '../../config/locate';
import { gatesOf, hasAmbiguousBudgets, sendersAmong } from '../../ledger/ratchet';
import { emptySelections, hidingProblems } from '../../project/baseline';
import type { ProjectView } from '../../project/view';
import type { Finding } from '../rule';
import { grownSinceBase } from './branch-growth';
import { budgetFindings } from './budgets';
import { grewUnread, ownRefusals } from './since-base';
import type { Base } from './since-base';
import { absentFilesNote, newlyUnread, newProjects } from './unseen';
import { grownSincePin } from './watched';

const NOTHING_MEASURED =
  'There are budgets here, but nothing was found to count against them. ' +
  'Check the folder, and "include" and "exclude" in footprint.json.';

/** The ratchet: growth is refused, so is a saving that is not pinned, and so is what went unseen. */
export function gateRule(project: ProjectView, base?: Base): Finding[] {
  const invalid = emptySelections(project);
  const sinceBase = base ? grownSinceBase(project, base) : [];
  const unchecked = newProjects(project, base?.project);
  if (!isPinned(project.config)) return [...invalid, ...sinceBase, ...unchecked];
  const [hiding, unread] = [hidingProblems(project), newlyUnread(project)];
  // Such an error says by itself why its item was not read.
  const isExplained = (finding: Finding): boolean =>
    hiding.some(({ file, range }) => file === finding.file && overlaps(range, finding.range));
  const grown = grownSincePin(project, base && grewUnread(base));
  const mayLower = invalid.length + unread.length + hiding.length + grown.length === 0;
  const refusals = budgetRefusals(project, mayLower, base);
  const note = refusals.length > 0 && absentFilesNote(project);
  return [
    ...invalid,
    ...unread.filter((finding) => !isExplained(finding)),
    ...grown,
    ...sinceBase,
    ...unchecked,
    ...refusals.map((one) => (note ? { ...one, message: `${one.message} ${note}` } : one)),
  ];
}

/** `mayLower` is false while something new can't be read, since a lower figure is then no saving. */
function budgetRefusals(project: ProjectView, mayLower: boolean, base?: Base): Finding[] {
  const { ledger, settings } = project;
  const { config } = project.pinned;
  const surfaces = ledger.surfaces.all();
  const senders = sendersAmong(surfaces).length;
  const place = placeInConfig(settings.configSource, ['budgets'], 'key');
  if (project.hasNothingToGate || (senders === 0 && Object.values(config.budgets).some(Boolean)))
    return [{ ...place, code: 'FLOOR_BUDGET_STALE', message: NOTHING_MEASURED }];

  const failed = gatesOf(surfaces, config).filter(
    ({ verdict }) => verdict !== 'pass' && (mayLower || verdict !== 'stale'),
  );
  const refused = base ? ownRefusals(failed, base) : failed;
  if (!hasAmbiguousBudgets(surfaces, config)) return budgetFindings(refused, project, base);
  const message =
    `"budgets.${Object.keys(config.budgets)[0]}" is a single budget, but this project has ${plural(senders, 'floor')}. ` +
    'Run "footprint pin" to give each its own budget.';
  const budgeted = refused.filter(({ verdict }) => verdict !== 'missing');
  return [
    { ...place, code: 'FLOOR_BUDGET_MISSING', message },
    ...budgetFindings(budgeted, project, base),
  ];
}

import { CONFIG_FILE } from '../config/config';
import type { Item } from '../ledger/item';
import { STORE } from '../memory/layout';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { isUsersOwn } from '../hosts/locations';
import { unreadable } from '../base/problem';
import type { Problem } from '../base/problem';
import { compareText } from '../base/text/format';
import { comparePositions } from '../base/text/source';
import { cheapWorkRule } from './cheap-work';
import { CODES } from '../base/codes';
import type { Severity } from '../base/codes';
import { coldToolRule } from './cold-tool';
import { configNamesRule } from './config-names';
import { deadTextRule } from './dead-text';
import { gateRule } from './gate/gate';
import type { Base } from './gate/since-base';
import { instructionsSizeRule } from './instructions-size';
import { repeatedTextRule } from './repeated-text';
import { listingBudgetRule } from './listing-budget';
import { routingRule } from './routing';
import type { Finding, ItemRule, ProjectRule } from './rule';
import { skillLengthRule } from './skill-length';
import { toolCountRule, toolLimitRule } from './tool-limits';
import { toolSizeRule } from './tool-size';

const ITEM_RULES: ItemRule[] = [
  toolSizeRule,
  toolLimitRule,
  coldToolRule,
  skillLengthRule,
  instructionsSizeRule,
  repeatedTextRule,
  deadTextRule,
  routingRule,
  cheapWorkRule,
];
const PROJECT_RULES: ProjectRule[] = [configNamesRule, listingBudgetRule, toolCountRule];

export interface Diagnostic extends Finding {
  severity: Severity;
}

/** Every diagnostic of a project, or of one file, at the severity that `rules` gives it. */
export function diagnose(project: ProjectView, only?: string, base?: Base): Diagnostic[] {
  const isWhole = project.backlog === undefined && !project.isExcerpt;
  const findings: (Finding & Problem)[] = [
    ...project.settings.problems,
    ...oncePerServer(readersProblems(project, only), project).map((problem) =>
      whileTyped(underBudget(problem, project), project),
    ),
    ...judgedItems(project, only).flatMap((item) => findingsOn(item, project)),
    ...(isWhole ? PROJECT_RULES.flatMap((rule) => rule(project)) : []),
    ...(project.judgesBudgets ? gateRule(project, base) : []),
  ];
  const strict = project.files.exists(STORE);
  const diagnostics = new Map<string, Diagnostic>();
  for (const finding of findings) {
    const { code, file, range, message, quiet } = finding;
    if (only !== undefined && file !== only) continue;
    const isOnConfig = code === 'CONFIG_INVALID' && file === CONFIG_FILE;
    const chosen = isOnConfig ? undefined : project.config.rules[code];
    let severity = chosen ?? finding.severity ?? CODES[code];
    // Until a pin gives the other hosts budgets, they can't fail the gate.
    if (severity === 'error' && finding.ofOtherHost && !project.config.surfaceBudgets)
      severity = 'warning';
    if (severity === 'off' || (quiet && !chosen && !strict && !project.isOpen(file))) continue;
    // By its path: a project's file stays gated although a personal one imports it.
    if (isUsersOwn(file) || file.includes('/agent-memory-local/')) {
      // One user's files never fail the gate, and fill nobody's Problems unasked.
      if (quiet && !project.isOpen(file)) continue;
      if (severity === 'error') severity = 'warning';
    }
    diagnostics.set(JSON.stringify([code, file, range.start, message]), { ...finding, severity });
  }
  return [...diagnostics.values()].sort(
    (a, b) =>
      compareText(a.file, b.file) ||
      comparePositions(a.range.start, b.range.start) ||
      compareText(a.code, b.code) ||
      compareText(a.message, b.message),
  );
}

function findingsOn(item: Item, project: ProjectView): Finding[] {
  try {
    return ITEM_RULES.flatMap((rule) => rule(item, project));
  } catch (error) {
    return [unreadable(item.entry.file, error)];
  }
}

/** A file that is reached by two ways is reported under its real one, unless it is open. */
function readersProblems(project: ProjectView, only?: string): Problem[] {
  const problems = [...project.readings.files.values()].flatMap(({ problems }) => problems);
  if (only !== undefined) return problems;
  const keyOf = (file: string, { code, range }: Problem): string =>
    JSON.stringify([file, code, range.start]);
  const reported = new Set(problems.map((problem) => keyOf(problem.file, problem)));
  return problems.filter((problem) => {
    if (project.isOpen(problem.file)) return true;
    const real = project.files.realPath(problem.file);
    return real === problem.file || !reported.has(keyOf(real, problem));
  });
}

/** Several hosts' configs may name one server, and one capture measures it for all of them. */
function oncePerServer(problems: Problem[], project: ProjectView): Problem[] {
  const unmeasured = problems.filter(({ code }) => code === 'SERVER_UNMEASURED');
  const told = new Set(unmeasured.flatMap((one) => (one.ofOtherHost ? [] : one.message)));
  const repeats = new Set(
    unmeasured
      .filter(({ ofOtherHost }) => ofOtherHost)
      .sort((a, b) => compareText(a.file, b.file))
      .filter(({ message }) => told.size === told.add(message).size),
  );
  return problems.filter((problem) => !repeats.has(problem) || project.isOpen(problem.file));
}

/** A `servers` budget can't pass on a server whose cost is not known. */
function underBudget(problem: Problem, { config }: ProjectView): Problem {
  const unknown = problem.code === 'SERVER_UNMEASURED' || problem.code === 'SERVER_STALE';
  const onHost = config.surfaceBudgets?.get(`host:${config.host}`);
  const isGated = config.partsToPin.includes('servers') || onHost?.servers !== undefined;
  if (!unknown || problem.ofOtherHost || !isGated) return problem;
  const message = `The "servers" budget can't be checked. ${problem.message}`;
  return { ...problem, severity: 'error', message };
}

/** A line that is being typed is no error yet. */
function whileTyped(problem: Problem, project: ProjectView): Problem {
  const isError = (problem.severity ?? CODES[problem.code]) === 'error';
  return isError && project.isHalfTyped(problem.file) ? { ...problem, severity: 'info' } : problem;
}

/** What counts, and what is open although it doesn't. */
function judgedItems(project: ProjectView, only?: string): Item[] {
  const { ledger, readings } = project;
  if (only !== undefined) return itemsIn(project, only, ledger);
  const open = [...readings.files.keys()].filter((file) => project.isOpen(file));
  const aside = open
    .flatMap((file) => itemsIn(project, file, ledger))
    .filter((item) => !ledger.counts(item));
  return [...ledger.items(), ...aside];
}

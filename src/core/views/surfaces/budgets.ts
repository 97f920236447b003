import { oncePer } from '../../base/cache';
import type { Problem } from '../../base/problem';
import { whole } from '../../base/text/format';
import { TITLES } from '../../base/titles';
import { isPinned } from '../../config/config';
import { surfaceFigure } from '../../ledger/figures';
import { gatesOf, hasAmbiguousBudgets } from '../../ledger/ratchet';
import type { Gate } from '../../ledger/ratchet';
import type { Surface } from '../../ledger/surface';
import { emptySelections, hidingProblems } from '../../project/baseline';
import type { ProjectView } from '../../project/view';
import { newlyUnread } from '../../rules/gate/unseen';
import { distanceText, repinOffer } from '../../rules/gate/wording';

/** A gate as it is shown, in the model that it was pinned with. */
export interface Standing extends Gate {
  /** Its surface's. */
  title: string;
  /** What is measured, with its mark. */
  figure: string;
  /** It is under its budget only as far as it can be read, which is no saving. */
  isUnsure: boolean;
  /** Such as "12 over its budget of 400". */
  text: string;
  /** Absent where it passes. */
  tone?: 'error' | 'warning';
}

/** What `footprint.pin` would do now. */
export interface PinOffer {
  title: string;
  detail: string;
  /** The one surface that it pins. Without it, every budget is pinned. */
  surface?: string;
}

export function configError({ settings }: ProjectView): Problem | undefined {
  return settings.problems.find(({ code }) => code === 'CONFIG_INVALID');
}

const WORST_FIRST: Gate['verdict'][] = ['exceeded', 'missing', 'stale', 'pass'];

/**
 * Refusals first, then the largest surface, and its floor before its parts. None while the floors
 * are incomplete, since they would look like a saving.
 */
export function standingsOf(project: ProjectView): Standing[] {
  if (!project.judgesBudgets) return [];
  const gates = gatesOf(project.ledger.surfaces.all(), project.pinned.config);
  const hasUnread =
    gates.some(({ verdict }) => verdict === 'stale') &&
    [emptySelections, hidingProblems, newlyUnread].some((find) => find(project).length > 0);
  return gates
    .map((gate) => (hasUnread && gate.verdict === 'stale' ? worded(gate, true) : whenSure(gate)))
    .sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}

const whenSure = oncePer((gate: Gate) => worded(gate, false));

function worded(gate: Gate, isUnsure: boolean): Standing {
  const { id, surface, measured, verdict } = gate;
  const tone = verdict === 'stale' && !isUnsure ? 'warning' : 'error';
  return {
    ...gate,
    title: surface?.title ?? id,
    figure: surface ? surfaceFigure(surface, measured) : '0',
    isUnsure,
    text: textOf(gate, isUnsure),
    tone: verdict === 'pass' ? undefined : tone,
  };
}

/** A surface's worst, unless it is shown in another model than its budgets were pinned with. */
export function standingOf({ id, model }: Surface, standings: Standing[]): Standing | undefined {
  return standings.find((one) => one.id === id && one.surface?.model.id === model.id);
}

/** Those that `check` would refuse. */
export function refused(standings: Standing[]): Standing[] {
  return standings.filter(({ verdict }) => verdict !== 'pass');
}

function textOf(gate: Gate, isUnsure: boolean): string {
  const { name, measured, budget, verdict } = gate;
  if (budget === undefined) return 'no budget yet';
  const [part, its] = name === 'floor' ? ['', 'its'] : [`${name} `, 'their'];
  if (verdict === 'pass') return `${part}within ${its} budget of ${whole(budget)}`;
  if (isUnsure)
    return `${part}not checked against ${its} budget of ${whole(budget)}: a part can't be read`;
  if (measured === 0)
    return `no${part ? ` ${name}` : 'thing'} found for ${its} budget of ${whole(budget)}`;
  return part + distanceText(gate);
}

/** With its name and its own figure, for where it does not stand beside that figure. */
export function standingSentence(standing: Standing, { ledger, shown }: ProjectView): string {
  const model = shown === ledger ? '' : `, in ${ledger.model.id}`;
  return `${standing.title}${model}: ${standing.figure} tokens, ${standing.text}.`;
}

export function pinOffer(project: ProjectView, standings: Standing[]): PinOffer | undefined {
  const { config, ledger } = project;
  if (!project.judgesBudgets || configError(project)) return undefined;
  if (!isPinned(config) || hasAmbiguousBudgets(ledger.surfaces.all(), config))
    return { title: TITLES.pin, detail: "Make today's floors the budgets, in footprint.json" };
  const first = refused(standings).find(({ isUnsure }) => !isUnsure);
  if (!first) return undefined;
  const { title, surface } = repinOffer(first);
  return {
    title: first.wanted > 0 ? `${TITLES.pin} to ${whole(first.wanted)}` : TITLES.pin,
    detail: first.verdict === 'stale' ? `${title}, to keep the saving` : title,
    surface,
  };
}

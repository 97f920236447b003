import { oncePer } from '../base/cache';
import type { Code } from '../base/codes';
import { BUDGET_NAMES, ONLY_SURFACE } from '../config/config';
import type { BudgetName, Budgets, Config } from '../config/config';
import { measure, overheadOf } from './parts';
import type { Surface } from './surface';

export type Verdict = 'pass' | 'exceeded' | 'stale';

/** One budget of one surface, against what is measured. */
export interface Gate {
  id: string;
  /** Absent where it has vanished since the pin. */
  surface?: Surface;
  name: BudgetName;
  measured: number;
  /** The budget that a pin would write now. */
  wanted: number;
  /** Absent where the verdict is `missing`. */
  budget?: number;
  verdict: Verdict | 'missing';
}

/** What a pin writes for a figure. A part that is 0 stays forbidden. */
export function withHeadroom(measured: number, { headroom }: Config): number {
  if (typeof headroom === 'number') return measured && measured + headroom;
  return measured + Math.ceil((measured * parseFloat(headroom)) / 100);
}

export function judge(measured: number, budget: number, slack: number): Verdict {
  if (measured > budget) return 'exceeded';
  // A small budget must not pass on a measurement of nothing.
  return measured < budget - slack || (measured === 0 && budget > 0) ? 'stale' : 'pass';
}

/** One that sends nothing, and hides nothing, has nothing to pin. */
export function needsBudget({ tokens, gaps }: Surface): boolean {
  return tokens > 0 || gaps.length > 0;
}

/** Those that send anything from the start. Where no figure is above 0, those that may. */
export function sendersAmong(all: readonly Surface[]): Surface[] {
  const surfaces = all.filter(({ scope }) => !scope);
  const senders = surfaces.filter(({ tokens }) => tokens > 0);
  return senders.length > 0 ? senders : surfaces.filter(needsBudget);
}

export function onlySender(surfaces: readonly Surface[]): Surface | undefined {
  const [only, another] = sendersAmong(surfaces);
  return another ? undefined : only;
}

/** By surface id. Budgets that name no surface are left out where there is no only one. */
export function budgetsBySurface(
  surfaces: readonly Surface[],
  config: Config,
): Map<string, Budgets> {
  const budgets = new Map(config.surfaceBudgets);
  const only = Object.keys(config.budgets).length > 0 && onlySender(surfaces);
  return only ? budgets.set(only.id, { ...budgets.get(only.id), ...config.budgets }) : budgets;
}

/** The config has budgets that name no surface, and there are several that they could mean. */
export function hasAmbiguousBudgets(surfaces: readonly Surface[], { budgets }: Config): boolean {
  return Object.keys(budgets).length > 0 && sendersAmong(surfaces).length > 1;
}

/** What a floor has gained since an earlier release pinned it, by the way of counting alone. */
function unpinnedFraming(surface: Surface, { pinnedWithoutFraming: ids }: Config): number {
  const isEarlier = ids.includes(surface.id) || ids.includes(ONLY_SURFACE);
  return isEarlier ? overheadOf(surface, 'framing') : 0;
}

/** Each surface by itself, so that a cut in one never hides growth in another. */
export function gatesOf(surfaces: readonly Surface[], config: Config): Gate[] {
  const budgets = budgetsBySurface(surfaces, config);
  const needsOne = config.surfaceBudgets !== undefined || hasAmbiguousBudgets(surfaces, config);
  const gates: Gate[] = [];
  for (const surface of surfaces) {
    const own = budgets.get(surface.id);
    budgets.delete(surface.id);
    gates.push(
      ...(surface.scope ? scopeGates(config)(surface) : ownGates(surface, own, needsOne, config)),
    );
  }
  for (const [id, { floor: budget = 0 }] of budgets)
    gates.push({ id, name: 'floor', measured: 0, wanted: 0, budget, verdict: 'stale' });
  return gates;
}

// There may be hundreds of scopes, and a keystroke changes few or none.
const scopeGates = oncePer((config: Config) =>
  oncePer((scope: Surface) => {
    const { surfaceBudgets, gatesScopes } = config;
    const needsOne = gatesScopes && surfaceBudgets !== undefined;
    return ownGates(scope, surfaceBudgets?.get(scope.id), needsOne, config);
  }),
);

function ownGates(
  surface: Surface,
  budgets: Budgets = {},
  needsOne: boolean,
  config: Config,
): Gate[] {
  const { id, tokens } = surface;
  const gates = BUDGET_NAMES.flatMap((name): Gate[] => {
    const stored = budgets[name];
    if (stored === undefined) return [];
    const budget = stored + (name === 'floor' ? unpinnedFraming(surface, config) : 0);
    const measured = measure(surface, name);
    const wanted = withHeadroom(measured, config);
    // The headroom is no saving, so it comes on top of the slack.
    const verdict = judge(measured, budget, config.slack[name] + wanted - measured);
    return [{ id, surface, name, measured, wanted, budget, verdict }];
  });
  if (gates.length > 0 || !needsOne || tokens === 0) return gates;
  const wanted = withHeadroom(tokens, config);
  return [{ id, surface, name: 'floor', measured: tokens, wanted, verdict: 'missing' }];
}

export function codeOf({ name, verdict }: Gate): Code {
  return `${name === 'descriptions' ? 'DESC' : name}_BUDGET_${verdict}`.toUpperCase() as Code;
}

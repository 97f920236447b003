import type { Code } from '../base/codes';
import { BUDGETS } from '../config/config';
import type { Budget, Config } from '../config/config';
import type { Surface } from './surface';
import type { Tally } from './tally';

export type Verdict = 'pass' | 'exceeded' | 'stale';

/** A budget on the project's total, or on one part of it. */
export interface Gate {
  name: Budget;
  measured: number;
  budget: number;
  slack: number;
  verdict: Verdict;
}

export interface SurfaceGate {
  id: string;
  /** Absent where it has vanished since the pin. */
  surface?: Surface;
  measured: number;
  /** Absent where the verdict is `missing`: the surface is new since the pin. */
  budget?: number;
  slack: number;
  verdict: Verdict | 'missing';
}

export function judge(measured: number, budget: number, slack: number): Verdict {
  if (measured > budget) return 'exceeded';
  // A small budget must not pass on a measurement of nothing.
  return measured < budget - slack || (measured === 0 && budget > 0) ? 'stale' : 'pass';
}

/** Each pinned budget against its measurement. A project with no items never passes. */
export function gatesOf(tally: Tally, config: Config): Gate[] {
  const gates = BUDGETS.flatMap((name): Gate[] => {
    const budget = config.budgets[name];
    if (budget === undefined) return [];
    const [measured, slack] = [tally.measure(name), config.slack[name]];
    return [{ name, measured, budget, slack, verdict: judge(measured, budget, slack) }];
  });
  if (tally.count === 0 && gates[0]) gates[0].verdict = 'stale';
  return gates;
}

/** One that sends nothing, and hides nothing, has nothing to gate. */
export function needsBudget({ tokens, gaps }: Surface): boolean {
  return tokens > 0 || gaps.length > 0;
}

/** Undefined where no surface is pinned yet, or this one needs no budget. */
export function surfaceGateOf(surface: Surface, config: Config): SurfaceGate | undefined {
  const { id, tokens: measured } = surface;
  const [budget, slack] = [config.surfaceBudgets?.get(id), config.slack.floor];
  if (!config.surfaceBudgets || (budget === undefined && !needsBudget(surface))) return undefined;
  const verdict = budget === undefined ? 'missing' : judge(measured, budget, slack);
  return { id, surface, measured, budget, slack, verdict };
}

/** Each surface by itself, so that a cut in one never hides growth in another. */
export function surfaceGatesOf(surfaces: readonly Surface[], config: Config): SurfaceGate[] {
  const present = new Set(surfaces.map(({ id }) => id));
  const vanished = [...(config.surfaceBudgets ?? [])].flatMap(([id, budget]): SurfaceGate[] =>
    present.has(id)
      ? []
      : [{ id, measured: 0, budget, slack: config.slack.floor, verdict: 'stale' }],
  );
  return [...surfaces.flatMap((surface) => surfaceGateOf(surface, config) ?? []), ...vanished];
}

export function codeOf(gate: Gate | SurfaceGate): Code {
  const prefix = !('name' in gate) ? 'SURFACE' : gate.name === 'descriptions' ? 'DESC' : gate.name;
  return `${prefix}_BUDGET_${gate.verdict}`.toUpperCase() as Code;
}

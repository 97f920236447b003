import type { Code } from '../base/codes';
import { BUDGETS } from '../config/config';
import type { Budget, Config } from '../config/config';
import type { Tally } from './tally';

export type Verdict = 'pass' | 'exceeded' | 'stale';

export interface Gate {
  name: Budget;
  measured: number;
  budget: number;
  slack: number;
  verdict: Verdict;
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

export function codeOf({ name, verdict }: Gate): Code {
  const prefix = name === 'descriptions' ? 'DESC' : name.toUpperCase();
  return `${prefix}_BUDGET_${verdict.toUpperCase()}` as Code;
}

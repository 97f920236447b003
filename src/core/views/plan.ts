import { whole } from '../base/text/format';
import type { MeasuredStep, SavingsPlan, Step } from '../fixes/plan/plan';
import type { Effect } from '../fixes/plan/proposal';
import { figure, percent, surfaceFigure, totalFigure } from '../ledger/figures';
import type { Surface } from '../ledger/surface';
import { joined } from './wording';

export const EFFECT_TITLES: Record<Effect, string> = {
  same: 'The model is told the same',
  moves: 'Loads on demand',
  drops: 'Gives something up',
};

export function savesFigure({ saves }: Step, { approximate }: Surface): string {
  return figure(saves, approximate);
}

/**
 * The steps that start ticked: up to the target or, with none, those that carry no warning. One that
 * drops something never does.
 */
export function proposedSteps({ steps }: SavingsPlan, target?: number): MeasuredStep[] {
  return steps
    .filter(({ effect }) => effect !== 'drops')
    .filter(({ edit, saves, after }) =>
      target === undefined ? !edit.warning : after + saves > target,
    );
}

/** The running total, such as "Claude Code: 9,000 → 5,200 tokens a turn, 42% less". */
export function totalText(surface: Surface, steps: Step[]): string {
  const after = steps.at(-1)?.after ?? surface.tokens;
  const saves = steps.reduce((sum, step) => sum + step.saves, 0);
  const start = `${surface.title}: ${surfaceFigure(surface)}`;
  if (steps.some(({ lowers }) => lowers))
    return `${surface.title}: ${totalFigure(surface)} → ${totalAfter(surface, steps)} tokens before you type, ${percent(saves, surface.total)} less, of which ${surfaceFigure(surface, after)} from this project`;
  if (after === surface.tokens) return `${start} tokens a turn`;
  return `${start} → ${surfaceFigure(surface, after)} tokens a turn, ${percent(saves, surface.tokens)} less`;
}

/** What is left after a step: the floor or, after a host's setting, the total. */
export function leftFigure(surface: Surface, step: Step, steps: Step[]): string {
  if (!step.lowers) return surfaceFigure(surface, step.after);
  return totalAfter(surface, steps.slice(0, steps.indexOf(step) + 1));
}

function totalAfter(surface: Surface, steps: Step[]): string {
  const total = steps.reduce((left, { saves }) => left - saves, surface.total);
  return totalFigure({ ...surface, total });
}

/** The running total, and where the ticked steps leave the target. */
export function tickedText(
  plan: SavingsPlan,
  { steps, after }: SavingsPlan,
  target?: number,
): string {
  const total = totalText(plan.surface, steps);
  if (target === undefined) return total;
  const goal = `target of ${whole(target)}`;
  if (plan.after > target && after > target) return joined(total, `${goal} out of reach`);
  return joined(
    total,
    after > target ? `${whole(after - target)} above the ${goal}` : `${goal} met`,
  );
}

/** What to say above the list before anything is typed there. */
export function planHint(plan: SavingsPlan, target = Infinity): string {
  const { surface, steps, after } = plan;
  if (after > target) return `Out of reach: all steps leave ${surfaceFigure(surface, after)}.`;
  const safe = steps.findLast(({ effect }) => effect !== 'drops');
  return (safe?.after ?? surface.tokens) > target
    ? 'To meet the target, tick what you can give up.'
    : 'Tick the steps to take. You see the edit before it is made.';
}

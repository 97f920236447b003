import { setImmediate } from 'node:timers/promises';
import { UserError } from '../../core/base/errors/user-error';
import { plainLabel, plainMessage } from '../../core/base/text/escape';
import { asOneFix, planFor, takeSteps } from '../../core/fixes/plan/plan';
import type { SavingsPlan } from '../../core/fixes/plan/plan';
import { largestByHand, targetOf } from '../../core/fixes/plan/target';
import { filesOf } from '../../core/fixes/tool-edits';
import { surfaceFigure } from '../../core/ledger/figures';
import { EFFECT_TITLES, planHint, proposedSteps, savesFigure } from '../../core/views/plan';
import { tickedText } from '../../core/views/plan';
import { leadingSurface } from '../../core/views/surfaces/choose';
import { joined } from '../../core/views/wording';
import { formatted } from '../../node/formatters/formatted';
import { isAccepted } from '../edits/preview';
import type { InputRequest, StepsRequest, TotalRequest } from '../protocol';
import type { Call } from './call';

const BY_HAND = 3;

/** Plans a surface, lets the user tick steps, and makes them one edit after one preview. */
export async function planSavings(call: Call): Promise<void> {
  const { surface: named, goal } = call.target;
  if (!call.session.views) throw new UserError('planNeedsPicker');
  // The user may type while they choose, so all is worked out on a copy.
  const project = await call.project.whatIf([]);
  const id = named ?? leadingSurface(call.project, call.file, call.target.line)?.id;
  const surface = project.ledger.surfaces.withId(id ?? '');
  if (!surface) throw new UserError('nothingToPlan', call.file ?? 'this folder');
  const title = `Measuring savings for ${surface.title}`;
  const plan = await call.withProgress(title, async ({ signal }) => {
    // The editor's messages get through between steps.
    const made = await planFor(surface, project, () => setImmediate().then(() => signal.aborted));
    return signal.aborted ? undefined : made;
  });
  if (!plan) return;
  if (plan.steps.length === 0)
    return call.tell(
      `No edit that Footprint Lens can make lowers ${surface.title}.`,
      ...largestByHand(plan, BY_HAND).map((one) => `By hand: ${one}.`),
      plan.candidates.length > 0 &&
        'To have your own agent reword the text, run "footprint plan --install-skill".',
    );
  const files = plan.steps.flatMap(({ edit }) => filesOf(edit));
  const texts = new Map(files.map((file) => [file, project.files.read(file)]));

  const target = goal ? targetOf(goal, surface.tokens) : await askTarget(call, plan);
  if (target === null) return;
  const taken = await tickSteps(call, plan, target);
  if (taken.steps.length === 0) return;
  const made = asOneFix(taken.steps, project);
  const { warning, ...fix } = await formatted(made, call.project.onDisk, (file) => texts.get(file));
  const outcome = tickedText(plan, taken, target);
  if (await isAccepted(call, fix.changes, { title: fix.title, outcome, warning }))
    await call.edit(fix, { announce: true });
}

/** Undefined for no target, and null where the user cancels. A budget that is exceeded is proposed. */
async function askTarget(call: Call, plan: SavingsPlan): Promise<number | undefined | null> {
  const { surface, project } = plan;
  const budget = project.pinned.config.surfaceBudgets?.get(surface.id)?.floor ?? Infinity;
  const request: InputRequest = {
    title: `${surface.title} sends ${surfaceFigure(surface)} tokens a turn. What is your target?`,
    prompt:
      'A share to cut, such as 40%, or the tokens to get down to. Leave it empty to see every step.',
    value: budget < surface.tokens ? String(budget) : '',
  };
  const read = (text: string): number | undefined =>
    text.trim() === '' ? undefined : targetOf(text, surface.tokens);
  const answer = await call.input(request, (text) => void read(text));
  return answer === null ? null : read(answer);
}

/** The ticked steps, measured without the others. None where the user cancels. */
async function tickSteps(call: Call, plan: SavingsPlan, target?: number): Promise<SavingsPlan> {
  const { surface, steps } = plan;
  const take = (ticked: number[]): Promise<SavingsPlan> =>
    takeSteps(
      plan,
      ticked.flatMap((at) => steps[at] ?? []),
    );
  const proposed = proposedSteps(plan, target);
  const request: StepsRequest = {
    hint: planHint(plan, target),
    byHand: largestByHand(plan, BY_HAND).map(plainLabel),
    isOutOfReach: target !== undefined && plan.after > target,
    steps: steps.map((step) => ({
      label: plainLabel(step.title),
      detail: plainLabel(
        joined(
          `saves ${savesFigure(step, surface)} tokens`,
          step.firstLines?.join(' ') ??
            `${surfaceFigure(surface, step.after)} left after this step and those above`,
          step.edit.warning,
        ),
      ),
      group: step.lowers ? `Settings of ${surface.title}` : EFFECT_TITLES[step.effect],
      ticked: proposed.includes(step),
    })),
  };
  // A list that is opened over this one takes the request over, so it is never given back.
  call.session.connection.onRequest('footprint/total', async ({ ticked }: TotalRequest) =>
    plainMessage(tickedText(plan, await take(ticked), target)),
  );
  return take(await call.ask<number[]>('footprint/steps', request));
}

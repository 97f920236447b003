import { UserError } from '../../base/errors/user-error';
import { shortened, whole } from '../../base/text/format';
import type { Candidate } from './candidates';
import type { SavingsPlan } from './plan';

/** The floor to reach: `40%` is that much smaller, and a plain number is the floor itself. */
export function targetOf(text: string, tokens: number): number {
  const [, percent] = /^\s*(\d{1,3}(?:\.\d+)?)\s*%\s*$/.exec(text) ?? [];
  if (percent !== undefined && Number(percent) <= 100)
    return Math.floor((tokens * (100 - Number(percent))) / 100);
  if (/^\s*(\d+|\d{1,3}(,\d{3})+)\s*$/.test(text)) return Number(text.replaceAll(',', ''));
  throw new UserError('notATarget', text);
}

export function targetSentence(plan: SavingsPlan, target: number): string {
  const { surface, steps, advice } = plan;
  const goal = `The target of ${whole(target)}`;
  if (surface.tokens <= target) return `${goal} is met already.`;
  const step = steps.find(({ after }) => after <= target);
  if (!step) {
    const helps = advice.some(({ after }) => after <= target);
    const byHand = helps ? ' The changes by hand would meet it.' : '';
    return `${goal} is out of reach: with every step taken, the floor is ${whole(plan.after)}.${byHand}`;
  }
  const how = step.effect === 'drops' ? 'but only by giving something up' : 'with nothing given up';
  return `${goal} is met at the step ${step.id}, ${how}.`;
}

/** What a person could do that no step does, the largest first. */
export function largestByHand({ advice, candidatesLeft }: SavingsPlan, most: number): string[] {
  const all = [
    ...advice.map(({ title, saves }) => ({
      tokens: saves,
      text: `${title}: saves up to ${whole(saves)} tokens`,
    })),
    ...candidatesLeft.map((one) => ({ tokens: one.tokens, text: `Shorten ${candidateText(one)}` })),
  ];
  return all
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, most)
    .map(({ text }) => text);
}

export function candidateText({ kind, name, file, line, tokens }: Candidate): string {
  const what = kind === 'instructions' ? `"${shortened(name, 60)}"` : `the ${kind} of ${name}`;
  return `${what} (${file}:${line}): ${whole(tokens)} tokens now`;
}

import type { Gap } from '../base/entries';
import { whole } from '../base/text/format';
import { frequencyText, markOf } from '../ledger/figures';
import type { Frequency } from '../ledger/frequency';
import type { Model } from '../pricing/pricer';
import { capped, present } from './lists';

// Sentences that the editor, the terminal and the report share.

export type Optional = string | false | undefined;

export const SEPARATOR = ' · ';

export const SCOPES = {
  title: 'Folders and rules',
  lead: 'Added to every turn once the agent works in that folder, or on those files.',
};

export const FLOOR_MEANING =
  'A floor is what is sent to the model on every turn, before anyone types.';

export const WAITING =
  'An open file has a syntax error, so this is the last figure from before it. It moves again once the error is fixed.';

const GAP_TITLES: Record<Gap['effect'], string> = {
  'lower-bound': 'marks a lower bound. This could not be read, and can only add:',
  'may-differ': 'marks a figure that may be off either way. This could not be followed:',
};

export const sentences = present<string>;

export function joined(...parts: Optional[]): string {
  return sentences(...parts).join(SEPARATOR);
}

/** Cut in the middle, since names often differ only at one end. */
export function abbreviated(text: string, length: number): string {
  const characters = text.length > length ? [...text] : [];
  if (characters.length <= length) return text;
  const tail = Math.floor((length - 1) / 2);
  return `${characters.slice(0, length - 1 - tail).join('')}…${characters.slice(-tail).join('')}`;
}

/** Why figures are marked: each cause once, under its mark. */
export function gapLists(
  gaps: readonly Gap[],
  most: number,
): { title: string; causes: string[] }[] {
  const once = [...new Map(gaps.map((gap) => [gap.cause, gap])).values()];
  return (['may-differ', 'lower-bound'] as const).flatMap((effect) => {
    const causes = once.filter((gap) => gap.effect === effect).map(({ cause }) => cause);
    if (causes.length === 0) return [];
    const title = `${markOf(false, [{ effect }])} ${GAP_TITLES[effect]}`;
    return [{ title, causes: capped(causes, most, (rest) => `and ${whole(rest.length)} more`) }];
  });
}

/** How a model's tokens are counted. The estimators, which are no model, describe themselves. */
export function methodOf({ method, estimated, contextWindow }: Model): string {
  if (contextWindow === undefined) return method;
  return estimated ? 'an estimate, by a formula fitted to its tokenizer' : 'with its own tokenizer';
}

export function methodText(model: Model): string {
  const mark = model.estimated ? ' (marked ~)' : '';
  return sentences(`Counted for ${model.id}: ${methodOf(model)}${mark}.`, model.note).join(' ');
}

export function billText(figure: string, frequency: Frequency): string {
  const bill = `bill ${figure} tokens`;
  return `${bill}${frequency.source === 'assumed' ? ',' : ' at'} ${frequencyText(frequency)}`;
}

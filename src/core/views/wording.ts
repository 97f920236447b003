import type { Gap } from '../base/entries';
import { uniqueBy } from '../base/maps';
import { whole } from '../base/text/format';
import { markOf } from '../ledger/figures';
import type { Surface } from '../ledger/surface';
import type { Model } from '../pricing/pricer';
import { capped, present } from './lists';

// Sentences that the editor, the terminal and the report share.

export type Optional = string | false | undefined;

export const SEPARATOR = ' · ';

export const SCOPES = {
  title: 'Folders and rules',
  lead: 'Added to every turn once the agent works in that folder, or on those files.',
};

export function floorMeaning({ scope, host, title }: Surface): string {
  if (scope) return SCOPES.lead;
  return host
    ? `This floor is what the project adds to every request. What ${title} itself sends comes on top, and needs no budget.`
    : 'This is its floor: what is sent to the model with every request, before anyone types.';
}

export const WAITING =
  'A line is half-typed or has a syntax error, so this is the figure from before it. It moves again once the line is finished.';

export const WAITING_BRIEFLY = 'waiting for valid code';

const MARKS = {
  '~': '~ marks an estimate.',
  '≥': '≥ means at least this many.',
  '≈': '≈ means that the real figure may be higher or lower.',
};

const CAUSES_LEAD = {
  'lower-bound': 'What could not be counted:',
  'may-differ': 'What is not certain:',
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

/** A library's title only says what it holds, so it adds nothing here. */
export function floorOf({ kind, title }: Surface): string {
  if (kind === 'library') return 'the floor';
  return kind === 'host' ? `${title}'s floor` : `the floor of ${title}`;
}

/** What the mark that a figure starts with means. Undefined for an exact one. */
export function markMeaning(figure: string): string | undefined {
  return Object.entries(MARKS).find(([mark]) => figure.startsWith(mark))?.[1];
}

/** Why figures are marked: each cause once, under its mark. */
export function gapLists(
  gaps: readonly Gap[],
  most: number,
): { title: string; causes: string[] }[] {
  const once = uniqueBy(gaps, ({ cause }) => cause);
  return (['may-differ', 'lower-bound'] as const).flatMap((effect) => {
    const causes = once.filter((gap) => gap.effect === effect).map(({ cause }) => cause);
    if (causes.length === 0) return [];
    const title = `${markMeaning(markOf(false, [{ effect }]))} ${CAUSES_LEAD[effect]}`;
    return [{ title, causes: capped(causes, most, (rest) => `and ${whole(rest.length)} more`) }];
  });
}

/** How a model's tokens are counted. The estimators, which are no model, describe themselves. */
export function methodOf({ method, estimated, contextWindow }: Model): string {
  if (contextWindow === undefined) return method;
  return estimated ? 'an estimate, by a formula fitted to its tokenizer' : 'with its own tokenizer';
}

export function methodText(model: Model, isEstimate = model.estimated): string {
  const method = model.contextWindow === undefined ? `: ${model.method}` : '';
  const counted = `Counted for ${model.id}${method}.`;
  return sentences(counted, isEstimate && MARKS['~'], model.note).join(' ');
}

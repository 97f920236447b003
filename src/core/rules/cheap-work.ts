import type { Fix } from '../base/problem';
import { routingFixes } from './routing';
import { isExpensiveModel, ROUTES } from './routing-table';
import type { ItemRule } from './rule';

const OPENS_WITH_CHEAP_VERB =
  /^(?:(?:use )?(?:this agent|it)? ?(?:to|for) |an? agent that )?(extract|classif|categori[sz]|(?:re)?format|label|tag)(?:s|es|e|y|ies|ying|ing|ting|ging|ling)?\b/i;
const DEMANDING =
  /architect|design|threat|secur|legal|econom|synthes|analy[sz]|review|debug|refactor|implement|research|strateg|audit|reason|\bplan|root cause|complex/i;

/** Plainly cheap: it opens with such a verb, and names nothing demanding. */
function cheapVerbOf(description: string): string | undefined {
  return DEMANDING.test(description)
    ? undefined
    : OPENS_WITH_CHEAP_VERB.exec(description.trim())?.[0].split(' ').at(-1);
}

export const cheapWorkRule: ItemRule = ({ entry }, project) => {
  if (entry.kind !== 'agent' || !entry.routing.model?.text) return [];
  const { text, valueRange } = entry.routing.model;
  const verb = isExpensiveModel(text) ? cheapVerbOf(entry.description) : undefined;
  if (!verb) return [];
  const [cheap] = ROUTES;
  const message =
    `${entry.name} describes simple work ("${verb}") but runs on ${text}. ` +
    `Try ${cheap.model} at ${cheap.effort} effort, which costs less.`;
  const offers = (): Fix[] =>
    routingFixes(entry, { model: true, effort: true }, project).slice(0, 1);
  return [{ file: entry.file, range: valueRange, code: 'MODEL_OVERSIZED', message, offers }];
};

import { coldTools, deferColdFix } from '../fixes/defer';
import { frequencyOf } from '../ledger/frequency';
import { isCold } from '../ledger/savings';
import { deferralSentences } from '../ledger/use-text';
import { plural } from '../base/text/format';
import { frequencyText } from '../ledger/figures';
import { at } from './rule';
import type { Offer } from '../base/problem';
import type { ItemRule } from './rule';

export const coldToolRule: ItemRule = (item, project) => {
  if (!isCold(item, project)) return [];
  const frequency = frequencyOf(item, project);
  const { observation } = frequency;
  const calls = observation
    ? `was called ${plural(observation.calls, 'time')} in ${plural(observation.turns, 'turn')}`
    : `footprint.json says: ${frequencyText(frequency)}`;
  const offers = async (): Promise<Offer[]> =>
    coldTools(project).length > 0 ? [await deferColdFix(project)] : [];
  const cost = `${item.entry.name} is rarely used: it sends ${plural(item.tokens, 'token')} on every turn, and ${calls}.`;
  const message = [cost, ...deferralSentences(item, project, project.ledger)].join(' ');
  return [{ ...at(item), code: 'COLD_TOOL', message, offers }];
};

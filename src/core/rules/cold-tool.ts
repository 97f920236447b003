import { coldTools, deferColdFix, effectOf, savingOf } from '../fixes/defer';
import { frequencyOf } from '../ledger/frequency';
import { averageSaving, isCold } from '../ledger/savings';
import { plural, whole } from '../base/text/format';
import { rate } from '../ledger/figures';
import { at } from './rule';
import type { Offer } from '../base/problem';
import type { ItemRule } from './rule';

export const coldToolRule: ItemRule = (item, project) => {
  if (!isCold(item, project)) return [];
  const { value, observation } = frequencyOf(item, project);
  const calls = observation
    ? `was called ${plural(observation.calls, 'time')} in ${plural(observation.turns, 'turn')}`
    : `is declared at ${rate(value)} calls a turn`;
  const { net, search } = savingOf([item], project);
  const average = averageSaving(item, project, project.ledger);
  const saving =
    average === undefined
      ? `Until its first use in a conversation, deferring it ${effectOf(net, search)}.`
      : `Deferring it saves ${whole(average)} tokens on an average turn, since it stays loaded once used` +
        (search > 0 ? `; the search tool then costs ${whole(search)}, once for all tools.` : '.');
  const offers = async (): Promise<Offer[]> =>
    coldTools(project).length > 0 ? [await deferColdFix(project)] : [];
  const message = `${item.entry.name} sends ${plural(item.tokens, 'token')} on every turn, and ${calls}. ${saving}`;
  return [{ ...at(item), code: 'COLD_TOOL', message, offers }];
};

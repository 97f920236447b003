import type { ToolEntry } from '../base/entries';
import { coldTools, deferColdFix } from '../fixes/defer';
import { effectOf } from '../fixes/tool-edits';
import { deferralGain } from '../ledger/deferral';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { frequencyOf } from '../ledger/frequency';
import { averageSaving, isCold } from '../ledger/savings';
import { plural, whole } from '../base/text/format';
import { rate } from '../ledger/figures';
import { at } from './rule';
import type { Offer } from '../base/problem';
import type { ItemRule } from './rule';

/** Empty where no request would get smaller. */
function savingText(item: Item<ToolEntry>, project: ProjectView): string {
  const gain = deferralGain(item, project.ledger);
  if (!gain) return '';
  const { tokens, search, catalog } = gain;
  const overhead = catalog ? 'catalog' : 'search tool';
  const average = averageSaving(item, project, project.ledger);
  if (average === undefined)
    return ` Until its first use in a conversation, deferring it ${effectOf(tokens, search, overhead)}.`;
  return (
    ` Deferring it saves ${whole(average)} tokens on an average turn, since it stays loaded once used` +
    (search > 0 ? `; the ${overhead} then costs ${whole(search)}, once for all tools.` : '.')
  );
}

export const coldToolRule: ItemRule = (item, project) => {
  if (!isCold(item, project)) return [];
  const { value, observation } = frequencyOf(item, project);
  const calls = observation
    ? `was called ${plural(observation.calls, 'time')} in ${plural(observation.turns, 'turn')}`
    : `is declared at ${rate(value)} calls a turn`;
  const offers = async (): Promise<Offer[]> =>
    coldTools(project).length > 0 ? [await deferColdFix(project)] : [];
  const message = `${item.entry.name} sends ${plural(item.tokens, 'token')} on every turn, and ${calls}.${savingText(item, project)}`;
  return [{ ...at(item), code: 'COLD_TOOL', message, offers }];
};

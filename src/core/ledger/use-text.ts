import type { ToolEntry } from '../base/entries';
import { plural, whole } from '../base/text/format';
import { deferralGain } from './deferral';
import { frequencyText, itemFigure } from './figures';
import { frequencyOf, subjectOf } from './frequency';
import type { UsageContext } from './frequency';
import type { Item } from './item';
import type { LedgerView } from './ledger';
import { averageSaving } from './savings';
import { keyOf } from '../usage/usage';

/** Says how far the imported logs are from telling how often these items are called. */
export function turnsNeededText(items: Item[], project: UsageContext): string | undefined {
  const { settings, config } = project;
  const turns = items.reduce((most, item) => {
    const subject = subjectOf(item);
    return Math.max(most, (subject && settings.usage?.get(keyOf(subject))?.turns) ?? 0);
  }, 0);
  if (turns === 0 || turns >= config.usage.minTurns) return undefined;
  return `${whole(turns)} of the ${whole(config.usage.minTurns)} turns needed`;
}

/** What to do about items whose use is not known. */
export function unknownUseText(items: Item[], project: UsageContext): string {
  const needed = turnsNeededText(items, project);
  return needed
    ? `The imported logs have ${needed}.`
    : 'Run "footprint usage import", or set "frequency" in footprint.json.';
}

/** How often an item is called, where that is known from, and its bill: its size × its calls. */
export function usageText(item: Item, tokens: number, project: UsageContext): string {
  const frequency = frequencyOf(item, project);
  const { value, source, observation } = frequency;
  if (!observation && source !== 'declared')
    return `How often it is called is not known. ${unknownUseText([item], project)}`;
  const calls = observation
    ? `${plural(observation.calls, 'call')} in ${plural(observation.turns, 'turn')} of the logs`
    : `${frequencyText(frequency)}, as footprint.json says`;
  const bill = `Its size × its calls is ${itemFigure(item, tokens * value)} tokens a turn`;
  const meaning = value < 1 ? ': what it would average if it were sent only for those calls' : '';
  return `Usage: ${calls}.${value > 0 ? ` ${bill}${meaning}.` : ''}`;
}

/** What deferring a tool saves. None where no request would get smaller. */
export function deferralSentences(
  tool: Item<ToolEntry>,
  project: UsageContext,
  ledger: LedgerView,
): string[] {
  const gain = deferralGain(tool, ledger);
  if (!gain) return [];
  const average = averageSaving(tool, project, ledger);
  return [
    `Deferring it saves ${whole(gain.tokens)} tokens a turn: it then loads on demand.`,
    gain.search > 0 &&
      `The saving allows for ${plural(gain.search, 'token')} added for a search tool, with which the model finds deferred tools.`,
    average !== undefined &&
      `Once called it stays loaded, so an average turn is spared ${whole(average)} of its tokens.`,
  ].filter((sentence) => sentence !== false);
}

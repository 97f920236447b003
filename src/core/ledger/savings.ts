import type { ToolEntry } from '../base/entries';
import { SPARE_PER_TOKEN } from '../pricing/pricer';
import type { Cost } from '../pricing/pricer';
import { frequencyOf } from './frequency';
import type { UsageContext } from './frequency';
import { isTool } from './item';
import type { Item } from './item';
import type { LedgerView } from './ledger';

function residueOf({ entry }: Item<ToolEntry>, ledger: LedgerView): Cost {
  return ledger.pricer.residue(entry.definition, entry.deferSwitch?.keeps ?? 'nothing');
}

/** How far the floor falls when a skill is no longer listed, with rounding done on the total. */
export function manualSaving(skill: Item, ledger: LedgerView): number {
  const { spare, rounding } = ledger.tally.accounts[skill.account];
  const left = ledger.counts(skill) ? spare - skill.resident.spare : spare;
  return skill.resident.tokens + rounding - Math.floor(left / SPARE_PER_TOKEN);
}

export function canDefer(item: Item): item is Item<ToolEntry> {
  if (!isTool(item) || item.load !== 'always' || item.account !== 'tools') return false;
  return !item.entry.deferSwitch?.blocked;
}

/** Sent on every turn, large and rarely called. */
export function isCold(item: Item, project: UsageContext): item is Item<ToolEntry> {
  const { tokens, frequency } = project.config.cold;
  if (!isTool(item) || item.load !== 'always' || item.tokens < tokens) return false;
  const { value, source } = frequencyOf(item, project);
  return source !== 'assumed' && value <= frequency;
}

/**
 * What deferring saves on an average turn. A deferred tool stays loaded from its first use to the
 * end of that conversation. Undefined where no log says how long that is.
 */
export function averageSaving(
  tool: Item<ToolEntry>,
  project: UsageContext,
  ledger: LedgerView,
): number | undefined {
  const share = frequencyOf(tool, project).observation?.loadedShare;
  if (share === undefined) return undefined;
  return Math.round((tool.tokens - residueOf(tool, ledger).tokens) * (1 - share));
}

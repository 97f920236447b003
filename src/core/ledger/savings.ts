import type { SearchTool, ToolEntry } from '../base/entries';
import { SPARE_PER_TOKEN } from '../pricing/pricer';
import type { Cost } from '../pricing/pricer';
import { frequencyOf } from './frequency';
import type { UsageContext } from './frequency';
import { FREE, isTool } from './item';
import type { Item } from './item';
import type { LedgerView } from './ledger';

export interface Saving {
  /** By how much the floor falls. Negative where the search tool costs more than is saved. */
  net: number;
  /** The cost of a search tool that has to be added. */
  search: number;
}

function residueOf({ entry }: Item<ToolEntry>, ledger: LedgerView): Cost {
  return ledger.pricer.residue(entry.definition, entry.deferSwitch?.keeps ?? 'nothing');
}

/** How far the floor falls when these items send `left` each, with rounding done on the totals. */
function floorDrop<Of extends Item>(
  items: Of[],
  ledger: LedgerView,
  left: (item: Of) => Cost,
): number {
  const spares = new Map<Item['account'], number>();
  let drop = 0;
  for (const item of items) {
    const kept = left(item);
    drop += item.resident.tokens - kept.tokens;
    const spare = spares.get(item.account) ?? ledger.tally.accounts[item.account].spare;
    if (ledger.counts(item)) spares.set(item.account, spare - item.resident.spare + kept.spare);
  }
  for (const [account, spare] of spares) {
    drop += ledger.tally.accounts[account].rounding - Math.floor(spare / SPARE_PER_TOKEN);
  }
  return drop;
}

export function deferralSaving(
  tools: Item<ToolEntry>[],
  ledger: LedgerView,
  present: SearchTool[] = [],
): Saving {
  const needed = tools.flatMap(({ entry }) => entry.deferSwitch?.search ?? []);
  const search =
    needed.length > 0
      ? ledger.tally.searchCost([...present, ...needed]) - ledger.tally.searchCost(present)
      : 0;
  return { net: floorDrop(tools, ledger, (tool) => residueOf(tool, ledger)) - search, search };
}

export function manualSaving(skills: Item[], ledger: LedgerView): number {
  return floorDrop(skills, ledger, () => FREE);
}

export function canDefer(item: Item): item is Item<ToolEntry> {
  if (!isTool(item) || item.load !== 'always' || item.account !== 'tools') return false;
  return !item.entry.deferSwitch?.blocked;
}

/** Resident, expensive and rarely called. */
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

import type { ToolEntry } from '../base/entries';
import { HOSTS } from '../hosts/hosts';
import { listingOverhead } from '../hosts/listing';
import { roundingChange } from './deferral';
import { overheadOf } from './parts';
import { frequencyOf } from './frequency';
import type { UsageContext } from './frequency';
import { isTool } from './item';
import type { Item } from './item';
import type { LedgerView } from './ledger';
import type { Surface } from './surface';
import { framingRow } from './surfaces/framing';

/** How far a floor falls when a skill is no longer listed. The last takes the text around it along. */
export function manualSaving({ id }: Item, surface: Surface): number {
  const { host, rows } = surface;
  const { tokens = 0, spare = 0 } = surface.rowOf(id) ?? {};
  if (!host) return tokens - roundingChange(surface, -spare);
  const others = rows.filter(({ item }) => item.id !== id);
  const listing = listingOverhead(
    host,
    others.map(({ item }) => item.entry),
  );
  const before = overheadOf(surface, 'listing') + overheadOf(surface, 'framing');
  const around = before - listing - framingRow(HOSTS[host], others).tokens;
  return tokens + around - roundingChange(surface, -spare);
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
  const { observation } = frequencyOf(tool, project);
  if (!observation) return undefined;
  const share = observation.loadedTurns / observation.turns;
  const { definition, deferSwitch } = tool.entry;
  const residue = ledger.pricer.residue(definition, deferSwitch?.keeps ?? 'nothing');
  return Math.round((tool.tokens - residue.tokens) * (1 - share));
}

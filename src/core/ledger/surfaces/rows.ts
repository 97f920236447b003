import { oncePer } from '../../base/cache';
import type { Load, Residue, ToolDefinition, ToolEntry } from '../../base/entries';
import { ensure } from '../../base/maps';
import type { Membership } from '../../base/sets';
import type { Cost, Pricer } from '../../pricing/pricer';
import { costsOf, FREE, isTool } from '../item';
import type { Item } from '../item';
import type { SurfaceRow } from '../surface';
import { gapsOf } from '../figures';

/** An item as the ledger priced it. */
export const plainRow = oncePer((item: Item): SurfaceRow => {
  const { entry, load, keeps, pricer } = item;
  return entry.kind === 'tool'
    ? toolRow(item, entry.hostDefinition ?? item.listedForm(entry), load, keeps, pricer)
    : rowOf(item, load, item.resident);
});

/** A client that loads all of a server's tools ignores the switch that one host reads. */
export const listedRow = oncePer((item: Item): SurfaceRow => {
  if (!isMcpTool(item) || item.declaredDeferred) return plainRow(item);
  return toolRow(item, item.listedForm(item.entry), 'always', 'nothing', item.pricer);
});

/** An item as one set sends it, in that set's model. */
export function sentRow(item: Item, pricer: Pricer, sent: Membership['sent'] = {}): SurfaceRow {
  const { entry } = item;
  const own = entry.kind === 'tool' || entry.kind === 'prompt' ? entry.definition : undefined;
  const definition = sent.definition ?? own;
  if (!definition) return rowOf(item, item.load, item.pricedBy(pricer).resident);
  const switched = sent.load ?? entry.load;
  const load = item.declaredDeferred && switched === 'always' ? 'deferred' : switched;
  const ownKeeps = entry.kind === 'tool' ? entry.deferSwitch?.keeps : undefined;
  const keeps = switched === 'deferred' ? (sent.keeps ?? ownKeeps ?? 'nothing') : 'nothing';
  return toolRow(item, definition, load, keeps, pricer);
}

function toolRow(
  item: Item,
  definition: ToolDefinition,
  load: Load,
  keeps: Residue,
  pricer: Pricer,
): SurfaceRow {
  const { whole, description } = costsOf(definition, pricer);
  const cost =
    load === 'always' ? item.withAdded(whole, pricer) : pricer.residue(definition, keeps);
  const row = rowOf(item, load, cost);
  const isDescribed = load === 'always' || keeps === 'name-and-description';
  if (isDescribed && item.account === 'tools') row.description = description;
  return Object.assign(row, { name: definition.name, definition });
}

function rowOf(item: Item, load: Load, { tokens, spare, approximate }: Cost): SurfaceRow {
  // What is unknown about something that isn't sent changes no floor.
  const gaps = load === 'always' || tokens > 0 ? gapsOf(item) : [];
  return { item, name: item.entry.name, load, tokens, spare, approximate, description: FREE, gaps };
}

export function isMcpTool(item: Item): item is Item<ToolEntry> {
  return isTool(item) && item.entry.protocol === 'mcp';
}

const renamings = oncePer<ToolDefinition, Map<string, ToolDefinition>>(() => new Map());

/** The same object each time, since prices are kept by a definition's identity. */
export function withPrefix(
  definition: ToolDefinition,
  prefix: string,
  unmountedName?: string,
): ToolDefinition {
  const name = prefix + (unmountedName ?? definition.name);
  // A list or a measurement has the name that the outermost server gave.
  if (unmountedName ? name === definition.name : definition.name.startsWith(prefix))
    return definition;
  return ensure(renamings(definition), name, () => ({ ...definition, name }));
}

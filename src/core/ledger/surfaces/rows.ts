import { oncePer } from '../../base/cache';
import type { Load, Residue, ToolDefinition, ToolEntry } from '../../base/entries';
import type { Membership } from '../../base/sets';
import type { Cost, Pricer } from '../../pricing/pricer';
import { costsOf, FREE, isTool } from '../item';
import type { Item } from '../item';
import type { SurfaceRow } from '../surface';
import { gapsOf } from '../figures';

/** An item as the ledger priced it. */
export const plainRow = oncePer((item: Item): SurfaceRow => {
  const { entry, load, resident } = item;
  const definition = isTool(item)
    ? (item.entry.hostDefinition ?? item.entry.definition)
    : undefined;
  return rowOf(item, definition?.name ?? entry.name, load, resident, definition);
});

/** A client that loads all of a server's tools ignores the switch that one host reads. */
export const listedRow = oncePer((item: Item): SurfaceRow => {
  if (!isTool(item) || !isMcp(item.entry) || item.declaredDeferred) return plainRow(item);
  return rowOf(item, item.entry.name, 'always', item.body, item.entry.definition);
});

/** An item as one set sends it, in that set's model. */
export function sentRow(item: Item, pricer: Pricer, sent: Membership['sent'] = {}): SurfaceRow {
  const { entry } = item;
  const own = entry.kind === 'tool' || entry.kind === 'prompt' ? entry.definition : undefined;
  const definition = sent.definition ?? own;
  if (!definition) {
    return rowOf(item, entry.name, item.load, item.pricedBy(pricer).resident, undefined);
  }
  const switched = sent.load ?? entry.load;
  const load = item.declaredDeferred && switched === 'always' ? 'deferred' : switched;
  const ownKeeps = entry.kind === 'tool' ? entry.deferSwitch?.keeps : undefined;
  const keeps: Residue =
    switched === 'deferred' ? (sent.keeps ?? ownKeeps ?? 'nothing') : 'nothing';
  const cost =
    load === 'always'
      ? costsOf(definition, pricer).whole
      : keeps === 'nothing'
        ? FREE
        : pricer.residue(definition, keeps);
  return rowOf(item, definition.name, load, cost, definition);
}

function rowOf(
  item: Item,
  name: string,
  load: Load,
  cost: Cost,
  definition: ToolDefinition | undefined,
): SurfaceRow {
  // What is unknown about something that isn't sent changes no floor.
  const gaps = load === 'always' || cost.tokens > 0 ? gapsOf(item) : [];
  const { tokens, spare, approximate } = cost;
  return { item, name, load, tokens, spare, approximate, definition, gaps };
}

export function isMcp(entry: ToolEntry): boolean {
  return entry.protocol === 'mcp';
}

const renamings = oncePer<ToolDefinition, Map<string, ToolDefinition>>(() => new Map());

/** The same object each time, since prices are kept by a definition's identity. */
export function withPrefix(definition: ToolDefinition, prefix: string): ToolDefinition {
  // A reader that saw the mount has named the tool already.
  if (definition.name.startsWith(prefix)) return definition;
  const known = renamings(definition);
  const renamed = known.get(prefix) ?? { ...definition, name: prefix + definition.name };
  known.set(prefix, renamed);
  return renamed;
}

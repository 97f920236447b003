import { FileCache, oncePer } from '../base/cache';
import type { ToolEntry } from '../base/entries';
import { ensure } from '../base/maps';
import type { Catalog } from '../base/sets';
import { findModel } from '../pricing/models';
import { SPARE_PER_TOKEN } from '../pricing/pricer';
import type { Cost, Pricer } from '../pricing/pricer';
import { CATALOG_TOOL_NAMES, catalogTools, hasCatalog, withMoved } from '../tools/catalog';
import { FREE, isTool } from './item';
import type { Item } from './item';
import type { LedgerView } from './ledger';
import type { Surface, SurfaceRow } from './surface';

// Whether deferring a tool changes a real request, without making the edit.

/** A tool's place on one surface. */
export interface Sending {
  surface: Surface;
  row: SurfaceRow;
}

export interface Gain {
  /** By how much the surface falls. */
  tokens: number;
  /** What was taken off that for the search tool, or for a catalog's two tools. */
  search: number;
  surface: Surface;
  /** The tool moves into its server's catalog. Otherwise the API's own switch is set. */
  catalog: boolean;
}

// A file's lenses ask for each of its tools on every keystroke, so no answer goes over all rows.
const catalogRowsOf = oncePer(({ rows }: Surface) =>
  rows.filter(({ name }) => CATALOG_TOOL_NAMES.includes(name)),
);
const spareOf = oncePer(({ rows }: Surface) => rows.reduce((sum, { spare }) => sum + spare, 0));

const catalogCosts = new FileCache<Map<string, Cost[]>>();

/** What a catalog's two tools would cost once it holds the tool of a name too. */
const costsWith = oncePer((pricer: Pricer) =>
  oncePer((catalog: Catalog) => {
    const key = JSON.stringify([pricer.model.id, catalog.form, catalog.moved]);
    const known = catalogCosts.get(key, key, () => new Map());
    return (name: string): Cost[] =>
      ensure(known, name, () =>
        catalogTools(withMoved(catalog, [name])).map((one) => pricer.tool(one)),
      );
  }),
);

/** The item itself, or the one that counts in place of this copy of it. */
function countedFor(tool: Item, ledger: LedgerView): Item {
  const standsFor = ({ id, placed }: Item): boolean =>
    id === tool.id || (placed.copies?.some(({ file }) => file === tool.entry.file) ?? false);
  return ledger.counts(tool) ? tool : ([...ledger.named(tool.entry.name)].find(standsFor) ?? tool);
}

/** The servers, agents and libraries that send a tool, largest first. */
export function sendingsOf(tool: Item, ledger: LedgerView): Sending[] {
  const { id } = countedFor(tool, ledger);
  const sendings: Sending[] = [];
  for (const surface of ledger.surfaces.of(tool)) {
    const row = surface.kind !== 'declared' && surface.kind !== 'host' && surface.rowOf(id);
    if (row) sendings.push({ surface, row });
  }
  return sendings;
}

/** Where an edit lasts: a generated list or a build gives way to the source that it came from. */
export function originalOf(tool: Item<ToolEntry>, ledger: LedgerView): ToolEntry {
  if (tool.entry.origin === 'source') return tool.entry;
  const standing = countedFor(tool, ledger);
  const inSource = [standing.entry, ...(standing.placed.copies ?? [])].find(
    (entry): entry is ToolEntry => entry.kind === 'tool' && entry.origin === 'source',
  );
  return inSource ?? tool.entry;
}

/** Why no edit may set a tool's own switch, as the whole project has it. */
export function switchObstacle(tool: Item<ToolEntry>, ledger: LedgerView): string | undefined {
  const { blocked, search } = originalOf(tool, ledger).deferSwitch ?? {};
  if (blocked || !search) return blocked;
  const sendings = sendingsOf(tool, ledger);
  // A request whose model we can't count is priced in the project's, but is not sent to it.
  const named = sendings.map(({ row }) => row.sender?.set.model);
  const models = (named.length > 0 ? named : [undefined]).map((id) => id ?? ledger.model.id);
  const hasSearch = (id: string): boolean | undefined =>
    (id === ledger.model.id ? ledger.model : findModel(id))?.hasToolSearch;
  // The AI SDK runs its own search tool, on any model.
  const other = search === 'ai-sdk' ? undefined : models.find((id) => !hasSearch(id));
  if (other !== undefined)
    return `${other} is not known to have tool search. Use a model that has it, such as gpt-5.4 or claude-sonnet-4-5.`;
  return sendings.map(({ row }) => row.sender?.keepLoaded).find(Boolean);
}

/** Why a server's catalog can't take a tool. */
export function catalogObstacle({ surface, row }: Sending): string | undefined {
  const catalog = row.sender?.set.catalog;
  if (!catalog)
    return 'Only a tool of an MCP server whose source is here can go behind a search tool.';
  if (!/^[\w./-]+$/.test(row.name)) return 'Its name is only known when the server runs.';
  const clash = hasCatalog(catalog) ? [row] : catalogRowsOf(surface);
  const taken = clash.find(({ name }) => CATALOG_TOOL_NAMES.includes(name));
  if (taken) return `Loading tools on demand needs the name ${taken.name}. Rename that tool first.`;
  const copies = [row.item.entry, ...(row.item.placed.copies ?? [])];
  const own = copies.map((entry) => (entry.kind === 'tool' ? entry.keepListed : undefined));
  return [catalog.blocked, row.sender?.keepLoaded, ...own].find(Boolean);
}

/** What "Defer this tool" takes off a request. Undefined where no request would get smaller. */
export function deferralGain(tool: Item, ledger: LedgerView): Gain | undefined {
  const gain = forecastOf(tool, ledger);
  return gain && gain.tokens > 0 ? gain : undefined;
}

/** The same, also where the search tool would cost more than is saved. */
export function forecastOf(tool: Item, ledger: LedgerView): Gain | undefined {
  if (!isTool(tool) || tool.account !== 'tools') return undefined;
  const sending = sendingsOf(tool, ledger).find(({ row }) => row.load === 'always');
  if (!sending?.row.definition) return undefined;
  const { surface, row } = sending;
  const pricer = ledger.pricerFor(surface.model.id);
  const { keeps = 'nothing', search: kind } = originalOf(tool, ledger).deferSwitch ?? {};
  const catalog = surface.kind === 'server';
  if (catalog ? catalogObstacle(sending) : !kind || switchObstacle(tool, ledger)) return undefined;

  const hasSearch = surface.overhead.some(({ role }) => role === 'search');
  const own = row.sender?.set.catalog;
  const added = catalog
    ? [...(own ? costsWith(pricer)(own)(row.name) : [])]
    : [{ ...FREE, tokens: kind && !hasSearch ? pricer.searchTool(kind) : 0 }];
  const left = catalog ? FREE : pricer.residue(sending.row.definition, keeps);
  // The search tool's description names what the catalog holds, so it is priced anew.
  const replaced = catalog ? catalogRowsOf(surface) : [];
  added.push(...replaced.map(({ tokens, spare }) => ({ ...FREE, tokens: -tokens, spare: -spare })));
  const search = added.reduce((sum, cost) => sum + cost.tokens, 0);
  const spare = [left, ...added].reduce((sum, cost) => sum + cost.spare, -row.spare);
  const tokens = row.tokens - left.tokens - search - roundingChange(surface, spare);
  return { tokens, search, surface, catalog };
}

export function roundingChange(surface: Surface, spare: number): number {
  const before = spareOf(surface);
  return Math.floor((before + spare) / SPARE_PER_TOKEN) - Math.floor(before / SPARE_PER_TOKEN);
}

import type { Load } from '../base/entries';
import { CATALOG_TOOL_NAMES } from '../tools/catalog';
import type { Placed } from './placed';
import type { Surface, SurfaceRow } from './surface';

const isMoved = ({ load, sender, item }: SurfaceRow): boolean =>
  load === 'deferred' && sender?.set.catalog !== undefined && !item.declaredDeferred;

/**
 * The tools that servers' catalogs take off the project's total, whichever file they are in.
 * A tool stays on it while any surface still sends it.
 */
export function loadsByCatalog(surfaces: readonly Surface[]): Map<Placed, Load> {
  const senders = surfaces.filter(({ kind }) => kind === 'server' || kind === 'agent');
  const loads = new Map<Placed, Load>();
  for (const server of senders.filter(({ rows }) => rows.some(isMoved))) {
    let isShared = false;
    for (const { item } of server.rows.filter(isMoved)) {
      const rows = senders.flatMap((surface) => surface.rowOf(item.id) ?? []);
      if (rows.every(isMoved)) loads.set(item.placed, 'deferred');
      isShared ||= rows.length > 1;
    }
    // The total has a shared tool once, so it would grow if it paid for each server's catalog.
    const own = isShared ? server.rows.filter(({ name }) => CATALOG_TOOL_NAMES.includes(name)) : [];
    for (const { item } of own) loads.set(item.placed, 'on-demand');
  }
  return loads;
}

import type { SchemaMaker } from '../base/sets';
import type { Placed } from './placed';
import type { Surface, SurfaceRow } from './surface';

const isMoved = ({ load, sender, item }: SurfaceRow): boolean =>
  load === 'deferred' && sender?.set.catalog !== undefined && !item.declaredDeferred;

/** The tools that are in a server's catalog, and that no other server or agent sends. */
export function toolsInCatalogs(surfaces: readonly Surface[]): Set<Placed> {
  const senders = surfaces.filter(({ kind }) => kind === 'server' || kind === 'agent');
  const isMovedOnAll = ({ item }: SurfaceRow): boolean =>
    senders.flatMap((surface) => surface.rowOf(item.id) ?? []).every(isMoved);
  const moved = senders.flatMap(({ rows }) => rows.filter(isMoved)).filter(isMovedOnAll);
  return new Set(moved.map(({ item }) => item.placed));
}

/** The tools whose server lists them without what its SDK adds. */
export function shortenedTools(surfaces: readonly Surface[]): Map<Placed, SchemaMaker> {
  const rows = surfaces.flatMap((surface) => (surface.kind === 'server' ? surface.rows : []));
  return new Map(
    rows.flatMap(({ item, sender }) =>
      sender?.set.shortens ? [[item.placed, sender.set.shortens]] : [],
    ),
  );
}

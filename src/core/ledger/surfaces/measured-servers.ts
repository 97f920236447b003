import { groupBy } from '../../base/maps';
import { isTool } from '../item';
import type { Surface, SurfaceRow } from '../surface';
import { surfaceOf } from './contents';

/** A server's build output, and a list that was saved from it, are no servers of their own. */
export function withoutServerCopies(all: Surface[]): Surface[] {
  const servers = all.filter(({ kind, captured }) => kind === 'server' && !captured);
  const isCopy = (one: Surface): boolean =>
    one.toolsFrom !== undefined &&
    servers.some(
      (other) =>
        (one.toolsFrom === 'list'
          ? other.toolsFrom !== 'list' && one.rows.every(isToolRow)
          : other.toolsFrom === undefined && other.name === one.name) &&
        listsAllOf(other, one) &&
        listsAllOf(one, other),
    );
  const copies = new Set(servers.filter(isCopy));
  return all.filter((one) => !copies.has(one));
}

/** A server in source and the capture of that same server are one surface, under the source's name. */
export function joinCaptures(all: Surface[]): Surface[] {
  const captures = all.filter(({ kind, captured }) => kind === 'server' && captured);
  if (captures.length === 0) return all;
  const joined = new Set<Surface>();
  const merged = all.map((server) => {
    if (server.kind !== 'server' || server.captured || server.silent) return server;
    const capture =
      captures.find((one) => one.name === server.name) ??
      captures.find((one) => listsAllOf(one, server));
    if (!capture) return server;
    joined.add(capture);
    return join(server, capture);
  });
  return merged.filter((one) => !joined.has(one));
}

function listsAllOf(lister: Surface, server: Surface): boolean {
  const tools = namesakesOn(server);
  return tools.length > 0 && tools.every((rows) => rows.some(({ item }) => lister.rowOf(item.id)));
}

/** Its tools, by name. */
export function namesakesOn({ rows }: Pick<Surface, 'rows'>): SurfaceRow[][] {
  return [...groupBy(rows.filter(isToolRow), ({ name }) => name).values()];
}

function join(server: Surface, capture: Surface): Surface {
  const written = server.rows.filter((row) => !isToolRow(row));
  const isWhole = written.length > 0 && written.every(({ gaps }) => gaps.length === 0);
  // A server lists each name once, so the source's tool is the newer form of its namesake.
  const names = new Set(server.rows.map(({ name }) => name));
  const isNew = ({ item, name }: SurfaceRow): boolean => !server.rowOf(item.id) && !names.has(name);
  const listed = (namesakes: SurfaceRow[]): SurfaceRow[] => {
    const measured = namesakes.filter(({ item }) => capture.rowOf(item.id));
    return measured.length > 0 ? measured : namesakes;
  };
  const tools = [
    ...namesakesOn(server).flatMap(listed),
    ...capture.rows.filter((row) => isToolRow(row) && isNew(row)),
  ];
  return surfaceOf({
    ...server,
    captured: true,
    rows: [...tools, ...(isWhole ? written : capture.rows.filter((row) => !isToolRow(row)))],
    overhead: (server.rows.some(isToolRow) ? server : capture).overhead,
    // The capture shows the tools that the source did not.
    ownGaps: [
      ...capture.ownGaps,
      ...server.ownGaps.filter(({ effect, hidesTools }) => effect === 'may-differ' && !hidesTools),
    ],
  });
}

function isToolRow({ item }: SurfaceRow): boolean {
  return isTool(item);
}

import { basename } from 'pathe';
import type { Files, FolderEntry } from '../files';
import { isHostPath } from '../hosts/locations';
import { ancestorsOf, childOf, isOutside, parentOf } from './paths';
import type { Scope } from './scope';

/** A link to a folder inside this many linked folders is not followed. */
const LINK_DEPTH = 2;

/**
 * Yields the files below a folder, and undefined after each folder so that the caller can pause.
 * A folder that can't be listed is yielded like a file, and reading it reports the cause.
 */
export function* walk(
  start: string,
  disk: Files,
  scope: Scope,
  onLink: (link: string, target: string) => void,
): Generator<string | undefined> {
  const waiting: { folder: string; links: number }[] = [];
  // The way down to `start` may itself pass through links.
  const enter = (folder: string, link: boolean, links: number): number | undefined => {
    if (!link) return links;
    if (links >= LINK_DEPTH || !leadsOn(folder, disk)) return undefined;
    onLink(folder, disk.realPath(folder));
    return links + 1;
  };
  let linksAbove: number | undefined = 0;
  for (const folder of [...ancestorsOf(start).reverse(), start].slice(1)) {
    const link =
      disk.realPath(folder) !== childOf(disk.realPath(parentOf(folder)), basename(folder));
    linksAbove = enter(folder, link, linksAbove);
    if (linksAbove === undefined) return;
  }
  waiting.push({ folder: start, links: linksAbove });

  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let entries: FolderEntry[];
    try {
      entries = disk.list(next.folder);
    } catch {
      yield `${next.folder}/`;
      continue;
    }
    for (const { name, type, link } of entries) {
      const path = childOf(next.folder, name);
      if (type === 'file') yield path;
      const links =
        type === 'folder' && scope.enters(path) ? enter(path, link, next.links) : undefined;
      if (links !== undefined) waiting.push({ folder: path, links });
    }
    yield undefined;
  }
}

/** Not a loop, and out of the project only where a host would follow it too. */
function leadsOn(link: string, disk: Files): boolean {
  const target = disk.realPath(link);
  if (/^(\.\.\/?)+$/.test(target) || (isOutside(target) && !isHostPath(link))) return false;
  return !ancestorsOf(link).some((folder) => {
    const real = disk.realPath(folder);
    return real === target || target === '' || real.startsWith(`${target}/`);
  });
}

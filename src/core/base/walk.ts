import type { Files, FolderEntry } from './files';

/** Every file below a folder, by way of the entries that `takes` accepts. A loop is walked once. */
export function filesUnder(
  folder: string,
  files: Files,
  takes: (entry: FolderEntry) => boolean,
  seen = new Set<string>(),
): string[] {
  const real = files.realPath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  return files
    .list(folder)
    .filter(takes)
    .flatMap(({ name, type }) => {
      const path = folder === '' ? name : `${folder}/${name}`;
      return type === 'file' ? [path] : filesUnder(path, files, takes, seen);
    });
}

/** In a store, a link leads out of it or to a file that is in it already. */
export function isNoLink({ link }: FolderEntry): boolean {
  return !link;
}

/** Hosts pass over hidden files and dependencies. */
export function isVisible({ name }: FolderEntry): boolean {
  return !/^(\.|(node_modules|__pycache__)$)/.test(name);
}

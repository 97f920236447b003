import type { Files } from '../files';

/**
 * Remembers what exists and where links lead, until `forget` says that the disk changed. Hundreds
 * of files ask after the same few manifests and settings, and a keystroke should touch no disk.
 */
export function withCachedPaths(disk: Files): Files & { forget(): void } {
  const existing = new Map<string, boolean>();
  const real = new Map<string, string>();
  const remember = <Value>(known: Map<string, Value>, path: string, ask: () => Value): Value => {
    const value = known.get(path) ?? ask();
    known.set(path, value);
    return value;
  };
  return {
    read: (path) => (existing.get(path) === false ? undefined : disk.read(path)),
    list: (folder) => disk.list(folder),
    exists: (path) => remember(existing, path, () => disk.exists(path)),
    realPath: (path) => remember(real, path, () => disk.realPath(path)),
    forget: () => {
      existing.clear();
      real.clear();
    },
  };
}

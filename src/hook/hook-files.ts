import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { Files, FolderEntry } from '../core/base/files';
import { LIMITS } from '../core/base/limits';

const PERSONAL = '~/.claude/';
const UTF8 = new TextDecoder();

/** A lean stand-in for DiskFiles, whose decoders and path checks would double a hook's time. */
export function hookFiles(root: string, claudeFolder: string): Files {
  const absolute = (path: string): string =>
    path.startsWith(PERSONAL)
      ? `${claudeFolder}/${path.slice(PERSONAL.length)}`
      : `${root}/${path}`;
  return {
    read: (path) => readText(absolute(path)),
    list: (folder) => listFolder(absolute(folder)),
    exists: (path) => existsSync(absolute(path)),
    realPath: (path) => realpathSync(absolute(path)),
  };
}

function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > LIMITS.fileBytes) throw new Error(`over ${LIMITS.fileBytes / 2 ** 20} MiB`);
  return UTF8.decode(readFileSync(path));
}

function listFolder(folder: string): FolderEntry[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .map((entry): FolderEntry => {
      const type = entry.isDirectory() ? 'folder' : 'file';
      return { name: entry.name, type, link: entry.isSymbolicLink() };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

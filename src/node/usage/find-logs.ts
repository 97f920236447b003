import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { recordOf, stringOf } from '../../core/base/text/values';
import { compareText } from '../../core/base/text/format';
import { DiskFiles, isInside, realPathOf } from '../disk-files';
import { claudeProjectName } from '../homes';
import type { Homes } from '../homes';
import { batchesOf, parseLine } from './log-lines';

/** Claude Code cuts a longer folder name here and adds a hash. */
const NAME_KEPT = 200;

/** The named files, and the `.jsonl` files below the named folders. */
export function logsAt(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError('pathMissing', path);
    // A log is read twice, and a pipe can't be.
    if (!stats.isFile() && !stats.isDirectory())
      throw new UserError('logUnreadable', path, 'not a file');
    return stats.isFile() ? [path] : jsonlBelow(path);
  });
  if (found.length === 0) throw new UserError('logsNone', `in ${paths.join(', ')}`);
  return ordered(found);
}

/** The Claude Code and Codex sessions that ran in the project or below it. */
export async function projectLogs(
  root: string,
  homes: Homes,
  signal?: AbortSignal,
): Promise<string[]> {
  const roots = [...new Set([resolve(root), realPathOf(resolve(root))])];
  const names = roots.map(claudeProjectName);
  const starts = names.map((name) => name.slice(0, NAME_KEPT).toLowerCase());
  const certain: string[] = [];
  const possible = ['sessions', 'archived_sessions'].flatMap((folder) =>
    jsonlBelow(join(homes.codex, folder)),
  );
  // Log readers take a list of folders in CLAUDE_CONFIG_DIR, so their users have one there.
  const listed = homes.claude.split(',').flatMap((folder) => folder.trim() || []);
  for (const home of new Set([homes.claude, ...listed, join(homes.home, '.config', 'claude')])) {
    for (const { name } of new DiskFiles(home).list('projects')) {
      // Only a session's own lines tell the subfolder app/web from the neighbour app-web.
      if (!starts.some((start) => name.toLowerCase().startsWith(start))) continue;
      const into = names.includes(name) ? certain : possible;
      for (const path of jsonlBelow(join(home, 'projects', name))) into.push(path);
    }
  }
  for (const path of possible) {
    const folder = await folderOf(path, signal);
    if (folder && roots.some((one) => isInside(one, folder))) certain.push(path);
  }
  if (certain.length > 0) return ordered(certain);
  throw new UserError('logsNone', `for ${root} in ${homes.claude} or ${homes.codex}`);
}

/** Where a session ran, from its first lines. */
async function folderOf(path: string, signal?: AbortSignal): Promise<string | undefined> {
  let read = 0;
  for await (const lines of batchesOf(path, signal)) {
    for (const text of lines) {
      const line = parseLine(text);
      const folder = stringOf(line?.cwd ?? recordOf(line?.payload).cwd);
      if (folder !== undefined || ++read === 100) return folder;
    }
  }
  return undefined;
}

function jsonlBelow(folder: string): string[] {
  return new DiskFiles(folder).list('').flatMap(({ name, type, link }) => {
    const path = join(folder, name);
    if (type === 'file') return /\.(jsonl|ndjson)$/i.test(name) ? [path] : [];
    return link || name === 'node_modules' ? [] : jsonlBelow(path);
  });
}

/** A turn counts under the first log that has it, so sessions go oldest first, then subagents. */
function ordered(paths: string[]): string[] {
  const distinct = new Map(paths.map((path) => [realPathOf(path), path]));
  return [...distinct.values()]
    .map((path) => ({ path, stats: statSync(path), side: +/[\\/]agent-[^\\/]*$/.test(path) }))
    .sort(
      (a, b) => a.side - b.side || a.stats.mtimeMs - b.stats.mtimeMs || compareText(a.path, b.path),
    )
    .map(({ path }) => path);
}

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { plural, whole } from '../../core/base/text/format';
import { Roster } from '../../core/usage/roster';
import type { ImportedLog } from '../../core/usage/stored-log';
import { Tally } from '../../core/usage/tally';
import { keyOf, USAGE_FILE } from '../../core/usage/usage';
import type { Subject } from '../../core/usage/usage';
import type { Homes } from '../homes';
import { logsAt, projectLogs } from './find-logs';
import { identify } from './identity';
import { batchesOf } from './log-lines';
import { readLog } from './read-log';
import { SeenTurns } from './seen-turns';
import { loadLogs, rowsOf, saveLogs } from './store';

const NO_COUNTS = { turns: 0, conversations: 0, groups: [], members: [] };

export interface ImportOptions {
  root: string;
  homes: Homes;
  /** Logs and folders of them. With none, the project's own Claude Code and Codex sessions. */
  paths?: readonly string[];
  subjects: readonly Subject[];
  minTurns: number;
  signal?: AbortSignal;
  /** Hears which share of the logs has been read. */
  onProgress?: (share: number) => void;
}

/**
 * Writes all of its counts or, on a failure, none, and says in sentences what it found.
 * Import it lazily: it loads zod.
 */
export async function importUsage(options: ImportOptions): Promise<string[]> {
  const { root, homes, paths = [], subjects, minTurns, signal, onProgress } = options;
  const logs = new Set(loadLogs(root));
  const named = paths.map((path) => resolve(root, path));
  const found = named.length > 0 ? logsAt(named) : await projectLogs(root, homes, signal);
  const files = found.map((path) => ({ path, bytes: statSync(path).size }));
  const roster = new Roster(subjects);
  const written = JSON.stringify(roster.members);
  const rosters = [...new Set([...logs].map((log) => log.roster))];
  const members = rosters.find((one) => JSON.stringify(one) === written) ?? roster.members;
  const seen = new SeenTurns([...logs]);

  const totalBytes = sum(files, 'bytes');
  const read = new Set<ImportedLog>();
  let done = 0;
  for (const { path, bytes } of files) {
    const { identity, earlier, longer } = await identify(path, [...logs], signal);
    const same = earlier.find(({ length }) => length === identity.length);
    const onBytes = (more: number): void =>
      onProgress?.((done + Math.min(more, bytes)) / totalBytes);
    // A transcript that starts like a longer one may be a fork of it, and its ids settle that.
    const copyOf = longer?.seen === undefined && earlier.length === 0 ? longer : undefined;
    const standing = same?.roster === members ? same : copyOf;
    const log = standing ?? { ...identity, ...NO_COUNTS, roster: members, damaged: 0 };
    if (!standing) {
      const tally = new Tally(roster, (id) => seen.sight(id, log, earlier));
      const { understood, damaged } = await readLog(batchesOf(path, signal, onBytes), tally);
      if (understood === 0 && damaged > 0 && named.includes(path))
        throw new UserError('logUnknown', path);
      Object.assign(log, tally.finish(), { damaged });
      for (const replaced of earlier) {
        logs.delete(replaced);
        read.delete(replaced);
      }
      if (log.turns > 0) logs.add(log);
    }
    read.add(log);
    onBytes(bytes);
    done += bytes;
  }
  if (signal?.aborted) throw new UserError('importCancelled');

  seen.storeIn([...logs]);
  const rows = rowsOf([...logs]);
  const items = subjects.filter(({ isHostFeature }) => !isHostFeature);
  const keys = new Set(items.map(keyOf));
  const connected = rows.filter((row) => keys.has(keyOf(row)));
  const idle = connected.filter(({ calls }) => calls === 0);
  const [damaged, total] = [sum(read, 'damaged'), sum(logs, 'turns')];
  const changed = logs.size > 0 && saveLogs(root, [...logs], rows);
  return [
    `Read ${plural(files.length, 'log')}: ${plural(sum(read, 'turns'), 'turn')} ` +
      `in ${plural(sum(read, 'conversations'), 'conversation')}.`,
    damaged > 0 && `Skipped ${plural(damaged, 'damaged line')}.`,
    `Available in those sessions: ${whole(connected.length)} of ${plural(items.length, 'item')}. ` +
      `Never called: ${whole(idle.length)}.`,
    changed
      ? `${USAGE_FILE} now has the counts of ${plural(total, 'turn')}.`
      : `Nothing was new, so ${USAGE_FILE} is as it was.`,
    total < minTurns &&
      `That is ${whole(total)} of the ${whole(minTurns)} turns needed to tell which tools are rarely called.`,
  ].filter((sentence) => sentence !== false);
}

function sum<Key extends string>(values: Iterable<Record<Key, number>>, key: Key): number {
  return [...values].reduce((total, value) => total + value[key], 0);
}

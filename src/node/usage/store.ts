import { join } from 'node:path';
import * as z from 'zod';
import { UserError } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { compareText } from '../../core/base/text/format';
import { withLf } from '../../core/base/text/source';
import { ensure, groupBy, increase } from '../../core/base/maps';
import { MEMBER, STORED_LOG } from '../../core/usage/stored-log';
import type { ImportedLog, Member } from '../../core/usage/stored-log';
import { keyOf, parseUsageDocument, USAGE_FILE, USAGE_SCHEMA } from '../../core/usage/usage';
import type { UsageRow } from '../../core/usage/usage';
import { DiskFiles } from '../disk-files';
import { writeAtomically } from '../write';

const STORE = z.object({
  rosters: z.array(z.array(MEMBER)).default([]),
  logs: z.array(STORED_LOG).default([]),
});

export function loadLogs(root: string): ImportedLog[] {
  const text = new DiskFiles(root).read(USAGE_FILE);
  if (text === undefined) return [];
  const { data } = STORE.safeParse(parseUsageDocument(text));
  const damaged = new UserError('usageDamaged', USAGE_FILE, 'its "logs" are not counts');
  if (!data) throw damaged;
  return data.logs.map((log) => {
    const roster = data.rosters[log.roster];
    if (!roster) throw damaged;
    return { ...log, roster };
  });
}

/** Leaves the file untouched where it would come out the same. */
export function saveLogs(root: string, logs: ImportedLog[], rows: UsageRow[]): boolean {
  const rosters = new Map<Member[], number>();
  const stored = logs.map((log) =>
    STORED_LOG.parse({ ...log, roster: ensure(rosters, log.roster, () => rosters.size) }),
  );
  const list = (values: unknown[]): string =>
    `[${values.map((value) => `\n    ${JSON.stringify(value)}`).join(',')}\n  ]`;
  const text =
    `{\n  "schema": "${USAGE_SCHEMA}",\n  "items": ${list(rows)},\n` +
    `  "rosters": ${list([...rosters.keys()])},\n  "logs": ${list(stored)}\n}\n`;
  if (Buffer.byteLength(text) > LIMITS.fileBytes) {
    throw new UserError('usageFull', USAGE_FILE, `${LIMITS.fileBytes / 2 ** 20} MiB`);
  }
  if (withLf(new DiskFiles(root).read(USAGE_FILE) ?? '') === text) return false;
  writeAtomically(join(root, USAGE_FILE), text);
  return true;
}

/** Each subject's totals, over the logs that were read while the project had it. */
export function rowsOf(logs: ImportedLog[]): UsageRow[] {
  const rows = new Map<string, UsageRow>();
  for (const [roster, own] of groupBy(logs, (log) => log.roster)) {
    const turns = new Map<number, number>();
    for (const [group, more] of own.flatMap((log) => log.groups)) increase(turns, group, more);
    const uses = groupBy(
      own.flatMap((log) => log.members),
      ([member]) => member,
    );
    const keys = roster.map(keyOf);
    for (const [at, { kind, name, server, group, shared }] of roster.entries()) {
      const key = keys[at] ?? '';
      // A roster is sorted, and no log can tell two subjects with one key apart.
      if (key === keys[at - 1] || key === keys[at + 1]) continue;
      const row = rows.get(key) ?? { kind, name, server, turns: 0, calls: 0, loadedTurns: 0 };
      rows.set(key, shared ? Object.assign(row, { shared }) : row);
      row.turns += turns.get(group) ?? 0;
      for (const [, calls, loadedTurns, unjudged] of uses.get(at) ?? []) {
        row.calls += calls;
        row.loadedTurns += loadedTurns;
        row.turns -= unjudged;
      }
    }
  }
  const judged = [...rows.values()].filter(({ turns }) => turns > 0);
  return judged.sort((a, b) => compareText(keyOf(a), keyOf(b)));
}

import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseLock } from '../../core/config/lock';
import type { Lock, LockRow } from '../../core/config/lock';
import { messageOf, UserError } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { compareText } from '../../core/base/text/format';

export interface Baseline {
  /** Absent where the file is empty, as it is when the base branch has no lock. */
  lock?: Lock;
}

/** The argument of `--baseline`. It may be a pipe. */
export function readBaseline(path: string): Baseline {
  try {
    if (statSync(path).size > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
    const text = legacyHookDecode(readFileSync(path), 'utf-8');
    return text.trim() === '' ? {} : { lock: parseLock(text) };
  } catch (error) {
    if (error instanceof UserError && error.key !== 'lockDamaged') throw error;
    throw new UserError(
      'notABaseline',
      path,
      error instanceof UserError ? 'it is no lock' : messageOf(error),
    );
  }
}

export interface Change {
  id: string;
  before?: LockRow;
  after?: LockRow;
  /** In tokens sent on every turn. */
  growth: number;
}

/** The items that differ, largest change first. */
export function changesBetween(before: Lock['items'], after: Lock['items']): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((id): Change => {
      const [old, now] = [before.get(id), after.get(id)];
      return { id, before: old, after: now, growth: (now?.resident ?? 0) - (old?.resident ?? 0) };
    })
    .filter((change) => change.growth !== 0 || change.before?.load !== change.after?.load)
    .sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth) || compareText(a.id, b.id));
}

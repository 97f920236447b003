import { statSync } from 'node:fs';
import { parseLock } from '../../core/config/lock';
import { messageOf, UserError } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import type { Settings } from '../../core/project/settings';
import { readText } from '../../node/disk-files';

/** It has no lock where the file is empty, as it is when the base branch has none. */
export type Baseline = Pick<Settings, 'lock'>;

/** The argument of `--baseline`. It may be a pipe. */
export function readBaseline(path: string): Baseline {
  try {
    if (statSync(path).size > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
    const text = readText(path);
    return text.trim() === '' ? {} : { lock: parseLock(text) };
  } catch (error) {
    if (error instanceof UserError && error.key !== 'lockDamaged') throw error;
    const why = error instanceof UserError ? 'it is not a footprint.lock' : messageOf(error);
    throw new UserError('notABaseline', path, why);
  }
}

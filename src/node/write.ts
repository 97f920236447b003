import { accessSync, constants, existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import patient from 'stubborn-fs';
import { messageOf, UserError } from '../core/base/errors/user-error';
import { holdSignals } from './signals';

const DRAFTS = '.footprint-draft-';
const ABANDONED_AFTER_MS = 60_000;
/** On Windows a virus scanner can hold a file for a moment. */
const RETRY = { timeout: 1000 };

/** Writes all of the file or none of it, making its folder. It keeps a link and the file's mode. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  refuseReadOnly(path);
  const old = existsSync(path) && statSync(path);
  const target = old ? realpathSync(path) : path;
  withDraft(target, content, (draft) => {
    if (!old) return renameSync(draft, target);
    patient.attempt.chownSync(draft, old.uid, old.gid);
    patient.attempt.chmodSync(draft, old.mode);
    patient.retry.renameSync(RETRY)(draft, target);
  });
}

/** Replacing a file needs only the folder's permission, so the file's own is checked here. */
export function refuseReadOnly(path: string, name = path): void {
  if (isReadOnly(path)) throw new UserError('fileReadOnly', name);
}

export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // Root may write to any file, and the mode still says what its owner meant.
    return (statSync(path).mode & 0o222) === 0;
  } catch {
    return existsSync(path);
  }
}

/**
 * Writes the content beside `path`, for `publish` to put in place. The draft lies in a folder that
 * git ignores, so even a process that is killed outright leaves nothing to commit.
 */
export function withDraft<Result>(
  path: string,
  content: string | Uint8Array,
  publish: (draft: string) => Result,
): Result {
  holdSignals();
  const folder = join(dirname(path), `${DRAFTS}${crypto.randomUUID()}`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    removeAbandonedDrafts(dirname(path));
    mkdirSync(folder, { mode: 0o700 });
    try {
      writeFileSync(join(folder, '.gitignore'), '*\n');
      writeFileSync(join(folder, 'draft'), content, { flush: true });
      return publish(join(folder, 'draft'));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  } catch (error) {
    throw new UserError('fileUnwritable', path, messageOf(error));
  }
}

function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((entry) => entry.startsWith(DRAFTS))) {
    const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - written > ABANDONED_AFTER_MS)
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

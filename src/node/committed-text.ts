import { execFile } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import { LIMITS } from '../core/base/limits';

/** A file's text in the last commit. Undefined where there is no git, or no such file in it. */
export async function committedText(path: string): Promise<string | undefined> {
  // cat-file runs no hook, filter or monitor, and the variables keep a partial clone offline.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const options = {
    env,
    encoding: 'buffer',
    maxBuffer: LIMITS.fileBytes,
    windowsHide: true,
  } as const;
  const args = ['-C', dirname(path), 'cat-file', 'blob', `HEAD:./${basename(path)}`];
  try {
    return new TextDecoder().decode((await promisify(execFile)('git', args, options)).stdout);
  } catch {
    return undefined;
  }
}

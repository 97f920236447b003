import { writeFileSync } from 'atomically';
import { messageOf, UserError } from '../core/base/errors/user-error';

/** Writes all of the file or none of it, making its folder. It keeps a link and the file's mode. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw new UserError('fileUnwritable', path, messageOf(error));
  }
}

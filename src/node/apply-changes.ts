import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../core/base/errors/user-error';
import { STORE } from '../core/memory/layout';
import { applyEdits } from '../core/base/text/edits';
import type { FileChange } from '../core/base/text/edits';
import { isInside, realPathOf } from './disk-files';
import { refuseReadOnly, writeAtomically } from './write';

/** The path of a file to write, once it is sure that no link leads it out of its folder. */
export function pathWithin(root: string, folder: string, file: string): string {
  const path = join(root, file);
  if (isInside(realPathOf(join(root, folder)), realPathOf(path))) return path;
  throw new UserError('pathEscapes', file, folder);
}

/** Makes the changes on the disk, and none of them if one file can't be edited safely. */
export function writeChanges(root: string, changes: FileChange[]): string[] {
  const files = [
    ...new Set(changes.filter(({ edits }) => edits.length > 0).map(({ file }) => file)),
  ];
  const writes = files.map((file) => {
    const path = pathWithin(root, file.startsWith(`${STORE}/`) ? STORE : '.', file);
    refuseReadOnly(path, file);
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    if (!isUtf8(bytes)) throw new UserError('fileNotUtf8', file);
    // Edits count from after a byte-order mark, and the file keeps it.
    const [, mark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(bytes.toString()) ?? [];
    const edits = changes.flatMap((change) => (change.file === file ? change.edits : []));
    return { path, text: mark + applyEdits(text, edits) };
  });
  for (const { path, text } of writes) writeAtomically(path, text);
  return files;
}

/** Removes files, and the folders that they leave empty. */
export function removeFiles(root: string, files: string[]): void {
  for (const file of files) refuseReadOnly(join(root, file), file);
  for (const file of files) {
    try {
      rmSync(join(root, file));
      for (let folder = dirname(file); folder !== '.'; folder = dirname(folder)) {
        const path = join(root, folder);
        if (lstatSync(path).isSymbolicLink() || readdirSync(path).length > 0) break;
        rmdirSync(path);
      }
    } catch (error) {
      throw new UserError('fileUnwritable', file, messageOf(error));
    }
  }
}

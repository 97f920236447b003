import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { UserError } from '../../core/errors/user-error';
import { STORE } from '../../core/memory/layout';
import { applyEdits } from '../../core/text/edits';
import type { FileChange } from '../../core/text/edits';
import { writeAtomically } from '../write';
import { pathWithin } from './store-writes';

const BOM = '\ufeff';

/** Checks every file before it writes the first. A file keeps its byte-order mark. */
export function saveChanges(root: string, changes: FileChange[]): void {
  const writes = changes.map(({ file, edits }) => {
    const path = pathWithin(root, file.startsWith(`${STORE}/`) ? STORE : '.', file);
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    if (!isUtf8(bytes)) throw new UserError('fileNotUtf8', file);
    const saved = bytes.toString();
    const mark = saved.startsWith(BOM) ? BOM : '';
    return { path, text: mark + applyEdits(saved.slice(mark.length), edits) };
  });
  for (const { path, text } of writes) writeAtomically(path, text);
}

import { STORE } from '../../core/memory/layout';
import type { FileChange } from '../../core/text/edits';
import { writeChanges } from '../apply-changes';
import { DiskFiles } from '../disk-files';
import { pathWithin } from './store-writes';

/** Writes nothing where a link leads one of the files out of the store or the project. */
export function saveChanges(root: string, changes: FileChange[]): void {
  for (const { file } of changes) {
    if (file.startsWith(`${STORE}/`)) pathWithin(root, STORE, file);
    else pathWithin(root, '.', file);
  }
  writeChanges(new DiskFiles(root), changes);
}

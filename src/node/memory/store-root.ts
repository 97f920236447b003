import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { STORE } from '../../core/memory/layout';

/** As in Foundry: the nearest folder with `.foundry` or `.git`, else the one given. */
export function nearestRoot(start: string, marks = [STORE, '.git']): string {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (marks.some((mark) => existsSync(join(folder, mark)))) return folder;
    if (dirname(folder) === folder) return resolve(start);
  }
}

export function hasStore(root: string): boolean {
  return existsSync(join(root, STORE));
}

import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { STORE } from '../../core/memory/layout';

/** As in Foundry: the nearest folder with `.foundry` or `.git`, else the one given. */
export function nearestRoot(start: string): string {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (hasStore(folder) || existsSync(join(folder, '.git'))) return folder;
    if (dirname(folder) === folder) return resolve(start);
  }
}

export function hasStore(root: string): boolean {
  return existsSync(join(root, STORE));
}

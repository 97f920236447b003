import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** One pass over a file's text. Undefined where it can't be made. */
export type Pass = (text: string) => Promise<string | undefined>;

/** The folders above a file, nearest first, up to the top of its repository. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  return existsSync(join(folder, '.git')) ? [folder] : [folder, ...foldersAbove(folder)];
}

export function textAt(...parts: string[]): string | undefined {
  const path = join(...parts);
  const isFile = existsSync(path) && statSync(path).isFile();
  return isFile ? new TextDecoder().decode(readFileSync(path)) : undefined;
}

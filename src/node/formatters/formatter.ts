import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readText } from '../disk-files';
import { foldersFrom, repositoryOf } from '../locate-project';

/** One pass over a file's text. Undefined where it can't be made. */
export type Pass = (text: string) => Promise<string | undefined>;

/** The folders above a file, nearest first, up to the top of its repository. */
export function foldersAbove(path: string): string[] {
  return foldersFrom(dirname(path), repositoryOf(dirname(path), '') ?? '');
}

export function textAt(...parts: string[]): string | undefined {
  const path = join(...parts);
  const isFile = existsSync(path) && statSync(path).isFile();
  return isFile ? readText(path) : undefined;
}

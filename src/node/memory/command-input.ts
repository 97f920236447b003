import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../core/base/errors/user-error';
import { LIMITS } from '../../core/base/limits';
import { CONFIG_FILE } from '../../core/config/config';
import { STORE } from '../../core/memory/layout';
import { hasStore, nearestRoot } from './store-root';

interface Shell {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The folder that was named, else the one that Foundry's own variable pins, else the nearest. */
export function chosenRoot({ cwd, env }: Shell, named?: string, marks?: string[]): string {
  const folder = named ?? env.FOUNDRY_PROJECT_DIR;
  if (!folder) return nearestRoot(cwd, marks);
  const root = resolve(cwd, folder);
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new UserError('memoryFolderInvalid', folder);
}

/** The same, for new memory. A package with a config of its own looks for memory only in itself. */
export function rootForNewStore(shell: Shell, named?: string): string {
  return chosenRoot(shell, named, [STORE, '.git', CONFIG_FILE]);
}

/** The same, for a command that needs memory to exist. */
export function rootWithStore(shell: Shell, named?: string): string {
  const root = chosenRoot(shell, named);
  if (hasStore(root)) return root;
  throw new UserError('memoryMissing', root);
}

export async function textOf(stream: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Uint8Array | string>) {
    chunks.push(Buffer.from(chunk));
    size += Buffer.byteLength(chunk);
    if (size > LIMITS.fileBytes) {
      throw new UserError('memoryInputTooLarge', LIMITS.fileBytes / 2 ** 20);
    }
  }
  return legacyHookDecode(Buffer.concat(chunks), 'utf-8');
}

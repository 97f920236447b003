import { unlessRefused, UserError } from '../core/base/errors/user-error';
import { memoryFileOf } from '../core/project/memory-file';
import { chosenRoot, rootForNewStore, rootWithStore } from '../node/memory/command-input';
import { hasStore } from '../node/memory/store-root';
import type { Terminal } from './terminal';

/** The MEMORY.md of a project that has no `.foundry`. Only such a project is scanned for one. */
export async function memoryFileAt(terminal: Terminal, dir?: string): Promise<string | undefined> {
  const root = rootForNewStore(terminal, dir);
  if (hasStore(root)) return undefined;
  const { openProject } = await import('./open-project');
  const [file] = await unlessRefused(async () => [
    memoryFileOf(await openProject(root, terminal, { as: 'root', user: true })),
  ]);
  return file;
}

/** The folder with `.foundry`. A project that has a MEMORY.md instead is told so. */
export async function storeRoot(terminal: Terminal, dir?: string): Promise<string> {
  const file = !hasStore(chosenRoot(terminal, dir)) && (await memoryFileAt(terminal, dir));
  if (file) throw new UserError('memoryIsFile', file);
  return rootWithStore(terminal, dir);
}

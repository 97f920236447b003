import { constants, copyFileSync, existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { readFileSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { skippingFailures } from '../core/base/files';
import type { FolderEntry } from '../core/base/files';
import { LIMITS } from '../core/base/limits';
import { DiskFiles } from './disk-files';
import { beforeDeath } from './signals';

/** Deeper folders hold the code of plugins and skills, which is large and which no host edits. */
const COPIED_DEPTH = 3;
const NEVER_COPIED = /\.(sqlite|db)(-shm|-wal)?$|\.lock$/;

export const entriesOf = (folder: string): FolderEntry[] =>
  skippingFailures(new DiskFiles(folder)).list('');

/** The folder goes once `work` has ended, or once this process is ended. */
export async function withScratch<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const scratch = new Scratch();
  const release = beforeDeath(() => scratch.remove());
  return work(scratch).finally(() => {
    release();
    scratch.remove();
  });
}

/** A private, temporary folder for one run. A host gets a copy of its own folder there to write in. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'footprint-')));
  private readonly originals = new Map<string, string>();
  private readonly restorers: (() => void)[] = [];

  /** Gives the copy's path. `without` names the folder's sessions, logs and sign-in. */
  copy(folder: string, name: string, without = ''): string {
    const copy = join(this.root, name);
    this.originals.set(copy, folder);
    copyFolder(folder, copy, COPIED_DEPTH, without.split(/\s+/));
    return copy;
  }

  /** Copies what each project's folder under `folder` remembers, and none of its sessions. */
  copyMemories(folder: string, name: string): void {
    for (const project of entriesOf(folder)) {
      const memory = join(folder, project.name, 'memory');
      if (existsSync(memory)) copyFolder(memory, join(this.root, name, project.name, 'memory'), 1);
    }
  }

  /** Links the entries of `folder` but one, for the other programs that the host starts. */
  linkAllBut(folder: string, name: string, except: string): string {
    const links = join(this.root, name);
    mkdirSync(links, { recursive: true });
    for (const entry of entriesOf(folder)) {
      if (entry.name !== except && entry.type === 'folder')
        symlinkSync(join(folder, entry.name), join(links, entry.name), 'junction');
    }
    return links;
  }

  write(name: string, text: string): string {
    const path = join(this.root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }

  /** Takes `addition` out of a file again, where the host puts it there during the run. */
  undoAddition(path: string, addition: RegExp): void {
    if (!existsSync(path)) return;
    const before = readFileSync(path);
    const bare = (text: Buffer): string => text.toString().replace(addition, '').trim();
    this.restorers.push(() => {
      const after = existsSync(path) ? readFileSync(path) : before;
      if (!after.equals(before) && bare(after) === bare(before)) writeFileSync(path, before);
    });
  }

  /** JSON text with the user's own paths in place of the copies'. */
  withRealPaths(json: string): string {
    const escaped = (path: string): string => JSON.stringify(path).slice(1, -1);
    return [...this.originals].reduce(
      (text, [copy, real]) => text.split(escaped(copy)).join(escaped(real)),
      json,
    );
  }

  remove(): void {
    for (const restore of this.restorers) restore();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

function copyFolder(from: string, to: string, depth: number, without: string[] = []): void {
  mkdirSync(to, { recursive: true });
  for (const { name, type } of entriesOf(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (without.includes(name) || NEVER_COPIED.test(name)) continue;
    if (type === 'file') copyFile(source, target);
    else if (depth > 1 && name !== 'node_modules') copyFolder(source, target, depth - 1);
    else symlinkSync(source, target, 'junction');
  }
}

/** A larger file is no setting, and one that we can't read is none for the host either. */
function copyFile(from: string, to: string): void {
  try {
    if (statSync(from).size <= LIMITS.fileBytes) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  } catch (error) {
    if (!['ENOENT', 'EACCES', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  }
}

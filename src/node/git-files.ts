import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../core/base/errors/user-error';
import { isPersonal } from '../core/base/files';
import type { Files, FolderEntry } from '../core/base/files';
import { LIMITS } from '../core/base/limits';
import { ensure } from '../core/base/maps';
import { MultiMap } from '../core/base/multi-map';
import { compareText } from '../core/base/text/format';
import { isReadable } from '../core/project/readings/read-file';
import { isDependencyFolder } from '../core/project/scope/conventions';
import { isInside, realPathOf, targetOf, wayFrom } from './disk-files';
import type { DiskFiles } from './disk-files';
import { git, gitAsync, readBlobs } from './git';

const MODES = { absent: '000000', link: '120000', submodule: '160000' };
/** As many as Linux follows on the way to one file. */
const MOST_LINKS = 40;

interface Blob {
  id: string;
  isLink: boolean;
  repository: string;
}

/**
 * The files as they are in a commit or, with none, in the index. Only what differs from the disk
 * is read from Git. What Git ignores, such as installed packages, is there as it is on the disk.
 */
export class GitFiles implements Files {
  /** The submodules that lack their own part of the commit, and so are shown as they are now. */
  readonly lacking: string[] = [];
  /** Why Git could not give a file. A reader takes that for an unreadable one, and goes on. */
  failure: UserError | undefined;
  /** By absolute path, what Git has in place of what the disk has. Undefined for nothing. */
  private readonly blobs = new Map<string, Blob | undefined>();
  /** The names in each folder that lead to those paths. */
  private readonly names = new MultiMap<string>();
  private readonly contents = new Map<string, Buffer | undefined>();
  private readonly links = new Map<string, string | undefined>();
  private readonly root: string;
  private readonly top: string;

  private constructor(private readonly disk: DiskFiles) {
    [this.root, this.top] = [realPathOf(disk.root), realPathOf(disk.top)];
  }

  static async open(disk: DiskFiles, commit?: string): Promise<GitFiles> {
    const files = new GitFiles(disk);
    await files.compare(files.top, commit);
    for (const changed of files.blobs.keys()) {
      for (let path = changed; path !== files.top; path = dirname(path))
        files.names.add(dirname(path), basename(path));
    }
    return files;
  }

  /** The files and folders that may differ from the disk. */
  get changed(): string[] {
    return [...this.blobs.keys()].map((path) => wayFrom(this.root, path));
  }

  read(path: string): string | undefined {
    const real = this.resolved(path);
    if (real === undefined) return this.disk.read(path);
    const blob = this.blobs.get(real);
    if (!blob) return this.isOnDisk(real) ? this.disk.read(wayFrom(this.root, real)) : undefined;
    const content = this.contentOf(blob);
    if (!content) throw new UserError('fileTooLarge', path);
    return legacyHookDecode(content, 'utf-8');
  }

  list(folder: string): FolderEntry[] {
    const real = this.resolved(folder);
    if (real === undefined) return this.disk.list(folder);
    const saved = this.savedIn(real);
    const doubtful = new Set(this.names.get(real));
    for (const { name, link } of saved) if (link) doubtful.add(name);
    const entries = [...doubtful].flatMap((name): FolderEntry[] => {
      const path = join(real, name);
      const link = this.targetOf(path) !== undefined;
      // A broken link is listed as a file.
      const type = this.typeOf(this.follow(path)) ?? (link && 'file');
      return type ? [{ name, type, link }] : [];
    });
    const same = saved.filter(({ name }) => !doubtful.has(name));
    return [...same, ...entries].sort((a, b) => compareText(a.name, b.name));
  }

  exists(path: string): boolean {
    const real = this.resolved(path);
    return real === undefined ? this.disk.exists(path) : this.typeOf(real) !== undefined;
  }

  realPath(path: string): string {
    const real = this.resolved(path);
    return real === undefined ? this.disk.realPath(path) : wayFrom(this.root, real);
  }

  private async compare(repository: string, commit: string | undefined): Promise<void> {
    const others = ['ls-files', '-z', '-o', '--exclude-standard', '--directory'];
    // Unlike `git diff`, these never write to the index.
    const command = commit ? ['diff-index', commit] : ['diff-files'];
    const [untracked, raw] = await Promise.all([
      gitAsync(repository, [...others, '--no-empty-directory']),
      gitAsync(repository, [...command, '-z', '--ignore-submodules=none', '--']),
    ]);
    for (const name of untracked.split('\0')) {
      const path = resolve(repository, name);
      if (name && !isDependencyFolder(basename(path))) this.blobs.set(path, undefined);
    }
    for (const [, fields = '', name = ''] of raw.matchAll(/:([^\0]+)\0([^\0]+)\0/g)) {
      // There may be thousands to read, while a language server has requests to answer.
      await setImmediate();
      const [mode, modeNow, id = ''] = fields.split(' ');
      const path = resolve(repository, name);
      if (mode === MODES.submodule) await this.compareSubmodule(path, id);
      else if (mode === MODES.absent) this.blobs.set(path, undefined);
      else if (mode !== modeNow || differsFrom(id, path))
        this.blobs.set(path, { id, isLink: mode === MODES.link, repository });
    }
  }

  /** One that is not checked out is empty on both sides. */
  private async compareSubmodule(folder: string, commit: string): Promise<void> {
    if (!existsSync(join(folder, '.git'))) return;
    if (git(folder, ['cat-file', '--batch-check'], commit).includes('missing'))
      this.lacking.push(wayFrom(this.root, folder));
    else await this.compare(folder, commit);
  }

  /** Starting Git costs more than reading, so all that is likely to be asked for comes at once. */
  private contentOf(wanted: Blob): Buffer | undefined {
    if (!this.contents.has(wanted.id) && !this.failure) {
      const likely = [...this.blobs].flatMap(([path, blob]) =>
        blob?.repository === wanted.repository &&
        (blob.isLink || isReadable(wayFrom(this.root, path)))
          ? blob.id
          : [],
      );
      const ids = [wanted.id, ...likely].filter((id) => !this.contents.has(id));
      // A partial clone may lack only files that are never asked for.
      const found = readBlobs(wanted.repository, ids) ?? readBlobs(wanted.repository, [wanted.id]);
      if (!found) this.failure = new UserError('clonePartial');
      for (const entry of found ?? []) this.contents.set(...entry);
    }
    return this.contents.get(wanted.id);
  }

  /** The absolute path with links resolved. Undefined for one outside the repository. */
  private resolved(path: string): string | undefined {
    const real = isPersonal(path) ? undefined : this.follow(resolve(this.root, path));
    return real !== undefined && isInside(this.top, real) ? real : undefined;
  }

  private follow(path: string, followed = { links: 0 }): string {
    if (path === this.top || dirname(path) === path) return path;
    const direct = join(this.follow(dirname(path), followed), basename(path));
    const target = this.targetOf(direct);
    if (target === undefined || followed.links++ > MOST_LINKS) return direct;
    return this.follow(target, followed);
  }

  private targetOf(path: string): string | undefined {
    const blob = this.blobs.get(path);
    if (blob?.isLink) return resolve(dirname(path), String(this.contentOf(blob)));
    return ensure(this.links, path, () => (this.isOnDisk(path) ? targetOf(path) : undefined));
  }

  private typeOf(real: string): FolderEntry['type'] | undefined {
    if (this.blobs.get(real)) return 'file';
    // A folder that holds only new files was not there.
    if (this.names.get(real).size > 0) return this.holdsAnything(real) ? 'folder' : undefined;
    if (!this.isOnDisk(real) || !existsSync(real)) return undefined;
    return lstatSync(real).isDirectory() ? 'folder' : 'file';
  }

  private holdsAnything(folder: string): boolean {
    const changed = this.names.get(folder);
    if (this.savedIn(folder).some(({ name }) => !changed.has(name))) return true;
    return [...changed].some((name) => this.typeOf(join(folder, name)));
  }

  private savedIn(folder: string): FolderEntry[] {
    return this.isOnDisk(folder) ? this.disk.list(wayFrom(this.root, folder)) : [];
  }

  private isOnDisk(path: string): boolean {
    return dirname(path) === path || (!this.blobs.has(path) && this.isOnDisk(dirname(path)));
  }
}

/** Git names every file whose time has changed, which after a copy is all of them. */
function differsFrom(id: string, path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  // A sparse checkout leaves it out, on both sides.
  if (!stats) return false;
  if (stats.size > LIMITS.fileBytes) return true;
  const content = stats.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path);
  const hash = createHash(id.length > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') !== id;
}

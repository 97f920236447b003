import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import type { Dirent, Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LRUCache } from 'lru-cache';
import { messageOf, UserError } from '../core/base/errors/user-error';
import { EDITOR_PROFILE, isPersonal } from '../core/base/files';
import type { Files, FolderEntry } from '../core/base/files';
import { LIMITS } from '../core/base/limits';
import { compareText } from '../core/base/text/format';
import { ensure } from '../core/base/maps';
import { profileFolder } from './editor-profile';
import type { Homes } from './homes';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);
/** A file system's clock is coarse, so two writes this close may leave the same times. */
const SETTLED_MS = 3000;
const MAY_CLIMB = /\.\.|^[\\/]|:/;

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** As UTF-8, unless a byte-order mark says otherwise. */
export const readText = (path: string): string => legacyHookDecode(readFileSync(path), 'utf-8');

/** The real disk. It shows nothing above `top`, and personal files only where `homes` is given. */
export class DiskFiles implements Files {
  /** Told of each text that is read, with the file's stats from just before. */
  onRead: ((path: string, stats: Stats, text: string) => void) | undefined;
  private readonly realRoot: string;
  private readonly realTop: string;
  /** What each file was when it was first read, so that no fix rests on two versions of it. */
  private readonly versions = new Map<string, string>();
  /** What is asked for again, as each keystroke asks for lockfiles and imports. */
  private readonly texts = new LRUCache<string, { stamp: string; text: string }>({
    maxSize: 2 ** 22,
    sizeCalculation: ({ text }) => text.length + 1024,
  });
  private readonly profiles = new Map<string, string>();

  constructor(
    readonly root: string,
    readonly top: string = root,
    private readonly homes?: Homes,
  ) {
    this.realRoot = realPathOf(root);
    this.realTop = realPathOf(top);
  }

  read(path: string): string | undefined {
    const isAskedAgain = this.versions.has(path);
    const stats = this.stat(path);
    if (!stats?.isFile()) return undefined;
    if (stats.size > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
    const [stamp, kept] = [`${versionOf(stats)} ${stats.ctimeMs}`, this.texts.get(path)];
    const text = kept?.stamp === stamp ? kept.text : this.attempt(path, readText);
    if (text === undefined) return undefined;
    const isSettled = Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLED_MS;
    if (isAskedAgain && isSettled && kept?.stamp !== stamp) this.texts.set(path, { stamp, text });
    this.onRead?.(path, stats, text);
    return text;
  }

  /** It counts as a read, since a cached reading rests on it in place of the text. */
  stat(path: string): Stats | undefined {
    return this.attempt(path, (absolute) => {
      const stats = statSync(absolute, { throwIfNoEntry: false });
      if (!this.versions.has(path)) this.versions.set(path, versionOf(stats));
      return stats;
    });
  }

  list(folder: string): FolderEntry[] {
    const entries = this.attempt(folder, (absolute) =>
      readdirSync(absolute, { withFileTypes: true }).flatMap((entry) => describe(absolute, entry)),
    );
    return (entries ?? []).sort((a, b) => compareText(a.name, b.name));
  }

  exists(path: string): boolean {
    const exists = this.shows(path) && existsSync(this.absolute(path));
    if (!exists && !this.versions.has(path)) this.versions.set(path, versionOf(undefined));
    return exists;
  }

  /** Whether a file was written, made or deleted since it was first read. */
  hasChanged(path: string): boolean {
    const first = this.versions.get(path);
    if (first === undefined || !this.shows(path)) return false;
    const absolute = this.absolute(path);
    return first !== versionOf(existsSync(absolute) ? statSync(absolute) : undefined);
  }

  changedFiles(): string[] {
    return [...this.versions.keys()].filter((path) => this.hasChanged(path));
  }

  /** The next read of these files counts as the first. */
  forgetReads(paths: string[]): void {
    for (const path of paths) this.versions.delete(path);
  }

  realPath(path: string): string {
    if (!this.shows(path)) return path;
    return this.relative(realPathOf(this.absolute(path)), this.realRoot, this.realTop);
  }

  absolute(path: string): string {
    if (!isPersonal(path) || !this.homes) return resolve(this.root, path);
    const { home, claude, codex } = this.homes;
    const [, first = '', ...rest] = path.split('/');
    if (`~/${first}` === EDITOR_PROFILE) return join(this.profileWith(rest[0]), ...rest);
    // CLAUDE_CONFIG_DIR takes this file with it.
    if (first === '.claude.json' && existsSync(join(claude, first))) return join(claude, first);
    const folder = first === '.claude' ? claude : first === '.codex' ? codex : join(home, first);
    return join(folder, ...rest);
  }

  /** The core's name for a path on the disk. */
  relative(absolute: string, root = this.root, top = this.top): string {
    if (!this.homes || isInside(top, absolute)) return wayFrom(root, absolute);
    const { home, claude, codex, editor } = this.homes;
    const ofProfile = (isInside(editor, absolute) ? ['mcp.json', 'prompts'] : [])
      .map((part) => `${EDITOR_PROFILE}/${part}`)
      .map((name) => [name, this.absolute(name)] as const);
    const ofHosts = Object.entries({ '~/.claude': claude, '~/.codex': codex, '~': home });
    const names = [...ofProfile, ...ofHosts];
    const found = names.find(([, folder]) => isInside(folder, absolute));
    return found ? posix.join(found[0], wayFrom(found[1], absolute)) : wayFrom(root, absolute);
  }

  private profileWith(part = ''): string {
    return ensure(this.profiles, part, () => profileFolder(this.homes as Homes, this.root, part));
  }

  private shows(path: string): boolean {
    if (isPersonal(path)) return this.homes !== undefined;
    return !MAY_CLIMB.test(path) || isInside(this.top, this.absolute(path));
  }

  private attempt<Result>(path: string, use: (absolute: string) => Result): Result | undefined {
    if (!this.shows(path)) return undefined;
    try {
      return use(this.absolute(path));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code && ABSENT.has(code)) return undefined;
      throw new UserError('fileUnreadable', path, code ?? messageOf(error));
    }
  }
}

function versionOf(stats: Stats | undefined): string {
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

/** A path that doesn't exist yet, or no longer, resolves as far as its folders and links do. */
export function realPathOf(path: string, followed = new Set<string>()): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const direct = join(realPathOf(dirname(path), followed), basename(path));
  const target = targetOf(direct);
  if (target === undefined || followed.has(direct) || followed.add(direct).has(target))
    return direct;
  return realPathOf(target, followed);
}

/** Undefined for what is no link. */
export function targetOf(link: string): string | undefined {
  try {
    const isLink = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? resolve(dirname(link), readlinkSync(link)) : undefined;
  } catch {
    return undefined;
  }
}

function describe(folder: string, entry: Dirent): FolderEntry[] {
  const { name } = entry;
  const link = entry.isSymbolicLink();
  // A broken link reads as a missing file, and its target may yet appear.
  if (link && !existsSync(join(folder, name))) return [{ name, type: 'file', link }];
  const target = link ? statSync(join(folder, name)) : entry;
  if (!target.isFile() && !target.isDirectory()) return [];
  return [{ name, type: target.isFile() ? 'file' : 'folder', link }];
}

export function wayFrom(top: string, path: string): string {
  return relative(top, path).split(sep).join('/');
}

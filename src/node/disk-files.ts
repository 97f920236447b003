import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { Dirent } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UserError } from '../core/errors/user-error';
import { isPersonal } from '../core/files';
import type { Files, FolderEntry } from '../core/files';
import { LIMITS } from '../core/limits';
import { compareText } from '../core/text/format';
import type { Homes } from './homes';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The real disk. It shows nothing above `top`, and personal files only where `homes` is given. */
export class DiskFiles implements Files {
  private readonly realRoot: string;

  constructor(
    readonly root: string,
    readonly top: string = root,
    private readonly homes?: Homes,
  ) {
    this.realRoot = realPathOf(root);
  }

  read(path: string): string | undefined {
    return this.attempt(path, (absolute) => {
      const stats = statSync(absolute, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      if (stats.size > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
      return legacyHookDecode(readFileSync(absolute), 'utf-8');
    });
  }

  list(folder: string): FolderEntry[] {
    const entries = this.attempt(folder, (absolute) =>
      readdirSync(absolute, { withFileTypes: true }).flatMap((entry) => describe(absolute, entry)),
    );
    return (entries ?? []).sort((a, b) => compareText(a.name, b.name));
  }

  exists(path: string): boolean {
    return this.shows(path) && existsSync(this.absolute(path));
  }

  realPath(path: string): string {
    if (!this.shows(path)) return path;
    const real = realPathOf(this.absolute(path));
    if (isInside(this.realRoot, real)) return slashed(relative(this.realRoot, real));
    return this.personalPath(real) ?? slashed(relative(this.realRoot, real));
  }

  absolute(path: string): string {
    if (!isPersonal(path) || !this.homes) return resolve(this.root, path);
    const { home, claude, codex } = this.homes;
    const [, first = '', ...rest] = path.split('/');
    const folder = first === '.claude' ? claude : first === '.codex' ? codex : join(home, first);
    return join(folder, ...rest);
  }

  /** The core's name for a path on the disk. */
  relative(absolute: string): string {
    const personal = isInside(this.top, absolute) ? undefined : this.personalPath(absolute);
    return personal ?? slashed(relative(this.root, absolute));
  }

  private personalPath(absolute: string): string | undefined {
    if (!this.homes || isInside(this.top, absolute)) return undefined;
    const { home, claude, codex } = this.homes;
    const names: [string, string][] = [
      [claude, '~/.claude'],
      [codex, '~/.codex'],
      [home, '~'],
    ];
    const found = names.find(([folder]) => isInside(folder, absolute));
    return found && slashed(join(found[1], relative(found[0], absolute)));
  }

  private shows(path: string): boolean {
    return isPersonal(path) ? this.homes !== undefined : isInside(this.top, this.absolute(path));
  }

  private attempt<Result>(path: string, use: (absolute: string) => Result): Result | undefined {
    if (!this.shows(path)) return undefined;
    try {
      return use(this.absolute(path));
    } catch (error) {
      if (error instanceof UserError) throw error;
      const { code } = error as NodeJS.ErrnoException;
      if (code && ABSENT.has(code)) return undefined;
      throw new UserError('fileUnreadable', path, code ?? messageOf(error));
    }
  }
}

function slashed(path: string): string {
  return path.split(sep).join('/');
}

/** A path that doesn't exist yet, or no longer, resolves as far as its folders do. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}

function describe(folder: string, entry: Dirent): FolderEntry[] {
  const link = entry.isSymbolicLink();
  const path = join(folder, entry.name);
  if (link && !existsSync(path)) return [];
  const target = link ? statSync(path) : entry;
  if (!target.isFile() && !target.isDirectory()) return [];
  return [{ name: entry.name, type: target.isFile() ? 'file' : 'folder', link }];
}

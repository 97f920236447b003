import { UserError } from '../../base/errors/user-error';
import type { Files, FolderEntry } from '../../base/files';
import { LIMITS } from '../../base/limits';
import { compareText } from '../../base/text/format';
import { childOf, isOutside } from '../../base/paths';

/** Files with unsaved text laid over them. */
export class OpenFiles implements Files {
  /** By the path that each was opened under, the last edited last. */
  private readonly opened: Map<string, string>;
  /** The real paths of the files that a tried change deletes. */
  private readonly deleted: Set<string>;
  private byRealPath: Map<string, string> | undefined;

  constructor(
    private readonly under: Files,
    original?: OpenFiles,
  ) {
    this.opened = new Map(original?.opened);
    this.deleted = new Set(original?.deleted);
  }

  delete(path: string): void {
    this.deleted.add(this.realPath(path));
  }

  set(path: string, text: string | undefined): void {
    this.opened.delete(path);
    if (text === undefined) return this.relink();
    this.opened.set(path, text);
    this.byRealPath?.set(this.realPath(path), text);
  }

  /** Call when links may have moved. */
  relink(): void {
    this.byRealPath = undefined;
  }

  read(path: string): string | undefined {
    if (this.isDeleted(path)) return undefined;
    const text = this.unsaved(path);
    if (text === undefined) return this.under.read(path);
    if (text.length > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
    return text;
  }

  list(folder: string): FolderEntry[] {
    const saved = this.under
      .list(folder)
      .filter(({ name }) => !this.isDeleted(childOf(folder, name)));
    if (this.opened.size === 0) return saved;
    const real = this.realPath(folder);
    const start = real === '' ? '' : `${real}/`;
    // An unsaved file may lie in folders that are not on the disk yet.
    const added = new Map<string, FolderEntry>();
    for (const path of this.texts().keys()) {
      if (!path.startsWith(start) || isOutside(path) !== isOutside(real)) continue;
      const [name = '', below] = path.slice(start.length).split('/');
      if (name !== '..' && !saved.some((entry) => entry.name === name))
        added.set(name, { name, type: below === undefined ? 'file' : 'folder', link: false });
    }
    if (added.size === 0) return saved;
    return [...saved, ...added.values()].sort((a, b) => compareText(a.name, b.name));
  }

  exists(path: string): boolean {
    if (this.isDeleted(path)) return false;
    if (this.unsaved(path) !== undefined || this.under.exists(path)) return true;
    if (this.opened.size === 0) return false;
    const start = `${this.realPath(path)}/`;
    return !isOutside(start) && [...this.texts().keys()].some((file) => file.startsWith(start));
  }

  realPath(path: string): string {
    return this.under.realPath(path);
  }

  isUnsaved(path: string): boolean {
    return this.unsaved(path) !== undefined;
  }

  private isDeleted(path: string): boolean {
    return this.deleted.size > 0 && this.deleted.has(this.realPath(path));
  }

  private unsaved(path: string): string | undefined {
    return this.opened.size > 0 ? this.texts().get(this.realPath(path)) : undefined;
  }

  /** By real path, so that every link to an open file shows its unsaved text. */
  private texts(): Map<string, string> {
    this.byRealPath ??= new Map(
      [...this.opened].map(([path, text]) => [this.realPath(path), text]),
    );
    return this.byRealPath;
  }
}

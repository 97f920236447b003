import { basename, dirname } from 'pathe';
import { UserError } from '../errors/user-error';
import type { Files, FolderEntry } from '../files';
import { LIMITS } from '../limits';
import { compareText } from '../text/format';

/** Files with unsaved text laid over them. */
export class OpenFiles implements Files {
  /** By real path, so that every link to an open file shows its unsaved text. */
  private readonly texts = new Map<string, string>();

  constructor(private readonly under: Files) {}

  set(path: string, text: string | undefined): void {
    if (text === undefined) this.texts.delete(this.realPath(path));
    else this.texts.set(this.realPath(path), text);
  }

  read(path: string): string | undefined {
    const text = this.texts.size > 0 ? this.texts.get(this.realPath(path)) : undefined;
    if (text === undefined) return this.under.read(path);
    if (text.length > LIMITS.fileBytes) throw new UserError('fileTooLarge', path);
    return text;
  }

  list(folder: string): FolderEntry[] {
    const saved = this.under.list(folder);
    const unsaved = [...this.texts.keys()]
      .filter((path) => dirname(path) === (folder || '.'))
      .map((path): FolderEntry => ({ name: basename(path), type: 'file', link: false }))
      .filter(({ name }) => !saved.some((entry) => entry.name === name));
    return unsaved.length > 0
      ? [...saved, ...unsaved].sort((a, b) => compareText(a.name, b.name))
      : saved;
  }

  exists(path: string): boolean {
    return this.texts.has(path) || this.under.exists(path);
  }

  realPath(path: string): string {
    return this.under.realPath(path);
  }
}

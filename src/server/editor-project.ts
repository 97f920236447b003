import { URI } from 'vscode-uri';
import { UserError } from '../core/base/errors/user-error';
import { languageOf } from '../core/languages/measured/languages/languages';
import { Project } from '../core/project/project';
import type { ProjectOptions } from '../core/project/view';
import type { DiskFiles } from '../node/disk-files';
import { ignoredFiles, trackedFiles } from '../node/git';
import type { Rewrite, TextOf } from '../node/writer/rewrites';

/** A project with its place on the disk, and the editor's names and buffers for its files. */
export class EditorProject extends Project {
  /** The open files' URIs as the client spells them, an untitled one's included. */
  readonly uris = new Map<string, string>();

  constructor(
    readonly onDisk: DiskFiles,
    options: Omit<ProjectOptions, 'disk' | 'ignoredByGit' | 'trackedByGit' | 'pause'>,
    /** The workspace folder that holds it. */
    readonly folder: string = onDisk.root,
  ) {
    super({
      ...options,
      disk: onDisk,
      trackedByGit: () => trackedFiles(onDisk.root),
      ignoredByGit: (files) => ignoredFiles(onDisk.root, files),
      pause: () => new Promise((resume) => setImmediate(resume)),
    });
  }

  uriOf(file: string): string {
    return this.uris.get(file) ?? URI.file(this.onDisk.absolute(file)).toString();
  }

  /** A file's text as the user sees it: its buffer's, or else the disk's. */
  readonly textOf: TextOf = (file) => this.open.get(file)?.text ?? this.files.read(file);

  /** A line that the cursor has left is no longer being typed, unless it is code that runs on. */
  cursorAt(file: string, line: number): boolean {
    const isNear = (offset: number): boolean =>
      Math.abs(this.source(file).positionAt(offset).line - line) <= 1;
    return this.finishTyping(
      (typed, { offset, dangles }) =>
        !(dangles && languageOf(typed)) && (typed !== file || !isNear(offset)),
    );
  }

  /** Edits are offsets into a text, so they fit only the text that they were made for. */
  refuseStale(rewrites: Rewrite[]): void {
    for (const { file, before } of rewrites) {
      if (!this.hasText(file, before) || (!this.isOpen(file) && this.onDisk.hasChanged(file)))
        throw new UserError('fileChanged', file);
    }
  }
}

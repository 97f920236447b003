import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { isPersonal } from '../core/base/files';
import { CONFIG_FILE } from '../core/config/config';
import type { Preview } from '../core/project/setup';
import { isInside } from '../node/disk-files';
import type { EditorProject } from './editor-project';
import { Projects } from './projects';
import type { Session } from './session';

const EXTENSIONS: Record<string, string> = {
  json: 'json',
  jsonc: 'jsonc',
  yaml: 'yaml',
  typescript: 'ts',
  typescriptreact: 'tsx',
  javascript: 'js',
  javascriptreact: 'jsx',
  python: 'py',
};

/** Installs and git's own writes come in thousands, and only a manifest among them can matter. */
const NOISE = /[\\/]\.git[\\/]|[\\/]node_modules[\\/](?!.*package\.json$)/;

export interface OpenDocument {
  document: TextDocument;
  project: EditorProject;
  file: string;
  /** Undefined for an untitled document. */
  path: string | undefined;
  /** Its file was deleted while it stayed open, as after a branch switch. */
  deleted: boolean;
}

export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : undefined;
}

/** Hands the editor's documents and the disk's changes to the projects that they bear on. */
export class Workspace {
  private readonly open = new Map<string, OpenDocument>();
  private previewed: Preview = {};
  readonly projects: Projects;

  constructor(private readonly session: Session) {
    // A project that starts late has missed the preview and the unsaved text.
    this.projects = new Projects(session, (project) => {
      project.preview(this.previewed);
      for (const open of this.open.values()) this.push(open, open.document.getText(), [project]);
    });
  }

  document(uri: string): OpenDocument | undefined {
    return this.open.get(uri);
  }

  /** The project and file of a URI, open or not. Without one, the first project. */
  locate(uri: string | undefined): { project: EditorProject; file: string | undefined } {
    const open = uri === undefined ? undefined : this.open.get(uri);
    if (open) return open;
    const path = uri === undefined ? undefined : pathOf(uri);
    const project = this.projects.around(path);
    return { project, file: path === undefined ? undefined : project.onDisk.relative(path) };
  }

  edited(document: TextDocument): void {
    const open = this.open.get(document.uri) ?? this.route(document, false);
    this.push(open, document.getText());
    this.session.refresher.schedule('typing', open.path === undefined ? [] : [open.path]);
  }

  closed(uri: string): void {
    const open = this.open.get(uri);
    if (!open) return;
    this.unroute(open);
    if (open.path === undefined) this.session.refresher.schedule('typing');
    else this.diskChanged([open.path]);
  }

  diskChanged(all: string[]): void {
    const paths = all.filter((path) => !NOISE.test(path));
    if (paths.length === 0) return;
    for (const project of this.projects.all()) {
      const { onDisk } = project;
      const seen = paths.filter(
        (one) => isInside(onDisk.top, one) || isPersonal(onDisk.relative(one)),
      );
      project.diskChanged(seen.map((path) => onDisk.relative(path)));
    }
    const bordersMoved = paths.some((path) => basename(path) === CONFIG_FILE);
    for (const open of [...this.open.values()]) {
      const touched =
        open.path !== undefined && paths.some((path) => isInside(path, open.path ?? ''));
      const deleted = touched ? !existsSync(open.path ?? '') : open.deleted;
      if (bordersMoved || deleted !== open.deleted) this.reroute(open, deleted);
    }
    this.session.refresher.schedule('disk', paths);
  }

  foldersChanged(added: string[], removed: string[]): void {
    this.projects.setFolders(added, removed);
    for (const open of [...this.open.values()]) this.reroute(open, open.deleted);
    this.session.refresher.schedule('disk');
  }

  written(project: EditorProject, files: string[]): void {
    this.diskChanged(files.map((file) => project.onDisk.absolute(file)));
  }

  preview(preview: Preview): void {
    this.previewed = { ...this.previewed, ...preview };
    for (const project of this.projects.all()) project.preview(preview);
    this.session.refresher.schedule('typing');
  }

  /** Resolves when every project has counted every change, nested ones included. */
  async settled(isTyping = false): Promise<void> {
    do {
      await Promise.all(this.projects.all().map((project) => project.settled(isTyping)));
    } while (this.projects.reconcile());
  }

  private route(document: TextDocument, deleted: boolean): OpenDocument {
    const path = pathOf(document.uri);
    const project = this.projects.around(path);
    const name = URI.parse(document.uri).path.replace(/[\\/:]/g, '-');
    const markdown = document.languageId === 'skill' ? `${name}/SKILL.md` : name;
    const extension =
      Object.hasOwn(EXTENSIONS, document.languageId) && EXTENSIONS[document.languageId];
    const file =
      path === undefined
        ? `.untitled/${extension ? `${name}.${extension}` : markdown}`
        : project.onDisk.relative(path);
    const open = { document, project, file, path, deleted };
    this.open.set(document.uri, open);
    project.uris.set(file, document.uri);
    return open;
  }

  private unroute(open: OpenDocument): void {
    this.push(open, undefined);
    this.open.delete(open.document.uri);
    open.project.uris.delete(open.file);
  }

  private reroute(open: OpenDocument, deleted: boolean): void {
    this.unroute(open);
    this.push(this.route(open.document, deleted), open.document.getText());
  }

  private push(open: OpenDocument, raw: string | undefined, projects = this.projects.all()): void {
    const { project: owner, file, path, deleted } = open;
    const text = raw?.startsWith('\ufeff') ? raw.slice(1) : raw;
    for (const project of projects) {
      if (project === owner) project.setText(file, text, path === undefined || deleted);
      else if (path !== undefined && isInside(project.onDisk.top, path)) {
        project.overlay(project.onDisk.relative(path), deleted ? undefined : text);
      }
    }
  }
}

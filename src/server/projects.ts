import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { CacheFile } from '../node/cache-file';
import { DiskFiles, isInside, wayFrom } from '../node/disk-files';
import { cacheFolderOf, homesOf } from '../node/homes';
import { personalOptions, projectRootOf, repositoryOf } from '../node/locate-project';
import { EditorProject } from './editor-project';
import type { Session } from './session';

/** The folder that tells what kind of file a lone one is, such as `.claude` or `skills`. */
const TELLING_FOLDER =
  /^(\.(claude|github|cursor|gemini|codex|agents|vscode|foundry)|skills|agents|commands)$/;

/** The projects of the workspace's folders, and small ones around files opened from elsewhere. */
export class Projects {
  private readonly byRoot = new Map<string, EditorProject>();
  private folders: string[] = [];

  constructor(
    private readonly session: Session,
    private readonly onCreated: (project: EditorProject) => void,
  ) {}

  all(): EditorProject[] {
    return [...this.byRoot.values()];
  }

  /** Those that have a floor: a folder's own first, then the nested ones. */
  ofFolders(): EditorProject[] {
    return this.folders.flatMap((folder) =>
      this.all()
        .filter((project) => !project.isExcerpt && project.folder === folder)
        .sort((a, b) => a.onDisk.root.localeCompare(b.onDisk.root)),
    );
  }

  setFolders(added: string[], removed: string[] = []): void {
    this.folders = [...new Set([...this.folders, ...added])].filter(
      (folder) => !removed.includes(folder),
    );
    for (const [key, { onDisk, folder }] of this.byRoot) {
      if (this.folderOf(onDisk.root) !== folder) this.byRoot.delete(key);
    }
    for (const folder of this.folders) this.at(folder);
  }

  /** The project that a file belongs to. An untitled one, with no path, borrows the first. */
  around(path: string | undefined): EditorProject {
    const [first] = this.ofFolders();
    if (path === undefined) return first ?? this.loose(dirname(process.execPath));
    const folder = this.folderOf(path);
    if (folder !== undefined) {
      // On Windows a file's URI can spell the folder in another case, and it is still one project.
      const respelled = join(folder, wayFrom(folder, path));
      return this.at(projectRootOf(respelled, folder) ?? folder);
    }
    if (first?.readings.files.has(first.onDisk.relative(path))) return first;
    const steps = dirname(path).split(sep);
    const telling = steps.findLastIndex(
      (step, at) => TELLING_FOLDER.test(step) && !TELLING_FOLDER.test(steps[at - 1] ?? ''),
    );
    return this.loose(steps.slice(0, telling > 1 ? telling : undefined).join(sep) || sep);
  }

  at(root: string): EditorProject {
    return this.keep(root, () => {
      const folder = this.folderOf(root) ?? root;
      // A host loads files from above the folder that is open, and CI counts them too.
      const top = repositoryOf(folder, homedir()) ?? folder;
      const { views: countsPersonal, product } = this.session;
      const { env, readAsset } = product;
      const personal = countsPersonal && root === folder ? personalOptions(top, root) : undefined;
      const home = new DiskFiles(root, top, homesOf(env));
      const disk = countsPersonal ? home : new DiskFiles(root, top);
      const cache = new CacheFile(cacheFolderOf(env), disk, readAsset, { editor: true });
      const above = wayFrom(top, root);
      return new EditorProject(disk, { readAsset, above, personal, home, cache }, folder);
    });
  }

  /** Starts the nested projects that the scans have met, and ends those that nothing needs. */
  reconcile(): boolean {
    const needed = new Set(this.folders.map((folder) => this.at(folder)));
    for (const project of this.all()) if (project.uris.size > 0) needed.add(project);
    const known = new Set(this.all());
    for (const project of needed) {
      for (const folder of project.nestedProjects)
        needed.add(this.at(project.onDisk.absolute(folder)));
    }
    for (const [key, project] of this.byRoot) if (!needed.has(project)) this.byRoot.delete(key);
    return [...needed].some((project) => !known.has(project));
  }

  private folderOf(path: string): string | undefined {
    return this.folders
      .filter((folder) => isInside(folder, path))
      .sort((a, b) => b.length - a.length)[0];
  }

  private loose(root: string): EditorProject {
    const options = { readAsset: this.session.product.readAsset, only: [] };
    return this.keep(`${root}\0loose`, () => new EditorProject(new DiskFiles(root), options));
  }

  private keep(key: string, create: () => EditorProject): EditorProject {
    let project = this.byRoot.get(key);
    if (project) return project;
    this.byRoot.set(key, (project = create()));
    this.onCreated(project);
    return project;
  }
}

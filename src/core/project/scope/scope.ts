import { CONFIG_FILE } from '../../config/config';
import type { Config } from '../../config/config';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import {
  holdsListedFolders,
  isHostPath,
  isWorktreesFolder,
  pluginPaths,
} from '../../hosts/locations';
import { LIMITS } from '../../base/limits';
import { ensure } from '../../base/maps';
import {
  Globs,
  hasSideName,
  isAsideByName,
  isDependencyFolder,
  isLoadedByName,
  isBuildFolder,
  isSideFile,
  isTranslation,
  leadsToLoadedFiles,
  PACKAGE_MARKERS,
} from './conventions';
import { Ignores } from './ignores';
import { RecordedFiles } from '../recorded-files';
import { ancestorsOf, childOf, isOutside, isWithin, nameOf, parentOf } from '../../base/paths';

/** The verdict on one folder. */
interface Folder {
  /** Its files count without a special reason. */
  plain: boolean;
  /** Something in it can count. */
  entered: boolean;
  /** How many links lie on the way to it. */
  links: number;
  /** It is off the floor by its name alone, but a host lists the Markdown files in it. */
  listed?: 'skill' | 'all';
  /** It would be entered, but for the limit on links. */
  tooDeep?: boolean;
}

const WORKSPACE_FILES = ['package.json', 'pnpm-workspace.yaml', 'pyproject.toml', 'Cargo.toml'];

const FOREIGN: Folder = { plain: false, entered: false, links: 0 };

/** Which files count. It caches, so make a new one when its inputs change. */
export class Scope {
  /** Folders with a footprint.json of their own, as far as they have been met. */
  readonly nested = new Set<string>();
  /** The ignore rules, links, packages and projects' borders that its verdicts rest on. */
  readonly disk: RecordedFiles;
  readonly include: Globs;
  private readonly ignores: Ignores;
  private readonly folders = new Map<string, Folder>();
  private readonly packages = new Map<string, string>([['', '']]);
  private readonly exclude: Globs;
  /** What plugins are loaded from, whatever its name, and the folders that lead there. */
  private readonly pluginPaths: Set<string>;
  private readonly waysToPlugins: Set<string>;

  constructor(
    saved: Files,
    config: Config,
    private readonly above: string,
    private readonly within: string,
  ) {
    for (const folder of [within, ...ancestorsOf(within)]) {
      this.folders.set(folder, { plain: true, entered: true, links: 0 });
    }
    // An ignore file that can't be read ignores nothing, so nothing slips past the gate.
    this.disk = new RecordedFiles(skippingFailures(saved));
    this.ignores = new Ignores(this.disk, above);
    this.include = new Globs(config.include);
    this.exclude = new Globs(config.exclude);
    const named = pluginPaths(this.disk).filter((path) => isAsideByName(`${path}/`));
    this.pluginPaths = new Set(named);
    this.waysToPlugins = new Set(named.flatMap(ancestorsOf));
  }

  counts(file: string): boolean {
    if (isOutside(file) || !isWithin(this.within, file) || this.exclude.match(file)) return false;
    const { entered, plain, listed } = this.folder(parentOf(file));
    if (!entered) return false;
    if (this.include.match(file) || isLoadedByName(file)) return true;
    const loaded = listed === 'all' ? file.endsWith('.md') : listed && file.endsWith('/SKILL.md');
    return (loaded || plain) && !isSideFile(file) && !this.ignores.ignores(file, false);
  }

  /** A file that counted code imports counts, unless more than its name speaks against it. */
  countsIfImported(file: string): boolean {
    if (!isWithin(this.within, file) || this.exclude.match(file) || this.ignores.hides(file))
      return false;
    return ancestorsOf(file).every((folder) => {
      if (this.folder(folder).plain) return true;
      const isBuilt = isBuildFolder(folder) && this.disk.exists(childOf(parentOf(folder), 'src'));
      const isForeign =
        isDependencyFolder(folder) || this.disk.exists(childOf(folder, CONFIG_FILE));
      return !isBuilt && !isForeign && !this.isCheckout(folder);
    });
  }

  /** Whether anything in a folder can count. */
  enters(folder: string): boolean {
    return this.folder(folder).entered;
  }

  isTooDeep(folder: string): boolean {
    return this.folder(folder).tooDeep === true;
  }

  packageOf(file: string): string {
    const folder = isOutside(file) ? '' : parentOf(file);
    return ensure(this.packages, folder, () => {
      const isMarked = (name: string): boolean => this.disk.exists(childOf(folder, name));
      return !isHostPath(folder) && PACKAGE_MARKERS.some(isMarked)
        ? folder
        : this.packageOf(folder);
    });
  }

  private folder(path: string): Folder {
    return ensure(this.folders, path, () => this.judge(path));
  }

  private judge(path: string): Folder {
    const name = nameOf(path);
    if (name === '.git' || isWorktreesFolder(path)) return FOREIGN;
    if (isOutside(path) || this.exclude.match(path)) return FOREIGN;
    const parent = this.folder(parentOf(path));
    if (!parent.entered) return FOREIGN;
    const ignored = this.ignores.ignores(path, true);
    const listed = ignored || isDependencyFolder(path) ? undefined : this.listedIn(path, parent);
    const isOffered = this.pluginPaths.has(path) && !this.ignores.hides(path);
    const isAside = isTranslation(path) || (hasSideName(name) && !this.isWorkspacePackage(path));
    const wanted = !ignored && (isOffered || (parent.plain && !isAside));
    const special =
      listed !== undefined ||
      leadsToLoadedFiles(path) ||
      this.waysToPlugins.has(path) ||
      this.mayInclude(path);
    if (!wanted && !special) return FOREIGN;

    const target = this.disk.realPath(path);
    const isLink = target !== childOf(this.disk.realPath(parentOf(path)), name);
    if (isLink && !this.leadsOn(path, target)) return FOREIGN;
    if (this.disk.exists(childOf(path, CONFIG_FILE))) {
      if (wanted && target === path) this.nested.add(path);
      return FOREIGN;
    }
    if (!special && this.isCheckout(path)) return FOREIGN;
    const links = parent.links + Number(isLink);
    // Nothing is lost where the target is read under its own name.
    if (links > LIMITS.linkDepth) return { ...FOREIGN, tooDeep: !this.folder(target).plain };
    const plain = wanted && !this.disk.exists(childOf(path, 'pyvenv.cfg'));
    return { plain, entered: plain || special, links, listed };
  }

  /** One of the packages that a workspace takes with `folder/*` may be called "build" or "test". */
  private isWorkspacePackage(path: string): boolean {
    const [holder, root] = [parentOf(path), parentOf(parentOf(path))];
    if (holder === '' || !(isBuildFolder(path) || nameOf(path) === 'test')) return false;
    const declares = (name: string): boolean =>
      this.disk.read(childOf(root, name))?.includes(`${nameOf(holder)}/*`) === true;
    return this.packageOf(`${path}/`) === path && WORKSPACE_FILES.some(declares);
  }

  /** A worktree, or a clone inside a repository. A submodule is a part of the project. */
  private isCheckout(folder: string): boolean {
    const git = childOf(folder, '.git');
    if (!this.disk.exists(git)) return false;
    const pointer = this.disk.read(git);
    if (pointer !== undefined)
      return !/[\\/]modules[\\/]/.test(pointer) || /[\\/]worktrees[\\/][^\\/]+\s*$/.test(pointer);
    return this.disk.exists(`${'../'.repeat(ancestorsOf(this.above).length)}.git`);
  }

  /** A skill, or a group of commands, may well be called "test" or "build". */
  private listedIn(path: string, parent: Folder): Folder['listed'] {
    if (parent.listed === 'all') return 'all';
    const holder = parentOf(path);
    if (!parent.plain) return undefined;
    if (nameOf(holder) === 'skills') return 'skill';
    if (!/(^|\/)(commands|agents|rules)$/.test(holder)) return undefined;
    return holdsListedFolders(parentOf(holder), this.disk) ? 'all' : undefined;
  }

  /** A glob reaches into dependencies only where it spells them out. */
  private mayInclude(folder: string): boolean {
    return this.include.bases.some(
      (base) => isWithin(folder, base) || (isWithin(base, folder) && !isDependencyFolder(folder)),
    );
  }

  /** Not a loop, and out of the project only where a host would follow it too. */
  private leadsOn(link: string, target: string): boolean {
    if (/^(~|\.\.(\/\.\.)*)$/.test(target) || (isOutside(target) && !isHostPath(link)))
      return false;
    return !ancestorsOf(link).some((folder) => isWithin(target, this.disk.realPath(folder)));
  }
}

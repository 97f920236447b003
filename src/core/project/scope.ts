import { basename } from 'pathe';
import picomatch from 'picomatch';
import { CONFIG_FILE } from '../config/config';
import type { Config } from '../config/config';
import type { Files } from '../files';
import { isHostPath } from '../hosts/locations';
import { MCP_CONFIG_FILES } from '../servers/config';
import { Ignores } from './ignores';
import { ancestorsOf, childOf, isOutside, isWithin, parentOf } from './paths';

const DEPENDENCIES =
  /^(node_modules|bower_components|vendor|third[-_]party|site-packages|\.?venv|\.(tox|nox|yarn|pnpm-store|vscode-test))$/;
const BUILD_OUTPUT =
  /^(dist|build|out|target|coverage|__pycache__|\.(next|nuxt|svelte-kit|turbo|cache|wrangler|output))$/;
const SAMPLES =
  /^(tests?|e2e|test[-_]?data|fixtures?|cassettes|examples?|samples?|__(tests?|mocks|fixtures|snapshots)__)$/i;
const SAMPLE_FILE =
  /[.](test|spec|fixture|example|sample|min|d)\.([cm]?[jt]sx?|jsonc?|ya?ml)$|^(test_.*|.*_test|conftest)\.py$/;
const SKILL_MATERIAL = /(^|\/)skills\/[^/]+\/(references?|assets|templates)\/.*\.(?!md$)[^./]+$/;
const OUR_FOLDERS = /^\.(foundry|footprint)(\/|$)/;

/** A file of one of these names makes its folder a package. */
const PACKAGE_MARKERS = [
  'package.json',
  'pyproject.toml',
  'go.mod',
  'Cargo.toml',
  '.claude-plugin',
];

type Standing = 'counts' | 'aside' | 'foreign';

/** Which files are on a project's floor. It caches, so make a new one when its inputs change. */
export class Scope {
  /** Folders with a footprint.json of their own, as far as they have been met. */
  readonly nested = new Set<string>();
  private readonly disk: Pick<Files, 'exists' | 'read'>;
  private readonly learned: { path: string; stillHolds(): boolean }[] = [];
  private readonly ignores: Ignores;
  private readonly folders = new Map<string, Standing>();
  private readonly packages = new Map<string, string>([['', '']]);
  private readonly includes: (path: string) => boolean;
  private readonly excludes: (path: string) => boolean;
  private readonly includeBases: string[];

  constructor(
    disk: Files,
    config: Config,
    above: string,
    private readonly within: string,
  ) {
    for (const folder of [within, ...ancestorsOf(within)]) this.folders.set(folder, 'counts');
    // Whatever it learns from the disk is noted, to tell later whether that still holds.
    const noted =
      <Answer>(ask: (path: string) => Answer) =>
      (path: string): Answer => {
        const answer = ask(path);
        this.learned.push({ path, stillHolds: () => ask(path) === answer });
        return answer;
      };
    this.disk = {
      exists: noted((path) => disk.exists(path)),
      read: noted((path) => readable(disk, path)),
    };
    this.ignores = new Ignores(this.disk, above);
    this.includes = matcherOf(config.include);
    this.excludes = matcherOf(config.exclude);
    this.includeBases = config.include.map((glob) => picomatch.scan(tidy(glob)).base);
  }

  counts(file: string): boolean {
    if (isOutside(file) || !isWithin(this.within, file) || this.excludes(file)) return false;
    const folder = parentOf(file);
    if (!this.reaches(folder)) return false;
    if (this.includes(file) || isLoadedByName(file)) return true;
    if (SAMPLE_FILE.test(basename(file)) || SKILL_MATERIAL.test(file)) return false;
    // A skill may well be called "test" or "build".
    const skill = basename(file) === 'SKILL.md' && this.maySkill(folder);
    return (skill || this.standing(folder) === 'counts') && !this.ignores.ignores(file, false);
  }

  reaches(folder: string): boolean {
    return [...ancestorsOf(folder).reverse(), folder].every((step) => this.enters(step));
  }

  /** Whether these changes moved an ignore rule, a package or a project's border. */
  isOutdatedBy(changed: Set<string>): boolean {
    const above = new Set([...changed].flatMap(ancestorsOf));
    return this.learned.some(
      ({ path, stillHolds }) =>
        (changed.has(path) ||
          above.has(path) ||
          ancestorsOf(path).some((folder) => changed.has(folder))) &&
        !stillHolds(),
    );
  }

  /** Whether anything in a folder can count, given that its parent is entered. */
  enters(folder: string): boolean {
    const standing = this.standing(folder);
    if (standing !== 'aside') return standing === 'counts';
    if (isHostPath(folder) || OUR_FOLDERS.test(folder) || this.maySkill(folder)) return true;
    if (MCP_CONFIG_FILES.some((file) => isWithin(folder, file))) return true;
    // A glob reaches into dependencies only where it spells them out.
    const dependency = DEPENDENCIES.test(basename(folder));
    return this.includeBases.some(
      (base) => isWithin(folder, base) || (!dependency && isWithin(base, folder)),
    );
  }

  packageOf(file: string): string {
    const folder = isOutside(file) ? '' : parentOf(file);
    let found = this.packages.get(folder);
    if (found === undefined) {
      const marked = PACKAGE_MARKERS.some((name) => this.disk.exists(childOf(folder, name)));
      found = marked && !isHostPath(folder) ? folder : this.packageOf(folder);
      this.packages.set(folder, found);
    }
    return found;
  }

  private maySkill(folder: string): boolean {
    const parent = parentOf(folder);
    if (basename(parent) !== 'skills' || this.standing(parent) !== 'counts') return false;
    return !DEPENDENCIES.test(basename(folder)) && !this.ignores.ignores(folder, true);
  }

  private standing(folder: string): Standing {
    const standing = this.folders.get(folder) ?? this.judge(folder);
    this.folders.set(folder, standing);
    return standing;
  }

  private judge(folder: string): Standing {
    const name = basename(folder);
    const parent = this.standing(parentOf(folder));
    if (parent === 'foreign' || name === '.git' || this.excludes(folder)) return 'foreign';
    if (/(^|\/)\.claude\/worktrees$/.test(folder)) return 'foreign';
    const offByName = [DEPENDENCIES, BUILD_OUTPUT, SAMPLES].some((names) => names.test(name));
    const aside = parent === 'aside' || offByName || this.ignores.ignores(folder, true);
    if (this.disk.exists(childOf(folder, CONFIG_FILE))) {
      if (!aside) this.nested.add(folder);
      return 'foreign';
    }
    return aside || this.disk.exists(childOf(folder, 'pyvenv.cfg')) ? 'aside' : 'counts';
  }
}

/** An ignore file that can't be read ignores nothing, so nothing slips past the gate. */
function readable(disk: Files, path: string): string | undefined {
  try {
    return disk.read(path);
  } catch {
    return undefined;
  }
}

/** What a host loads from its own folders counts whatever its name or ignore status. */
function isLoadedByName(file: string): boolean {
  if (OUR_FOLDERS.test(file) || MCP_CONFIG_FILES.includes(file)) return true;
  return isHostPath(file) && /\.mdc?$|\.toml$|^\.cursorrules$/.test(file);
}

function tidy(glob: string): string {
  return (
    glob
      .replaceAll('\\', '/')
      .replace(/^\.?\//, '')
      .replace(/\/$/, '') || '**'
  );
}

/** A glob that names a folder takes all that is in it. */
function matcherOf(globs: string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs.map(tidy).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return (path) => matches(path);
}

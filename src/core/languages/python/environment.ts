import { compare } from 'compare-versions';
import { parse as parseToml } from 'smol-toml';
import { FileCache } from '../../base/cache';
import type { Files } from '../../base/files';
import { ensure } from '../../base/maps';
import { childOf } from '../../base/paths';
import type { Source } from '../../base/text/source';
import { listOf, recordOf } from '../../base/text/values';
import { foldersAbove } from './resolve';

/** An upper limit on a package's version, in which an `x` stands for any number. */
interface Limit {
  version: string;
  isExcluded?: boolean;
}

/** The limits that a file sets, by package. `python` is the interpreter, with one version. */
type Versions = Map<string, Limit[]>;

const LOCKFILES = ['uv.lock', 'poetry.lock', 'pdm.lock'];
const MANIFESTS = ['pyproject.toml', 'requirements.txt'];
const parsed = new FileCache<Versions>(0.1);

/** What a file's own script block, and the lockfiles and manifests around it, say of packages. */
export class Environment {
  private readonly byPath = new Map<string, Versions | undefined>();

  constructor(
    private readonly source: Source,
    private readonly files: Files,
  ) {}

  /**
   * Whether a package is at this version or later. One that nothing pins is the newest. `python` is
   * the oldest that users may run it on, which keeps the most of a docstring.
   */
  has(name: string, version: string): boolean {
    return (this.limitsOn(name) ?? []).every((limit) =>
      compare(limit.version, version, limit.isExcluded ? '>' : '>='),
    );
  }

  /** The first of these packages in the nearest manifest that lists any. */
  firstListed(names: string[]): string | undefined {
    const versions = this.nearest(MANIFESTS, names);
    return names.find((name) => versions?.has(name));
  }

  /** Undefined where no lockfile or manifest names the package. */
  limitsOn(name: string): Limit[] | undefined {
    const setBy = (files: string[]): Limit[] | undefined => this.nearest(files, [name])?.get(name);
    if (name === 'python')
      return setBy(['pyproject.toml', '.python-version']) ?? [{ version: '3' }];
    const nearest = setBy([...LOCKFILES, ...MANIFESTS]);
    // A manifest that sets no limit leaves it to a lockfile further up.
    return nearest?.length === 0 ? (setBy(LOCKFILES) ?? nearest) : nearest;
  }

  private nearest(files: string[], packages: string[]): Versions | undefined {
    const { file } = this.source;
    // A project may be one package of a workspace that has a single lockfile.
    const folders = [...new Set([...foldersAbove(file), '..', '../..'])];
    for (const path of [file, ...folders.flatMap((at) => files.map((name) => childOf(at, name)))]) {
      const versions = ensure(this.byPath, path, () => this.versionsIn(path));
      if (versions && packages.some((name) => versions.has(name))) return versions;
    }
    return undefined;
  }

  private versionsIn(path: string): Versions | undefined {
    const text = path === this.source.file ? this.source.text : this.files.read(path);
    return text ? parsed.get(path, text, () => parse(path, text)) : undefined;
  }
}

function parse(path: string, text: string): Versions {
  if (path.endsWith('.py')) return manifestVersions(scriptBlock(text));
  if (path.endsWith('.toml')) return manifestVersions(text);
  if (path.endsWith('.txt')) return new Map(text.split(/[\r\n]+/).flatMap(requirement));
  if (path.endsWith('.lock')) {
    // Parsing a megabyte of TOML for two lines a package would slow the first lens.
    const packages = text.matchAll(/^name = "([^"\n]+)"\r?\nversion = "(\d+(?:\.\d+){0,2})/gm);
    return new Map(
      [...packages].map(([, name = '', version = '']) => [normal(name), [{ version }]]),
    );
  }
  const version = /^[^#\n]{0,20}?(3\.\d+)/m.exec(text)?.[1];
  return new Map(version ? [['python', [{ version }]]] : []);
}

/** A script's own `# /// script` block, as a manifest. */
function scriptBlock(text: string): string {
  const [, block = ''] = /# \/\/\/ script([^]*?)# \/\/\//.exec(text) ?? [];
  return `[project]${block.replace(/^# ?/gm, '')}`;
}

function manifestVersions(text: string): Versions {
  let manifest: Record<string, unknown>;
  try {
    manifest = parseToml(text);
  } catch {
    return new Map();
  }
  const { dependencies, 'requires-python': required } = recordOf(manifest.project);
  const poetry = recordOf(recordOf(recordOf(manifest.tool).poetry).dependencies);
  const specs = Object.entries(poetry).map(
    ([name, spec]) => `${name} ${String(recordOf(spec).version ?? spec).replace(/^(?=\d)/, '==')}`,
  );
  const all = [...listOf(dependencies), ...specs];
  const versions = new Map(all.flatMap((spec) => requirement(String(spec))));
  const python = /(?:^|[>=~^])\s*(3\.\d+)/.exec(
    String(required ?? poetry.python).replace(/[<!]=/g, '<'),
  );
  versions.delete('python');
  return python?.[1] ? versions.set('python', [{ version: python[1] }]) : versions;
}

/** An install takes the newest version allowed, so only upper bounds tell anything. */
function requirement(line: string): [string, Limit[]][] {
  const [, name, limits = ''] = /^\s*([A-Za-z][\w.-]*)([^;#]*)/.exec(line) ?? [];
  if (!name) return [];
  const bounds = [...limits.matchAll(/(==|~=|<=?|\^)\s?(\d+(?:\.\d+){0,2})(\.\*)?/g)].map(
    ([, operator, version = '', wildcard]): Limit => {
      const parts = version.split('.');
      if (operator === '~=') return anyAfter(parts.slice(0, Math.max(1, parts.length - 1)));
      if (operator === '^') return anyAfter(parts.slice(0, parts[0] === '0' ? 2 : 1));
      return wildcard ? anyAfter(parts) : { version, isExcluded: operator === '<' };
    },
  );
  return [[normal(name), bounds]];
}

const normal = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');
const anyAfter = (parts: string[]): Limit => ({
  version: [...parts, 'x', 'x'].slice(0, 3).join('.'),
});

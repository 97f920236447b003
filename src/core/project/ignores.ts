import ignore from 'ignore';
import type { Ignore } from 'ignore';
import type { Files } from '../files';
import { ancestorsOf, childOf } from './paths';

/**
 * The committed .gitignore files, from the workspace folder down. Git's personal excludes are left
 * out, so that the gate gives the same answer on every machine.
 */
export class Ignores {
  private readonly matchers = new Map<string, Ignore | undefined>();

  /** `above` is the project's path from the workspace folder. */
  constructor(
    private readonly disk: Pick<Files, 'read'>,
    private readonly above: string,
  ) {}

  /** Whether a rule names this very path. The caller asks about its folders first. */
  ignores(path: string, isFolder: boolean): boolean {
    const fromTop = childOf(this.above, path);
    const way = fromTop + (isFolder ? '/' : '');
    for (const folder of ancestorsOf(fromTop)) {
      const verdict = this.matcher(folder)?.test(way.slice(folder === '' ? 0 : folder.length + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  private matcher(folder: string): Ignore | undefined {
    if (this.matchers.has(folder)) return this.matchers.get(folder);
    const depth = (path: string): number => ancestorsOf(path).length;
    const climb = depth(this.above) - depth(folder);
    const here =
      climb > 0
        ? '../'.repeat(climb).slice(0, -1)
        : folder.slice(this.above.length).replace(/^\//, '');
    const text = this.disk.read(childOf(here, '.gitignore'));
    const matcher = text
      ? ignore({ allowRelativePaths: true, ignorecase: false }).add(text)
      : undefined;
    // A project that someone opened on purpose is not hidden by a rule above it.
    const hidesProject =
      climb > 0 && matcher?.ignores(`${this.above.slice(folder === '' ? 0 : folder.length + 1)}/`);
    this.matchers.set(folder, hidesProject ? undefined : matcher);
    return this.matchers.get(folder);
  }
}

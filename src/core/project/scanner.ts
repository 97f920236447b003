import type { Config } from '../config/config';
import type { Files } from '../files';
import { isPersonal } from '../files';
import { personalPaths } from '../hosts/locations';
import { INDEX_FILE } from '../memory/layout';
import type { Catalog } from './catalog';
import { ancestorsOf, isOutside, isWithin } from './paths';
import { isReadable } from './read-file';
import { Scope } from './scope';
import { walk } from './walk';

export interface ScanOptions {
  /** The project's path from the workspace folder, whose .gitignore files apply to it. */
  above?: string;
  /** Read the user's own files too. `memory` is the host's memory folder for this project. */
  personal?: { memory: string };
  /** Count only these files, whatever the scope says. */
  only?: string[];
  /** Count only below this folder, whatever its own name or ignore status. */
  within?: string;
}

/** Decides which files have to be read, at first and after changes on the disk. */
export class Scanner {
  readonly scope: Scope;
  readonly pending = new Set<string>();
  private readonly walks: Iterator<string | undefined>[] = [];
  /** Linked folders and their targets, since the watcher reports only the target. */
  private readonly links = new Map<string, string>();
  private personal = new Set<string>();

  constructor(
    private readonly disk: Files,
    private readonly config: Config,
    private readonly catalog: Catalog,
    private readonly options: ScanOptions,
  ) {
    this.scope = new Scope(disk, config, options.above ?? '', options.within ?? '');
    for (const file of catalog.files.keys()) this.pending.add(file);
    for (const file of options.only ?? [INDEX_FILE]) this.pending.add(file);
    this.walkFrom(options.within ?? '');
    this.findPersonal();
  }

  get busy(): boolean {
    return this.walks.length > 0 || this.pending.size > 0;
  }

  get walking(): boolean {
    return this.walks.length > 0;
  }

  counts(file: string): boolean {
    if (isPersonal(file)) return this.personal.has(file);
    if (this.options.only) return this.options.only.includes(file);
    return file.endsWith('/') || this.scope.counts(file);
  }

  /** Lists one more folder. */
  walkOn(): void {
    for (;;) {
      const next = this.walks[0]?.next();
      if (next?.done) this.walks.shift();
      if (next?.done || next?.value === undefined) return;
      if (isReadable(next.value) && this.counts(next.value)) this.pending.add(next.value);
    }
  }

  /** Queues what the changed files or folders bear on. False where only a new scan will do. */
  absorb(changes: Iterable<string>): boolean {
    const changed = this.withAliases(changes);
    if (this.scope.isOutdatedBy(changed)) return false;
    const above = new Set([...changed].flatMap(ancestorsOf));
    const touched = (path: string): boolean =>
      changed.has(path) || ancestorsOf(path).some((folder) => changed.has(folder));
    for (const path of this.catalog.dependents.keys()) {
      const bare = path.replace(/\/$/, '');
      if (!touched(bare) && !above.has(bare)) continue;
      for (const file of this.catalog.dependents.get(path)) this.pending.add(file);
    }
    for (const file of this.catalog.files.keys()) if (touched(file)) this.pending.add(file);
    for (const path of changed) {
      if (isWithin('.foundry', path)) this.pending.add(INDEX_FILE);
      if (isOutside(path)) continue;
      if (isReadable(path) && this.counts(path)) this.pending.add(path);
      if (!ancestorsOf(path).some((folder) => changed.has(folder))) this.walkFrom(path);
    }
    if ([...changed].some(isPersonal)) this.findPersonal();
    return true;
  }

  private withAliases(changes: Iterable<string>): Set<string> {
    const changed = new Set(changes);
    for (const path of [...changed]) changed.add(this.disk.realPath(path));
    for (const [link, target] of this.links) {
      for (const path of [...changed]) {
        if (isWithin(target, path)) changed.add(link + path.slice(target.length));
        else if (isWithin(path, target)) changed.add(link);
      }
    }
    return changed;
  }

  private walkFrom(folder: string): void {
    if (this.options.only || !this.scope.reaches(folder)) return;
    const onLink = (link: string, target: string): void => void this.links.set(link, target);
    this.walks.push(walk(folder, this.disk, this.scope, onLink));
  }

  private findPersonal(): void {
    const { personal } = this.options;
    if (!personal) return;
    for (const file of this.personal) this.pending.add(file);
    const memory = `${personal.memory}/MEMORY.md`;
    this.personal = new Set([...personalPaths(this.config.host, this.disk)]);
    if (this.config.host === 'claude-code') this.personal.add(memory);
    for (const file of this.personal) this.pending.add(file);
  }
}

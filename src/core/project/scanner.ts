import { CONFIG_FILE } from '../config/config';
import type { Config } from '../config/config';
import type { Files } from '../base/files';
import { isPersonal, skippingFailures } from '../base/files';
import { personalPaths } from '../hosts/locations';
import { Queue } from '../base/queue';
import { INDEX_FILE, STORE } from '../memory/layout';
import type { ReadingStore } from './reading-store';
import { ancestorsOf, isOutside, isWithin, isWithinAny, parentOf } from '../base/paths';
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
  readonly pending = new Queue<string>();
  private readonly walks: Iterator<string[]>[] = [];
  private personal = new Set<string>();

  constructor(
    disk: Files,
    /** The disk with unsaved files, which count like saved ones but move no border. */
    private readonly files: Files,
    private readonly config: Config,
    private readonly readings: ReadingStore,
    private readonly options: ScanOptions,
    /** A finished scan to go on from, with nothing left to read. */
    finished?: Scanner,
  ) {
    if (finished) {
      [this.scope, this.personal] = [finished.scope, finished.personal];
      return;
    }
    this.scope = new Scope(disk, config, options.above ?? '', options.within ?? '');
    for (const file of readings.files.keys()) this.pending.add(file);
    for (const file of options.only ?? [INDEX_FILE, CONFIG_FILE]) this.pending.add(file);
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
    if (file === CONFIG_FILE && !this.options.within) return true;
    if (!file.endsWith('/')) return this.scope.counts(file);
    const folder = file.slice(0, -1);
    return this.scope.enters(folder) || this.scope.isTooDeep(folder);
  }

  /** Lists one more folder. */
  walkOn(): void {
    const next = this.walks.at(-1)?.next();
    if (next?.done !== false) return void this.walks.pop();
    for (const file of next.value) this.consider(file);
  }

  /** Queues what the changed files or folders bear on. False where only a new scan will do. */
  absorb(changed: ReadonlySet<string>): boolean {
    if (this.scope.isOutdatedBy(changed)) return false;
    const above = new Set([...changed].flatMap(ancestorsOf));
    for (const path of this.readings.dependents.keys()) {
      const bare = path.endsWith('/') ? path.slice(0, -1) : path;
      if (!above.has(bare) && !isWithinAny(changed, bare)) continue;
      for (const file of this.readings.dependents.get(path)) this.pending.add(file);
    }
    for (const file of this.readings.files.keys()) {
      if (isWithinAny(changed, file)) this.pending.add(file);
    }
    for (const path of changed) {
      if (isWithin(STORE, path) || path === '') this.pending.add(INDEX_FILE);
      if (isOutside(path) || (path !== '' && isWithinAny(changed, parentOf(path)))) continue;
      this.consider(path);
      this.walkFrom(path);
    }
    if ([...changed].some(isPersonal)) this.findPersonal();
    return true;
  }

  private consider(file: string): void {
    if (isReadable(file) && this.counts(file)) this.pending.add(file);
  }

  private walkFrom(path: string): void {
    if (this.options.only || !this.scope.enters(parentOf(path))) return;
    this.walks.push(walk(path, this.files, this.scope));
  }

  private findPersonal(): void {
    const { personal } = this.options;
    if (!personal) return;
    for (const file of this.personal) this.pending.add(file);
    // One user's unreadable folder must not stop the project's scan.
    const readable = skippingFailures(this.files);
    this.personal = new Set(personalPaths(this.config.host, readable, personal.memory));
    for (const file of this.personal) this.pending.add(file);
  }
}

import { CONFIG_FILE } from '../../config/config';
import type { Config } from '../../config/config';
import type { Files } from '../../base/files';
import { isPersonal, skippingFailures } from '../../base/files';
import { pathsAbove, personalPaths } from '../../hosts/locations';
import type { HostId } from '../../hosts/hosts';
import { Queue } from '../../base/queue';
import { INDEX_FILE, STORE } from '../../memory/layout';
import type { ReadingStore } from '../readings/reading-store';
import { isOutside, isWithin, isWithinAny, parentOf } from '../../base/paths';
import type { ImportRow } from '../../readers/imports';
import { ProjectImports } from '../imports/project-imports';
import { digestOfListing, isReadable } from '../readings/read-file';
import { isCacheable } from '../readings/readers';
import { RecordedFiles, touchedBy } from '../recorded-files';
import { Scope } from './scope';
import { walk } from './walk';
import { TIES_FILE } from '../../languages/measured/inputs';

export interface ScanOptions {
  /** The project's path from the workspace folder, whose .gitignore files apply to it. */
  above?: string;
  /** Read the user's own files too. The folders hold this project's memory, and its measured hosts. */
  personal?: { memory: string; captures?: string; projectPath?: string };
  /** Count only these files, whatever the scope says. */
  only?: string[];
  /** Count only below this folder, whatever its own name or ignore status. */
  within?: string;
}

export interface ScanInputs {
  disk: Files;
  /** The disk with unsaved files. They count like saved ones, but only `disk` decides the scope. */
  files: Files;
  /** A source file's row of the import graph. */
  rowOf: (file: string) => ImportRow;
  config: Config;
  hosts: HostId[];
  readings: ReadingStore;
  options: ScanOptions;
  /** What a scan of the same disk found, which spares the walk. */
  known?: ScanResult & { toRead: string[] };
}

export interface ScanResult {
  counted: Set<string>;
  nested: Set<string>;
}

/** Decides which files have to be read, at first and after changes on the disk. */
export class Scanner {
  readonly scope: Scope;
  readonly imports: ProjectImports;
  readonly pending = new Queue<string>();
  /** The files that counted when they were last read. */
  readonly counted: Set<string>;
  private readonly walks: Iterator<string[]>[] = [];
  /** What the hosts load from the home folder, and from above the project. */
  private outside = new Set<string>();

  /** Given a `finished` scan, it goes on from there with nothing left to read. */
  constructor(
    private readonly inputs: ScanInputs,
    finished?: Scanner,
    isOtherDisk = false,
  ) {
    const { disk, files, rowOf, config, readings, options, known } = inputs;
    const shared = isOtherDisk ? undefined : finished?.scope;
    this.scope = shared ?? new Scope(disk, config, options.above ?? '', options.within ?? '');
    const queue = (file: string): void => void this.pending.add(file);
    this.imports = new ProjectImports(files, this.scope, rowOf, queue, finished?.imports);
    this.counted = new Set((finished ?? known)?.counted);
    if (finished) {
      this.outside = finished.outside;
      return;
    }
    for (const file of readings.files.keys()) this.pending.add(file);
    for (const file of options.only ?? [INDEX_FILE, CONFIG_FILE]) this.pending.add(file);
    this.findOutside();
    for (const file of known?.toRead ?? []) this.pending.add(file);
    for (const folder of known?.nested ?? []) this.scope.nested.add(folder);
    if (!known) this.walkFrom(options.within ?? '');
  }

  get busy(): boolean {
    return this.walks.length > 0 || this.pending.size > 0;
  }

  get walking(): boolean {
    return this.walks.length > 0;
  }

  /** A file that the user names is read whatever it is called. */
  reads(file: string): boolean {
    if (file === TIES_FILE) return false;
    const isNamed = this.inputs.options.only?.includes(file) === true;
    return isNamed || isReadable(file) || this.scope.include.match(file);
  }

  counts(file: string): boolean {
    if (this.outside.has(file) || isPersonal(file)) return this.outside.has(file);
    if (this.inputs.known?.counted.has(file)) return true;
    if (this.inputs.options.only) return this.inputs.options.only.includes(file);
    if (file === CONFIG_FILE && !this.inputs.options.within) return true;
    if (!file.endsWith('/')) return this.scope.counts(file) || this.imports.countsAsImported(file);
    const folder = file.slice(0, -1);
    return this.scope.enters(folder) || this.scope.isTooDeep(folder);
  }

  allFiles(files: Files): string[] {
    return [...walk('', files, this.scope)].flat().filter((file) => this.scope.counts(file));
  }

  /** Source code reads the same for every host, so only the other files are queued. */
  hostsChanged(hosts: HostId[]): void {
    this.inputs.hosts = hosts;
    for (const file of [...this.counted, ...this.inputs.readings.files.keys()])
      if (!isCacheable(file)) this.pending.add(file);
    this.findOutside();
  }

  /** Lists one more folder. */
  walkOn(): void {
    const next = this.walks.at(-1)?.next();
    if (next?.done !== false) return void this.walks.pop();
    for (const file of next.value) this.consider(file);
  }

  /** Queues what the changed files or folders bear on. False where only a new scan will do. */
  absorb(changed: ReadonlySet<string>): boolean {
    if (this.scope.disk.isOutdatedBy(changed)) return false;
    for (const file of this.imports.diskChanged(changed)) this.pending.add(file);
    for (const path of [...this.inputs.readings.dependents.keys()].filter(touchedBy(changed)))
      this.queueDependents(path, isWithinAny(changed, path));
    for (const file of this.inputs.readings.files.keys()) {
      if (isWithinAny(changed, file)) this.pending.add(file);
    }
    for (const path of changed) {
      if (isWithin(STORE, path) || path === '') this.pending.add(INDEX_FILE);
      if (isOutside(path) || (path !== '' && isWithinAny(changed, parentOf(path)))) continue;
      this.consider(path);
      this.walkFrom(path);
    }
    if ([...changed].some(isOutside)) this.findOutside();
    return true;
  }

  /** The files that count otherwise, or in another package, than on the disk that `other` scanned. */
  judgedOtherwise(other: Scanner, changed: ReadonlySet<string>): string[] {
    const { scope, inputs } = this;
    if (!new RecordedFiles(inputs.disk, other.scope.disk.answers).isOutdatedBy(changed)) {
      for (const folder of other.scope.nested) scope.nested.add(folder);
      return [];
    }
    const found = [...walk(inputs.options.within ?? '', inputs.files, scope)].flat();
    return [...new Set([...found, ...other.counted])].filter(
      (file) =>
        scope.counts(file) !== other.scope.counts(file) ||
        scope.packageOf(file) !== other.scope.packageOf(file),
    );
  }

  /** A change somewhere below a folder mostly leaves its listing, and those who read that, alone. */
  private queueDependents(path: string, isChanged: boolean): void {
    const { files, readings } = this.inputs;
    const now = isChanged ? undefined : digestOfListing(skippingFailures(files).list(path));
    const isSame = ([folder, digest]: [string, string]): boolean =>
      folder === path && digest === now;
    for (const file of readings.dependents.get(path))
      if (!readings.files.get(file)?.listings.some(isSame)) this.pending.add(file);
  }

  private consider(file: string): void {
    if (this.reads(file) && this.counts(file)) this.pending.add(file);
  }

  private walkFrom(path: string): void {
    if (this.inputs.options.only || !this.scope.enters(parentOf(path))) return;
    this.walks.push(walk(path, this.inputs.files, this.scope));
  }

  private findOutside(): void {
    const { hosts, files, options } = this.inputs;
    const { personal, only, within } = options;
    // One user's unreadable folder must not stop the project's scan.
    const readable = skippingFailures(files);
    const found = [...new Set(hosts)].flatMap((host) => [
      ...(only || within ? [] : pathsAbove(host, readable)),
      ...(personal ? personalPaths(host, readable, personal.memory) : []),
    ]);
    for (const file of [...this.outside, ...found]) this.pending.add(file);
    this.outside = new Set(found);
  }
}

import { DEFAULT_CONFIG, isPinned } from '../config/config';
import type { Config } from '../config/config';
import type { Files } from '../files';
import { Ledger } from '../ledger/ledger';
import type { ReadAsset, ReadContext } from '../readers/reader';
import { Source } from '../text/source';
import { withCachedPaths } from './cached-paths';
import { Catalog } from './catalog';
import { OpenFiles } from './open-files';
import { ancestorsOf, isWithin } from './paths';
import { isReadable, readFile } from './read-file';
import { Scanner } from './scanner';
import type { ScanOptions } from './scanner';
import { readSettings, SETTINGS_FILES } from './settings';
import type { Settings } from './settings';
import { WorkQueue } from './work-queue';

export interface ProjectOptions extends ScanOptions {
  disk: Files;
  readAsset: ReadAsset;
  /** Lets the editor's messages through during a scan. */
  pause?: () => Promise<void>;
}

/** One project's files, items and totals, kept current change by change. */
export class Project {
  readonly catalog = new Catalog();
  /** The disk with unsaved text over it. */
  readonly files: OpenFiles;
  settings: Settings = { config: DEFAULT_CONFIG, problems: [] };
  /** Priced in the model that the budgets were pinned with. With none pinned, it is `shown`. */
  ledger: Ledger;
  /** Priced in the previewed model, if there is one. */
  shown: Ledger;

  private readonly disk: ReturnType<typeof withCachedPaths>;
  private readonly queue: WorkQueue;
  private readonly open = new Map<string, { text: string; aside: boolean }>();
  private readonly urgent = new Set<string>();
  private readonly diskChanges = new Set<string>();
  private scanner: Scanner | undefined;
  private previewed: string | undefined;
  private settingsStale = true;
  private changeCount = 0;

  constructor(private readonly options: ProjectOptions) {
    this.disk = withCachedPaths(options.disk);
    this.files = new OpenFiles(this.disk);
    this.shown = this.ledger = this.ledgerFor(DEFAULT_CONFIG.model, DEFAULT_CONFIG);
    this.catalog.feed([this.ledger]);
    this.queue = new WorkQueue({
      urgent: () => this.urgentStep(),
      background: () => this.backgroundStep(),
      pause: options.pause,
    });
  }

  get config(): Config {
    return this.settings.config;
  }

  get context(): ReadContext {
    const today = new Date().toISOString().slice(0, 10);
    return { files: this.files, host: this.config.host, today, readAsset: this.options.readAsset };
  }

  /** The files left to read, or undefined when the totals are complete. */
  get backlog(): number | undefined {
    return this.scanner?.busy === false ? undefined : (this.scanner?.pending.size ?? 0);
  }

  /** It counts one file or folder, so its totals say nothing about the budgets. */
  get isExcerpt(): boolean {
    return this.options.only !== undefined || Boolean(this.options.within);
  }

  get nestedProjects(): string[] {
    return [...(this.scanner?.scope.nested ?? [])].sort();
  }

  isOpen(file: string): boolean {
    return this.open.has(file);
  }

  source(file: string): Source {
    return new Source(file, this.open.get(file)?.text ?? this.files.read(file) ?? '');
  }

  /** Sets an open file's text, or closes it. An `aside` one, such as an untitled, never counts. */
  setText(file: string, text: string | undefined, aside = false): void {
    if (text === undefined) this.open.delete(file);
    else this.open.set(file, { text, aside });
    if (isReadable(file)) this.urgent.add(file);
    this.overlay(file, aside ? undefined : text);
  }

  /** Unsaved text alone, for a file of another project that this one may import. */
  overlay(file: string, text: string | undefined): void {
    const existed = this.files.exists(file);
    this.files.set(file, text);
    if (existed !== this.files.exists(file)) this.diskChanges.add(file);
    if (SETTINGS_FILES.includes(file)) this.settingsStale = true;
    const real = this.disk.realPath(file);
    if (real !== file && isReadable(real)) this.urgent.add(real);
    for (const path of [file, real]) {
      for (const dependent of this.catalog.dependents.get(path)) this.urgent.add(dependent);
    }
    this.changeCount++;
  }

  /** Files or folders were created, changed or deleted. */
  diskChanged(paths: Iterable<string>): void {
    this.disk.forget();
    for (const path of paths) {
      this.diskChanges.add(path);
      if (SETTINGS_FILES.some((file) => isWithin(path, file))) this.settingsStale = true;
    }
    this.changeCount++;
  }

  /** Shows prices in another model. Budgets stay in the config's. */
  preview(model: string | undefined): void {
    this.previewed = model;
    this.settingsStale = true;
  }

  /** Resolves when every change is counted. */
  settled(): Promise<void> {
    return this.queue.idle();
  }

  /** The same, except that during a long scan it waits only for open files. */
  caughtUp(): Promise<void> {
    return this.queue.caughtUp();
  }

  private urgentStep(): (() => Promise<void> | void) | undefined {
    if (this.settingsStale) return () => this.reloadSettings();
    if (this.diskChanges.size > 0) return () => this.absorbDiskChanges();
    const [file] = this.urgent;
    return file === undefined ? undefined : () => this.read(file);
  }

  private backgroundStep(): (() => Promise<void> | void) | undefined {
    const { scanner } = this;
    if (scanner?.walking) return () => scanner.walkOn();
    const [file] = scanner?.pending ?? [];
    return file === undefined ? undefined : () => this.read(file);
  }

  private async reloadSettings(): Promise<void> {
    this.settingsStale = false;
    const settings = await readSettings(this.files);
    const [before, { config }] = [this.config, settings];
    const differ = (pick: (config: Config) => unknown): boolean =>
      JSON.stringify(pick(before)) !== JSON.stringify(pick(config));

    const reusable = differ(({ deferred }) => [...deferred]) ? [] : [this.ledger, this.shown];
    const priced = (model: string): Ledger =>
      reusable.find((ledger) => ledger.model.id === model) ?? this.ledgerFor(model, config);
    const shown = priced(this.previewed ?? config.model);
    const ledger =
      isPinned(config) && shown.model.id !== config.model ? priced(config.model) : shown;
    if (this.catalog.byRealFile.size > 0) await Promise.all([ledger.load(), shown.load()]);

    [this.settings, this.ledger, this.shown] = [settings, ledger, shown];
    this.catalog.feed([...new Set([ledger, shown])]);
    if (!this.scanner || differ(({ host, include, exclude }) => [host, include, exclude]))
      this.rescan();
  }

  private absorbDiskChanges(): void {
    const changes = new Set(this.diskChanges);
    this.diskChanges.clear();
    if (!this.scanner?.absorb(changes)) return this.rescan();
    for (const file of this.open.keys()) {
      const touched =
        this.scanner.pending.has(file) || ancestorsOf(file).some((folder) => changes.has(folder));
      if (touched && isReadable(file)) this.urgent.add(file);
    }
  }

  private rescan(): void {
    this.scanner = new Scanner(this.disk, this.config, this.catalog, this.options);
    for (const file of this.open.keys()) if (isReadable(file)) this.urgent.add(file);
  }

  private async read(file: string): Promise<void> {
    const { scanner, changeCount } = this;
    if (!scanner) return;
    this.urgent.delete(file);
    scanner.pending.delete(file);
    const open = this.open.get(file);
    const counted = !open?.aside && scanner.counts(file);
    if (!counted && !open) return this.catalog.delete(file);

    const reading = await readFile(file, this.context, open?.aside ? open.text : undefined);
    if (reading.entries.length > 0) await Promise.all([this.ledger.load(), this.shown.load()]);
    this.catalog.set(file, reading, counted, {
      realPath: (path) => this.disk.realPath(path),
      packageOf: (path) => scanner.scope.packageOf(path),
    });
    // What it depends on wasn't known yet while it was being read.
    if (this.changeCount !== changeCount) this.urgent.add(file);
  }

  private ledgerFor(model: string, config: Config): Ledger {
    return new Ledger(model, config, (folder) => this.catalog.searchTools(folder));
  }
}

import { DEFAULT_CONFIG } from '../config/config';
import type { Config } from '../config/config';
import type { HostId } from '../hosts/hosts';
import { skippingFailures } from '../base/files';
import type { Files, ReadAsset } from '../base/files';
import type { Ledger } from '../ledger/ledger';
import { modelFor } from '../hosts/window';
import { resolveModel } from '../pricing/models';
import { Queue } from '../base/queue';
import type { ReadContext } from '../readers/reader';
import { applyEdits } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { today } from '../base/text/format';
import { Source } from '../base/text/source';
import { CachedDisk } from './cached-disk';
import { ReadingStore } from './reading-store';
import { hostsInPlay } from './hosts-in-play';
import { Ignores } from './ignores';
import { LastSound } from './last-sound';
import { Ledgers } from './ledgers';
import { OpenFiles } from './open-files';
import { isWithinAny } from '../base/paths';
import { isReadable, readFile, tooDeep } from './read-file';
import { Scanner } from './scanner';
import type { ScanOptions } from './scanner';
import { readSettings, SETTINGS_FILES } from './settings';
import type { Settings } from './settings';
import type { ProjectView } from './view';
import { WorkQueue } from './work-queue';
import type { FileReading } from './read-file';
import { Ties } from './ties';
import { TIES_FILE } from '../readers/tools/measured/inputs';
import type { TieInputs } from '../readers/tools/measured/inputs';

/** More files than this that hang on the one being edited, such as a settings file, can wait. */
const URGENT_DEPENDENTS = 50;

export interface ProjectOptions extends ScanOptions {
  disk: Files;
  readAsset: ReadAsset;
  /** Lets the editor's messages through during a scan. */
  pause?: () => Promise<void>;
}

/** One project's files, items and totals, kept current change by change. */
export class Project implements ProjectView {
  readonly files: OpenFiles;
  settings: Settings = { config: DEFAULT_CONFIG, problems: [] };
  previewedModel: string | undefined;
  previewedHost: HostId | undefined;

  private readonly disk: CachedDisk;
  private readonly queue: WorkQueue;
  private readonly open = new Map<string, { text: string; aside: boolean }>();
  private readonly urgent = new Queue<string>();
  private readonly diskChanges = new Set<string>();
  private ledgers: Ledgers;
  private ties = new Ties();
  private hosts: HostId[] = [];
  /** Absent in a copy, which must show what a change really does. */
  private lastSound: LastSound | undefined;
  private scanner: Scanner | undefined;
  private askedHost: HostId | undefined;
  private settingsStale = true;
  private changeCount = 0;

  constructor(
    private readonly options: ProjectOptions,
    readonly readings = new ReadingStore(),
  ) {
    this.disk = new CachedDisk(options.disk);
    this.files = new OpenFiles(this.disk);
    this.ledgers = Ledgers.for(DEFAULT_CONFIG, readings);
    this.lastSound = new LastSound(readings, skippingFailures(this.disk), this.open);
    this.queue = new WorkQueue({
      urgent: () => this.urgentStep(),
      background: () => this.backgroundStep(),
      publish: () => {
        this.readings.publish();
        this.ledgers.readListingBudgets(skippingFailures(this.files));
      },
      pause: options.pause,
    });
  }

  get config(): Config {
    return this.settings.config;
  }

  get ledger(): Ledger {
    return this.ledgers.judged;
  }

  get shown(): Ledger {
    return this.ledgers.shown;
  }

  get context(): ReadContext {
    const { readAsset, above = '', personal } = this.options;
    const isIgnored: ReadContext['isIgnored'] = (file, files) =>
      new Ignores(files, above).hides(file);
    return {
      files: this.files,
      host: this.config.host,
      today: today(),
      readAsset,
      isIgnored,
      findInPackage: (file, key) => this.scanner?.index.find(file, key) ?? [],
      projectPath: personal?.projectPath,
    };
  }

  get backlog(): number | undefined {
    return this.scanner?.busy === false ? undefined : (this.scanner?.pending.size ?? 0);
  }

  get isExcerpt(): boolean {
    return this.options.only !== undefined || Boolean(this.options.within);
  }

  get judgesBudgets(): boolean {
    return this.backlog === undefined && !this.isExcerpt && this.previewedHost === undefined;
  }

  get nestedProjects(): string[] {
    return [...(this.scanner?.scope.nested ?? [])].sort();
  }

  packageOf(file: string): string {
    return this.scanner?.scope.packageOf(file) ?? '';
  }

  tieInputs(): TieInputs {
    return this.ties.inputs(this);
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
    if (this.reads(file)) this.urgent.add(file);
    this.overlay(file, aside ? undefined : text);
  }

  /** Unsaved text alone, for a file of another project that this one may import. */
  overlay(file: string, text: string | undefined): void {
    const existed = this.files.exists(file);
    this.files.set(file, text);
    if (existed !== this.files.exists(file)) this.diskChanges.add(file);
    const real = this.disk.realPath(file);
    if (SETTINGS_FILES.some((path) => this.disk.realPath(path) === real)) this.settingsStale = true;
    if (real !== file && isReadable(real)) this.urgent.add(real);
    for (const path of new Set([file, real])) {
      this.ties.edited(path);
      const dependents = this.readings.dependents.get(path);
      const later = dependents.size > URGENT_DEPENDENTS ? this.scanner?.pending : undefined;
      for (const dependent of dependents) {
        (later && !this.open.has(dependent) ? later : this.urgent).add(dependent);
      }
    }
    for (const asker of this.scanner?.index.update([file]) ?? []) this.urgent.add(asker);
    this.changeCount++;
  }

  /** Files or folders were created, changed or deleted. */
  diskChanged(paths: Iterable<string>): void {
    this.disk.forget();
    this.files.relink();
    for (const path of paths) this.diskChanges.add(path);
    this.changeCount++;
  }

  /** Shows prices in another model. Budgets stay in the config's. */
  preview(model: string | undefined): void {
    this.previewedModel = model;
    this.settingsStale = true;
  }

  /** Shows the project as another host sees it. No budget is judged meanwhile. */
  previewHost(host: HostId | undefined): void {
    this.askedHost = host;
    this.settingsStale = true;
  }

  async whatIf(changes: readonly FileChange[]): Promise<ProjectView> {
    const copy = this.copy();
    for (const { file, edits } of changes) {
      const text = applyEdits(copy.source(file).text, edits);
      const open = copy.open.get(file);
      if (open) copy.setText(file, text, open.aside);
      else copy.overlay(file, text);
      copy.diskChanges.add(file);
    }
    await copy.settled();
    return copy;
  }

  /** Shares what was read and priced, so only what a change touches is read again. */
  private copy(): Project {
    const copy = new Project({ ...this.options, pause: undefined }, this.readings.copy());
    copy.disk.learnLinks(this.disk);
    copy.files.copyFrom(this.files);
    for (const [file, open] of this.open) copy.open.set(file, open);
    for (const file of this.urgent) copy.urgent.add(file);
    for (const path of this.diskChanges) copy.diskChanges.add(path);
    [copy.settings, copy.settingsStale] = [this.settings, this.settingsStale];
    copy.previewedModel = this.previewedModel;
    [copy.askedHost, copy.previewedHost] = [this.askedHost, this.previewedHost];
    [copy.hosts, copy.lastSound] = [this.hosts, undefined];
    copy.ties = this.ties.copy();
    copy.ledgers = this.ledgers.copy(copy.readings);
    copy.ledgers.showHosts(copy.hosts);
    copy.readings.feed(copy.ledgers.all);
    copy.scanner = copy.newScanner(this.scanner);
    return copy;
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
    if (this.diskChanges.size > 0) return () => this.absorbDiskChanges();
    if (this.settingsStale) return () => this.reloadSettings();
    const file = this.urgent.take();
    if (file !== undefined) return () => this.read(file);
    return this.ties.isStale && this.scanner?.busy === false ? () => this.tie() : undefined;
  }

  private backgroundStep(): (() => Promise<void> | void) | undefined {
    const { scanner } = this;
    this.disk.setScanning(scanner?.busy ?? false);
    if (scanner?.walking) return () => scanner.walkOn();
    const file = scanner?.pending.take();
    if (file !== undefined) return () => this.read(file);
    // The rules ask for every skill's body at once, which would hold up typing for seconds.
    const skill = this.options.pause && this.ledger.newSkills.take();
    return skill && (() => void skill.body);
  }

  private async reloadSettings(): Promise<void> {
    this.settingsStale = false;
    const stored = await readSettings(this.files);
    const asked = this.askedHost && { host: this.askedHost, namesHost: true };
    const config = { ...stored.config, ...asked };
    if (config.host !== stored.config.host)
      config.model = modelFor(config.host, resolveModel(config.model));
    const ledgers = Ledgers.for(config, this.readings, this.previewedModel, this.ledgers);
    const hosts = hostsInPlay(config, this.files);
    ledgers.showHosts(hosts);
    this.readings.publish();
    if (this.ledger.isLoaded) await ledgers.load();

    const scanned = (): string =>
      JSON.stringify([this.config.host, this.config.include, this.config.exclude, this.hosts]);
    const before = scanned();
    [this.settings, this.ledgers, this.hosts] = [{ ...stored, config }, ledgers, hosts];
    this.previewedHost = config.host === stored.config.host ? undefined : config.host;
    this.readings.feed(ledgers.all);
    if (!this.scanner || scanned() !== before) this.rescan();
  }

  private absorbDiskChanges(): void {
    const changed = this.disk.waysTo(this.diskChanges);
    this.diskChanges.clear();
    this.ties.diskChanged(changed);
    this.settingsStale ||=
      SETTINGS_FILES.some((file) => isWithinAny(changed, file)) ||
      hostsInPlay(this.config, this.files).join() !== this.hosts.join();
    const { scanner } = this;
    if (!scanner) return;
    if (!scanner.absorb(changed)) return this.rescan();
    for (const file of this.open.keys()) {
      const touched = scanner.pending.has(file) || isWithinAny(changed, file);
      if (touched && this.reads(file)) this.urgent.add(file);
    }
  }

  private rescan(): void {
    this.scanner = this.newScanner();
    this.ties.rescanning();
    for (const file of this.open.keys()) if (this.reads(file)) this.urgent.add(file);
  }

  private newScanner(finished?: Scanner): Scanner {
    const { disk, files, config, readings, options } = this;
    return new Scanner(
      { disk, files, config, readings, options, hosts: [...new Set([config.host, ...this.hosts])] },
      finished,
    );
  }

  private async read(file: string): Promise<void> {
    const { scanner, changeCount, context } = this;
    if (!scanner) return;
    context.findInPackage = (subject, key) => scanner.index.find(subject, key, file);
    this.urgent.delete(file);
    scanner.pending.delete(file);
    if (file === TIES_FILE) return;
    const open = this.open.get(file);
    const counted = !open?.aside && scanner.counts(file);
    if (!counted && !open) {
      scanner.noteImports(file, []);
      this.ties.note(file, false, undefined);
      return this.readings.delete(file);
    }

    const otherHosts = counted ? this.hosts.filter((host) => host !== context.host) : [];
    const fresh =
      file.endsWith('/') && scanner.scope.isTooDeep(file.slice(0, -1))
        ? tooDeep(file)
        : await readFile(file, context, open?.aside ? open.text : undefined, otherHosts);
    const reading = this.lastSound?.steady(file, fresh, open?.text) ?? fresh;
    scanner.noteImports(file, counted ? reading.sideImports : []);
    await this.store(file, reading, counted);
    this.ties.note(file, counted, this.readings.files.get(file));
    // What it depends on wasn't known yet while it was being read.
    if (this.changeCount !== changeCount) this.urgent.add(file);
  }

  private async tie(): Promise<void> {
    const { changeCount } = this;
    const reading = await this.ties.read(this, this.lastSound);
    await this.store(TIES_FILE, reading, true);
    this.ties.isStale ||= this.changeCount !== changeCount;
  }

  private async store(file: string, reading: FileReading, counted: boolean): Promise<void> {
    const { entries, sets, declarations, onOtherHosts } = reading;
    if ([entries, sets, declarations, onOtherHosts].some((list) => list.length > 0)) {
      await this.ledgers.load(sets.flatMap(({ model }) => model ?? []));
    }
    this.readings.set(file, reading, counted, this.config.host, {
      realPath: (path) => this.disk.realPath(path),
      packageOf: (path) => this.packageOf(path),
    });
  }

  private reads(file: string): boolean {
    return this.scanner?.reads(file) ?? isReadable(file);
  }
}

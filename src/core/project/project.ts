import { skippingFailures } from '../base/files';
import type { Files } from '../base/files';
import { isWithinAny } from '../base/paths';
import { Queue } from '../base/queue';
import { applyEdits } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { CONFIG_FILE } from '../config/config';
import { Source } from '../base/text/source';
import type { HostId } from '../hosts/hosts';
import { TIES_FILE } from '../languages/measured/inputs';
import { languageOf } from '../languages/measured/languages/languages';
import type { CountCache } from '../pricing/load-pricer';
import { importRowOf } from './imports/row';
import { CachedDisk } from './readings/cached-disk';
import { afterChange } from './readings/importers';
import type { ToolChange } from './readings/importers';
import { LastSound } from './readings/last-sound';
import { OpenFiles } from './readings/open-files';
import { isReadable, readFile, tooDeep } from './readings/read-file';
import type { FileReading } from './readings/read-file';
import { isCacheable } from './readings/readers';
import { ReadingCache } from './readings/reading-cache';
import { ReadingStore } from './readings/reading-store';
import { Ties } from './readings/ties';
import type { TypedLine } from './readings/typed-line';
import { ToolEdits } from './readings/tool-edits';
import { WorkQueue } from './readings/work-queue';
import type { Step } from './readings/work-queue';
import { Scanner } from './scope/scanner';
import type { ScanInputs } from './scope/scanner';
import { readSettings } from './settings';
import type { Settings } from './settings';
import { Setup } from './setup';
import type { Preview } from './setup';
import { ProjectView } from './view';
import type { ProjectOptions } from './view';

/** More files than this that hang on the one being edited, such as a settings file, can wait. */
const URGENT_DEPENDENTS = 50;

/** Keeps a project current: each change becomes the steps that read again just what it bears on. */
export class Project extends ProjectView {
  readonly files: OpenFiles;
  readonly readings: ReadingStore;
  readonly ties: Ties;
  protected readonly setup: Setup;
  private readonly disk: CachedDisk;
  /** Absent in a copy, which must show what a change really does. */
  private readonly lastSound: LastSound | undefined;
  private readonly toolEdits: ToolEdits | undefined;
  private readonly urgentFiles = new Queue<string>();
  /** Closed files that import an open file of tools. An edit inside a tool may let them wait. */
  private readonly importers = new Set<string>();
  /** Edited files in which only the edited tool was searched for imports. */
  private readonly unsearched = new Set<string>();
  private readonly diskChanges = new Set<string>();
  private readonly queue = new WorkQueue({
    urgent: () => this.urgentStep(),
    background: () => this.backgroundStep(),
    publish: (wasUrgent) => this.publish(wasUrgent),
    pause: this.options.pause,
  });
  private changeCount = 0;
  /** Open until the first scan ends or, in a frozen project, until it is saved. */
  private cache: ReadingCache | undefined;
  private restsOnCache: boolean;

  /** A copy goes on from where its `original` is, and shares what that has read and priced. */
  constructor(options: ProjectOptions, original?: Project) {
    super(options);
    const counts: CountCache = (tokenizer, text, count) =>
      (options.isFrozen && this.cache?.counts(tokenizer, text, count)) || count(text);
    this.disk = new CachedDisk(options.disk, original?.disk);
    this.files = new OpenFiles(this.disk, original?.files);
    this.readings = new ReadingStore(original?.readings);
    this.setup = new Setup(this.files, this.readings, counts, options.personal, original?.setup);
    this.ties = new Ties(this, () => this.scanner?.counted ?? [], original?.ties);
    this.cache = options.cache && new ReadingCache(options.cache, this.files);
    this.restsOnCache = original?.restsOnCache ?? this.cache !== undefined;
    if (original) {
      for (const [file, open] of original.open) this.open.set(file, open);
      for (const file of [...original.urgentFiles, ...original.importers])
        this.urgentFiles.add(file);
      for (const path of original.diskChanges) this.diskChanges.add(path);
      this.scanner = this.newScanner(original.scanner);
    } else {
      this.lastSound = new LastSound(skippingFailures(this.disk), this);
      this.toolEdits = new ToolEdits();
    }
  }

  async whatIf(changes: readonly FileChange[], deletes: string[] = []): Promise<ProjectView> {
    const copy = new Project({ ...this.options, pause: undefined, cache: undefined }, this);
    for (const { file, edits } of changes) {
      const [text, open] = [applyEdits(copy.source(file).text, edits), copy.open.get(file)];
      if (open) copy.setText(file, text, open.aside);
      else copy.overlay(file, text);
      copy.diskChanges.add(file);
    }
    if (deletes.length > 0)
      copy.setup.preview = { ...this.setup.preview, keptHosts: this.setup.hosts };
    for (const file of deletes) {
      copy.files.delete(file);
      copy.setText(file, undefined);
      copy.diskChanges.add(file);
    }
    await copy.settled();
    return copy;
  }

  /** A copy that reads other files, such as a commit's. Only what `changed` bears on is read again. */
  async withDisk(disk: Files, changed: string[], preview?: Preview): Promise<Project> {
    const copy = new Project({ ...this.options, disk, cache: undefined }, this);
    copy.scanner = copy.newScanner(this.scanner, true);
    if (preview) copy.preview(preview);
    const moved = this.scanner && copy.scanner.judgedOtherwise(this.scanner, new Set(changed));
    copy.diskChanged([...changed, ...(moved ?? [])]);
    await copy.settled();
    return copy;
  }

  /** A copy in which every host has its surface. Source code is not read again for it. */
  async onEveryHost(): Promise<ProjectView> {
    const copy = new Project({ ...this.options, cache: undefined }, this);
    copy.preview({ host: undefined, everyHost: true });
    await copy.settled();
    return copy;
  }

  /** Budgets stay in the config's model, and none is judged under another host. */
  preview(preview: Preview): void {
    this.setup.preview = { ...this.setup.preview, ...preview };
    this.setup.isStale = true;
  }

  /** Resolves when every change is counted. While typing, what only confirms that can wait. */
  settled(isTyping = false): Promise<void> {
    for (const file of isTyping ? [] : this.unsearched) this.searchImports(file);
    for (const file of isTyping ? [] : this.importers) this.urgentFiles.add(file);
    return this.queue.idle();
  }

  get waitsForPause(): boolean {
    return this.importers.size + this.unsearched.size > 0;
  }

  /** The same as while typing, except that during a long scan it waits only for open files. */
  caughtUp(): Promise<void> {
    return this.queue.caughtUp();
  }

  /** Sets an open file's text, or closes it. An `aside` one, such as an untitled, never counts. */
  setText(file: string, text: string | undefined, aside = false): void {
    this.lastSound?.edited(file, this.open.get(file)?.text, text);
    if (text === undefined) this.toolEdits?.forget(file);
    if (text === undefined) this.open.delete(file);
    else this.open.set(file, { text, aside });
    this.readFirst(file);
    this.overlay(file, aside ? undefined : text);
  }

  isHalfTyped(file: string): boolean {
    return this.lastSound?.isHalfTyped(file) ?? false;
  }

  /** Counts half-typed lines as they stand, and tells whether a figure was waiting for one. */
  finishTyping(isFinished: (file: string, line: TypedLine) => boolean = () => true): boolean {
    const waiting = this.lastSound?.finish(isFinished) ?? [];
    for (const file of waiting) {
      if (file === TIES_FILE) this.ties.isStale = true;
      else if (file === CONFIG_FILE) this.setup.isStale = true;
      else this.urgentFiles.add(file);
    }
    return waiting.length > 0;
  }

  /** Unsaved text alone, for a file of another project that this one may import. */
  overlay(file: string, text: string | undefined): void {
    const existed = this.files.exists(file);
    this.files.set(file, text);
    if (existed !== this.files.exists(file)) this.diskChanges.add(file);
    const real = this.disk.realPath(file);
    this.filesChanged(this.disk.waysTo(new Set([file, real])));
    if (real !== file && isReadable(real)) this.urgentFiles.add(real);
    for (const path of new Set([file, real])) {
      const dependents = this.readings.dependents.get(path);
      const mayWait = this.urgentFiles.has(path) && this.toolEdits?.hasTools(path);
      const few = mayWait ? this.importers : undefined;
      const later = dependents.size > URGENT_DEPENDENTS ? this.scanner?.pending : few;
      for (const dependent of dependents) {
        (later && !this.open.has(dependent) ? later : this.urgentFiles).add(dependent);
      }
    }
    if (text && this.toolEdits?.keepsImports(new Source(file, text))) this.unsearched.add(file);
    else this.searchImports(file);
    this.noteChange();
  }

  /** Files or folders were created, changed or deleted. */
  diskChanged(paths: Iterable<string>): void {
    this.disk.forget();
    this.diskState = {};
    this.files.relink();
    this.options.cache?.diskChanged();
    for (const path of paths) this.diskChanges.add(path);
    this.noteChange();
  }

  /** For a frozen project, once all is counted that will be shown. Any other saves after its scan. */
  saveCache(): void {
    if (this.scanner?.busy === false) this.cache?.close(this.scanner);
    this.cache = undefined;
  }

  /** Has all read again that may have come from the cache, as a pin needs. */
  discardCache(): void {
    if (!this.restsOnCache) return;
    [this.cache, this.restsOnCache] = [undefined, false];
    if (this.scanner) this.rescan();
  }

  private urgentStep(): Step | undefined {
    if (this.diskChanges.size > 0) return () => this.absorbDiskChanges();
    if (this.setup.isStale) return () => this.reloadSettings();
    const file = this.urgentFiles.take();
    if (file !== undefined) return () => this.read(file);
    const isDue = this.ties.isStale && !this.setup.preview.everyHost;
    return isDue && this.scanner?.busy === false ? () => this.tie() : undefined;
  }

  private backgroundStep(): Step | undefined {
    const { scanner } = this;
    this.disk.setScanning(scanner?.busy ?? false);
    if (scanner?.walking) return () => scanner.walkOn();
    const file = scanner?.pending.take();
    if (file !== undefined) return () => this.read(file);
    if (!this.options.isFrozen) this.saveCache();
    // The rules ask for every skill's body at once, which would hold up typing for seconds.
    const skill = this.options.pause && this.setup.judged.newSkills.take();
    return skill && (() => void skill.body);
  }

  /** Adding up a host is slow with thousands of items, so what a scan finds waits for its end. */
  private publish(wasUrgent = false): void {
    const { ledgers } = this.setup;
    for (const { members } of ledgers) members.byHost.isQuiet = !wasUrgent;
    this.readings.publish(ledgers);
    if (!this.scanner?.busy) for (const { members } of ledgers) members.byHost.catchUp();
  }

  private async reloadSettings(): Promise<void> {
    const before = this.hostsToRead.join();
    const read = async (files: Files): Promise<Settings> => {
      const settings = this.options.settings ?? (await readSettings(files));
      return this.lastSound?.steadySettings(settings) ?? settings;
    };
    if ((await this.setup.reload(read)) || !this.scanner) this.rescan();
    else if (this.hostsToRead.join() !== before) this.scanner.hostsChanged(this.hostsToRead);
  }

  private get hostsToRead(): HostId[] {
    return [this.config.host, ...this.setup.hosts];
  }

  private absorbDiskChanges(): void {
    const changed = this.disk.absorb(this.diskChanges);
    this.diskChanges.clear();
    this.filesChanged(changed);
    const { scanner } = this;
    if (!scanner) return;
    if (!scanner.absorb(changed)) return this.rescan();
    for (const file of this.open.keys()) {
      if (scanner.pending.has(file) || isWithinAny(changed, file)) this.readFirst(file);
    }
  }

  private searchImports(file: string): void {
    this.unsearched.delete(file);
    for (const asker of this.scanner?.imports.edited(file) ?? []) this.urgentFiles.add(asker);
  }

  private noteChange(): void {
    this.changeCount++;
    if (this.options.isFrozen) this.discardCache();
  }

  private filesChanged(changed: ReadonlySet<string>): void {
    this.setup.filesChanged(changed);
    this.ties.filesChanged(changed);
  }

  private rescan(): void {
    this.disk.setScanning(true);
    this.scanner = this.newScanner();
    this.ties.sourcesChanged();
    for (const file of this.open.keys()) this.readFirst(file);
  }

  private newScanner(finished?: Scanner, isOtherDisk = false): Scanner {
    const { disk, files, readings, options, config } = this;
    const inputs: ScanInputs = {
      disk,
      files,
      rowOf: (file) => {
        const text = this.open.get(file)?.text;
        const cached = text === undefined ? this.cache?.rowOf(file) : undefined;
        return cached ?? importRowOf(file, text ?? skippingFailures(files).read(file));
      },
      config,
      readings,
      options,
      hosts: this.hostsToRead,
    };
    const frozen = options.isFrozen ? this.cache?.frozenInputs(config) : undefined;
    return new Scanner({ ...inputs, ...frozen }, finished, isOtherDisk);
  }

  private async read(file: string): Promise<void> {
    const { scanner, changeCount } = this;
    if (!scanner) return;
    this.urgentFiles.delete(file);
    this.importers.delete(file);
    scanner.pending.delete(file);
    if (file === TIES_FILE || (this.setup.preview.everyHost && isCacheable(file))) return;
    const open = this.open.get(file);
    const counted = !open?.aside && scanner.counts(file);
    if (languageOf(file) && counted !== scanner.counted.has(file)) this.ties.sourcesChanged();
    scanner.counted[counted ? 'add' : 'delete'](file);
    if (!counted && !open) {
      await this.tellImporters(file);
      this.ties.note(file, undefined);
      return this.readings.replace(file, undefined);
    }

    const askImports = scanner.imports.askedBy(file);
    const cache = open ? undefined : this.cache;
    const source = open && new Source(file, open.text);
    const changeIn = source && this.toolEdits?.changeTo(source);
    const isTooDeep = file.endsWith('/') && scanner.scope.isTooDeep(file.slice(0, -1));
    let fresh = isTooDeep ? tooDeep(file) : cache?.readingOf(file, askImports);
    if (!fresh) {
      const laterFiles = this.options.pause && !open ? this.files : undefined;
      const context = Object.assign(this.context, { askImports, laterFiles });
      const otherHosts = counted ? this.setup.hosts.filter((host) => host !== context.host) : [];
      fresh = source && (await this.toolEdits?.read(source, context));
      const text = open?.aside ? open.text : undefined;
      fresh ??= await readFile(file, context, text, otherHosts, (reading, answers) => {
        if (source) this.toolEdits?.note(source, reading, answers);
        if (this.changeCount === changeCount) cache?.setReading(file, reading, answers);
      });
    }
    const reading = this.lastSound?.steady(file, fresh, open?.text) ?? fresh;
    await this.store(file, reading, counted);
    if (this.importers.size > 0) await this.tellImporters(file, changeIn?.(fresh));
    // What it depends on wasn't known yet while it was being read.
    if (this.changeCount !== changeCount) this.urgentFiles.add(file);
  }

  /** Those whose new reading follows from the change get that for now, and the others are read. */
  private async tellImporters(file: string, change?: ToolChange): Promise<void> {
    for (const importer of [...this.readings.dependents.get(file)]) {
      const stored = this.importers.has(importer) && this.readings.files.get(importer);
      if (!stored) continue;
      const reading = change && afterChange(stored, change);
      if (!reading) this.urgentFiles.add(importer);
      else if (reading !== stored) await this.store(importer, reading, stored.counted);
    }
  }

  private async tie(): Promise<void> {
    const { changeCount } = this;
    const reading = await this.ties.read(this.lastSound);
    await this.store(TIES_FILE, reading, true);
    this.ties.isStale ||= this.changeCount !== changeCount;
  }

  private async store(file: string, reading: FileReading, counted: boolean): Promise<void> {
    const { entries, sets, declarations, onOtherHosts } = reading;
    if ([entries, sets, declarations, onOtherHosts].some((list) => list.length > 0)) {
      await this.setup.loadPricers(sets);
    }
    this.readings.set(file, reading, counted, this);
    if (file !== TIES_FILE) this.ties.note(file, this.readings.files.get(file));
  }

  private readFirst(file: string): void {
    if (this.scanner?.reads(file) ?? isReadable(file)) this.urgentFiles.add(file);
  }
}

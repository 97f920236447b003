import type { HostId } from '../hosts/hosts';
import { oncePer } from '../base/cache';
import { isPersonal } from '../base/files';
import type { Files, ReadAsset } from '../base/files';
import type { FileChange } from '../base/text/edits';
import { today } from '../base/text/format';
import { Source, withLf } from '../base/text/source';
import type { Config } from '../config/config';
import type { LedgerView } from '../ledger/ledger';
import type { ReadContext } from '../readers/reader';
import type { Surface } from '../ledger/surface';
import { withRenamedAgents } from './changes/renamed-agents';
import type { CacheStorage } from './readings/reading-cache';
import type { ReadingsView } from './readings/reading-store';
import type { Ties } from './readings/ties';
import { mayOnlyQuote } from './scope/conventions';
import { Ignores } from './scope/ignores';
import type { Scanner, ScanOptions } from './scope/scanner';
import type { Settings } from './settings';
import type { Setup } from './setup';
import type { Watched } from './watch/watched';

export interface ProjectOptions extends ScanOptions {
  disk: Files;
  /** Shows the personal files, where `disk` doesn't. */
  home?: Files;
  readAsset: ReadAsset;
  /** Absent where the files are not on a real disk. */
  ignoredByGit?: ProjectView['ignoredByGit'];
  trackedByGit?: ProjectView['trackedByGit'];
  /** Lets the editor's messages through during a scan. */
  pause?: () => Promise<void>;
  /** In place of those in its own folder. */
  settings?: Settings;
  cache?: CacheStorage;
  /** No change is expected. The cache then spares more, and a change costs a whole scan. */
  isFrozen?: boolean;
}

const pinnedFor = oncePer((settings: Settings) =>
  oncePer((surfaces: readonly Surface[]) => withRenamedAgents(settings, surfaces)),
);

/** A project that can be looked at but not changed: all that rules, fixes and views get. */
export abstract class ProjectView {
  /** The disk with unsaved text over it. */
  abstract readonly files: Files;
  abstract readonly readings: ReadingsView;
  /** Gives what tying the measured tools to their source draws on. */
  abstract readonly ties: Pick<Ties, 'inputs'>;
  /** A new object after each change on the disk, as the key of what holds until the next. */
  diskState: object = {};
  protected abstract readonly setup: Setup;
  protected readonly open = new Map<string, { text: string; aside: boolean }>();
  protected scanner: Scanner | undefined;
  private lastWatch: { watched: Watched; settings: Settings } | undefined;

  constructor(protected readonly options: ProjectOptions) {}

  /** A copy of the project with the changes made and read. Nothing is written. */
  abstract whatIf(changes: readonly FileChange[], deletes?: string[]): Promise<ProjectView>;

  /** Whether a figure waits for a line that is being typed in this file. */
  abstract isHalfTyped(file: string): boolean;

  /** Finds the text behind what could not be read. It parses source, so only the gate asks for it. */
  async watch(): Promise<Watched> {
    const { watch } = await import('./watch/watch');
    const { settings } = this;
    const watched = await watch(this, this.scanner, this.options);
    this.lastWatch = { watched, settings };
    return watched;
  }

  /** What `watch()` last gave, until the next pin. Without it, the gate says nothing of that text. */
  get watched(): Watched | undefined {
    return this.lastWatch?.settings === this.settings ? this.lastWatch.watched : undefined;
  }

  get settings(): Settings {
    return this.setup.settings;
  }

  get config(): Config {
    return this.settings.config;
  }

  /** The settings, with the budgets and the lock under the ids that the surfaces have now. */
  get pinned(): Settings {
    return pinnedFor(this.settings)(this.ledger.surfaces.all());
  }

  /** Priced in the model that the budgets were pinned with. With none pinned, it is `shown`. */
  get ledger(): LedgerView {
    return this.setup.judged;
  }

  /** Priced in the previewed model, if there is one. */
  get shown(): LedgerView {
    return this.setup.shown;
  }

  get previewedModel(): string | undefined {
    return this.setup.preview.model;
  }

  /** The host that `config.host` shows in place of the configured one. */
  get previewedHost(): HostId | undefined {
    return this.setup.previewedHost;
  }

  /** `files` with the user's home folder, even where it is not counted. For safety checks only. */
  get filesWithHome(): Files {
    const at = (path: string): Files => (isPersonal(path) && this.options.home) || this.files;
    return {
      read: (path) => at(path).read(path),
      list: (path) => at(path).list(path),
      exists: (path) => at(path).exists(path),
      realPath: (path) => at(path).realPath(path),
    };
  }

  get context(): ReadContext {
    const { readAsset, above = '', personal } = this.options;
    return {
      files: this.files,
      host: this.config.host,
      today: today(),
      readAsset,
      isIgnored: (file, files) => new Ignores(files, above).hides(file),
      isAside: mayOnlyQuote,
      allFiles: (files) => this.scanner?.allFiles(files) ?? [],
      askImports: (...question) => this.scanner?.imports.askedBy()(...question) ?? ([] as never),
      projectPath: personal?.projectPath,
    };
  }

  /** How many files are left to read, or undefined when the floors are complete. */
  get backlog(): number | undefined {
    return this.scanner?.busy === false ? undefined : (this.scanner?.pending.size ?? 0);
  }

  /** There is no item, and no text is known to lie behind what could not be read. */
  get hasNothingToGate(): boolean {
    const watched = this.watched ?? this.settings.lock?.watched;
    return this.ledger.isEmpty && ![...(watched?.values() ?? [])].some(({ size }) => size > 0);
  }

  /** It counts one file or folder, so its floors say nothing about the budgets. */
  get isExcerpt(): boolean {
    return this.options.only !== undefined || Boolean(this.options.within);
  }

  get judgesBudgets(): boolean {
    return this.backlog === undefined && !this.isExcerpt && this.previewedHost === undefined;
  }

  get nestedProjects(): string[] {
    return [...(this.scanner?.scope.nested ?? [])].sort();
  }

  /** The folder of the nearest package or plugin. */
  packageOf(file: string): string {
    return this.scanner?.scope.packageOf(file) ?? '';
  }

  /** Those of the files that Git ignores on this machine. For what is written, never for a verdict. */
  ignoredByGit(files: string[]): Set<string> {
    return this.options.ignoredByGit?.(files) ?? new Set();
  }

  /** Empty outside a repository. */
  trackedByGit(): Set<string> {
    return this.options.trackedByGit?.() ?? new Set();
  }

  isOpen(file: string): boolean {
    return this.open.has(file);
  }

  /** An editor gives inserted text the file's own line ends. */
  hasText(file: string, text = ''): boolean {
    return withLf(this.source(file).text) === withLf(text);
  }

  isUnsaved(file: string): boolean {
    return this.isOpen(file) && !this.hasText(file, this.options.disk.read(file));
  }

  source(file: string): Source {
    return new Source(file, this.open.get(file)?.text ?? this.files.read(file) ?? '');
  }
}

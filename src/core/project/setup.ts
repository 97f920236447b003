import { skippingFailures } from '../base/files';
import type { Files } from '../base/files';
import type { ToolSet } from '../base/sets';
import { DEFAULT_CONFIG, isPinned } from '../config/config';
import type { Config } from '../config/config';
import { HOST_IDS } from '../hosts/hosts';
import type { HostId } from '../hosts/hosts';
import { hostsOfUser, hostsPresent } from '../hosts/locations';
import { modelFor } from '../hosts/window';
import { Ledger } from '../ledger/ledger';
import type { HostState } from '../ledger/ledger';
import type { CountCache } from '../pricing/load-pricer';
import { resolveModel } from '../pricing/models';
import type { ReadingStore } from './readings/reading-store';
import { RecordedFiles } from './recorded-files';
import type { ScanOptions } from './scope/scanner';
import type { Settings } from './settings';

/** What the user asked to see in place of what the config names. */
export interface Preview {
  model?: string;
  host?: HostId;
  config?: (stored: Config) => Config;
  /** Every host gets a surface, whether or not its files are here. */
  everyHost?: boolean;
  /** These keep their surfaces, although a tried change deletes their last file. */
  keptHosts?: HostId[];
}

const modelsOf = (sets: ToolSet[]): string[] => sets.flatMap(({ model }) => model ?? []);

/** How a project is counted: its settings, and the hosts and ledgers that follow from them. */
export class Setup {
  settings: Settings = { config: DEFAULT_CONFIG, problems: [] };
  hosts: HostId[] = [];
  /** The items in the budgets' model, and in the one on screen. Mostly they are one ledger. */
  judged = new Ledger(DEFAULT_CONFIG.model, DEFAULT_CONFIG);
  shown = this.judged;
  preview: Preview = {};
  /** The host in `settings`, where it is not the configured one. */
  previewedHost: HostId | undefined;
  isStale = true;
  private dependencies: RecordedFiles | undefined;

  /** Given an `original`, it takes over that one's state, and `readings` must be a copy of its own. */
  constructor(
    private readonly files: Files,
    private readonly readings: ReadingStore,
    private readonly counts: CountCache,
    /** Present where the user's own files are read. */
    private readonly personal: ScanOptions['personal'],
    original?: Setup,
  ) {
    if (!original) return;
    const dependencies = new RecordedFiles(files, original.dependencies?.answers);
    Object.assign(this, original, { files, readings, dependencies });
    const copyOf = (ledger: Ledger): Ledger =>
      new Ledger(ledger.model.id, original.settings.config, ledger);
    this.shown = copyOf(original.shown);
    this.judged = original.judged === original.shown ? this.shown : copyOf(original.judged);
    for (const ledger of this.ledgers) ledger.showHosts(this.statesIn(ledger, this.hosts, files));
    readings.publish(this.ledgers);
  }

  get ledgers(): Ledger[] {
    return this.judged === this.shown ? [this.shown] : [this.judged, this.shown];
  }

  filesChanged(changed: ReadonlySet<string>): void {
    this.isStale ||= this.dependencies?.isOutdatedBy(changed) ?? true;
  }

  /** Resolves to whether every file has to be read again. */
  async reload(read: (files: Files) => Promise<Settings>): Promise<boolean> {
    this.isStale = false;
    const files = (this.dependencies = new RecordedFiles(this.files));
    const stored = await read(files);
    const { host, model, everyHost, keptHosts = [] } = this.preview;
    stored.config = this.preview.config?.(stored.config) ?? stored.config;
    const config = { ...stored.config, ...(host && { host, namesHost: true }) };
    const previewedHost = config.host === stored.config.host ? undefined : config.host;
    if (previewedHost) config.model = modelFor(previewedHost, resolveModel(config.model));
    const shown = this.ledgerFor(model ?? config.model, config);
    const judged =
      isPinned(config) && shown.model.id !== config.model
        ? this.ledgerFor(config.model, config)
        : shown;
    const inPlay = everyHost ? HOST_IDS : hostsInPlay(config, files, this.personal);
    const hosts = [...new Set([...keptHosts, ...inPlay])];
    const states = new Map([judged, shown].map((one) => [one, this.statesIn(one, hosts, files)]));
    const named = modelsOf([...this.readings.files.values()].flatMap(({ sets }) => sets));
    if (this.judged.isLoaded)
      for (const [ledger, state] of states) await ledger.load(named, this.counts, state);

    const before = this.scanned();
    Object.assign(this, { settings: { ...stored, config }, judged, shown, hosts, previewedHost });
    for (const [ledger, state] of states) ledger.showHosts(state);
    this.readings.publish(this.ledgers);
    return this.scanned() !== before;
  }

  /** Loads the ledgers' own tokenizers, and those of the models that these sets name. */
  async loadPricers(sets: ToolSet[]): Promise<void> {
    for (const ledger of this.ledgers) await ledger.load(modelsOf(sets), this.counts);
  }

  /** One of the present ledgers, where the config changes no price. */
  private ledgerFor(model: string, config: Config): Ledger {
    const pricing = ({ deferred, contextWindow, host }: Config): string =>
      JSON.stringify([[...deferred], contextWindow, host]);
    const usable = pricing(config) === pricing(this.settings.config) ? this.ledgers : [];
    return usable.find((ledger) => ledger.model.id === model) ?? new Ledger(model, config);
  }

  private statesIn(ledger: Ledger, hosts: HostId[], files: Files): [HostId, HostState][] {
    const isPreview = this.preview.model !== undefined;
    return ledger.statesOf(hosts, skippingFailures(files), isPreview, this.personal?.captures);
  }

  private scanned(): string {
    const { host, include, exclude } = this.settings.config;
    return JSON.stringify([host, include, exclude]);
  }
}

/**
 * The hosts that get a surface: those whose files are here, and the one that the config names.
 * Where no host's files are here, also those that the user has files for.
 */
function hostsInPlay(
  { host, namesHost }: Config,
  files: Files,
  personal: ScanOptions['personal'],
): HostId[] {
  const present = hostsPresent(skippingFailures(files));
  const own =
    personal && present.length === 0 ? hostsOfUser(skippingFailures(files), personal.captures) : [];
  return namesHost || present.length === 0 ? [...new Set([host, ...present, ...own])] : present;
}

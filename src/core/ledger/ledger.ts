import { signal } from '@preact/signals-core';
import type { Config } from '../config/config';
import { isListed } from '../base/entries';
import type { HostId } from '../hosts/hosts';
import type { Files } from '../base/files';
import type { BuiltIn } from '../hosts/built-in';
import { captureFile } from '../hosts/capture';
import type { ListingBudget } from '../hosts/host';
import { HOST_IDS, HOSTS } from '../hosts/hosts';
import { listingBudgetOf, modelFor } from '../hosts/window';
import { loadPricer } from '../pricing/load-pricer';
import type { CountCache } from '../pricing/load-pricer';
import { findModel, resolveModel } from '../pricing/models';
import type { Model, Pricer } from '../pricing/pricer';
import { compareText } from '../base/text/format';
import { hasCatalog } from '../tools/catalog';
import { shortenedTools, toolsInCatalogs } from './catalogs';
import { countOnce } from './count-once';
import { builtInFor } from './host-built-in';
import { Item } from './item';
import { MultiMap } from '../base/multi-map';
import { changesIn } from './placed';
import type { Changes, Placed } from './placed';
import { Queue } from '../base/queue';
import { Members } from './surfaces/members';
import type { CountedFile, Direction } from './surfaces/members';
import { ScopeMembers } from './surfaces/scope-members';
import { Surfaces } from './surfaces/surfaces';

/** What follows from a host's settings. */
export interface HostState {
  builtIn: BuiltIn;
  /** In the floor's model, and in the total's. */
  listingBudget?: ListingBudget;
  totalBudget?: ListingBudget;
}

export type LedgerView = Omit<
  Ledger,
  'update' | 'load' | 'statesOf' | 'showHosts' | 'members' | 'scopeMembers' | 'hosts'
>;

/** The items that count, priced in one model and kept current file by file. */
export class Ledger {
  readonly model: Model;
  readonly members = new Members();
  readonly scopeMembers: ScopeMembers;
  /** The hosts that have a surface, with what follows from their settings. */
  readonly hosts = signal(new Map<HostId, HostState>());
  readonly surfaces = new Surfaces(this);
  /** The project's own items, by the folder of their package or plugin. */
  readonly byPackage = new MultiMap<Item>();
  /** Skills whose bodies may not have been counted yet. */
  readonly newSkills = new Queue<Item>();
  /** Those that were needed so far. A workspace with no items never loads one. */
  private readonly pricers: Map<string, Pricer>;
  private readonly once = countOnce();
  private readonly counted = new Map<Placed, Item>();
  private readonly byName = new MultiMap<Item>();
  private readonly byIdentity = new Map<string, Item>();
  private readonly onHosts = HOST_IDS.map((host) => ({
    host,
    once: countOnce(),
    items: new Map<Placed, Item>(),
  }));
  private readonly filesWithCatalog = new Set<CountedFile>();
  private inCatalogs = new Set<Placed>();
  private shortened = shortenedTools([]);

  constructor(
    model: string,
    private readonly config: Config,
    /** A ledger in the same model, whose prices need not be worked out again. */
    private readonly original?: Ledger,
  ) {
    this.model = resolveModel(model);
    this.scopeMembers = new ScopeMembers(
      (placed, host) => this.price(placed, this.pricerFor(this.modelIdOn(host))),
      original?.scopeMembers,
    );
    this.pricers = original?.pricers ?? new Map<string, Pricer>();
  }

  /** Call before the entries come that need these models. */
  async load(named: string[], counts: CountCache, hosts = [...this.hosts.peek()]): Promise<void> {
    const ofFloors = HOST_IDS.map((host) => this.modelIdOn(host));
    const ofTotals = hosts.flatMap(([, { builtIn }]) => builtIn.model?.id ?? []);
    for (const id of [this.model.id, ...named, ...ofFloors, ...ofTotals]) {
      if (this.pricers.has(id) || (id !== this.model.id && !findModel(id))) continue;
      const pricer = await loadPricer(id, counts);
      // Prices are kept by their pricer's identity, so the first to arrive stays.
      if (!this.pricers.has(id)) this.pricers.set(id, pricer);
    }
  }

  get isLoaded(): boolean {
    return this.pricers.has(this.model.id);
  }

  get pricer(): Pricer {
    const pricer = this.pricers.get(this.model.id);
    if (!pricer) throw new Error('The ledger was asked for a price before it loaded.');
    return pricer;
  }

  /** For a surface's model. The ledger's own where that is absent, or unknown to us. */
  pricerFor(model: string | undefined): Pricer {
    return (model === undefined ? undefined : this.pricers.get(model)) ?? this.pricer;
  }

  modelOnHost(host: HostId): Model {
    const id = this.modelIdOn(host);
    return id === this.model.id ? this.model : (this.pricers.get(id)?.model ?? resolveModel(id));
  }

  /** `isPreview`: the user asked to see this model, whichever their hosts run. */
  statesOf(
    hosts: readonly HostId[],
    files: Files,
    isPreview: boolean,
    captures?: string,
  ): [HostId, HostState][] {
    return hosts.map((host) => {
      const model = this.modelOnHost(host);
      const previewed = isPreview ? model.id : undefined;
      const file = captures && captureFile(captures, host);
      const builtIn = builtInFor(HOSTS[host], { usual: model.id, previewed, file }, files);
      const [listingBudget, totalBudget] = [model, builtIn.model ?? model].map((one) =>
        listingBudgetOf(host, one, files, this.config.contextWindow),
      );
      return [host, { builtIn, listingBudget, totalBudget }];
    });
  }

  /** Each of these has a surface, whether or not it sends anything. */
  showHosts(states: [HostId, HostState][]): void {
    if (JSON.stringify([...this.hosts.peek()]) !== JSON.stringify(states))
      this.hosts.value = new Map(states);
  }

  /** Swaps the old readings of some files for their new ones. */
  update(files: Changes<CountedFile>): void {
    const entries = (of: (file: CountedFile) => Placed[]): Changes<Placed> => changesIn(files, of);
    const counted = this.once(entries(({ placed }) => placed));
    // Sets go after their items and come before them, so that no item is regrouped on the way.
    for (const placed of counted.gone) this.remove(placed);
    this.members.regroup(files);
    for (const file of files.gone) this.filesWithCatalog.delete(file);
    for (const file of files.come.filter(hasOwnListing)) this.filesWithCatalog.add(file);
    for (const placed of counted.come) this.add(placed);

    for (const { host, once, items } of this.onHosts) {
      const taken = entries(({ byHost }) => byHost.get(host) ?? []);
      if (taken.gone.length + taken.come.length === 0) continue;
      this.scopeMembers.update(host, taken);
      const { gone, come } = once(taken);
      for (const placed of gone) {
        this.members.byHost.delete(host, items.get(placed) as Item);
        items.delete(placed);
      }
      for (const placed of come) {
        const pricer = this.pricerFor(this.modelIdOn(host));
        const item = this.counted.get(placed)?.pricedBy(pricer) ?? this.price(placed, pricer);
        items.set(placed, item);
        this.members.byHost.add(host, item);
      }
    }
    this.applyCatalogs();
  }

  /** Prices an entry without counting it. */
  price(placed: Placed, pricer = this.pricer): Item {
    return new Item(
      placed,
      pricer,
      this.config,
      this.inCatalogs.has(placed),
      this.shortened.get(placed),
    );
  }

  /** The item that counts for an entry: its own, or that of another way to the same file. */
  standingFor(placed: Placed): Item | undefined {
    return this.byIdentity.get(placed.identity);
  }

  counts(item: Item): boolean {
    return this.counted.get(item.placed) === item;
  }

  named(name: string): ReadonlySet<Item> {
    return this.byName.get(name);
  }

  /** The project's items with this id or, failing that, this bare name or `plugin:name`. */
  find(reference: string): Item[] {
    const shared = (items: Iterable<Item>): Item[] =>
      [...items].filter((item) => item.account !== 'personal');
    // A path or a name may hold a # of its own, and a namesake's id ends in #2.
    const tails = [...reference.matchAll(/#/g)].map(({ index }) => reference.slice(index + 1));
    const names = new Set(tails.flatMap((tail) => [tail, tail.replace(/#\d+$/, '')]));
    const byId = [...names].flatMap((name) =>
      [...this.named(name)].filter(({ id }) => id === reference),
    );
    const inPlugin = [...this.named(reference.slice(reference.indexOf(':') + 1))].filter(
      ({ entry }) => isListed(entry) && entry.listedName === reference,
    );
    const byName = new Set([...this.named(reference), ...inPlugin]);
    return shared(byId.length > 0 ? byId : byName).sort((a, b) => compareText(a.id, b.id));
  }

  items(): Item[] {
    return [...this.counted.values()];
  }

  get size(): number {
    return this.counted.size;
  }

  /** The project has no item, whatever the user or the folders above it have. */
  get isEmpty(): boolean {
    return this.byPackage.size === 0 && !this.items().some(({ account }) => account === 'servers');
  }

  /** The configured host is priced in the ledger's model, whether or not it can run it. */
  private modelIdOn(host: HostId): string {
    return host === this.config.host ? this.model.id : modelFor(host, this.model);
  }

  private isAsListed({ placed, inCatalog, shortens }: Item): boolean {
    return inCatalog === this.inCatalogs.has(placed) && shortens === this.shortened.get(placed);
  }

  /** Which tools a catalog holds, and which are shortened, depends on both the entries and the sets. */
  private applyCatalogs(): void {
    const before = [...this.inCatalogs, ...this.shortened.keys()];
    const surfaces = this.filesWithCatalog.size > 0 ? this.surfaces.all() : [];
    [this.inCatalogs, this.shortened] = [toolsInCatalogs(surfaces), shortenedTools(surfaces)];
    for (const placed of new Set([...before, ...this.inCatalogs, ...this.shortened.keys()])) {
      const item = this.counted.get(placed);
      if (!item || this.isAsListed(item)) continue;
      this.remove(placed);
      this.add(placed);
    }
  }

  private add(placed: Placed): void {
    const known = this.original?.counted.get(placed);
    const item = known && this.isAsListed(known) ? known : this.price(placed);
    this.counted.set(placed, item);
    this.byIdentity.set(placed.identity, item);
    this.index(item, 'add');
  }

  private remove(placed: Placed): void {
    const item = this.counted.get(placed) as Item;
    this.counted.delete(placed);
    this.byIdentity.delete(placed.identity);
    this.index(item, 'delete');
  }

  private index(item: Item, direction: Direction): void {
    this.members.item(item, direction);
    this.byName[direction](item.entry.name, item);
    if (item.entry.kind === 'skill') this.newSkills[direction](item);
    if (item.isOwn) this.byPackage[direction](item.placed.packageFolder, item);
  }
}

function hasOwnListing({ sets }: CountedFile): boolean {
  return sets.some(({ catalog, shortens }) => hasCatalog(catalog) || shortens);
}

export function heaviestFirst(items: readonly Item[]): Item[] {
  return items.toSorted(
    (a, b) =>
      b.resident.tokens - a.resident.tokens || b.tokens - a.tokens || compareText(a.id, b.id),
  );
}

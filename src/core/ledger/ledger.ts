import type { Config } from '../config/config';
import { isListed } from '../base/entries';
import type { SearchTool } from '../base/entries';
import { loadPricer } from '../pricing/load-pricer';
import { resolveModel } from '../pricing/models';
import type { Model, Pricer } from '../pricing/pricer';
import { compareText } from '../base/text/format';
import { Item } from './item';
import { MultiMap } from '../base/multi-map';
import type { Placed, Sink } from './placed';
import { Queue } from '../base/queue';
import { Tally } from './tally';

export type LedgerView = Omit<Ledger, 'add' | 'remove' | 'load' | 'newSkills' | 'copy'>;

/** The items that count, priced in one model and kept current entry by entry. */
export class Ledger implements Sink {
  readonly model: Model;
  readonly tally: Tally;
  /** A subtotal for each package or plugin that has items on the floor. */
  readonly packages = new Map<string, Tally>();
  /** Skills whose bodies may not have been counted yet. */
  readonly newSkills = new Queue<Item>();
  private readonly counted = new Map<Placed, Item>();
  private readonly byName = new MultiMap<Item>();
  private readonly byIdentity = new Map<string, Item>();
  private loaded: Pricer | undefined;
  private original: Ledger | undefined;

  constructor(
    model: string,
    private readonly config: Config,
    private readonly searchTools: (packageFolder?: string) => Iterable<SearchTool>,
  ) {
    this.model = resolveModel(model);
    this.tally = new Tally(() => this.pricer, searchTools);
  }

  /** Call before the first entry. A workspace with no items never loads a tokenizer. */
  async load(): Promise<void> {
    this.loaded ??= await loadPricer(this.model.id);
  }

  /** An empty ledger that reuses this one's prices. */
  copy(searchTools: Ledger['searchTools']): Ledger {
    const copy = new Ledger(this.model.id, this.config, searchTools);
    [copy.loaded, copy.original] = [this.loaded, this];
    return copy;
  }

  get pricer(): Pricer {
    if (!this.loaded) throw new Error('The ledger was asked for a price before it loaded.');
    return this.loaded;
  }

  add(placed: Placed): void {
    const item = this.original?.counted.get(placed) ?? this.price(placed);
    this.counted.set(placed, item);
    this.byName.add(item.entry.name, item);
    this.byIdentity.set(placed.identity, item);
    if (item.entry.kind === 'skill') this.newSkills.add(item);
    this.book(item, 1);
  }

  remove(placed: Placed): void {
    const item = this.counted.get(placed);
    if (!item) return;
    this.counted.delete(placed);
    this.byName.delete(item.entry.name, item);
    // Its successor may have come first, while it waited for a contest to be decided.
    if (this.byIdentity.get(placed.identity) === item) this.byIdentity.delete(placed.identity);
    this.newSkills.delete(item);
    this.book(item, -1);
  }

  /** Prices an entry without counting it. */
  price(placed: Placed): Item {
    return new Item(placed, this.pricer, this.config);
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

  private book(item: Item, by: 1 | -1): void {
    this.tally.book(item, by);
    if (!item.onFloor) return;
    const folder = item.placed.packageFolder;
    const subtotal =
      this.packages.get(folder) ??
      new Tally(
        () => this.pricer,
        () => this.searchTools(folder),
      );
    subtotal.book(item, by);
    if (subtotal.count > 0) this.packages.set(folder, subtotal);
    else this.packages.delete(folder);
  }
}

export function heaviestFirst(items: readonly Item[]): Item[] {
  return items.toSorted(
    (a, b) =>
      b.floorTokens - a.floorTokens ||
      b.resident.tokens - a.resident.tokens ||
      b.tokens - a.tokens ||
      compareText(a.id, b.id),
  );
}

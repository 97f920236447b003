import { isOutside } from '../base/paths';
import { SLICES } from '../config/config';
import type { Config, Slice } from '../config/config';
import { oncePer } from '../base/cache';
import { isListed } from '../base/entries';
import type { Entry, Kind, Load, ToolDefinition, ToolEntry } from '../base/entries';
import type { Cost, Pricer } from '../pricing/pricer';
import { isOwnedByUser } from './count-once';
import type { Placed } from './placed';

export const FREE: Cost = { tokens: 0, spare: 0, approximate: false };

/** Where an item's tokens are booked. Only the slices are in the project's total. */
export type Account = Slice | 'servers' | 'prompts' | 'inherited' | 'personal';

const ACCOUNTS: Record<Kind, Account> = {
  tool: 'tools',
  skill: 'skills',
  command: 'skills',
  agent: 'agents',
  instructions: 'instructions',
  'memory-index': 'memory',
  fact: 'memory',
  runbook: 'memory',
  artifact: 'memory',
  server: 'servers',
  prompt: 'prompts',
};

function accountOf(placed: Placed): Account {
  const { entry, owner } = placed;
  if (isOwnedByUser(placed)) return 'personal';
  // A host sends what lies above the project too, but the project doesn't define it.
  if (isOutside(owner)) return 'inherited';
  return entry.kind === 'tool' && entry.external ? 'servers' : ACCOUNTS[entry.kind];
}

interface ToolCosts {
  whole: Cost;
  description: Cost;
  name: Cost;
}

// A reader hands back the same definition for an unchanged tool, so a keystroke prices one tool.
const toolCosts = oncePer((pricer: Pricer) =>
  oncePer((definition: ToolDefinition): ToolCosts => ({
    whole: pricer.tool(definition),
    description: pricer.description(definition.description),
    name: pricer.residue(definition, 'name'),
  })),
);

export function costsOf(definition: ToolDefinition, pricer: Pricer): ToolCosts {
  return toolCosts(pricer)(definition);
}

/** An entry, priced in one model. */
export class Item<Of extends Entry = Entry> {
  readonly entry: Of;
  readonly id: string;
  readonly account: Account;
  readonly load: Load;
  /** The config's `deferred` lists it. */
  readonly declaredDeferred: boolean;
  /** What it sends on every turn. */
  readonly resident: Cost;
  /** Its part of the `descriptions` budget. */
  readonly descriptions: Cost = FREE;
  private loaded: Cost | undefined;

  constructor(
    readonly placed: Placed<Of>,
    private readonly pricer: Pricer,
    private readonly config: Config,
    /** How it loads because of a server's catalog. */
    readonly catalogLoad?: Load,
  ) {
    const { deferred } = config;
    const entry: Entry = (this.entry = placed.entry);
    this.id = placed.id;
    this.account = accountOf(placed);
    this.declaredDeferred =
      entry.kind === 'tool' &&
      [
        this.id,
        entry.name,
        ...(entry.measuredIn ?? []).map((file) => `${file}#${entry.name}`),
      ].some((name) => deferred.has(name));
    const lacksSearch =
      entry.kind === 'tool' && entry.needsToolSearch && !pricer.model.hasToolSearch;
    const load = lacksSearch && entry.load === 'deferred' ? 'always' : entry.load;
    this.load = catalogLoad ?? (this.declaredDeferred && load === 'always' ? 'deferred' : load);

    if (entry.kind === 'instructions' && entry.listing) {
      this.resident =
        this.load === 'always' ? pricer.text(`${entry.listing}\n${entry.text}`) : this.listing;
      return;
    }
    if (entry.kind !== 'tool') {
      this.resident = this.load !== 'always' ? FREE : isListed(entry) ? this.listing : this.body;
      return;
    }
    const sent = entry.hostDefinition ?? entry.definition;
    const costs = costsOf(sent, pricer);
    const isSwitched = load === 'deferred' && !catalogLoad;
    const keeps = (isSwitched && entry.deferSwitch?.keeps) || 'nothing';
    this.resident = this.load === 'always' ? costs.whole : pricer.residue(sent, keeps);
    const described = this.load === 'always' || keeps === 'name-and-description';
    if (described && this.account === 'tools') this.descriptions = costs.description;
  }

  /** The same item in another model. */
  pricedBy(pricer: Pricer): Item<Of> {
    return pricer === this.pricer
      ? this
      : new Item(this.placed, pricer, this.config, this.catalogLoad);
  }

  /** All but a listing. Counted on first need, since the gate rarely asks. */
  get body(): Cost {
    const entry: Entry = this.entry;
    if (entry.kind === 'tool')
      return costsOf(entry.hostDefinition ?? entry.definition, this.pricer).whole;
    if (entry.kind === 'prompt' && entry.definition)
      return costsOf(entry.definition, this.pricer).whole;
    return (this.loaded ??= this.pricer.text(isListed(entry) ? entry.body : entry.text));
  }

  get listing(): Cost {
    const entry: Entry = this.entry;
    if (entry.kind === 'instructions' && entry.listing) return this.pricer.text(entry.listing);
    return isListed(entry) ? this.pricer.listing(entry.listing, entry.description) : FREE;
  }

  get tokens(): number {
    return this.listing.tokens + this.body.tokens;
  }

  get onFloor(): boolean {
    return (SLICES as readonly string[]).includes(this.account);
  }

  get floorTokens(): number {
    return this.onFloor ? this.resident.tokens : 0;
  }

  get partial(): boolean {
    const entry: Entry = this.entry;
    return Boolean(entry.gaps?.length) || (entry.kind === 'server' && entry.state === 'unmeasured');
  }

  /** What it would send on every turn if its plugin were enabled. */
  get ifEnabled(): number {
    return this.load === 'optional' && this.entry.plugin !== undefined ? this.listing.tokens : 0;
  }

  /** What a host that defers MCP tools by default would not send of it. */
  get hostDefers(): number {
    const entry: Entry = this.entry;
    if (entry.kind !== 'tool' || this.account !== 'tools' || this.load !== 'always') return 0;
    if (entry.protocol !== 'mcp') return 0;
    return this.resident.tokens - costsOf(entry.definition, this.pricer).name.tokens;
  }
}

export function isTool(item: Item): item is Item<ToolEntry> {
  return item.entry.kind === 'tool';
}

export function isKind<Wanted extends Kind>(...kinds: Wanted[]) {
  return (item: Item): item is Item<Entry & { kind: Wanted }> =>
    (kinds as Kind[]).includes(item.entry.kind);
}

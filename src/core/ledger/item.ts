import { isOutside } from '../base/paths';
import type { Config, SLICES } from '../config/config';
import { oncePer } from '../base/cache';
import { bodyOf, isListed } from '../base/entries';
import type { Entry, Kind, Load, Residue, ToolDefinition, ToolEntry } from '../base/entries';
import type { Cost, Pricer } from '../pricing/pricer';
import { isOwnedByUser } from './count-once';
import type { SchemaMaker } from '../base/sets';
import { SHORTENED } from '../sdks/servers';
import type { Placed } from './placed';

export const FREE: Cost = { tokens: 0, spare: 0, approximate: false };

/** The part of a floor that an item belongs to. */
export type Slice = (typeof SLICES)[number] | 'prompts';

/** Its slice, unless it lies above the project or is the user's own. */
export type Account = Slice | 'inherited' | 'personal';

const SLICE_OF_KIND: Record<Kind, Slice> = {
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

export function sliceOf(entry: Entry): Slice {
  return entry.kind === 'tool' && entry.external ? 'servers' : SLICE_OF_KIND[entry.kind];
}

function accountOf(placed: Placed): Account {
  if (isOwnedByUser(placed)) return 'personal';
  // A host sends what lies above the project too, but the project doesn't define it.
  return isOutside(placed.owner) ? 'inherited' : sliceOf(placed.entry);
}

interface ToolCosts {
  whole: Cost;
  description: Cost;
}

// A reader hands back the same definition for an unchanged tool, so a keystroke prices one tool.
const toolCosts = oncePer((pricer: Pricer) =>
  oncePer((definition: ToolDefinition): ToolCosts => ({
    whole: pricer.tool(definition),
    description: pricer.description(definition.description),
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
  /** What is still sent of a tool that is deferred. */
  readonly keeps: Residue = 'nothing';
  private loaded: Cost | undefined;

  constructor(
    readonly placed: Placed<Of>,
    readonly pricer: Pricer,
    private readonly config: Config,
    /** Every server that has it keeps it in a catalog. */
    readonly inCatalog = false,
    /** Its server lists it without what this library adds. */
    readonly shortens?: SchemaMaker,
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
    this.load = inCatalog || (this.declaredDeferred && load === 'always') ? 'deferred' : load;

    const isSent = this.load === 'always';
    if (entry.kind === 'tool') {
      if (load === 'deferred' && !inCatalog) this.keeps = entry.deferSwitch?.keeps ?? 'nothing';
      const sent = entry.hostDefinition ?? this.listedForm(entry);
      this.resident = isSent ? this.body : pricer.residue(sent, this.keeps);
    } else if (entry.kind === 'instructions' && entry.listing) {
      this.resident = isSent ? pricer.text(`${entry.listing}\n${entry.text}`) : this.listing;
    } else this.resident = !isSent ? FREE : isListed(entry) ? this.listing : this.body;
  }

  /** Its tool's definition, as its server lists that. */
  listedForm({ definition }: ToolEntry): ToolDefinition {
    return this.shortens ? SHORTENED[this.shortens](definition) : definition;
  }

  /** The same item in another model. */
  pricedBy(pricer: Pricer): Item<Of> {
    return pricer === this.pricer
      ? this
      : new Item(this.placed, pricer, this.config, this.inCatalog, this.shortens);
  }

  /** All but a listing. Counted on first need, since the gate rarely asks. */
  get body(): Cost {
    return this.withAdded(this.written);
  }

  /** With the tokens that a capture counted, and whose text it didn't keep. */
  withAdded(cost: Cost, pricer = this.pricer): Cost {
    const { addedTokens } = this.entry;
    if (!addedTokens) return cost;
    const approximate = cost.approximate || pricer.model.estimated;
    return { ...cost, tokens: Math.max(0, cost.tokens + addedTokens), approximate };
  }

  private get written(): Cost {
    const entry: Entry = this.entry;
    if (entry.kind === 'tool')
      return costsOf(entry.hostDefinition ?? this.listedForm(entry), this.pricer).whole;
    if (entry.kind === 'prompt' && entry.definition)
      return costsOf(entry.definition, this.pricer).whole;
    return (this.loaded ??= this.pricer.text(
      isListed(entry) ? bodyOf(entry) + (entry.preloaded?.text ?? '') : entry.text,
    ));
  }

  get listing(): Cost {
    const entry: Entry = this.entry;
    if (entry.kind === 'instructions' && entry.listing) return this.pricer.text(entry.listing);
    return isListed(entry) ? this.pricer.listing(entry.listing, entry.description) : FREE;
  }

  get tokens(): number {
    return this.listing.tokens + this.body.tokens;
  }

  /** The project itself defines it, as against a user, a configured server or a folder above. */
  get isOwn(): boolean {
    return !['servers', 'inherited', 'personal'].includes(this.account);
  }
}

export function isTool(item: Item): item is Item<ToolEntry> {
  return item.entry.kind === 'tool';
}

export function isKind<Wanted extends Kind>(...kinds: Wanted[]) {
  return (item: Item): item is Item<Entry & { kind: Wanted }> =>
    (kinds as Kind[]).includes(item.entry.kind);
}

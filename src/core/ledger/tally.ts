import { SLICES } from '../config/config';
import type { Budget } from '../config/config';
import type { SearchTool } from '../base/entries';
import { SPARE_PER_TOKEN } from '../pricing/pricer';
import type { Cost, Pricer } from '../pricing/pricer';
import type { Account, Item } from './item';

class Sum {
  tokens = 0;
  spare = 0;
  count = 0;

  book(cost: Cost, by: number): void {
    this.tokens += by * cost.tokens;
    this.spare += by * cost.spare;
    this.count += by;
  }

  /** The whole tokens that the rows lost to rounding. */
  get rounding(): number {
    return Math.floor(this.spare / SPARE_PER_TOKEN);
  }
}

export interface Overhead {
  preamble: number;
  search: number;
  rounding: number;
  tokens: number;
}

/** Running totals, so that the floor costs the same to read in a workspace of any size. */
export class Tally {
  readonly accounts: Record<Account, Sum> = {
    tools: new Sum(),
    skills: new Sum(),
    agents: new Sum(),
    instructions: new Sum(),
    memory: new Sum(),
    servers: new Sum(),
    prompts: new Sum(),
    inherited: new Sum(),
    personal: new Sum(),
  };
  readonly descriptions = new Sum();
  /** How many rows of the floor have gaps, could be off either way, and are estimates. */
  partial = 0;
  mayDiffer = 0;
  approximate = 0;
  unmeasured = 0;
  hostDefers = 0;
  ifEnabled = 0;
  private chatTools = 0;

  constructor(
    private readonly pricer: () => Pricer,
    private readonly searchTools: () => Iterable<SearchTool>,
  ) {}

  book(item: Item, by: 1 | -1): void {
    this.accounts[item.account].book(item.resident, by);
    this.descriptions.book(item.descriptions, by);
    this.hostDefers += by * item.hostDefers;
    if (
      item.entry.kind === 'server' &&
      item.entry.state === 'unmeasured' &&
      item.load !== 'optional'
    )
      this.unmeasured += by;
    if (!item.onFloor) return;
    this.ifEnabled += by * item.ifEnabled;
    if (item.entry.kind === 'tool' && item.entry.protocol === 'chat') this.chatTools += by;
    if (item.partial && item.load === 'always') this.partial += by;
    if (item.load === 'always' && item.entry.gaps?.some(({ effect }) => effect === 'may-differ'))
      this.mayDiffer += by;
    if (item.resident.approximate) this.approximate += by;
  }

  /** The project's items: all but the user's own, and those above the project. */
  get count(): number {
    return this.descriptions.count - this.accounts.personal.count - this.accounts.inherited.count;
  }

  get overhead(): Overhead {
    const hasTools = this.accounts.tools.count > 0;
    const preamble = hasTools ? this.pricer()[this.chatTools > 0 ? 'chatPreamble' : 'preamble'] : 0;
    const search = hasTools ? this.searchCost() : 0;
    const rounding = SLICES.reduce((sum, slice) => sum + this.accounts[slice].rounding, 0);
    return { preamble, search, rounding, tokens: preamble + search + rounding };
  }

  /** A provider's search tool is charged once. */
  private searchCost(): number {
    const byProvider = new Map<string, number>();
    for (const kind of this.searchTools()) {
      const provider = kind.replace(/-regex$/, '');
      const cost = this.pricer().searchTool(kind);
      byProvider.set(provider, Math.max(byProvider.get(provider) ?? 0, cost));
    }
    return [...byProvider.values()].reduce((sum, cost) => sum + cost, 0);
  }

  get floor(): number {
    return SLICES.reduce((sum, slice) => sum + this.accounts[slice].tokens, this.overhead.tokens);
  }

  measure(budget: Budget): number {
    if (budget === 'floor') return this.floor;
    const sum = budget === 'descriptions' ? this.descriptions : this.accounts[budget];
    return sum.tokens + sum.rounding;
  }
}

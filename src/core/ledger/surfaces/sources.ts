import type { Entry } from '../../base/entries';
import type { ListingBudget } from '../../hosts/host';
import type { HostId } from '../../hosts/hosts';
import type { Model, Pricer } from '../../pricing/pricer';
import type { Item } from '../item';
import type { Members } from './members';

/** What a surface is built from. */
export interface Sources {
  members: Members;
  pricerFor(model: string | undefined): Pricer;
  modelOnHost(host: HostId): Model;
  listingBudgetOf(host: HostId): ListingBudget | undefined;
  /** Prices an entry that is not in the ledger. */
  price(entry: Entry, id: string): Item;
}

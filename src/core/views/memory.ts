import type { MemoryEntry } from '../base/entries';
import { figure } from '../ledger/figures';
import { isKind } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { LedgerView } from '../ledger/ledger';
import { groupBy } from '../base/maps';
import { accountFor } from '../memory/accounting';
import type { MemoryAccount } from '../memory/accounting';
import { charactersIn, foundryTokens, STORE } from '../memory/layout';
import { compareText, whole } from '../base/text/format';

export const isMemory = isKind('memory-index', 'fact', 'runbook', 'artifact');

export interface Store {
  folder: string;
  personal: boolean;
  items: Item<MemoryEntry>[];
  index: Item<MemoryEntry> | undefined;
  account: MemoryAccount;
  /** The same in Foundry's unit. */
  foundry: MemoryAccount;
  /** The index in the unit of its budget. */
  indexInFoundryTokens: number;
}

export function storeOf(folder: string, items: Item<MemoryEntry>[]): Store {
  const index = items.find(({ entry }) => entry.kind === 'memory-index');
  return {
    folder,
    personal: items.every(({ account }) => account === 'personal'),
    items,
    index,
    account: accountFor(items),
    foundry: accountFor(items.map(({ entry }) => ({ entry, tokens: foundryTokens(entry.text) }))),
    indexInFoundryTokens: foundryTokens(index?.entry.text ?? ''),
  };
}

/** Foundry's first, personal ones last. */
export function storesOf(ledger: LedgerView): Store[] {
  const byFolder = groupBy(ledger.items().filter(isMemory), ({ entry }) => entry.store);
  const rank = ({ folder, personal }: Store): number => (personal ? 2 : folder === STORE ? 0 : 1);
  return [...byFolder]
    .map(([folder, items]) => storeOf(folder, items))
    .sort((a, b) => rank(a) - rank(b) || compareText(a.folder, b.folder));
}

/** The project's memory: `.foundry/` where there is one, else its MEMORY.md files together. */
export function projectMemory(ledger: LedgerView): Store | undefined {
  const stores = storesOf(ledger).filter(({ personal }) => !personal);
  const [first] = stores;
  if (!first || first.folder === STORE) return first;
  const items = stores.flatMap((store) => store.items);
  return storeOf(first.folder, items);
}

export const NO_SAVING_YET =
  'The index is no smaller than all that it lists. It starts to save as facts are added.';

/** An index's limit is in characters, whichever model it is counted for. */
export function limitText({ index, account }: Store): string | false {
  const [size, limit] = [index?.entry.text.length ?? 0, charactersIn(account.budget)];
  return limit > 0 && `The index has ${whole(size)} characters, and its limit is ${whole(limit)}.`;
}

/** What the index saves against loading everything, such as "~859 (76%)". */
export function savingText({ saving, savingPercent }: MemoryAccount, estimated: boolean): string {
  return saving > 0 ? `${figure(saving, estimated)} (${savingPercent}%)` : 'none yet';
}

export const STATUS_TEXT = {
  indexed: undefined,
  'left-out': 'left out of the index',
  superseded: 'replaced by a newer fact',
  expired: 'expired',
};

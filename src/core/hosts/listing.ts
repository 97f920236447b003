import { isListed } from '../base/entries';
import type { Entry, ListedEntry } from '../base/entries';
import { compareText, plural, shortened, whole } from '../base/text/format';
import type { ListingBudget } from './host';
import { HOSTS } from './hosts';
import type { HostId } from './hosts';

/** Tokens of the sentences that a host puts around its listings of these entries, once each. */
export function listingOverhead(id: HostId, entries: Iterable<Entry>): number {
  const host = HOSTS[id];
  const used = new Set<{ once?: number } | undefined>();
  for (const entry of entries) {
    if (isListed(entry) && entry.load === 'always') used.add(host[entry.kind]);
    if (entry.kind === 'instructions' && entry.listing) used.add(host.instructions);
  }
  return [...used].reduce((sum, facts) => sum + (facts?.once ?? 0), 0);
}

type Line = Pick<ListedEntry, 'listing' | 'description'>;

/** A listing of skills that is over its host's budget. */
export interface Overflow {
  budget: ListingBudget;
  listed: ListedEntry[];
  /** The size of the whole listing, in the budget's unit. */
  size: number;
  /** The entries that lose something, as they are sent. An empty `listing` is left out whole. */
  cut: Map<ListedEntry, Line>;
}

const encoder = new TextEncoder();
const LEFT_OUT: Line = { listing: '', description: '' };

/** The line with at most `length` characters of its description. */
function capped({ listing, description: full }: Line, length: number): Line {
  const [at, description] = [listing.lastIndexOf(full), shortened(full, length)];
  const before = description ? listing.slice(0, at) : listing.slice(0, at).replace(/: $/, '');
  return { listing: before + description + listing.slice(at + full.length), description };
}

/** What is sent of the skills and commands among these entries. Undefined where all of it fits. */
export function fitListing(entries: Entry[], budget?: ListingBudget): Overflow | undefined {
  if (!budget) return undefined;
  const listed = entries
    .filter(isListed)
    .filter(({ kind, load }) => kind !== 'agent' && load === 'always')
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.file, b.file));
  // Each line has its line end, but for the last.
  const sizeOf = ({ listing }: Line): number =>
    (budget.unit === 'bytes' ? encoder.encode(listing).length : listing.length) + 1;
  const sizeAt = (length: number): number =>
    listed.reduce((sum, entry) => sum + sizeOf(capped(entry, length)), taken - 1);
  const { taken = 0 } = budget;
  const size = listed.reduce((sum, entry) => sum + sizeOf(entry), taken - 1);
  if (listed.length === 0 || size <= budget.size) return undefined;

  const { overflow } = budget;
  let room = budget.size + 1 - taken;
  let send: (entry: ListedEntry) => Line;
  if (overflow === 'shortens-evenly') {
    let [fits, over] = [0, budget.size];
    while (over - fits > 1) {
      const middle = (fits + over) >> 1;
      if (sizeAt(middle) <= budget.size) fits = middle;
      else over = middle;
    }
    send = (entry) => ((room -= sizeOf(capped(entry, fits))) < 0 ? LEFT_OUT : capped(entry, fits));
  } else if (overflow === 'drops-descriptions') {
    room = Math.max(0, budget.size - sizeAt(0));
    send = (entry) => {
      const more = sizeOf(entry) - sizeOf(capped(entry, 0));
      if (more > room) return capped(entry, 0);
      room -= more;
      return entry;
    };
  } else {
    let roomForNames = overflow.names;
    send = (entry) => {
      if ((room -= sizeOf(entry)) >= 0) return entry;
      const listing = `${entry.name},`;
      return (roomForNames -= listing.length + 1) < 0 ? LEFT_OUT : { listing, description: '' };
    };
  }
  const sent = listed.map((entry) => [entry, send(entry)] as const);
  const cut = new Map(sent.filter(([entry, line]) => line.listing !== entry.listing));
  return { budget, listed, size, cut };
}

/** The budget once the skills and commands among these entries have taken their share. */
export function roomAfter(entries: Entry[], budget: ListingBudget): ListingBudget {
  const size = fitListing(entries, { ...budget, size: -1 })?.size;
  return size === undefined ? budget : { ...budget, taken: Math.min(size, budget.size) + 1 };
}

/** What the model is not told, as a clause. */
export function lossOf({ budget: { overflow }, cut }: Overflow): string {
  const sent = [...cut.values()];
  const gone = sent.filter(({ listing }) => listing === '').length;
  const rest = plural(sent.length - gone, 'skill');
  const shorter =
    overflow === 'shortens-evenly'
      ? `it shortens the descriptions of ${rest}`
      : overflow === 'drops-descriptions'
        ? `it drops the descriptions of about ${rest}, the least used first`
        : `it gives only the names of ${rest}`;
  return gone > 0 ? `${shorter}, and leaves out ${whole(gone)}` : shorter;
}

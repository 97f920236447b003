import { isListed } from '../base/entries';
import type { Entry, ListedEntry } from '../base/entries';
import { compareText, plural, shortened, whole } from '../base/text/format';
import type { ListingBudget } from './host';
import { factsOf, HOSTS } from './hosts';
import type { HostId } from './hosts';

/** Tokens of the sentences that a host puts around its listings of these entries, once each. */
export function listingOverhead(id: HostId, entries: Iterable<Entry>): number {
  const host = HOSTS[id];
  const used = new Set<{ once?: number } | undefined>();
  for (const entry of entries) {
    if (isListed(entry) && entry.load === 'always') used.add(factsOf(host, entry.kind));
    if (entry.kind === 'instructions' && entry.listing) used.add(host.instructions);
  }
  return [...used].reduce((sum, facts) => sum + (facts?.once ?? 0), 0);
}

/** A listing of skills that is over its host's budget. */
export interface Overflow {
  budget: ListingBudget;
  /** The size of the whole listing, in the budget's unit. */
  size: number;
  /** The entries that lose something, as they are sent. An empty `listing` is left out whole. */
  cut: Map<ListedEntry, Pick<ListedEntry, 'listing' | 'description'>>;
}

const encoder = new TextEncoder();

function withDescription(
  entry: ListedEntry,
  description: string,
): Pick<ListedEntry, 'listing' | 'description'> {
  const at = entry.listing.lastIndexOf(entry.description);
  const [before, after] = [
    entry.listing.slice(0, at),
    entry.listing.slice(at + entry.description.length),
  ];
  return {
    listing: (description ? before : before.replace(/: $/, '')) + description + after,
    description,
  };
}

/** What is sent of the skills and commands among these entries. Undefined where all of it fits. */
export function fitListing(
  entries: Iterable<Entry>,
  budget: ListingBudget | undefined,
): Overflow | undefined {
  if (!budget) return undefined;
  const listed = [...entries]
    .filter(isListed)
    .filter(({ kind, load }) => kind !== 'agent' && load === 'always')
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.file, b.file));
  // Each line has its line end, but for the last.
  const sizeOf = ({ listing }: { listing: string }): number =>
    (budget.unit === 'bytes' ? encoder.encode(listing).length : listing.length) + 1;
  const total = (lines: { listing: string }[]): number =>
    lines.reduce((sum, line) => sum + sizeOf(line), -1);
  const size = total(listed);
  if (size <= budget.size) return undefined;

  const cut: Overflow['cut'] = new Map();
  const { overflow } = budget;
  const capped = (length: number): ReturnType<typeof withDescription>[] =>
    listed.map((entry) => withDescription(entry, shortened(entry.description, length)));
  if (overflow === 'shortens-evenly') {
    let [fits, over] = [0, budget.size];
    while (over - fits > 1) {
      const middle = (fits + over) >> 1;
      if (total(capped(middle)) <= budget.size) fits = middle;
      else over = middle;
    }
    let room = budget.size + 1;
    for (const [index, line] of capped(fits).entries()) {
      const [entry, sent] = [
        listed[index],
        (room -= sizeOf(line)) < 0 ? { listing: '', description: '' } : line,
      ];
      if (entry && sent.listing !== entry.listing) cut.set(entry, sent);
    }
  } else if (overflow === 'drops-descriptions') {
    let room = budget.size - total(capped(0));
    for (const entry of listed) {
      const bare = withDescription(entry, '');
      const more = sizeOf(entry) - sizeOf(bare);
      if (more <= Math.max(0, room)) room -= more;
      else cut.set(entry, bare);
    }
  } else {
    let [room, roomForNames] = [budget.size + 1, overflow.names];
    for (const entry of listed.filter((one) => (room -= sizeOf(one)) < 0)) {
      const name = `${entry.name},`;
      cut.set(entry, {
        listing: (roomForNames -= name.length + 1) < 0 ? '' : name,
        description: '',
      });
    }
  }
  return { budget, size, cut };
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

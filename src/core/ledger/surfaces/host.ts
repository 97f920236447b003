import { oncePer } from '../../base/cache';
import { isListed } from '../../base/entries';
import { whole } from '../../base/text/format';
import type { BuiltIn } from '../../hosts/built-in';
import type { ListingBudget } from '../../hosts/host';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { fitListing, listingOverhead, roomAfter } from '../../hosts/listing';
import type { Model, Pricer } from '../../pricing/pricer';
import { FREE } from '../item';
import type { Item } from '../item';
import type { HostState, Ledger } from '../ledger';
import { tokensOf } from '../parts';
import type { Surface, SurfaceRow } from '../surface';
import { surfaceOf } from './contents';
import type { Parts } from './contents';
import { framingRow, withHeadings } from './framing';
import { plainRow } from './rows';

/** What a coding agent sends when it is started here. Its own tools have paid the tool preamble. */
export function hostSurface(host: HostId, ledger: Ledger): Parts {
  const items = [...ledger.members.byHost.get(host)].filter(
    ({ load, entry }) => load !== 'optional' && !entry.loose,
  );
  const state = ledger.hosts.value.get(host);
  const parts = partsOf(host, ledger.modelOnHost(host), items, state?.listingBudget);
  return { ...parts, builtIn: state && besideItems(host, items, state, ledger) };
}

const pricedBy = oncePer((pricer: Pricer) => oncePer((item: Item) => item.pricedBy(pricer)));

/** These items as a host sends them in a model, without its own prompt and tools. */
export function sentIn(
  host: HostId,
  items: Item[],
  pricer: Pricer,
  listingBudget?: ListingBudget,
): Surface {
  return surfaceOf(partsOf(host, pricer.model, items.map(pricedBy(pricer)), listingBudget));
}

/** A host's own part, less what the files have taken over of a measurement, and its corrections. */
function besideItems(host: HostId, items: Item[], state: HostState, ledger: Ledger): BuiltIn {
  const { builtIn, listingBudget, totalBudget } = state;
  const { capture, model } = builtIn;
  const usual = ledger.modelOnHost(host).id;
  const ids = new Set(capture?.unsent);
  const totalOf = (some: Item[], id: string, budget?: ListingBudget): number =>
    some.length === 0 ? 0 : sentIn(host, some, ledger.pricerFor(id), budget).total;
  if (!capture && (model?.id ?? usual) === usual) return builtIn;

  const sent = items.filter(({ id }) => !ids.has(id));
  const counted = totalOf(sent, usual, listingBudget);
  const corrections = {
    unsent: sent.length < items.length ? counted - totalOf(items, usual, listingBudget) : 0,
    model: totalOf(sent, model?.id ?? usual, totalBudget) - counted,
  };
  if (!capture) return { ...builtIn, corrections };
  const open = new Set(items.flatMap((item) => plainRow(item).gaps.map(({ cause }) => cause)));
  const parts = capture.parts.filter(({ fills }) => fills === undefined || open.has(fills));
  return { ...builtIn, tokens: tokensOf(parts), capture: { ...capture, parts }, corrections };
}

function partsOf(host: HostId, model: Model, items: Item[], budget?: ListingBudget): Parts {
  const [rows, own]: [SurfaceRow[], SurfaceRow[]] = [[], []];
  for (const item of items) (item.account === 'personal' ? own : rows).push(plainRow(item));
  const entries = rows.map(({ item }) => item.entry);
  const tokens = listingOverhead(host, entries);
  const listed = entries.filter((entry) => listingOverhead(host, [entry]) > 0);
  const [file] = listed.map((entry) => entry.file).sort();
  const sent = budget ? fitted(rows, budget) : rows;
  const lost = tokensOf(rows) - tokensOf(sent);
  const note = `About ${whole(lost)} tokens don't fit the listing of skills, so they are not sent or counted here.`;
  // The user's own skills get the room that the project's leave.
  const personal = budget && own.length > 0 ? fitted(own, roomAfter(entries, budget)) : own;
  return {
    kind: 'host',
    name: host,
    title: HOSTS[host].title,
    path: '.',
    host,
    model,
    rows: sent,
    personal: withHeadings(HOSTS[host], personal, rows),
    overhead: [
      { role: 'listing', label: 'Added text around the skill list', tokens, file },
      framingRow(HOSTS[host], rows),
    ],
    notes: sent === rows ? [] : [note],
  };
}

/** Where the listing of skills is over the host's budget, the rows hold what is still sent. */
export function fitted(rows: SurfaceRow[], budget: ListingBudget): SurfaceRow[] {
  const overflow = fitListing(
    rows.map(({ item }) => item.entry),
    budget,
  );
  if (!overflow) return rows;
  return rows.map((row) => {
    const line = isListed(row.item.entry) ? overflow.cut.get(row.item.entry) : undefined;
    if (!line) return row;
    const cost =
      line.listing === '' ? FREE : row.item.pricer.listing(line.listing, line.description);
    return { ...row, ...cost, approximate: true };
  });
}

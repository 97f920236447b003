import { isListed } from '../../base/entries';
import { whole } from '../../base/text/format';
import type { ListingBudget } from '../../hosts/host';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { fitListing, listingOverhead, roomAfter } from '../../hosts/listing';
import { FREE } from '../item';
import { tokensOf } from '../parts';
import type { SurfaceRow } from '../surface';
import type { Parts } from './contents';
import { framingRow } from './framing';
import { plainRow } from './rows';
import type { Ledger } from '../ledger';

/** What a coding agent sends when it is started here. Its own tools have paid the tool preamble. */
export function hostSurface(host: HostId, ledger: Ledger): Parts {
  const [rows, personal]: [SurfaceRow[], SurfaceRow[]] = [[], []];
  for (const item of ledger.members.byHost.get(host)) {
    if (item.load !== 'optional' && !item.entry.loose)
      (item.account === 'personal' ? personal : rows).push(plainRow(item));
  }
  const { listingBudget, builtIn } = ledger.hosts.value.get(host) ?? {};
  const entries = rows.map(({ item }) => item.entry);
  const tokens = listingOverhead(host, entries);
  const listed = entries.filter((entry) => listingOverhead(host, [entry]) > 0);
  const [file] = listed.map((entry) => entry.file).sort();
  const parts: Parts = {
    kind: 'host',
    name: host,
    title: HOSTS[host].title,
    path: '.',
    host,
    model: ledger.modelOnHost(host),
    rows,
    personal,
    builtIn,
    overhead: [
      { role: 'listing', label: 'text around the listings', tokens, file },
      framingRow(HOSTS[host], rows),
    ],
  };
  if (!listingBudget) return parts;

  const sent = fitted(rows, listingBudget);
  const lost = tokensOf(rows) - tokensOf(sent);
  const note = `About ${whole(lost)} tokens don't fit the listing of skills, so they are not sent or counted here.`;
  // The user's own skills get the room that the project's leave.
  const left = personal.length > 0 ? roomAfter(entries, listingBudget) : listingBudget;
  const notes = sent === rows ? [] : [note];
  return { ...parts, rows: sent, personal: fitted(personal, left), notes };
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

import { isListed } from '../../base/entries';
import { whole } from '../../base/text/format';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { fitListing, listingOverhead } from '../../hosts/listing';
import type { SurfaceRow } from '../surface';
import type { Parts } from './contents';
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
    overhead: [{ role: 'listing', label: 'text around the listings', tokens, file }],
  };

  // Where the listing of skills is over the host's budget, the rows hold what is still sent.
  const overflow = fitListing(entries, listingBudget);
  if (!overflow) return parts;
  const pricer = ledger.pricerFor(parts.model.id);
  let lost = 0;
  const sent = rows.map((row) => {
    const line = isListed(row.item.entry) ? overflow.cut.get(row.item.entry) : undefined;
    if (!line) return row;
    const cost = pricer.listing(line.listing, line.description);
    const kept = line.listing === '' ? { tokens: 0, spare: 0 } : cost;
    lost += row.tokens - kept.tokens;
    return { ...row, ...kept, approximate: true };
  });
  const note = `About ${whole(lost)} tokens don't fit the listing of skills, so they are not sent or counted here.`;
  return { ...parts, rows: sent, notes: [note] };
}

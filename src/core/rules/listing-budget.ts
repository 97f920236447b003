import type { Entry } from '../base/entries';
import { skippingFailures } from '../base/files';
import { compareText, plural, whole } from '../base/text/format';
import { HOSTS } from '../hosts/hosts';
import type { HostId } from '../hosts/hosts';
import { fitListing, lossOf } from '../hosts/listing';
import { windowOf } from '../hosts/window';
import type { Model } from '../pricing/pricer';
import type { ProjectView } from '../project/view';
import type { Finding, ProjectRule } from './rule';

/** One warning for each host that will cut its listing of skills short, on the longest entry. */
export const listingBudgetRule: ProjectRule = (project) => {
  const { config, ledger } = project;
  const sent = ledger.surfaces.all().flatMap(({ host, model, rows }) => {
    const entries = host ? rows.map(({ item }) => item.entry) : [];
    return host ? overflowOf(entries, 'The list of', host, model, project) : [];
  });
  if (sent.length > 0) return sent;
  // A library, or the project's own plugin, is judged as if it were installed.
  const loose = ledger.items().flatMap(({ isOwn, entry }) => (isOwn && entry.loose ? entry : []));
  const subject = 'Installed together, the list of';
  return overflowOf(loose, subject, config.host, ledger.model, project);
};

function overflowOf(
  entries: Entry[],
  subject: string,
  host: HostId,
  model: Model,
  { config, files }: ProjectView,
): Finding[] {
  const readable = skippingFailures(files);
  const window = windowOf(host, model, readable, config.contextWindow);
  const overflow = fitListing(entries, HOSTS[host].listingBudget?.(window, readable, model.id));
  const [longest] = (overflow?.listed ?? []).toSorted(
    (a, b) => b.listing.length - a.listing.length || compareText(a.file, b.file),
  );
  if (!overflow || !longest) return [];
  const { size, budget, listed } = overflow;
  const message =
    `${subject} ${plural(listed.length, 'skill')} has ${whole(size)} ${budget.unit}, and ` +
    `${HOSTS[host].title} keeps ${whole(budget.size)} with ${model.id}, so ${lossOf(overflow)}. ` +
    'This is the longest entry. Shorten descriptions, or make some skills manual-only, so that only you can start them.';
  return [{ code: 'LISTING_TRUNCATED', file: longest.file, range: longest.nameRange, message }];
}

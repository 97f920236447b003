import { isListed } from '../base/entries';
import { skippingFailures } from '../base/files';
import { compareText, plural, whole } from '../base/text/format';
import { HOSTS } from '../hosts/hosts';
import { fitListing, lossOf } from '../hosts/listing';
import { windowOf } from '../hosts/window';
import type { ProjectRule } from './rule';

/** One warning, on the longest entry, where the host will cut the skill listing short. */
export const listingBudgetRule: ProjectRule = ({ config, ledger, files }) => {
  const readable = skippingFailures(files);
  const window = windowOf(config.host, ledger.model, readable, config.contextWindow);
  const defined = ledger
    .items()
    .filter((item) => item.onFloor && item.load === 'always')
    .map(({ entry }) => entry)
    .filter(isListed)
    .filter(({ kind }) => kind !== 'agent');
  const sent = defined.filter(({ loose }) => !loose);
  // What the host lists here comes first. Failing that, a library or plugin is judged as installed.
  for (const entries of [sent, defined.filter(({ loose }) => loose)]) {
    const overflow = fitListing(entries, HOSTS[config.host].listingBudget?.(window, readable));
    const [longest] = entries.sort(
      (a, b) => b.listing.length - a.listing.length || compareText(a.file, b.file),
    );
    if (!overflow || !longest) continue;
    const { size, budget } = overflow;
    const subject = entries === sent ? 'The listing of' : 'Installed together, the listing of';
    const message =
      `${subject} ${plural(entries.length, 'skill')} has ${whole(size)} ${budget.unit}, and ` +
      `${HOSTS[config.host].title} keeps ${whole(budget.size)} with ${ledger.model.id}, so ${lossOf(overflow)}. ` +
      'This is the longest entry. Shorten descriptions, or make skills manual-only.';
    return [{ code: 'LISTING_TRUNCATED', file: longest.file, range: longest.nameRange, message }];
  }
  return [];
};

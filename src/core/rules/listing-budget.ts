import { skippingFailures } from '../base/files';
import { HOSTS } from '../hosts/hosts';
import { listingBudgetOf } from '../hosts/settings';
import { isKind } from '../ledger/item';
import { compareText, plural, whole } from '../base/text/format';
import { at } from './rule';
import type { ProjectRule } from './rule';

/** One warning, on the longest entry, where the host will cut the skill listing short. */
export const listingBudgetRule: ProjectRule = ({ config, ledger, files }) => {
  const host = HOSTS[config.host];
  const budget = listingBudgetOf(config.host, skippingFailures(files), ledger.model.contextWindow);
  if (budget === undefined) return [];
  const listed = ledger
    .items()
    .filter(isKind('skill', 'command'))
    .filter((item) => item.onFloor && item.load === 'always');
  const length = listed.reduce((sum, { entry }) => sum + entry.listing.length + 1, -1);
  if (length <= budget) return [];
  const [longest] = listed.sort(
    (a, b) => b.entry.listing.length - a.entry.listing.length || compareText(a.id, b.id),
  );
  const message =
    `The listing of ${plural(listed.length, 'skill')} has ${whole(length)} characters, and ` +
    `${host.title} keeps ${whole(budget)} with ${ledger.model.id}, so some descriptions are silently cut. ` +
    'This is the longest entry. Shorten descriptions, or make skills manual-only.';
  return longest ? [{ ...at(longest), code: 'LISTING_TRUNCATED', message }] : [];
};

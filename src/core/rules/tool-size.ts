import { gapsOf } from '../ledger/figures';
import { isTool } from '../ledger/item';
import { canDefer } from '../ledger/savings';
import { plural, whole } from '../base/text/format';
import { at } from './rule';
import type { ItemRule } from './rule';

export const toolSizeRule: ItemRule = (item, project) => {
  const { config, ledger } = project;
  const limit = config.limits.toolTokens;
  // Other people's servers are not the user's to trim.
  if (!isTool(item) || item.account === 'servers' || item.tokens <= limit) return [];
  const [heaviest] = ledger.pricer.breakdown(item.listedForm(item.entry));
  const part = heaviest
    ? ` Its largest part is ${heaviest.label}, at ${whole(heaviest.tokens)}.`
    : '';
  const size = `${gapsOf(item).length > 0 ? 'at least ' : ''}${plural(item.tokens, 'token')}`;
  const remedy = canDefer(item) ? 'Shorten it, or defer it to load on demand.' : 'Shorten it.';
  const still = item.load === 'deferred' ? ' It is deferred, but costs that once it loads.' : '';
  const message = `${item.entry.name} is ${size}, over the limit of ${whole(limit)}.${part}${still} ${remedy}`;
  return [{ ...at(item), code: 'TOOL_TOO_LARGE', message }];
};

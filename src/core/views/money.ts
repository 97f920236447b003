import { loadRates } from '../pricing/money';
import type { Rates } from '../pricing/money';
import type { ProjectView } from '../project/view';
import { dollars } from '../ledger/figures';

/** Estimated dollars for 1,000 turns. Null where the price is unknown. */
export interface Money {
  uncached: number | null;
  cached: number | null;
}

/** The config's `price` is for the config's model, not for one that is being previewed. */
export function ratesOf({ config, shown }: ProjectView): Promise<Rates | undefined> {
  return loadRates(shown.model.id, shown.model.id === config.model ? config.price : undefined);
}

export function moneyFor(tokensPerTurn: number, rates: Rates | undefined): Money {
  const at = (perMillion: number | undefined): number | null =>
    perMillion === undefined ? null : Number(((tokensPerTurn * perMillion) / 1000).toFixed(6));
  return { uncached: at(rates?.input), cached: at(rates?.cachedInput) };
}

export function moneyText({ uncached, cached }: Money, part?: string): string {
  if (uncached === null) return 'Price unknown for this model; "price" in footprint.json sets one.';
  const whenCached = cached === null ? 'cached price unknown' : `${dollars(cached)} cached`;
  return `Estimated cost of 1,000 turns${part ? `, for ${part}` : ''}: ${dollars(uncached)} uncached, ${whenCached}.`;
}

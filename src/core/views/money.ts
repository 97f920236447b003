import { oncePer } from '../base/cache';
import { ensure } from '../base/maps';
import type { Config } from '../config/config';
import { dollars } from '../ledger/figures';
import type { Surface } from '../ledger/surface';
import { loadRates } from '../pricing/money';
import type { Rates } from '../pricing/money';
import type { ProjectView } from '../project/view';

/** Estimated dollars for 1,000 turns. Null where the price is unknown. */
export interface Money {
  uncached: number | null;
  cached: number | null;
  /** The older model whose price stands in. */
  pricedAs?: string;
}

const knownRates = oncePer<Config, Map<string, Promise<Rates | undefined>>>(() => new Map());

/** The config's `price` is for the config's model, not for a previewed one or an agent's own. */
export function ratesOf(
  { config, shown }: ProjectView,
  model = shown.model.id,
): Promise<Rates | undefined> {
  const price = model === config.model ? config.price : undefined;
  return ensure(knownRates(config), model, () => loadRates(model, price));
}

export type RatesByModel = Map<string, Rates | undefined>;

/** Those of each model that anything in the project is counted for. */
export async function allRates(project: ProjectView): Promise<RatesByModel> {
  const { shown } = project;
  const ids = new Set([shown, ...shown.surfaces.all()].map(({ model }) => model.id));
  const loading = [...ids].map(async (id) => [id, await ratesOf(project, id)] as const);
  return new Map(await Promise.all(loading));
}

/** No cached price is promised where the start of the request keeps changing, or is too short. */
export function ratesOn(surface: Surface | undefined, rates: Rates | undefined): Rates | undefined {
  if (!rates || !surface) return rates;
  // A host's own prompt is long enough, measured or not.
  const isShort = !surface.builtIn && !surface.scope && surface.total < rates.cachesFrom;
  return isShort || surface.set?.isUnstable ? { ...rates, cachedInput: undefined } : rates;
}

/** For a surface's total: in the model that its host runs, unless the config has a price for it. */
export async function ratesFor(surface: Surface, project: ProjectView): Promise<Rates | undefined> {
  const { price, model } = project.config;
  const isPriced = price !== undefined && surface.model.id === model;
  const { id } = (isPriced ? undefined : surface.builtIn?.model) ?? surface.model;
  return ratesOn(surface, await ratesOf(project, id));
}

export function moneyFor(tokensPerTurn: number, rates: Rates | undefined): Money {
  const at = (perMillion: number | undefined): number | null =>
    perMillion === undefined ? null : Number(((tokensPerTurn * perMillion) / 1000).toFixed(6));
  return { uncached: at(rates?.input), cached: at(rates?.cachedInput), pricedAs: rates?.pricedAs };
}

/** Undefined where nothing is sent. */
export function moneyText(
  tokensPerTurn: number,
  rates: Rates | undefined,
  subject = '',
): string | undefined {
  if (tokensPerTurn === 0) return undefined;
  const { uncached, cached, pricedAs } = moneyFor(tokensPerTurn, rates);
  if (uncached === null) return 'Price unknown for this model; "price" in footprint.json sets one.';
  const whenCached = cached === null ? '' : `, or ${dollars(cached)} with the prompt cache`;
  const price = pricedAs ? `, at the price of ${pricedAs}` : '';
  return `Estimated cost of 1,000 turns${subject}${price}: ${dollars(uncached)} uncached${whenCached}.`;
}

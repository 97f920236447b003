import type { MatchLogic, ModelPrice } from '@pydantic/genai-prices';
import { ensure } from '../base/maps';
import { MODEL_ROWS } from './model-table';
import { formulaOf, matchModel } from './models';

/** Dollars per million tokens. */
export interface Rates {
  input: number;
  cachedInput: number | undefined;
  /** A shorter prompt is never cached. */
  cachesFrom: number;
  /** The older model whose price stands in for an alias's. */
  pricedAs?: string;
}

const cacheMinimum = (id: string): number =>
  /opus-4-[56]|haiku-4-5|^gemini.*-pro/.test(id) ? 4096 : 1024;

/** A floor is the start of a prompt, so it pays the lowest tier. */
function baseRate(price: ModelPrice[string]): number | undefined {
  return typeof price === 'object' ? price.base : price;
}

/** The library also matches by prefix, and so would price claude-opus-4-10 as claude-opus-4-1. */
function namesExactly(match: MatchLogic, id: string): boolean {
  if ('or' in match) return match.or.some((option) => namesExactly(option, id));
  return 'equals' in match && match.equals === id;
}

const listed = new Map<string, Promise<Rates | undefined>>();

/** The maker's list price, from the data bundled with genai-prices. Undefined where unknown. */
export async function loadRates(
  modelId: string,
  override?: { input: number; cachedInput?: number },
): Promise<Rates | undefined> {
  const match = formulaOf(modelId) ? undefined : matchModel(modelId);
  const cachesFrom = match ? cacheMinimum(match.row.id) : 0;
  if (override) return { input: override.input, cachedInput: override.cachedInput, cachesFrom };
  return match && ensure(listed, modelId, () => listedRates(match, cachesFrom));
}

async function listedRates(
  { row, known, name, snapshot }: NonNullable<ReturnType<typeof matchModel>>,
  cachesFrom: number,
): Promise<Rates | undefined> {
  // An alias names no version, so it takes the family's newest price.
  const isAlias = name === `claude-${row.family}`;
  const rows = isAlias ? MODEL_ROWS.filter(({ family }) => family === row.family) : [row];
  const { calcPrice } = await import('@pydantic/genai-prices');
  // A dated snapshot can have a price of its own, so it is asked for first.
  for (const id of [snapshot, ...(known ? rows.map((one) => one.id) : [name])]) {
    const found = calcPrice({ input_tokens: 0 }, id, { providerId: row.provider });
    const input = baseRate(found?.model_price.input_mtok);
    if (!found || input === undefined) continue;
    if (rows.some((one) => known && one.id === id) || namesExactly(found.model.match, id)) {
      const cachedInput = baseRate(found.model_price.cache_read_mtok);
      return { input, cachedInput, cachesFrom, ...(isAlias && id !== row.id && { pricedAs: id }) };
    }
  }
  return undefined;
}

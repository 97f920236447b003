import type { ModelPrice } from '@pydantic/genai-prices';
import { formulaOf, matchModel } from './models';

/** Dollars per million tokens. */
export interface Rates {
  input: number;
  cachedInput: number | undefined;
}

/** A floor is the start of a prompt, so it pays the lowest tier. */
function baseRate(price: ModelPrice[string]): number | undefined {
  return typeof price === 'object' ? price.base : price;
}

/** The maker's list price, from the data bundled with genai-prices. Undefined where unknown. */
export async function loadRates(
  modelId: string,
  override?: { input: number; cachedInput?: number },
): Promise<Rates | undefined> {
  if (override) return { input: override.input, cachedInput: override.cachedInput };
  if (formulaOf(modelId)) return undefined;

  const { row, known, name, snapshot } = matchModel(modelId);
  // The library matches Claude's ids by prefix, so it would price 4-10 as 4-1.
  const isClaude = row.tokenizer !== 'o200k';
  if (isClaude && !known) return undefined;

  const { calcPrice } = await import('@pydantic/genai-prices');
  const providerId = isClaude ? 'anthropic' : 'openai';
  // A dated snapshot can have a price of its own.
  const found = (isClaude ? [row.id] : [snapshot, name])
    .map((id) => calcPrice({ input_tokens: 0 }, id, { providerId }))
    .find((result) => result !== null);
  const input = baseRate(found?.model_price.input_mtok);
  if (input === undefined) return undefined;
  return { input, cachedInput: baseRate(found?.model_price.cache_read_mtok) };
}

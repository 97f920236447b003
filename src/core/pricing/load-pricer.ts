import { formulaPricer } from './formula-pricer';
import { formulaOf, matchModel, resolveModel } from './models';
import type { Pricer } from './pricer';
import { tokenPricer } from './token-pricer';

/** Rejects with a UserError for an id that `resolveModel` refuses. */
export async function loadPricer(id: string): Promise<Pricer> {
  const model = resolveModel(id);
  const formula = formulaOf(id);
  if (formula) return formulaPricer(model, formula);

  const { row } = matchModel(id);
  const { counterFor } = await import('./tokenizer/counters');
  return tokenPricer(model, row, counterFor(row.tokenizer));
}

import before47 from './estimators/claude-4.6-v1.json';
import since47 from './estimators/claude-4.7-v1.json';
import gemini from './estimators/gemini-v1.json';

/** Thousandths of a token for each feature of its tokenizer, as `npm run fit` prints. */
export type Coefficients = Record<string, number>;

/** Users pin budgets to these, so a new fit takes a new name. */
export const ESTIMATORS = {
  'claude-4.6-v1': before47,
  'claude-4.7-v1': since47,
  'gemini-v1': gemini,
} satisfies Record<string, Coefficients>;

export type EstimatorName = keyof typeof ESTIMATORS;

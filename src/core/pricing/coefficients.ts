/** Claude tokens per thousand o200k tokens. */
export const ESTIMATORS = { 'claude-4.6-v1': 1100, 'claude-4.7-v1': 1550 };

export type EstimatorName = keyof typeof ESTIMATORS;

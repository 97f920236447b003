import type { Coefficients } from '../../src/core/pricing/coefficients';
import { FEATURES, UNITS_PER_TOKEN } from '../../src/core/pricing/tokenizer/counters';
import { sumPieces } from '../../src/core/pricing/tokenizer/pieces';

const SWEEPS = 5000;

export interface Observation {
  features: Map<string, number>;
  count: number;
}

export function featuresOf(text: string, addFeatures = FEATURES.claude): Map<string, number> {
  const features = new Map<string, number>();
  sumPieces(text, (_, start, end) => {
    addFeatures(text.slice(start, end), (name, amount) => {
      if (amount > 0) features.set(name, (features.get(name) ?? 0) + amount);
    });
    return 0;
  });
  return features;
}

interface Unknown {
  value: number;
  /** This feature's row and right-hand side in the normal equations. */
  products: Map<Unknown, number>;
  target: number;
}

function normalEquations(observations: Observation[]): Map<string, Unknown> {
  const unknowns = new Map<string, Unknown>();
  for (const { features, count } of observations) {
    const terms = [...features].map(([name, amount]): [Unknown, number] => {
      const unknown = unknowns.get(name) ?? { value: 0, products: new Map(), target: 0 };
      unknowns.set(name, unknown);
      return [unknown, amount / count];
    });
    for (const [unknown, share] of terms) {
      unknown.target += share;
      for (const [other, otherShare] of terms) {
        unknown.products.set(other, (unknown.products.get(other) ?? 0) + share * otherShare);
      }
    }
  }
  return unknowns;
}

/**
 * Least squares on relative error, by coordinate descent. No coefficient goes below 0, so no text
 * can have a negative count. A feature that the texts lack is left out.
 */
export function fit(observations: Observation[]): Coefficients {
  const unknowns = normalEquations(observations);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const unknown of unknowns.values()) {
      let gap = unknown.target;
      unknown.products.forEach((product, other) => (gap -= product * other.value));
      unknown.value = Math.max(0, unknown.value + gap / (unknown.products.get(unknown) ?? 1));
    }
  }
  const names = [...unknowns.keys()].sort();
  return Object.fromEntries(
    names.map((name) => [name, Math.round((unknowns.get(name)?.value ?? 0) * UNITS_PER_TOKEN)]),
  );
}

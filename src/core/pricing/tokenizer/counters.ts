import { ensure } from '../../base/maps';
import { ESTIMATORS, type Coefficients } from '../coefficients';
import type { Tokenizer } from '../model-table';
import type { Cost } from '../pricer';
import { addFeatures, type Add } from './features';
import { addGeminiFeatures } from './gemini-features';
import { memoised } from './memoised';
import { encodePiece } from './o200k';
import { sumPieces } from './pieces';

export type Counter = (text: string) => Cost;

/** Coefficients are whole thousandths of a token, so that sums are the same on every machine. */
export const UNITS_PER_TOKEN = 1000;

export type Features = (piece: string, add: Add) => void;

export const FEATURES = { claude: addFeatures, gemini: addGeminiFeatures };

const counters = new Map<Tokenizer, Counter>();

function exactCounter(): Counter {
  const tokensOf = memoised((piece) => encodePiece(piece).length);
  return (text) => {
    const { sum, sliced } = sumPieces(text, tokensOf);
    return { tokens: sum, spare: 0, approximate: sliced };
  };
}

export function estimator(coefficients: Coefficients, features: Features): Counter {
  const byFeature = new Map(Object.entries(coefficients));
  const unitsOf = memoised((piece) => {
    let units = 0;
    features(piece, (feature, amount) => (units += amount * (byFeature.get(feature) ?? 0)));
    return units;
  });
  return (text) => {
    const tokens = Math.round(sumPieces(text, unitsOf).sum / UNITS_PER_TOKEN);
    return { tokens: text ? Math.max(1, tokens) : 0, spare: 0, approximate: true };
  };
}

/** Models that share a tokenizer share its counter, and so its cache. */
export function counterFor(tokenizer: Tokenizer): Counter {
  const features = tokenizer === 'gemini-v1' ? FEATURES.gemini : FEATURES.claude;
  return ensure(counters, tokenizer, () =>
    tokenizer === 'o200k' ? exactCounter() : estimator(ESTIMATORS[tokenizer], features),
  );
}

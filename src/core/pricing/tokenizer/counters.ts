import { ESTIMATORS } from '../coefficients';
import type { Tokenizer } from '../model-table';
import type { Cost } from '../pricer';
import { encodePiece, memoised, sumPieces } from './o200k';

const tokensOf = memoised((piece) => encodePiece(piece).length);

export function counterFor(tokenizer: Tokenizer): (text: string) => Cost {
  const scale = tokenizer === 'o200k' ? 1 : ESTIMATORS[tokenizer] / 1000;
  return (text) => {
    const { sum, sliced } = sumPieces(text, tokensOf);
    return { tokens: Math.round(sum * scale), spare: 0, approximate: sliced || scale !== 1 };
  };
}

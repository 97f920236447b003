import o200k from 'js-tiktoken/ranks/o200k_base';
import { merge } from './merge';
import { SLICE } from './pieces';
import { Vocabulary } from './vocabulary';

const UTF8 = new TextEncoder();
/** A piece is at most two runs and a few characters more, at up to 4 bytes each. */
const SCRATCH = new Uint8Array(4 * (2 * SLICE + 8));

/** Built on first use, since a run whose counts are all cached never needs it. */
let vocabulary: Vocabulary | undefined;

/** The ranks of one piece's tokens. */
export function encodePiece(piece: string): number[] {
  vocabulary ??= new Vocabulary(o200k.bpe_ranks);
  return merge(vocabulary, SCRATCH, UTF8.encodeInto(piece, SCRATCH).written);
}

import type { Weigh } from './pieces';

const CACHED_PIECES = 100_000;
const LONGEST_CACHED_PIECE = 100;
const SLOTS = 2 ** 18;

/**
 * Remembers weights, and starts afresh when full: the common pieces are back within a page. With a
 * Map, cutting each piece out of its text to look it up would be half of all counting.
 */
export function memoised(weigh: (piece: string) => number): Weigh {
  /** A hash table, probed linearly. A slot is 0, or says where in `known` its piece is. */
  const slots = new Int32Array(SLOTS);
  const weights = new Float64Array(SLOTS);
  /** Each piece's length, followed by its codes. */
  const known = new Uint16Array(10 * CACHED_PIECES);
  let [pieces, free] = [0, 1];
  return (text, start, end, codes) => {
    const length = end - start;
    if (length > LONGEST_CACHED_PIECE) return weigh(text.slice(start, end));
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (codes[at] ?? 0), 0x01000193);
    let slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    for (let place; (place = slots[slot] ?? 0) > 0; slot = (slot + 1) & (SLOTS - 1)) {
      if (known[place] !== length) continue;
      let at = start;
      while (at < end && codes[at] === known[++place]) at++;
      if (at === end) return weights[slot] ?? 0;
    }
    const weight = (weights[slot] = weigh(text.slice(start, end)));
    slots[slot] = free;
    known[free++] = length;
    for (let at = start; at < end; at++) known[free++] = codes[at] ?? 0;
    if (++pieces > CACHED_PIECES || free + LONGEST_CACHED_PIECE >= known.length) {
      slots.fill(0);
      [pieces, free] = [0, 1];
    }
    return weight;
  };
}

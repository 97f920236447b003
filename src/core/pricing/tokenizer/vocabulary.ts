const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const SPACE = 32;
const SLOTS = 2 ** 19;

export const NO_RANK = -1;

function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193);
  return (hash ^ (hash >>> 15)) & (SLOTS - 1);
}

/**
 * js-tiktoken's ranks in three flat arrays. Its own index makes several objects for each of
 * 200,000 tokens, which would be most of our start-up time and memory.
 */
export class Vocabulary {
  /** Every token's bytes, in rank order. */
  private readonly bytes: Uint8Array;
  /** Token `rank` lies between `starts[rank]` and `starts[rank + 1]`. */
  private readonly starts: Uint32Array;
  /** A hash table of ranks, probed linearly. */
  private readonly slots = new Int32Array(SLOTS).fill(NO_RANK);

  /** `packed` is a mark, the first rank (0), then each token in base64, all between spaces. */
  constructor(packed: string) {
    const digits = new Int8Array(128).fill(-1);
    [...BASE64].forEach((digit, value) => (digits[digit.charCodeAt(0)] = value));
    const bytes = new Uint8Array(packed.length);
    const starts = new Uint32Array(SLOTS);
    let rank = 0;
    let length = 0;
    let bits = 0;
    let held = 0;

    for (let at = packed.indexOf(' ', 2) + 1; at <= packed.length; at++) {
      const code = at < packed.length ? packed.charCodeAt(at) : SPACE;
      const digit = digits[code] ?? -1;
      if (digit >= 0) {
        bits = (bits << 6) | digit;
        held += 6;
        if (held >= 8) bytes[length++] = bits >> (held -= 8);
      } else if (code === SPACE) {
        this.insert(slotOf(bytes, starts[rank] ?? 0, length), rank);
        starts[++rank] = length;
        held = 0;
      }
    }
    this.bytes = bytes.slice(0, length);
    this.starts = starts.slice(0, rank + 1);
  }

  rankOf(bytes: Uint8Array, start: number, end: number): number {
    for (let slot = slotOf(bytes, start, end); ; slot = (slot + 1) & (SLOTS - 1)) {
      const rank = this.slots[slot] ?? NO_RANK;
      if (rank === NO_RANK || this.spells(rank, bytes, start, end)) return rank;
    }
  }

  private insert(home: number, rank: number): void {
    let slot = home;
    while (this.slots[slot] !== NO_RANK) slot = (slot + 1) & (SLOTS - 1);
    this.slots[slot] = rank;
  }

  private spells(rank: number, bytes: Uint8Array, start: number, end: number): boolean {
    const offset = (this.starts[rank] ?? 0) - start;
    if (this.starts[rank + 1] !== end + offset) return false;
    for (let at = start; at < end; at++) if (this.bytes[at + offset] !== bytes[at]) return false;
    return true;
  }
}

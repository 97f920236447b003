/** 48 bits: enough that no two of the ids remembered at once are likely to share a hash. */
export const HASH_BYTES = 6;

export function hashOf(id: string): number {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (let at = 0; at < id.length; at++) {
    low = Math.imul(low ^ id.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ id.charCodeAt(at), 0x9e3779b1);
    high ^= high >>> 15;
  }
  return (high >>> 16) * 2 ** 32 + (low >>> 0);
}

/**
 * The last so many hashes, each with a value. It allocates nothing after it is made: a Map that
 * millions of ids pass through leaves garbage that the heap grows to hold.
 */
export class RecentIds<Value> {
  private readonly hashes: Float64Array;
  private readonly values: (Value | undefined)[];
  /** Entries are numbered from 1. These are each bucket's newest, and each entry's next older. */
  private readonly newest: Float64Array;
  private readonly older: Float64Array;
  private count = 0;

  constructor(private readonly size: number) {
    this.hashes = new Float64Array(size);
    this.newest = new Float64Array(size);
    this.older = new Float64Array(size);
    this.values = new Array(size);
  }

  get(hash: number): Value | undefined {
    const slot = this.slotOf(hash);
    return slot === undefined ? undefined : this.values[slot];
  }

  set(hash: number, value: Value): void {
    let slot = this.slotOf(hash);
    if (slot === undefined) {
      slot = ++this.count % this.size;
      this.hashes[slot] = hash;
      this.older[slot] = this.newest[hash % this.size] ?? 0;
      this.newest[hash % this.size] = this.count;
    }
    this.values[slot] = value;
  }

  /** Oldest first. */
  forEach(visit: (hash: number, value: Value) => void): void {
    for (let entry = this.oldest; entry <= this.count; entry++) {
      visit(this.hashes[entry % this.size] ?? 0, this.values[entry % this.size] as Value);
    }
  }

  private get oldest(): number {
    return Math.max(this.count - this.size, 0) + 1;
  }

  private slotOf(hash: number): number | undefined {
    let entry = this.newest[hash % this.size] ?? 0;
    for (; entry >= this.oldest; entry = this.older[entry % this.size] ?? 0) {
      if (this.hashes[entry % this.size] === hash) return entry % this.size;
    }
    return undefined;
  }
}

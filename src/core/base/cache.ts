import { LRUCache } from 'lru-cache';

// The one cache. A value is kept with the text that it came from, so it can never be out of date.

/** Characters of source text that the kept values may stand for, together. */
const CAPACITY = 24 * 2 ** 20;

/** What keeping even an empty file costs, which also bounds the number of values. */
const LEAST_SIZE = 4096;

interface Kept {
  text: string;
  value: unknown;
  size: number;
  release?: () => void;
}

const kept = new LRUCache<string, Kept>({
  maxSize: CAPACITY,
  sizeCalculation: ({ size }) => size,
  dispose: ({ release }) => release?.(),
});
let slots = 0;

/** One kind of value worked out from a file's text, such as its syntax tree. */
export class FileCache<Value> {
  private readonly slot = slots++;

  /** `weight` is how much heavier than parsed JSON a value is, so that fewer of them are kept. */
  constructor(
    private readonly weight = 1,
    /** Told of each value that leaves, for what the garbage collector can't free. */
    private readonly onLeave?: (value: Value) => void,
  ) {}

  /** `compute` is given what the file's previous text gave, to reuse its unchanged parts. */
  get(
    file: string,
    text: string,
    compute: (earlier?: { text: string; value: Value }) => Value,
  ): Value {
    const key = `${this.slot} ${file}`;
    const earlier = kept.get(key) as { text: string; value: Value } | undefined;
    if (earlier?.text === text) return earlier.value;
    kept.delete(key);
    const value = compute(earlier);
    // The cap keeps one huge file from pushing out all the others.
    const size = Math.min(CAPACITY / 3, Math.ceil(text.length * this.weight) + LEAST_SIZE);
    kept.set(key, { text, value, size, release: () => this.onLeave?.(value) });
    return value;
  }
}

/** Works a value out once for each object that never changes, and lets it go with the object. */
export function oncePer<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = compute(key)));
    return value as Value;
  };
}

const NONE: ReadonlySet<never> = new Set();

/** A map to sets that forgets a key with its last value. */
export class MultiMap<Value> {
  private readonly sets = new Map<string, Set<Value>>();

  get size(): number {
    return this.sets.size;
  }

  keys(): Iterable<string> {
    return this.sets.keys();
  }

  get(key: string): ReadonlySet<Value> {
    return this.sets.get(key) ?? NONE;
  }

  add(key: string, value: Value): void {
    const values = this.sets.get(key);
    if (values) values.add(value);
    else this.sets.set(key, new Set<Value>().add(value));
  }

  delete(key: string, value: Value): void {
    const values = this.sets.get(key);
    if (values?.delete(value) && values.size === 0) this.sets.delete(key);
  }
}

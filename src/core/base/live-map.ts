import { signal } from '@preact/signals-core';
import type { Signal } from '@preact/signals-core';
import { ensure } from './maps';
import { MultiMap } from './multi-map';

/** A MultiMap that a `computed` can depend on, key by key. */
export class LiveMap<Value> extends MultiMap<Value> {
  private readonly watched = new Map<string, Signal<number>>();
  private readonly keysChanged = signal(0);
  private readonly untold = new Set<string>();
  /** While it is set, those who depend on a key hear of its changes only at `catchUp`. */
  isQuiet = false;

  override keys(): Iterable<string> {
    void this.keysChanged.value;
    return super.keys();
  }

  override get(key: string): ReadonlySet<Value> {
    void ensure(this.watched, key, () => signal(0)).value;
    return super.get(key);
  }

  /** Looks without depending on the answer. */
  peek(key: string): ReadonlySet<Value> {
    return super.get(key);
  }

  override add(key: string, value: Value): void {
    const keys = this.size;
    if (this.peek(key).has(value)) return;
    super.add(key, value);
    this.changed(key, keys);
  }

  override delete(key: string, value: Value): void {
    const keys = this.size;
    if (!this.peek(key).has(value)) return;
    super.delete(key, value);
    this.changed(key, keys);
  }

  catchUp(): void {
    for (const key of this.untold) this.tell(key);
    this.untold.clear();
  }

  private changed(key: string, keysBefore: number): void {
    if (this.size !== keysBefore) this.keysChanged.value++;
    if (this.isQuiet) this.untold.add(key);
    else this.tell(key);
  }

  private tell(key: string): void {
    const changed = this.watched.get(key);
    // Whoever depended on it asks again, so a key that nobody wants any more is let go.
    this.watched.delete(key);
    if (changed) changed.value++;
  }
}

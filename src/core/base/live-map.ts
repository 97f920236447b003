import { signal } from '@preact/signals-core';
import type { Signal } from '@preact/signals-core';
import { MultiMap } from './multi-map';

/** A MultiMap that a `computed` can depend on, key by key. */
export class LiveMap<Value> extends MultiMap<Value> {
  private readonly watched = new Map<string, Signal<number>>();
  private readonly keysChanged = signal(0);

  override keys(): Iterable<string> {
    void this.keysChanged.value;
    return super.keys();
  }

  override get(key: string): ReadonlySet<Value> {
    const changed = this.watched.get(key) ?? signal(0);
    this.watched.set(key, changed);
    void changed.value;
    return super.get(key);
  }

  /** Looks without depending on the answer. */
  peek(key: string): ReadonlySet<Value> {
    return super.get(key);
  }

  override add(key: string, value: Value): void {
    this.changing(key, () => super.add(key, value));
  }

  override delete(key: string, value: Value): void {
    this.changing(key, () => super.delete(key, value));
  }

  private changing(key: string, change: () => void): void {
    const [keys, values] = [this.size, this.peek(key).size];
    change();
    if (this.size !== keys) this.keysChanged.value++;
    else if (this.peek(key).size === values) return;
    const changed = this.watched.get(key);
    // Whoever depended on it asks again, so a key that nobody wants any more is let go.
    this.watched.delete(key);
    if (changed) changed.value++;
  }
}

/** Work that is waiting, oldest first, each at most once. */
export class Queue<Value> extends Set<Value> {
  // A new iterator would step over every deleted value again, which is quadratic.
  private cursor = this.values();

  take(): Value | undefined {
    if (this.size === 0) return undefined;
    let next = this.cursor.next();
    if (next.done) next = (this.cursor = this.values()).next();
    if (!next.done) this.delete(next.value);
    return next.value;
  }
}

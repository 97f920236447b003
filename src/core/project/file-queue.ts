/** Files waiting to be read, oldest first, each at most once. */
export class FileQueue extends Set<string> {
  // A new iterator would step over every deleted file again, which is quadratic.
  private cursor = this.values();

  take(): string | undefined {
    if (this.size === 0) return undefined;
    let next = this.cursor.next();
    if (next.done) next = (this.cursor = this.values()).next();
    if (!next.done) this.delete(next.value);
    return next.value;
  }
}

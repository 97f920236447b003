import type { Placed, Sink } from './placed';

export interface DuplicateRules {
  /** Entries with one key are rivals. */
  keyOf(placed: Placed): string;
  /** Without such a rival in a group, everyone in it counts, at no cost. */
  challenges(placed: Placed): boolean;
  /** Must not depend on the rivals' order, so that the live ledger equals a fresh scan. */
  winners(rivals: Placed[]): Placed[];
}

interface Group {
  rivals: Set<Placed>;
  challengers: number;
  /** Those that were passed on. Absent while that is every rival. */
  passed?: Placed[];
}

/** Passes on those entries that count, as their rivals come and go. */
export class Deduplicator implements Sink {
  /** An entry without a rival, which nearly every one is, needs no group. */
  private readonly groups = new Map<string, Group | Placed>();
  private readonly undecided = new Map<string, Group>();

  constructor(
    private readonly rules: DuplicateRules,
    private readonly next: Sink,
  ) {}

  add(placed: Placed): void {
    const key = this.rules.keyOf(placed);
    const known = this.groups.get(key);
    if (!known) {
      this.groups.set(key, placed);
      return this.next.add(placed);
    }
    const group =
      'rivals' in known
        ? known
        : { rivals: new Set([known]), challengers: Number(this.rules.challenges(known)) };
    this.groups.set(key, group);
    if (this.rules.challenges(placed)) group.challengers++;
    if (group.challengers > 0) group.passed ??= [...group.rivals];
    group.rivals.add(placed);
    if (group.passed) this.undecided.set(key, group);
    else this.next.add(placed);
  }

  remove(placed: Placed): void {
    const key = this.rules.keyOf(placed);
    const group = this.groups.get(key);
    if (group && 'rivals' in group) {
      group.rivals.delete(placed);
      if (this.rules.challenges(placed)) group.challengers--;
      if (group.passed) return void this.undecided.set(key, group);
      if (group.rivals.size > 0) return this.next.remove(placed);
    }
    this.groups.delete(key);
    this.next.remove(placed);
  }

  /** Decides each contested group once, however many of its rivals came or went. */
  publish(): void {
    for (const [key, group] of this.undecided) {
      const contested = group.challengers > 0 && group.rivals.size > 1;
      const were = new Set(group.passed);
      group.passed = contested ? this.rules.winners([...group.rivals]) : undefined;
      const are = new Set(group.passed ?? group.rivals);
      if (group.rivals.size === 0) this.groups.delete(key);
      for (const loser of were) if (!are.has(loser)) this.next.remove(loser);
      for (const winner of are) if (!were.has(winner)) this.next.add(winner);
    }
    this.undecided.clear();
  }
}

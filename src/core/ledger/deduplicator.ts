import type { Placed, Sink } from './placed';

export interface DuplicateRules {
  /** Only entries with one key can be duplicates of each other. */
  keyOf(placed: Placed): string;
  /** Where no entry of a key may replace another, they all count and `kept` is not asked. */
  mayReplace(placed: Placed): boolean;
  /** Must not depend on their order, so that the live ledger equals a fresh scan. */
  kept(candidates: Placed[]): Placed[];
}

interface Group {
  candidates: Set<Placed>;
  /** How many of them may replace another. */
  replacers: number;
  /** Those that were passed on. Absent while that is every candidate. */
  passed?: Placed[];
}

/** Passes on the entries that count, as their duplicates come and go. */
export class Deduplicator implements Sink {
  /** Nearly every entry is alone under its key, and needs no group. */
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
      'candidates' in known
        ? known
        : { candidates: new Set([known]), replacers: Number(this.rules.mayReplace(known)) };
    this.groups.set(key, group);
    if (this.rules.mayReplace(placed)) group.replacers++;
    if (group.replacers > 0) group.passed ??= [...group.candidates];
    group.candidates.add(placed);
    if (group.passed) this.undecided.set(key, group);
    else this.next.add(placed);
  }

  remove(placed: Placed): void {
    const key = this.rules.keyOf(placed);
    const group = this.groups.get(key);
    if (group && 'candidates' in group) {
      group.candidates.delete(placed);
      if (this.rules.mayReplace(placed)) group.replacers--;
      if (group.passed) return void this.undecided.set(key, group);
      if (group.candidates.size > 0) return this.next.remove(placed);
    }
    this.groups.delete(key);
    this.next.remove(placed);
  }

  /** Decides each group once, however many of its entries came or went. */
  publish(): void {
    for (const [key, group] of this.undecided) {
      const hasDuplicates = group.replacers > 0 && group.candidates.size > 1;
      const were = new Set(group.passed);
      group.passed = hasDuplicates ? this.rules.kept([...group.candidates]) : undefined;
      const are = new Set(group.passed ?? group.candidates);
      if (group.candidates.size === 0) this.groups.delete(key);
      for (const gone of were) if (!are.has(gone)) this.next.remove(gone);
      for (const come of are) if (!were.has(come)) this.next.add(come);
    }
    this.undecided.clear();
  }
}

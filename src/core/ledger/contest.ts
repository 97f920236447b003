import type { Placed, Sink } from './placed';

export interface ContestRules {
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
  /** Absent while every rival counts. */
  winners?: Placed[];
}

/** Passes on those entries that count, as their rivals come and go. */
export class Contest implements Sink {
  private readonly groups = new Map<string, Group>();

  constructor(
    private readonly rules: ContestRules,
    private readonly next: Sink,
  ) {}

  add(placed: Placed): void {
    this.change(placed, 1);
  }

  remove(placed: Placed): void {
    this.change(placed, -1);
  }

  private change(placed: Placed, by: 1 | -1): void {
    const key = this.rules.keyOf(placed);
    const group = this.groups.get(key) ?? { rivals: new Set(), challengers: 0 };
    if (this.rules.challenges(placed)) group.challengers += by;
    const contested = group.challengers > 0 && group.rivals.size + by > 1;
    const before = group.winners ?? (contested ? [...group.rivals] : undefined);

    if (by > 0) group.rivals.add(placed);
    else group.rivals.delete(placed);
    if (group.rivals.size > 0) this.groups.set(key, group);
    else this.groups.delete(key);

    if (!before) return by > 0 ? this.next.add(placed) : this.next.remove(placed);
    group.winners = contested ? this.rules.winners([...group.rivals]) : undefined;
    const [were, are] = [new Set(before), new Set(group.winners ?? group.rivals)];
    for (const loser of were) if (!are.has(loser)) this.next.remove(loser);
    for (const winner of are) if (!were.has(winner)) this.next.add(winner);
  }
}

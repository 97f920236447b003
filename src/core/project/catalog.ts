import type { SearchTool } from '../base/entries';
import { countOnce } from '../ledger/count-once';
import { MultiMap } from '../base/multi-map';
import { place } from '../ledger/placed';
import type { Geography, Placed, Sink } from '../ledger/placed';
import type { Problem } from '../base/problem';
import type { AgentCall } from '../readers/reader';
import type { FileReading } from './read-file';

export interface CatalogFile {
  /** False for a file that is read only because it is open. */
  counted: boolean;
  packageFolder: string;
  placed: Placed[];
  problems: Problem[];
  searchTools: SearchTool[];
  agentCalls: AgentCall[];
  dependencies: string[];
}

/** What was read from each file, in no model's unit. It tells its ledgers what counts. */
export class Catalog {
  readonly files = new Map<string, CatalogFile>();
  readonly dependents = new MultiMap<string>();
  readonly byRealFile = new MultiMap<Placed>();
  /** The files that carry each search tool, in the whole project and by package. */
  private readonly searchers = new MultiMap<string>();
  private readonly searchKinds = new Set<SearchTool>();
  private readonly winners = new Set<Placed>();
  private ledgers: Sink[] = [];
  private readonly contest = countOnce({
    add: (placed) => {
      this.winners.add(placed);
      for (const ledger of this.ledgers) ledger.add(placed);
    },
    remove: (placed) => {
      this.winners.delete(placed);
      for (const ledger of this.ledgers) ledger.remove(placed);
    },
  });

  /** Replaces the ledgers, and fills those that are new. */
  feed(ledgers: Sink[]): void {
    for (const ledger of ledgers) {
      if (!this.ledgers.includes(ledger)) for (const placed of this.winners) ledger.add(placed);
    }
    this.ledgers = ledgers;
  }

  /** Settles which of the rival entries count, after any number of `set` and `delete` calls. */
  publish(): void {
    this.contest.publish();
  }

  searchTools(packageFolder?: string): SearchTool[] {
    const key = (kind: string): string =>
      packageFolder === undefined ? kind : `${kind} ${packageFolder}`;
    return [...this.searchKinds].filter((kind) => this.searchers.get(key(kind)).size > 0);
  }

  set(file: string, reading: FileReading, counted: boolean, geography: Geography): void {
    this.delete(file);
    const { entries, ...rest } = reading;
    if (Object.values(reading).every((list: unknown[]) => list.length === 0)) return;
    const placed = place(file, entries, geography);
    const record = { ...rest, placed, counted, packageFolder: geography.packageOf(file) };
    this.files.set(file, record);
    this.index(file, record, 'add');
  }

  delete(file: string): void {
    const record = this.files.get(file);
    if (!record) return;
    this.files.delete(file);
    this.index(file, record, 'delete');
  }

  private index(file: string, record: CatalogFile, change: 'add' | 'delete'): void {
    for (const path of record.dependencies) this.dependents[change](path, file);
    for (const placed of record.placed) this.byRealFile[change](placed.realFile, placed);
    if (!record.counted) return;
    for (const placed of record.placed) this.contest[change === 'add' ? 'add' : 'remove'](placed);
    for (const kind of record.searchTools) {
      this.searchKinds.add(kind);
      this.searchers[change](kind, file);
      this.searchers[change](`${kind} ${record.packageFolder}`, file);
    }
  }
}

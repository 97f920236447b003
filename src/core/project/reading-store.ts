import type { SearchTool } from '../base/entries';
import { countOnce } from '../ledger/count-once';
import { MultiMap } from '../base/multi-map';
import { place } from '../ledger/placed';
import type { PathResolver, Placed, Sink } from '../ledger/placed';
import type { FileReading } from './read-file';

export interface StoredReading extends Omit<FileReading, 'entries'> {
  /** False for a file that is read only because it is open. */
  counted: boolean;
  packageFolder: string;
  placed: Placed[];
}

export interface ReadingsView {
  readonly files: ReadonlyMap<string, StoredReading>;
  /** The files whose reading asked for a path. */
  readonly dependents: Pick<MultiMap<string>, 'get'>;
  /** The entries that are written in a file, whichever file's reading gave them. */
  readonly byRealFile: Pick<MultiMap<Placed>, 'get'>;
  searchTools(packageFolder?: string): SearchTool[];
}

/** What was read from each file, in no model's unit. It tells its ledgers what counts. */
export class ReadingStore implements ReadingsView {
  readonly files = new Map<string, StoredReading>();
  readonly dependents = new MultiMap<string>();
  readonly byRealFile = new MultiMap<Placed>();
  /** The files that carry each search tool, in the whole project and by package. */
  private readonly searchers = new MultiMap<string>();
  private readonly searchKinds = new Set<SearchTool>();
  private readonly winners = new Set<Placed>();
  private ledgers: Sink[] = [];
  private readonly deduplicator = countOnce({
    add: (placed) => {
      this.winners.add(placed);
      for (const ledger of this.ledgers) ledger.add(placed);
    },
    remove: (placed) => {
      this.winners.delete(placed);
      for (const ledger of this.ledgers) ledger.remove(placed);
    },
  });

  copy(): ReadingStore {
    const copy = new ReadingStore();
    for (const [file, record] of this.files) {
      copy.files.set(file, record);
      copy.index(file, record, 'add');
    }
    copy.publish();
    return copy;
  }

  /** Replaces the ledgers, and fills those that are new. */
  feed(ledgers: Sink[]): void {
    for (const ledger of ledgers) {
      if (!this.ledgers.includes(ledger)) for (const placed of this.winners) ledger.add(placed);
    }
    this.ledgers = ledgers;
  }

  /** Settles which of the rival entries count, after any number of `set` and `delete` calls. */
  publish(): void {
    this.deduplicator.publish();
  }

  searchTools(packageFolder?: string): SearchTool[] {
    const key = (kind: string): string =>
      packageFolder === undefined ? kind : `${kind} ${packageFolder}`;
    return [...this.searchKinds].filter((kind) => this.searchers.get(key(kind)).size > 0);
  }

  set(file: string, reading: FileReading, counted: boolean, paths: PathResolver): void {
    this.delete(file);
    const { entries, ...rest } = reading;
    if (Object.values(reading).every((list: unknown[]) => list.length === 0)) return;
    const placed = place(file, entries, paths);
    const record = { ...rest, placed, counted, packageFolder: paths.packageOf(file) };
    this.files.set(file, record);
    this.index(file, record, 'add');
  }

  delete(file: string): void {
    const record = this.files.get(file);
    if (!record) return;
    this.files.delete(file);
    this.index(file, record, 'delete');
  }

  private index(file: string, record: StoredReading, change: 'add' | 'delete'): void {
    for (const path of record.dependencies) this.dependents[change](path, file);
    for (const placed of record.placed) this.byRealFile[change](placed.realFile, placed);
    if (!record.counted) return;
    for (const placed of record.placed)
      this.deduplicator[change === 'add' ? 'add' : 'remove'](placed);
    for (const kind of record.searchTools) {
      this.searchKinds.add(kind);
      this.searchers[change](kind, file);
      this.searchers[change](`${kind} ${record.packageFolder}`, file);
    }
  }
}

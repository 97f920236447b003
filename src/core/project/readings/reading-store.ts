import { MultiMap } from '../../base/multi-map';
import type { Problem } from '../../base/problem';
import type { Ledger } from '../../ledger/ledger';
import { place } from '../../ledger/placed';
import type { Placed } from '../../ledger/placed';
import type { CountedFile, Direction } from '../../ledger/surfaces/members';
import type { ProjectView } from '../view';
import { isEmpty } from './read-file';
import type { FileReading } from './read-file';

export interface StoredReading extends FileReading, CountedFile {
  /** False for a file that is read only because it is open. */
  counted: boolean;
}

export type ReadingsView = Pick<
  ReadingStore,
  'files' | 'dependents' | 'byRealFile' | 'syntaxErrors'
>;

/** What was read from each file, in no model's unit. */
export class ReadingStore {
  readonly files = new Map<string, StoredReading>();
  /** The files whose reading asked for a path. */
  readonly dependents = new MultiMap<string>();
  /** The entries that are written in a file, whichever file's reading gave them. */
  readonly byRealFile = new MultiMap<Placed>();
  /** Those that the counted files gave. */
  readonly syntaxErrors = new Set<Problem>();
  /** The ledgers that were last published to, and what each file that has changed gave them. */
  private ledgers: Ledger[] = [];
  private readonly replaced = new Map<string, StoredReading | undefined>();

  constructor(original?: ReadingStore) {
    for (const record of original?.files.values() ?? []) this.replace(record.file, record);
  }

  /** Brings the ledgers up to date, after any number of changes. A new one gets every file. */
  publish(ledgers: Ledger[]): void {
    const counted = (records: Iterable<StoredReading | undefined>): StoredReading[] =>
      [...records].flatMap((record) => (record?.counted ? record : []));
    const gone = counted(this.replaced.values());
    const come = counted([...this.replaced.keys()].map((file) => this.files.get(file)));
    for (const ledger of ledgers) {
      const isNew = !this.ledgers.includes(ledger);
      ledger.update(isNew ? { gone: [], come: counted(this.files.values()) } : { gone, come });
    }
    this.ledgers = ledgers;
    this.replaced.clear();
  }

  set(file: string, reading: FileReading, counted: boolean, project: ProjectView): void {
    if (isEmpty(reading)) return this.replace(file, undefined);
    const placed = place(file, reading.entries, project, this.files.get(file)?.placed);
    const byHost = new Map([[project.config.host, takenByHost(placed, reading)]]);
    for (const other of reading.onOtherHosts) {
      byHost.set(other.host, takenByHost(place(file, other.entries, project), reading));
    }
    const own = { file, placed, byHost, counted, packageFolder: project.packageOf(file) };
    // A spread would give each record a hidden class of its own, which slows every pass over them.
    this.replace(file, Object.assign({}, reading, own));
  }

  replace(file: string, record: StoredReading | undefined): void {
    const before = this.files.get(file);
    if (!this.replaced.has(file)) this.replaced.set(file, before);
    this.files.delete(file);
    if (before) this.index(before, 'delete');
    if (!record) return;
    this.files.set(file, record);
    this.index(record, 'add');
  }

  private index(record: StoredReading, direction: Direction): void {
    const { file, dependencies, placed, problems, counted } = record;
    for (const one of counted ? problems : [])
      if (one.code === 'SYNTAX_ERROR') this.syntaxErrors[direction](one);
    for (const path of dependencies) this.dependents[direction](path, file);
    for (const one of placed) this.byRealFile[direction](one.realFile, one);
  }
}

/** A host sends nothing that one of the project's own servers or agents holds. */
function takenByHost(placed: Placed[], { memberships }: FileReading): Placed[] {
  return placed.filter(({ entry }) => {
    if (entry.kind === 'tool') return entry.external === true;
    if (entry.reach) return true;
    if (entry.loose || entry.load === 'optional' || NEVER_ON_A_HOST.includes(entry.kind))
      return false;
    return !memberships.some(({ file, name }) => file === entry.file && name === entry.name);
  });
}

const NEVER_ON_A_HOST = ['prompt', 'fact', 'runbook', 'artifact'];

import { Dependencies, FAILED, stillHold } from '../../base/dependencies';
import type { Answer, Questions } from '../../base/dependencies';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { isOutside } from '../../base/paths';
import type { Config } from '../../config/config';
import type { CountCache } from '../../pricing/load-pricer';
import type { Cost } from '../../pricing/pricer';
import type { AskImports, ImportRow } from '../../readers/imports';
import { importRowOf } from '../imports/row';
import { RecordedFiles } from '../recorded-files';
import type { ScanInputs, Scanner, ScanResult } from '../scope/scanner';
import type { OpenFiles } from './open-files';
import { asFileReading, asking, isEmpty } from './read-file';
import type { FileReading } from './read-file';
import { isCacheable } from './readers';

/** `imports` is a question to the import graph, and `row` a file's row of it as JSON. */
type Asked = Files & Record<'imports' | 'row', (subject: string) => unknown>;
export type Answers = Answer<Asked>[];

/** Plain values, each with what it depended on. A text is there as its digest. */
export type CacheEntries = Map<string, { value: unknown; answers: Answers }>;

export interface CacheStorage {
  /** Empty where nothing sound is stored. */
  load(): CacheEntries;
  digestOf(text: string): string;
  /** Of the saved text, as it was last read. Undefined where there is no such file. */
  digestOfFile(file: string): string | undefined;
  diskChanged(): void;
  close(entries: CacheEntries, hasNew: boolean): void;
}

/** Spares a project's first scan the work whose dependencies are as they were in an earlier one. */
export class ReadingCache {
  private readonly stored: CacheEntries;
  private readonly used: CacheEntries = new Map();
  /** What most files give. They share one object, which is stored once. */
  private readonly nothing: FileReading;
  private hasNew = false;
  /** The import graph would be what it was, so its stored answers need no check. */
  private isGraphKnown = false;
  private storeScan: ((result: ScanResult) => void) | undefined;
  private readonly questions: Questions<Asked> = {
    read: (file) => (this.files.isUnsaved(file) ? FAILED : this.storage.digestOfFile(file)),
    list: (folder) => this.files.list(folder),
    exists: (path) => this.files.exists(path),
    realPath: (path) => this.files.realPath(path),
    row: (file) => this.rowJson(file),
    imports: () => FAILED,
  };

  constructor(
    private readonly storage: CacheStorage,
    private readonly files: OpenFiles,
  ) {
    this.stored = storage.load();
    this.nothing = this.get('nothing') ?? this.set('nothing', asFileReading({}), []);
  }

  /**
   * Where no listing, ignore rule, manifest or row has changed, the same files count and the import
   * graph is the same, so neither is worked out. A scan with these inputs can't follow a change.
   */
  frozenInputs({ include, exclude }: Config): Partial<ScanInputs> {
    const key = `scan ${JSON.stringify([include, exclude])}`;
    const result = this.get<ScanResult>(key);
    const earlier = this.used.get(key)?.answers;
    const files = new RecordedFiles(this.files);
    const rows = new Dependencies({ row: (file: string) => this.rowJson(file) });
    this.isGraphKnown = result !== undefined;
    this.storeScan = (next) => this.set(key, next, [...files.answers, ...rows.answers], earlier);
    const rowOf = (file: string): ImportRow => JSON.parse(rows.ask('row', file)) as ImportRow;
    const toRead = [...(result?.counted ?? [])].filter(
      (file) => this.readingOf(file) !== this.nothing,
    );
    return { disk: files, files, rowOf, known: result && { ...result, toRead } };
  }

  rowOf(file: string): ImportRow {
    return JSON.parse(this.rowJson(file)) as ImportRow;
  }

  /** `askImports` is needless where the import graph is known. */
  readingOf(file: string, askImports?: AskImports): FileReading | undefined {
    const questions = askImports
      ? { ...this.questions, imports: asking(askImports) }
      : this.questions;
    return this.get(`reading ${file}`, questions);
  }

  setReading(file: string, reading: FileReading, answers: Answers): void {
    // A reader that failed may have lacked memory, which no answer shows.
    const hasFailed = reading.problems.some(({ code }) => code === 'FILE_UNREADABLE');
    if (hasFailed || isOutside(file) || !isCacheable(file)) return;
    this.set(`reading ${file}`, isEmpty(reading) ? this.nothing : reading, answers);
  }

  readonly counts: CountCache = (tokenizer, text, count) => {
    const key = `count ${tokenizer} ${this.storage.digestOf(text)}`;
    return this.get<Cost>(key) ?? this.set(key, count(text), []);
  };

  /** Saves the entries that were used or made, and so drops the rest. */
  close({ counted, scope: { nested } }: Scanner): void {
    // Each scan finds anew what the hosts load from outside the project.
    const result = { counted: new Set([...counted].filter((file) => !isOutside(file))), nested };
    if (this.hasNew || !this.isGraphKnown) this.storeScan?.(result);
    this.storage.close(this.used, this.hasNew);
  }

  private rowJson(file: string): string {
    const known = this.get<string>(`row ${file}`);
    if (known !== undefined) return known;
    const files = new RecordedFiles(this.files);
    const row = JSON.stringify(importRowOf(file, skippingFailures(files).read(file)));
    return this.set(`row ${file}`, row, files.answers);
  }

  private get<Value>(key: string, questions = this.questions): Value | undefined {
    const entry = this.used.get(key) ?? this.stored.get(key);
    const doubtful = entry?.answers.filter(([kind]) => kind !== 'imports' || !this.isGraphKnown);
    if (!entry || !stillHold(doubtful ?? [], questions)) return undefined;
    this.used.set(key, entry);
    return entry.value as Value;
  }

  /** `earlier` are stored answers that the value rests on as well. */
  private set<Value>(key: string, value: Value, fresh: Answers, earlier?: Answers): Value {
    let answers = fresh.map((one): Answer<Asked> => {
      const [kind, file, text] = one;
      return kind === 'read' && typeof text === 'string'
        ? [kind, file, this.questions.read(file)]
        : one;
    });
    if (earlier)
      answers = new Dependencies(this.questions as Asked, [...earlier, ...answers]).answers;
    if (answers.some(([, , answer]) => answer === FAILED)) this.used.delete(key);
    else this.used.set(key, { value, answers });
    this.hasNew = true;
    return value;
  }
}

import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { MultiMap } from '../../base/multi-map';
import { isWithinAny, parentOf } from '../../base/paths';
import type { ImportReader } from '../../languages/language';
import type { ImportRow } from '../../readers/imports';
import { listedImports } from '../../sdks/lookup';
import { RecordedFiles } from '../recorded-files';
import { importReaderOf } from './row';
import { bindingsOf, bindingsOfPackage, NO_BINDINGS, wordsOf } from './sdk-names';
import type { Bindings } from './sdk-names';

/** What an import leads to. It may be both, as where a project's folder has an SDK's name. */
interface Target {
  file?: string;
  /** What the tables list for a package of that name. */
  listed: Bindings;
}

/** Which source file imports which. A file enters when it is first needed, with all that it imports. */
export class ImportGraph {
  /** `targets` has one for each of the row's imports. */
  readonly modules: Map<string, { row: ImportRow; targets: Target[] }>;
  readonly importers = new MultiMap<string>();
  private readonly bindings: Map<string, Bindings>;
  private readonly resolved = new Map<string, Target>();
  /** What the resolvers asked of the disk. */
  private disk: RecordedFiles;

  constructor(
    private readonly files: Files,
    private readonly rowOf: (file: string) => ImportRow,
    original?: ImportGraph,
  ) {
    this.modules = new Map(original?.modules);
    this.bindings = new Map(original?.bindings);
    this.disk = new RecordedFiles(skippingFailures(files), original?.disk.answers);
    for (const file of this.modules.keys()) this.link(file, 'add');
  }

  importsOf(file: string): string[] {
    return this.modules.get(file)?.targets.flatMap((target) => target.file ?? []) ?? [];
  }

  /** The files, and all that import them at any depth through files that `passes` accepts. */
  above(files: Iterable<string>, passes?: (file: string) => boolean): Set<string> {
    const found = new Set(files);
    for (const file of found)
      for (const importer of this.importers.get(file))
        if (passes?.(importer) ?? true) found.add(importer);
    return found;
  }

  sdkNames(file: string): string[] {
    return wordsOf(this.bindings.get(file) ?? NO_BINDINGS);
  }

  /** Gives the files that are new to the graph. */
  load(files: string[]): string[] {
    const fresh = new Set(files.filter((file) => !this.modules.has(file)));
    for (const file of fresh) {
      this.set(file, this.rowOf(file));
      for (const target of this.importsOf(file)) if (!this.modules.has(target)) fresh.add(target);
    }
    this.bind(fresh);
    return [...fresh];
  }

  /** Takes in a file's unsaved text. False where that changes nothing, as most keystrokes don't. */
  edited(file: string): boolean {
    const isKnown = this.modules.has(file);
    const rows = this.changedRows(isKnown ? [file] : []);
    // A resolver reads a source file only for its imports.
    return this.update(rows, (rows.size > 0 || !isKnown) && this.disk.has('read', file));
  }

  /** The same for files and folders that were created, changed or deleted. */
  diskChanged(changed: ReadonlySet<string>): boolean {
    const files = [...this.modules.keys()].filter((file) => isWithinAny(changed, file));
    return this.update(this.changedRows(files), this.disk.isOutdatedBy(changed));
  }

  private changedRows(files: string[]): Map<string, ImportRow> {
    const isNew = ([file, row]: readonly [string, ImportRow]): boolean =>
      JSON.stringify(row) !== JSON.stringify(this.modules.get(file)?.row);
    return new Map(files.map((file) => [file, this.rowOf(file)] as const).filter(isNew));
  }

  private update(rows: Map<string, ImportRow>, resolvesAgain: boolean): boolean {
    if (resolvesAgain) {
      this.disk = new RecordedFiles(skippingFailures(this.files));
      this.resolved.clear();
      for (const [file, { row }] of this.modules) if (!rows.has(file)) rows.set(file, row);
    }
    for (const [file, row] of rows) this.set(file, row);
    // Files that import each other would keep up a binding that has lost its source.
    const affected = this.above(rows.keys());
    for (const file of affected) this.bindings.delete(file);
    this.load([...rows.keys()].flatMap((file) => this.importsOf(file)));
    this.bind(affected);
    return rows.size > 0;
  }

  private set(file: string, row: ImportRow): void {
    this.link(file, 'delete');
    const targets = row.imports.map(({ from }) => this.resolve(from, file));
    this.modules.set(file, { row, targets });
    this.link(file, 'add');
  }

  private link(file: string, change: 'add' | 'delete'): void {
    for (const target of this.importsOf(file)) this.importers[change](target, file);
  }

  private resolve(specifier: string, importer: string): Target {
    const extension = importer.slice(importer.lastIndexOf('.'));
    const key = `${parentOf(importer)}\0${extension}\0${specifier}`;
    const known = this.resolved.get(key);
    if (known) return known;
    const { resolve, language } = importReaderOf(importer) as ImportReader;
    const listed = specifier.startsWith('.')
      ? NO_BINDINGS
      : bindingsOfPackage(listedImports(specifier, language));
    const target = { file: resolve(specifier, importer, this.disk), listed };
    this.resolved.set(key, target);
    return target;
  }

  /** Passes bindings from each file to its importers, until none gains any. */
  private bind(files: Iterable<string>): void {
    const waiting = new Set(files);
    const current = (file = ''): Bindings => this.bindings.get(file) ?? NO_BINDINGS;
    const offerOf = ({ file, listed }: Target): Bindings =>
      listed.size > 0 ? new Map([...current(file), ...listed]) : current(file);
    const sizeOf = (bindings: Bindings): number => [...bindings.values()].flat().length;
    for (const file of waiting) {
      waiting.delete(file);
      const module = this.modules.get(file);
      const bindings = module ? bindingsOf(module.row, module.targets.map(offerOf)) : NO_BINDINGS;
      if (sizeOf(bindings) <= sizeOf(current(file))) continue;
      this.bindings.set(file, bindings);
      for (const importer of this.importers.get(file)) waiting.add(importer);
    }
  }
}

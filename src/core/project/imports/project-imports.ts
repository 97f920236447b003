import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { ensure } from '../../base/maps';
import { isOutside, isWithinAny } from '../../base/paths';
import { COMPUTED_IMPORT, SERVES } from '../../readers/imports';
import type { AskImports, Hit, Import, ImportQuestions, ImportRow } from '../../readers/imports';
import { isAsideByName } from '../scope/conventions';
import type { Scope } from '../scope/scope';
import { walk } from '../scope/walk';
import { ImportGraph } from './graph';
import { importReaderOf } from './row';

interface Asked {
  question: Parameters<AskImports>;
  answer: unknown;
  /** The files whose readings asked it. */
  askers: Set<string>;
}

/** Bundlers' and test runners' settings import what never reaches a model. */
const TOOLING = /\.config\.\w+$/;

/** Answers readings' questions from the import graph, and names those to repeat when answers change. */
export class ProjectImports implements ImportQuestions {
  private readonly graph: ImportGraph;
  private readonly asked: Map<string, Asked>;
  /** The counted source files of each package that was asked about, sorted. */
  private readonly packages: Map<string, ReadonlySet<string>>;
  /** Files that their names would keep from counting, and that counted code imports. */
  private imported: ReadonlySet<string>;

  constructor(
    private readonly files: Files,
    private readonly scope: Scope,
    rowOf: (file: string) => ImportRow,
    /** Told of each file that starts or stops counting. */
    private readonly onMoved: (file: string) => void,
    original?: ProjectImports,
  ) {
    this.graph = new ImportGraph(files, rowOf, original?.graph);
    this.asked = new Map(original?.asked);
    this.packages = new Map(original?.packages);
    this.imported = original?.imported ?? new Set();
  }

  /** Without an asker, no reading is repeated for the answer's sake. */
  askedBy(asker?: string): AskImports {
    return (...question) => {
      const ask = (): Asked => ({ question, answer: this.answer(question), askers: new Set() });
      const asked = ensure(this.asked, question.join('\0'), ask);
      if (asker !== undefined) asked.askers.add(asker);
      return asked.answer as never;
    };
  }

  countsAsImported(file: string): boolean {
    return this.imported.has(file);
  }

  /** Takes in a file's unsaved text. Gives the files that have to be read again. */
  edited(file: string): string[] {
    return this.graph.edited(file) ? this.askAgain() : [];
  }

  /** The same for files and folders that were created, changed or deleted. */
  diskChanged(changed: ReadonlySet<string>): string[] {
    let hasChanged = this.graph.diskChanged(changed);
    const found = this.packages.size > 0 ? [...changed].flatMap((at) => this.sourcesAt(at)) : [];
    for (const [folder, members] of this.packages) {
      const kept = [...members].filter((file) => !isWithinAny(changed, file));
      const added = found.filter((file) => this.scope.packageOf(file) === folder);
      const now = new Set([...kept, ...added].sort());
      if (now.size === members.size && [...now].every((file) => members.has(file))) continue;
      this.packages.set(folder, now);
      this.load([...now]);
      hasChanged = true;
    }
    return hasChanged ? this.askAgain() : [];
  }

  /** A file's imports, each with the project's file that it leads to. */
  importsOf(file: string): (Import & { file?: string })[] {
    this.load([file]);
    const { row, targets = [] } = this.graph.modules.get(file) ?? {};
    return row?.imports.map((one, at) => ({ ...one, file: targets[at]?.file })) ?? [];
  }

  /** A file with those of its package that lead to it, and with all that any of them imports. */
  around(file: string): { above: string[]; reached: string[] } {
    const above = this.above([file]);
    const reached = new Set(above);
    for (const one of reached) for (const target of this.graph.importsOf(one)) reached.add(target);
    return { above: [...above].sort(), reached: [...reached].sort() };
  }

  sdkNames(file: string): string[] {
    this.load([file]);
    return this.graph.sdkNames(file);
  }

  importersOf(file: string, exported: string): Hit[] {
    const members = this.sourcesBeside(file);
    const [hits, exporters] = [new Map<string, Hit>(), new Map([[file, exported]])];
    for (const [exporter, name] of exporters) {
      for (const importer of [...this.graph.importers.get(exporter)].sort()) {
        const { row, targets = [] } = this.graph.modules.get(importer) ?? {};
        if (!row || !members.has(importer) || exporters.has(importer)) continue;
        const names = row.imports.flatMap((one, at) =>
          targets[at]?.file === exporter ? one.names : [],
        );
        const local = names.find(([one]) => one === name)?.[1];
        hits.set(importer, { file: importer, value: local ?? name });
        if (local || names.some(([one]) => one === '*')) exporters.set(importer, local ?? name);
      }
    }
    return [...hits.values()];
  }

  signsInPackage(file: string, key: string): Hit[] {
    return [...this.sourcesBeside(file)].flatMap(
      (member) =>
        this.graph.modules.get(member)?.row.signs[key]?.map((value) => ({ file: member, value })) ??
        [],
    );
  }

  signsInReach(file: string, key: string): Hit[] {
    const hits = this.signsInPackage(file, key).filter((hit) => hit.file !== file);
    const ours = hits.length > 0 ? this.leadingTo(file) : new Set();
    return hits.filter((hit) => [...this.above([hit.file])].some((one) => ours.has(one)));
  }

  signsOnWayToServer(file: string, key: string): Hit[] {
    const servers = this.signsInReach(file, SERVES).map((hit) => hit.file);
    if (servers.length === 0) return [];
    const helpers = servers.flatMap((server) => this.graph.importsOf(server));
    const way = new Set([...servers, ...helpers, ...this.leadingTo(file)]);
    return this.signsInPackage(file, key).filter((hit) => hit.file !== file && way.has(hit.file));
  }

  /** A file that none imports may be loaded by a computed path. */
  private leadingTo(file: string): Set<string> {
    const above = this.above([file]);
    const loaders = above.size > 1 ? [] : this.signsInPackage(file, COMPUTED_IMPORT);
    return loaders.length > 0 ? this.above([file, ...loaders.map((hit) => hit.file)]) : above;
  }

  private above(files: [string, ...string[]]): Set<string> {
    const members = this.sourcesBeside(files[0]);
    return this.graph.above(files, (importer) => members.has(importer));
  }

  /** The counted source files of a file's package. */
  private sourcesBeside(file: string): ReadonlySet<string> {
    if (isOutside(file)) return new Set();
    const folder = this.scope.packageOf(file);
    if (!this.packages.has(folder)) {
      const members = this.sourcesAt(folder).filter((one) => this.scope.packageOf(one) === folder);
      this.packages.set(folder, new Set(members.sort()));
      this.load(members);
    }
    return this.packages.get(folder) ?? new Set();
  }

  private sourcesAt(path: string): string[] {
    if (isOutside(path)) return [];
    const paths = [path, ...[...walk(path, skippingFailures(this.files), this.scope)].flat()];
    return paths.filter((file) => importReaderOf(file) && this.countsByItself(file));
  }

  private countsByItself(file: string): boolean {
    return this.scope.counts(file) && this.files.exists(file);
  }

  private load(files: string[]): void {
    const targets = this.graph.load(files).flatMap((file) => this.graph.importsOf(file));
    if (targets.some((file) => !this.imported.has(file) && this.mayCount(file)))
      this.findImported();
  }

  /** Whether only its name keeps a file from counting. */
  private mayCount(file: string): boolean {
    return isAsideByName(file) && !isOutside(file) && this.scope.countsIfImported(file);
  }

  private findImported(): void {
    const { graph, imported: before } = this;
    const isImported = (file: string): boolean =>
      [...graph.importers.get(file)].some((one) => !TOOLING.test(one) && this.countsByItself(one));
    const now = new Set(
      [...graph.importers.keys()].filter((file) => this.mayCount(file) && isImported(file)),
    );
    for (const file of now)
      for (const target of graph.importsOf(file)) if (this.mayCount(target)) now.add(target);
    this.imported = now;
    for (const file of [...before, ...now])
      if (before.has(file) !== now.has(file)) this.onMoved(file);
  }

  private answer([question, file, key = '']: Parameters<AskImports>): unknown {
    return this[question](file, key);
  }

  private askAgain(): string[] {
    this.findImported();
    return [...this.asked].flatMap(([key, { question, answer, askers }]) => {
      if (JSON.stringify(this.answer(question)) === JSON.stringify(answer)) return [];
      this.asked.delete(key);
      return [...askers];
    });
  }
}

import type { Parser } from '@vscode/tree-sitter-wasm';
import { skippingFailures } from '../../../base/files';
import type { Source } from '../../../base/text/source';
import type { ReadContext } from '../../../readers/reader';
import { Environment } from '../environment';
import { locateModule } from '../resolve';
import type { PythonNode } from '../syntax/node';
import { parse } from '../syntax/parse';
import type { Scope } from './scope';
import { Work } from './work';

/** Characters of source and steps of work that the kept modules may stand for, together. */
const CAPACITY = 4 * 2 ** 20;

/** All that a value may depend on besides its own module. A pair is joined by a line break. */
interface Inputs {
  module(file: string): Scope | undefined;
  /** The path that an import leads to, by its name and its importer. */
  locate(pair: string): string | undefined;
  read(path: string): string | undefined;
  exists(path: string): boolean;
  /** By package and version. */
  has(pair: string): boolean;
}

/** Evaluates one file at a time, and keeps each value until something that it was made from changes. */
export class Run extends Work<Inputs> {
  context!: ReadContext;
  environment!: Environment;
  /** The file that is being read. */
  file = '';
  /** The first syntax error of each module that a name was looked up in. */
  readonly errors = new Set<PythonNode>();
  /** Set while tools that other files report are only being identified. */
  needsOnlyNames = false;
  private readonly modules = new Map<string, Scope>();

  constructor(readonly parser: Parser) {
    super();
  }

  /** What `work` makes of a file, whatever was read before. */
  read<Result>(source: Source, context: ReadContext, work: (module: Scope) => Result): Result {
    const result = work(this.start(source, context, true));
    return this.needsFreshStart ? work(this.start(source, context, false)) : result;
  }

  has(name: string, version: string): boolean {
    return this.ask('has', `${name}\n${version}`);
  }

  withOnlyNames<Result>(work: () => Result): Result {
    const before = this.needsOnlyNames;
    this.needsOnlyNames = true;
    const result = work();
    this.needsOnlyNames = before;
    return result;
  }

  private start(source: Source, context: ReadContext, mayReuse: boolean): Scope {
    // Values refer to other modules, so only letting go of all of them is sure to free any.
    if (this.weight > CAPACITY) {
      this.modules.clear();
      this.weight = 0;
    }
    // A file that can't be read is as good as absent: what needs it becomes partial.
    const files = skippingFailures(context.files);
    const environment = new Environment(source, files);
    const own = this.moduleOf(source.file, source.text);
    const split = (pair: string): [string, string] => pair.split('\n') as [string, string];
    Object.assign(this, { context, environment, file: source.file, needsOnlyNames: false });
    this.errors.clear();
    const inputs: Inputs = {
      module: (file) => {
        if (file === source.file) return own;
        const text = files.read(file);
        return text === undefined ? undefined : this.moduleOf(file, text);
      },
      locate: (pair) => locateModule(...split(pair), files),
      read: (path) => files.read(path),
      exists: (path) => files.exists(path),
      has: (pair) => environment.has(...split(pair)),
    };
    this.begin(inputs, mayReuse);
    return own;
  }

  private moduleOf(file: string, text: string): Scope {
    const kept = this.modules.get(file);
    if (kept?.node.file.text === text) return kept;
    const length = kept?.node.end ?? 0;
    // An edit changes the kept tree, so a parse that throws must not leave it in use.
    this.modules.delete(file);
    const node = parse(this.parser, file, text);
    const isEdited = kept?.node === node;
    const module = isEdited
      ? kept
      : { run: this, file, node, given: new Map(), slots: new WeakMap() };
    this.modules.set(file, module);
    // Of the texts that edits leave behind, a few are held by strings that were cut from them.
    this.weight += isEdited ? Math.max(text.length - length, text.length / 50) : text.length + 1000;
    return module;
  }
}

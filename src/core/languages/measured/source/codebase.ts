import type { Parser } from '@vscode/tree-sitter-wasm';
import { oncePer } from '../../../base/cache';
import { Dependencies, stillHold } from '../../../base/dependencies';
import type { Answer } from '../../../base/dependencies';
import type { ReadAsset } from '../../../base/files';
import { ensure } from '../../../base/maps';
import { ancestorsOf, isWithin, nameOf, parentOf } from '../../../base/paths';
import { loadParser } from '../../../syntax/grammars';
import type { Grammar } from '../../../syntax/grammars';
import type { Source } from '../../../base/text/source';
import type { Language } from '../languages/language';
import { languageOf } from '../languages/languages';
import { outlineOf } from './outline';
import type { Outline } from './outline';
import { nameIndex } from './name-index';
import { localNamed } from './scope';
import type { Located, Scope } from './scope';
import { folded } from './part';
import type { Part } from './part';

interface Asked {
  source(file: string): Source | undefined;
  outline(file: string): Outline | undefined;
  /** The files that may declare a name. */
  declaring(name: string): string;
}

/** A result, with all that it was worked out from. */
interface Memo {
  value: unknown;
  answers: Answer<Asked>[];
}

const memosOf = oncePer<Outline, Map<object, Map<string, Memo>>>(() => new Map());

/** The source files of a project. A file is parsed when something in it is first asked for. */
export class Codebase {
  readonly outlines = new Map<string, Outline>();
  /** What went wrong in reading a file. The others are still read without it. */
  readonly failures = new Map<string, unknown>();
  private readonly declaring: ReturnType<typeof nameIndex>;
  private underWay: Dependencies<Asked> | undefined;

  static async parsersFor(files: string[], readAsset: ReadAsset): Promise<Map<Grammar, Parser>> {
    const grammars = new Set(files.flatMap((file) => languageOf(file)?.grammar(file) ?? []));
    const parsers = new Map<Grammar, Parser>();
    for (const grammar of grammars) parsers.set(grammar, await loadParser(grammar, readAsset));
    return parsers;
  }

  constructor(
    files: string[],
    private readonly read: (file: string) => Source | undefined,
    private readonly parsers: Map<Grammar, Parser>,
    /** Gives another way to read a language. */
    private readonly dialect = (language: Language) => language,
  ) {
    this.declaring = nameIndex(files, read);
  }

  /** Works a thing out again only when a file that it drew on has changed, so typing stays cheap. */
  remember<Value>(
    outline: Outline,
    subject: object,
    given: string,
    compute: () => Value,
  ): Value | undefined {
    const memos = ensure(memosOf(outline), subject, () => new Map());
    const known: Memo | undefined = memos.get(given);
    const questions: Asked = {
      source: this.read,
      outline: (file) => this.parse(file),
      declaring: (name) => this.declaring(name, outline.language),
    };
    if (known && stillHold(known.answers, questions)) return known.value as Value;
    const dependencies = (this.underWay = new Dependencies(questions));
    const value = this.attempt(outline.source.file, compute);
    this.underWay = undefined;
    if (value) memos.set(given, { value, answers: dependencies.answers });
    return value;
  }

  source(file: string): Source | undefined {
    return this.underWay?.ask('source', file) ?? this.read(file);
  }

  outline(file: string): Outline | undefined {
    return this.underWay?.ask('outline', file) ?? this.parse(file);
  }

  /** The declarations that a name, or the last of several joined by dots, most likely stands for. */
  resolve(steps: Part[], scope: Scope): Located[] {
    const [last, qualifier] = [steps.at(-1), steps.at(-2)?.name];
    if (!last) return [];
    const local = steps.length === 1 && localNamed(last, scope);
    if (local) return [local];
    const { language, source } = scope.outline;
    const inFile = (file: string): Located[] => {
      const outline = this.outline(file);
      if (!outline) return [];
      return [...outline.declarations.get(last.name)]
        .map(({ part, ancestors }) => ({ part, scope: { outline, ancestors } }))
        .filter((found) => isVisible(found, qualifier, scope));
    };
    const own = inFile(source.file);
    if (own.length > 0) return own;
    const declaring = this.declaring(last.name, language);
    this.underWay?.ask('declaring', last.name);
    const others = (declaring === '' ? [] : declaring.split('\0')).filter((file) => {
      const folder = parentOf(file);
      if (!language.qualifiesImports || folder === parentOf(source.file)) return true;
      return nameOf(folder) === qualifier;
    });
    if (others.length === 0) return [];
    for (const folder of ancestorsOf(source.file)) {
      const found = others.filter((file) => isWithin(folder, file)).flatMap(inFile);
      const [first] = found;
      if (first) return found.filter((one) => one.scope.outline === first.scope.outline);
    }
    return [];
  }

  private parse(file: string): Outline | undefined {
    if (this.outlines.has(file) || this.failures.has(file)) return this.outlines.get(file);
    const language = languageOf(file);
    const parser = language && this.parsers.get(language.grammar(file));
    const source = parser && this.read(file);
    if (!language || !parser || !source) return undefined;
    const outline = this.attempt(file, () => outlineOf(source, this.dialect(language), parser));
    if (outline) this.outlines.set(file, outline);
    return outline;
  }

  private attempt<Value>(file: string, work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      return void this.failures.set(file, error);
    }
  }
}

function isVisible({ part, scope }: Located, qualifier: string | undefined, from: Scope): boolean {
  const owner = scope.ancestors.findLast(({ kind }) => kind === 'type');
  if (qualifier === undefined || /^(this|self|Self|crate|super)$/.test(qualifier)) {
    // Another type's field is not in reach by its bare name, but its constants may be imported.
    const isShared = part.kind === 'type' || /^[A-Z\d_]+$/.test(part.name);
    return !owner || isShared || from.ancestors.some(({ name }) => name === owner.name);
  }
  const { file } = scope.outline.source;
  const homes = [owner?.name ?? '', nameOf(file).replace(/\.\w+$/, ''), nameOf(parentOf(file))];
  if (homes.some((home) => folded(home) === folded(qualifier))) return true;
  // A method of a value, whose type we don't know.
  return part.kind === 'function' && parentOf(file) === parentOf(from.outline.source.file);
}

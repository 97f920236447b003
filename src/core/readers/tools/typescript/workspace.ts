import type { Parser } from '@vscode/tree-sitter-wasm';
import { UserError } from '../../../base/errors/user-error';
import type { Files } from '../../../base/files';
import type { Source } from '../../../base/text/source';
import type { ReadContext } from '../../reader';
import { loadParser } from '../../../syntax/grammars';
import type { Syntax } from './syntax';
import { parse, releaseTrees } from './trees';

type Dialect = 'typescript' | 'tsx';

const parsers = new Map<Dialect, Parser>();

export class GrammarNeeded extends Error {
  constructor(readonly dialect: Dialect) {
    super(`The ${dialect} grammar is not loaded.`);
  }
}

/** The files that one reading sees, each read once. */
export class Workspace {
  private readonly texts = new Map<string, string | undefined>();
  private readonly roots = new Map<string, Syntax>();

  constructor(
    readonly source: Source,
    readonly files: Files,
  ) {
    this.texts.set(source.file, source.text);
  }

  /** A file that can't be read is as good as absent: what depends on it stays unresolved. */
  text(path: string): string | undefined {
    if (!this.texts.has(path)) {
      try {
        this.texts.set(path, this.files.read(path));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.texts.set(path, undefined);
      }
    }
    return this.texts.get(path);
  }

  root(path: string): Syntax {
    const known = this.roots.get(path);
    if (known) return known;
    const text = this.text(path) ?? '';
    const jsx = path.endsWith('x') || (path.endsWith('js') && /<\/|\/>/.test(text));
    const dialect = jsx ? 'tsx' : 'typescript';
    const parser = parsers.get(dialect);
    if (!parser) throw new GrammarNeeded(dialect);
    const root = parse(parser, path, text);
    this.roots.set(path, root);
    return root;
  }
}

/**
 * Runs `use` without a pause, so that no other reading can free its trees, and again after loading
 * a grammar that it turns out to need. Its result must hold no syntax.
 */
export async function withWorkspace<Result>(
  source: Source,
  context: ReadContext,
  use: (workspace: Workspace) => Result,
): Promise<Result> {
  for (;;) {
    let dialect: Dialect;
    try {
      return use(new Workspace(source, context.files));
    } catch (error) {
      if (!(error instanceof GrammarNeeded)) throw error;
      dialect = error.dialect;
    } finally {
      releaseTrees();
    }
    parsers.set(dialect, await loadParser(dialect, context.readAsset));
  }
}

import type { Parser } from '@vscode/tree-sitter-wasm';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import { ensure } from '../../base/maps';
import type { Source } from '../../base/text/source';
import type { ReadContext } from '../../readers/reader';
import { loadParser } from '../../syntax/grammars';
import type { Session } from './evaluate/session';
import { resolveImport } from './resolve';
import type { Syntax } from './syntax';
import { parse, releaseTrees } from './trees';
import { packagesOf, versionOf, zodVersion } from './versions';
import type { Version, ZodVersion } from './versions';

const parsers = new Map<'typescript' | 'tsx', Parser>();

/** Stops a reading that needs a parser, to start it again once that is loaded. */
export class NotLoaded extends Error {
  constructor(readonly load: () => Promise<void>) {
    super('A parser is not loaded yet.');
  }
}

function memoized<Answer>(ask: (subject: string) => Answer): (subject: string) => Answer {
  const answers = new Map<string, Answer>();
  return (subject) => ensure(answers, subject, () => ask(subject));
}

/** What evaluation may ask about the project. A kept result holds while the answers do. */
export type Questions = Pick<Workspace, 'text' | 'resolve' | 'sdkNames' | 'zod'>;

export const importKey = (specifier: string, importer: string): string =>
  `${importer}\0${specifier}`;

/** The files that one reading sees, each read once. */
export class Workspace {
  readonly files: Files;
  readonly sessions: Session[] = [];
  readonly packages = packagesOf(this);

  constructor(
    readonly source: Source,
    readonly context: ReadContext,
  ) {
    this.files = { ...skippingFailures(context.files), read: this.text };
  }

  /** A file that can't be read is as good as absent: what depends on it stays unresolved. */
  readonly text = memoized((path): string | undefined =>
    path === this.source.file ? this.source.text : skippingFailures(this.context.files).read(path),
  );

  /** The file that an import names, by its `importKey`. */
  readonly resolve = memoized((key): string | undefined => {
    const [importer = '', specifier = ''] = key.split('\0');
    return resolveImport(specifier, importer, this.files);
  });

  readonly sdkNames = memoized((path): string[] => this.context.askImports('sdkNames', path));

  readonly version = memoized((name): Version | undefined => versionOf(name, this));

  readonly zod = memoized((): ZodVersion => zodVersion(this));

  readonly root = memoized((path): Syntax => {
    const text = this.text(path) ?? '';
    const jsx = path.endsWith('x') || (path.endsWith('js') && /<\/|\/>/.test(text));
    const dialect = jsx ? 'tsx' : 'typescript';
    const parser = parsers.get(dialect);
    if (parser)
      return parse(parser, path, text, path === this.source.file ? this.source.key : path);
    throw new NotLoaded(async () => {
      parsers.set(dialect, await loadParser(dialect, this.context.readAsset));
    });
  });
}

/**
 * Runs `use` without a pause, so that no other reading can free its trees, and again after loading
 * a parser that it turns out to need. Its result must hold no syntax.
 */
export async function withWorkspace<Result>(
  source: Source,
  context: ReadContext,
  use: (workspace: Workspace) => Result,
): Promise<Result> {
  const workspace = new Workspace(source, context);
  try {
    return use(workspace);
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    // Not awaited, so that this reading ends before the pause.
    return error.load().then(() => withWorkspace(source, context, use));
  } finally {
    for (const session of workspace.sessions) session.close();
    releaseTrees();
  }
}

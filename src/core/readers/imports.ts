// What the import graph knows of a source file, and what a reading may ask it.

/** All that the graph takes from a file. It is plain JSON, and depends on the text alone. */
export interface ImportRow {
  /** Imports and re-exports. Those of types alone are left out. */
  imports: Import[];
  /** Other names for a value, as in `const alias = original`, in the order of the file. */
  aliases: [alias: string, original: string][];
  /** What the text shows that it does to other files' definitions, by a key to ask for. */
  signs: Record<string, string[]>;
}

export interface Import {
  from: string;
  /** `*` is the whole module. Without a local name, its members keep their own. */
  names: [name: string, local: string][];
}

export interface Hit {
  file: string;
  value: string;
}

/** Answers are plain JSON. All but the first stay within the file's package. */
export interface ImportQuestions {
  /** The names under which a file may call something that an SDK's table imports. */
  sdkNames(file: string): string[];
  /** Its importers, also through re-exports, each with what it calls that export. */
  importersOf(file: string, exported: string): Hit[];
  signsInPackage(file: string, key: string): Hit[];
  /** Those of the other files that share an importer with it, and so may get its definitions. */
  signsInReach(file: string, key: string): Hit[];
  /** Those of the servers in reach, of what they import, and of the files on the way to them. */
  signsOnWayToServer(file: string, key: string): Hit[];
}

export type AskImports = <Question extends keyof ImportQuestions>(
  question: Question,
  file: string,
  key?: string,
) => ReturnType<ImportQuestions[Question]>;

/** Keys of signs that the graph itself acts on. */
export const SERVES = 'serves';
export const COMPUTED_IMPORT = 'imports by a computed path';

/** The sign of code that looks at a tool call before the SDK does. */
export const INTERCEPTS = 'intercepts tool calls';

/** Signs of code that gives a model a system prompt: a sure one, and a likely one. */
export const MAKES_SYSTEM_MESSAGE = 'makes a system message';
export const NAMES_SYSTEM_PROMPT = 'names a system prompt';

/** The sign of an environment variable that is named after tools. Its value is that name. */
export const PICKS_TOOLS = 'picks tools';

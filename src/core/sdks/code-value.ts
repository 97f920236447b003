import type { Gap, JsonObject } from '../base/entries';

/** Offsets in any file of the project. */
export interface Site {
  file: string;
  start: number;
  end: number;
}

/** A schema that a model's answer must follow, as its SDK sends it. */
export interface OutputSchema {
  schema: JsonObject;
  name?: string;
  description?: string;
  gaps: Gap[];
}

/**
 * A value in the user's code or in a saved request, as far as it is known without running anything.
 * Each language gives its values in this form, and the decoder needs nothing else. A value that is
 * absent, null or `None` is undefined.
 */
export interface CodeValue<Raw = unknown> {
  /** The language's own value. */
  readonly raw: Raw;
  /** A `call` is what a library's function or class makes. */
  readonly kind: 'scalar' | 'list' | 'record' | 'call' | 'function' | 'other';
  /** The expression, for people. */
  readonly label: string;
  /** The place in the file being read that passes it. */
  readonly site: Site;
  /** Of a text, the part that is known. */
  readonly scalar?: string | number | boolean;
  /** What could not be read of it: a text's holes, a list's or a record's spreads, or all of it. */
  gaps: Gap[];
  /** It is there only under a condition. */
  readonly isOptional?: boolean;
  /** Of a list: it comes from a set, whose order differs from one process to the next. */
  readonly isUnordered?: boolean;
  /** Of a call: the name that is called, such as `SystemMessage` or `Output.object`. */
  readonly callee?: string;
  /** A list's items, or a call's positional arguments. */
  items(): CodeValue<Raw>[];
  /** A record's keys, or the names of a call's options. */
  keys(): string[];
  get(key: string): CodeValue<Raw> | undefined;
  /** What a function returns. */
  result?(): CodeValue<Raw> | undefined;
  /** The schemas that a type stands for. Undefined for a value that the decoder can read itself. */
  schemas?(): OutputSchema[] | undefined;
  /** As plain data, for a schema that is written out. */
  json(): OutputSchema;
  /** Where it is an agent: that agent's options. */
  agent?(): CodeValue<Raw> | undefined;
}

const camelCase = (name: string): string =>
  name.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** A name from a table, as each language may spell it. */
export function spellingsOf(name: string): string[] {
  return [...new Set([name, camelCase(name)])];
}

/** The value at a dotted path of names from a table. */
export function optionAt<Raw>(
  options: CodeValue<Raw> | undefined,
  path: string,
): CodeValue<Raw> | undefined {
  return path
    .split('.')
    .reduce((value, name) => value?.get(name) ?? value?.get(camelCase(name)), options);
}

/** The options at those paths that are given. */
export function optionsAt<Raw>(options: CodeValue<Raw>, paths: string[] = []): CodeValue<Raw>[] {
  return paths.flatMap((path) => optionAt(options, path) ?? []);
}

/** The known part of a text, and nothing for any other value. */
export function textOf(value: CodeValue | undefined): string {
  return typeof value?.scalar === 'string' ? value.scalar : '';
}

/** False for an option that is absent, switched off or empty. */
export function isSet(value: CodeValue | undefined): boolean {
  if (!value || value.scalar === false) return false;
  if (value.gaps.length > 0) return true;
  if (value.kind === 'list') return value.items().length > 0;
  return value.kind !== 'record' || value.keys().length > 0;
}

export function isCallOf({ callee }: CodeValue, names: string[] = []): boolean {
  return names.some((name) =>
    spellingsOf(name).some((one) => callee === one || callee?.endsWith(`.${one}`)),
  );
}

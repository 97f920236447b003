import { ParseError, parseTOML } from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import type { Json } from '../base/entries';
import { applyEdits } from '../base/text/edits';
import type { TextEdit } from '../base/text/edits';
import { lineIndent, skip } from '../base/text/line-edits';
import { Source } from '../base/text/source';
import type { JsonPath } from './json-edit';
import { ListEdits } from './list-edits';
import type { CommaList, Span } from './list-edits';

// Where TOML's keys are written, and edits that keep a file's comments and layout.

/** A `[table]` header or a `key = value` pair. */
export interface TomlKey extends Span {
  /** From the top of the document. */
  path: JsonPath;
  /** Where the last parts of the path are written. The earlier ones are its table's. */
  parts: Span[];
  /** Absent for a header. Only an array has items. */
  value?: CommaList;
  isInline: boolean;
}

/** In document order. Text with a syntax error gives those up to the last header above it. */
export function tomlKeys(text: string, isRetry = false): TomlKey[] {
  try {
    const [top] = parseTOML(text.replace(/\r(?!\n)/g, '\n'), { tomlVersion: '1.1' }).body;
    return top.body.flatMap((node) => keysIn(node, []));
  } catch (error) {
    if (error instanceof RangeError) return [];
    if (!(error instanceof ParseError)) throw error;
    const above = /[^]*^[ \t]*\[.*\]/my.exec(text.slice(0, error.index))?.[0];
    return above && !isRetry ? tomlKeys(above, true) : [];
  }
}

export function tomlKeyAt(keys: TomlKey[], path: JsonPath): TomlKey | undefined {
  return keys.find((key) => isSame(key.path, path));
}

/** Like `withJsonValue`, for the top or a table that has a key. Only an array's item can be removed. */
export function withTomlValue(text: string, path: JsonPath, value: Json | undefined): string {
  const keys = tomlKeys(text);
  const index = path.at(-1);
  if (typeof index !== 'number') return applyEdits(text, assignment(text, keys, path, value));
  const array = tomlKeyAt(keys, path.slice(0, -1))?.value;
  if (!array) return applyEdits(text, assignment(text, keys, path.slice(0, -1), value && [value]));
  if (text[array.start] !== '[') return text;
  const list = new ListEdits(new Source('', text), 'hash');
  const item = array.items[index];
  if (item) list.remove(array, item);
  if (value !== undefined) list.add(array, tomlOf(value));
  return applyEdits(text, list.edits);
}

/** A new key is written like one beside it, which suits a table, an inline one and dotted keys. */
function assignment(text: string, keys: TomlKey[], path: JsonPath, value?: Json): TextEdit[] {
  if (value === undefined) return [];
  const old = tomlKeyAt(keys, path)?.value;
  if (old) return [{ start: old.start, end: old.end, text: tomlOf(value) }];
  const sibling = keys.find((key) => key.value && isSame(key.path.slice(0, -1), path.slice(0, -1)));
  const { eol } = new Source('', text);
  if (!sibling && path.length === 1)
    return [{ start: 0, end: 0, text: `${path[0]} = ${tomlOf(value)}${eol}` }];
  if (!sibling) return [];
  const prefix = text.slice(sibling.start, sibling.parts.at(-1)?.start);
  const gap = sibling.isInline ? ', ' : eol + lineIndent(text, sibling.start);
  const at = sibling.isInline ? sibling.end : skip(text, sibling.end, /[^\r\n]*/y);
  return [{ start: at, end: at, text: `${gap}${prefix}${path.at(-1)} = ${tomlOf(value)}` }];
}

function keysIn(node: AST.TOMLKeyValue | AST.TOMLTable, table: JsonPath): TomlKey[] {
  const parts = node.key.keys.map(spanOf);
  if (node.type === 'TOMLTable') {
    const [path, end] = [node.resolvedKey, node.key.range[1] + (node.kind === 'array' ? 2 : 1)];
    const header = { path, parts, start: node.range[0], end, isInline: false };
    return [header, ...node.body.flatMap((pair) => keysIn(pair, path))];
  }
  const { key, value, parent } = node;
  const path = [...table, ...key.keys.map((one) => ('name' in one ? one.name : one.value))];
  const items = value.type === 'TOMLArray' ? value.elements.map(spanOf) : [];
  const inner = value.type === 'TOMLInlineTable' ? value.body : [];
  const isInline = parent.type === 'TOMLInlineTable';
  const pair = { ...spanOf(node), path, parts, value: { ...spanOf(value), items }, isInline };
  return [pair, ...inner.flatMap((one) => keysIn(one, path))];
}

function spanOf({ range: [start, end] }: AST.HasLocs): Span {
  return { start, end };
}

/** Strings, numbers and booleans are written as in JSON. */
function tomlOf(value: Json): string {
  return Array.isArray(value) ? `[${value.map(tomlOf).join(', ')}]` : JSON.stringify(value);
}

function isSame(a: JsonPath, b: JsonPath): boolean {
  return a.length === b.length && a.every((key, index) => key === b[index]);
}

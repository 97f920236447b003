import type { TextEdit } from '../base/text/edits';
import type { Source } from '../base/text/source';
import { tomlKeys, tomlString, tomlTokens } from './toml-keys';
import type { Span, TomlKey } from './toml-keys';

// Edits to a table's values and lists of strings, which keep its layout and comments.

export function addToList(source: Source, table: string[], key: string, item: string): TextEdit[] {
  const { text, eol } = source;
  const keys = tomlKeys(text);
  const written = JSON.stringify(item);
  const list = listAt(text, keys, [...table, key]);
  if (list) {
    const last = list.findLast((token) => /^["'[]/.test(text[token.start] ?? ''));
    if (!last) return [];
    const indent = indentBefore(text, last.start);
    const gap = text[last.start] === '[' ? '' : indent === undefined ? ', ' : `,${eol}${indent}`;
    // Before the last item where each has its own line, so that its comment stays beside it.
    return indent === undefined || gap === ''
      ? [insertion(last.end, gap + written)]
      : [insertion(last.start, written + gap)];
  }
  return setInTable(source, [...table, key], `[${written}]`);
}

/** Sets a key of a table that already has one. `written` is the value as TOML. */
export function setInTable({ text, eol }: Source, path: string[], written: string): TextEdit[] {
  const keys = tomlKeys(text);
  const old = keys.find((key) => isPath(key.path, path))?.value;
  if (old) return [{ ...old, text: written }];
  // Written like a key beside it, which works in a table, an inline table and with dotted keys.
  const sibling = keys.find((key) => key.value && isPath(key.path.slice(0, -1), path.slice(0, -1)));
  const name = sibling?.parts.at(-1);
  if (!sibling || !name) return [];
  const pair = `${text.slice(sibling.start, name.start)}${path.at(-1)} = ${written}`;
  if (keys.some(({ value }) => value && value.start < name.start && name.end < value.end)) {
    return [insertion(sibling.end, `, ${pair}`)];
  }
  const lineEnd = sibling.end + text.slice(sibling.end).search(/\r?\n|$/);
  return [insertion(lineEnd, eol + (indentBefore(text, sibling.start) ?? '') + pair)];
}

export function removeFromList({ text }: Source, path: string[], item: string): TextEdit[] {
  const tokens = listAt(text, tomlKeys(text), path) ?? [];
  const index = tokens.findIndex(({ start, end }) => tomlString(text.slice(start, end)) === item);
  const [before, found, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!before || !found || !after) return [];
  const adjoins = (a: Span, b: Span): boolean => text.slice(a.end, b.start).trim() === '';
  if (text[after.start] !== ',') {
    const joined = text[before.start] === ',' && adjoins(before, found);
    return [deletion(joined ? before.start : found.start, found.end)];
  }
  if (!adjoins(found, after)) return [found, after].map(({ start, end }) => deletion(start, end));
  return [deletion(found.start, after.end + (text[after.end] === ' ' ? 1 : 0))];
}

function listAt(text: string, keys: TomlKey[], path: string[]): Span[] | undefined {
  const value = keys.find((key) => isPath(key.path, path))?.value;
  if (!value) return undefined;
  if (text[value.start] !== '[') return [];
  return tomlTokens(text, value).filter(({ start }) => text[start] !== '\n');
}

function isPath(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((part, index) => part === b[index]);
}

/** Undefined where something else comes first on the line. */
function indentBefore(text: string, offset: number): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return before.trim() === '' ? before : undefined;
}

function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function deletion(start: number, end: number): TextEdit {
  return { start, end, text: '' };
}

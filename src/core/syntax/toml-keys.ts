import { LIMITS } from '../base/limits';

// smol-toml gives values and no positions. This finds where each key is written.

/** A `[table]` header or a `key = value` pair, as offsets. */
export interface TomlKey {
  /** From the top of the document. */
  path: string[];
  /** Where the last parts of the path are written: the earlier ones are its table's. */
  parts: Span[];
  start: number;
  end: number;
  /** Absent for a header. */
  value?: Span;
}

export interface Span {
  start: number;
  end: number;
}

/** In document order, the keys of inline tables included. */
export function tomlKeys(text: string): TomlKey[] {
  const tokens = tomlTokens(text, { start: 0, end: text.length });
  const keys: TomlKey[] = [];
  let next = 0;
  const peek = (): string => text.slice(tokens[next]?.start ?? 0, tokens[next]?.end ?? 0);
  const lastEnd = (): number => tokens[Math.min(next, tokens.length) - 1]?.end ?? 0;

  function readKey(table: string[], start: number): TomlKey {
    const key: TomlKey = { path: [...table], parts: [], start, end: start };
    for (let part = tokens[next]; part && /^[^\n=[\]{},]/.test(peek()); part = tokens[++next]) {
      if (peek() === '.' || key.path.length > LIMITS.nesting) continue;
      key.path.push(tomlString(peek()));
      key.parts.push(part);
    }
    keys.push(key);
    return key;
  }

  function readPair(table: string[]): void {
    const key = readKey(table, tokens[next]?.start ?? 0);
    if (peek() !== '=') return void (key.end = lastEnd());
    const start = tokens[++next]?.start ?? text.length;
    if (peek() === '{' && key.path.length < LIMITS.nesting) readInlineTable(key.path);
    else skipValue();
    key.end = lastEnd();
    key.value = { start, end: key.end };
  }

  function readInlineTable(path: string[]): void {
    for (next++; next < tokens.length && peek() !== '}';) {
      if (/^[\n,[\]{=]/.test(peek())) next++;
      else readPair(path);
    }
    next++;
  }

  function skipValue(): void {
    for (let depth = 0; next < tokens.length; next++) {
      const token = peek();
      if (depth === 0 && /^[\n,}\]]/.test(token)) return;
      if (token === '[' || token === '{') depth++;
      else if (token === ']' || token === '}') depth--;
    }
  }

  let table: string[] = [];
  for (let token = tokens[next]; token; token = tokens[next]) {
    if (peek() === '[') {
      while (peek() === '[') next++;
      const header = readKey([], token.start);
      while (peek() === ']') next++;
      header.end = lastEnd();
      table = header.path;
    } else if (/^[\n=\]{},]/.test(peek())) next++;
    else readPair(table);
  }
  return keys;
}

/** Strings, words, punctuation and line ends; no comments or blanks. */
export function tomlTokens(text: string, within: Span): Span[] {
  const tokens: Span[] = [];
  const token = /#[^\n]*|"""|'''|["'\n=.,[\]{}]|[^\s#"'=.,[\]{}]+/g;
  token.lastIndex = within.start;
  for (let match; (match = token.exec(text)) && match.index < within.end;) {
    if (/^["']/.test(match[0])) token.lastIndex = stringEnd(text, token.lastIndex, match[0]);
    if (!match[0].startsWith('#')) tokens.push({ start: match.index, end: token.lastIndex });
  }
  return tokens;
}

function stringEnd(text: string, offset: number, quote: string): number {
  for (; offset < text.length; offset++) {
    if (text[offset] === '\\' && quote.startsWith('"')) offset++;
    else if (text[offset] === '\n' && quote.length === 1) return offset;
    else if (text.startsWith(quote, offset)) {
      // A string of several lines may end in quotes of its own.
      while (quote.length === 3 && text[offset + 3] === quote[0]) offset++;
      return offset + quote.length;
    }
  }
  return text.length;
}

/** The text of a bare key or a one-line string. */
export function tomlString(token: string): string {
  if (!/^["']/.test(token)) return token;
  const inner = token.slice(1, -1);
  if (token.startsWith("'")) return inner;
  try {
    return JSON.parse(token) as string;
  } catch {
    return inner;
  }
}

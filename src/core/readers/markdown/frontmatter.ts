import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseDocument, Parser, visit } from 'yaml';
import type { Document } from 'yaml';
import { oncePer } from '../../base/cache';
import { LIMITS } from '../../base/limits';
import { detached, withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Span } from '../../syntax/list-edits';
import { findBlock, splitPairs } from './frontmatter-lines';
import type { Block, Pair } from './frontmatter-lines';
import { simpleValue } from './simple-yaml';
import type { Value } from './simple-yaml';

/**
 * Why YAML rejects a value. Claude Code forgives an `unquoted` one, which is a single line;
 * the next three cost the file its whole frontmatter. One that is `too-deep` or
 * `too-long` is past a limit, and is not parsed.
 */
export type Flaw = 'unquoted' | 'unindented' | 'unspaced' | 'malformed' | 'too-deep' | 'too-long';

export interface Field extends Value, Omit<Pair, 'flaw'> {
  flaw?: Flaw;
}

export interface Frontmatter extends Block {
  /** The last of equal keys wins. */
  fields: Map<string, Field>;
}

const PROSE_KEYS = new Set(['description', 'when_to_use']);
const KNOWN_KEYS = new Set([
  ...PROSE_KEYS,
  ...['name', 'model', 'effort', 'reasoning-effort', 'tools', 'allowed-tools', 'disallowedTools'],
  ...['color', 'license', 'metadata', 'argument-hint', 'disable-model-invocation', 'skills'],
]);

/** Reads valid YAML as a parser does, and broken YAML as its author meant it. */
export const frontmatterOf = oncePer((source: Source): Frontmatter | undefined => {
  const block = findBlock(source.text);
  if (!block) return undefined;
  const text = detached(source.text.slice(0, block.bodyStart));
  const pairs = splitPairs(text, block);
  const fields =
    simpleFields(text, pairs, block) ??
    parsedFields(text, block) ??
    joinRunaways(pairs).map((pair) => lenientField(text, pair));
  return Object.assign(block, { fields: new Map(fields.map((field) => [field.key, field])) });
});

export function isTrue(field: Field | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(field?.text ?? '');
}

/** A value that may be a list or a string with commas. */
export function itemsOf(field: Field | undefined): string[] {
  const items = field?.list ?? field?.text?.split(',') ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

function simpleField(text: string, pair: Pair): Field | undefined {
  const written = text.slice(text.indexOf(':', pair.keySpan.end) + 1, pair.valueSpan.end);
  const value = pair.flaw ? undefined : simpleValue(withLf(written));
  return value && Object.assign({}, pair, value, { text: value.text?.trim() || undefined });
}

/** Undefined where the parser has to decide. */
function simpleFields(text: string, pairs: Pair[], { start, end }: Block): Field[] | undefined {
  const fields = pairs.map((pair) => simpleField(text, pair));
  const other = pairs[fields.indexOf(undefined)];
  const simple = fields.filter((field) => field !== undefined);
  if (!other) return simple;
  if (end - start <= LIMITS.parsedFrontmatter) return undefined;
  return [...simple, { ...other, flaw: 'too-long' }];
}

/** Undefined where the text is no valid YAML map. Aliases are looked up, never expanded. */
function parsedFields(text: string, { start, end }: Span): Field[] | undefined {
  const yaml = `${text.slice(start, end).replace(/\r(?!\n)/g, '\n')}\n`;
  if (isTooDeep(yaml)) return undefined;
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  const anchors = anchorsOf(document);
  if (!anchors) return undefined;
  const spanOf = (node: unknown, fallback: number): Span => {
    const [from, to] = (isNode(node) && node.range) || [fallback, fallback];
    return { start: start + from, end: start + from + yaml.slice(from, to).trimEnd().length };
  };
  return document.contents.items.map(({ key, value }) => {
    const keySpan = spanOf(key, 0);
    const node = isAlias(value) ? anchors.get(value.source) : value;
    return {
      key: textOf(key) ?? '',
      keySpan,
      valueSpan: spanOf(value, keySpan.end - start),
      text: textOf(node),
      list: isSeq(node) ? node.items.flatMap((item) => textOf(item) ?? []) : undefined,
    };
  });
}

/** The parser's first stage needs no recursion, and its stack is as deep as the text nests. */
function isTooDeep(yaml: string): boolean {
  if (yaml.split(/[[{?:-]/, LIMITS.nesting).length < LIMITS.nesting) return false;
  const parser = new Parser();
  for (const token of new Lexer().lex(yaml)) {
    Array.from(parser.next(token));
    if (parser.stack.length > LIMITS.nesting + 2) return true;
  }
  return false;
}

/** Undefined where an alias has no anchor, as a glob that starts with `*` has none. */
function anchorsOf(document: Document): Map<string, unknown> | undefined {
  const anchors = new Map<string, unknown>();
  let complete = true;
  visit(document, {
    Alias: (_, { source }) => void (complete &&= anchors.has(source)),
    Value: (_, node) => void (node.anchor && anchors.set(node.anchor, node)),
  });
  return complete ? anchors : undefined;
}

function textOf(node: unknown): string | undefined {
  if (!isScalar(node) || node.value === null) return undefined;
  return withLf(node.source ?? String(node.value)).trim() || undefined;
}

/** Examples in a runaway description have lines such as `user: "…"`, which only look like keys. */
function joinRunaways(pairs: Pair[]): Pair[] {
  const joined: Pair[] = [];
  let prose = -1;
  for (const pair of pairs) {
    if (KNOWN_KEYS.has(pair.key)) prose = PROSE_KEYS.has(pair.key) ? joined.length : -1;
    const runsOn = pair.flaw === 'unindented' || (pair.flaw && !KNOWN_KEYS.has(pair.key));
    const owner = runsOn && joined[prose];
    if (owner) {
      const valueSpan = { ...owner.valueSpan, end: pair.valueSpan.end };
      joined.splice(prose, Infinity, { ...owner, valueSpan, flaw: 'unindented' });
    } else joined.push(pair);
  }
  return joined;
}

function lenientField(text: string, pair: Pair): Field {
  const { key, keySpan, valueSpan } = pair;
  const valid =
    simpleField(text, pair) ??
    parsedFields(text, { start: keySpan.start, end: valueSpan.end })?.find((f) => f.key === key);
  if (valid) return valid;
  if (isTooDeep(text.slice(keySpan.start, valueSpan.end))) return { ...pair, flaw: 'too-deep' };
  const written = withLf(text.slice(valueSpan.start, valueSpan.end));
  const flaw = pair.flaw ?? flawOf(text, pair, written);
  return { ...pair, flaw, text: meaningOf(written, pair) };
}

function flawOf(text: string, { keySpan, valueSpan }: Pair, written: string): Flaw {
  const oneLine = !/[\r\n]/.test(text.slice(keySpan.end, valueSpan.end));
  const badlyQuoted = /^(["']).*\1$|^"[^"]*$|^'[^']*$/s.test(written);
  return oneLine && !badlyQuoted ? 'unquoted' : 'malformed';
}

/** The text that the author of a broken value meant. */
function meaningOf(written: string, { key, flaw }: Pair): string {
  const stray = flaw === 'unindented';
  const inner = /^(["']).*\1$/s.test(written)
    ? written.slice(1, -1)
    : written.replace(/^[>|][+-]?\n/, '');
  const lines = inner
    .trim()
    .split('\n')
    .map((line) => line.trim());
  if (stray && !PROSE_KEYS.has(key)) return lines[0] ?? '';
  if (stray || written.startsWith('|')) return lines.join('\n');
  return lines.join('\n').replace(/\n(\n*)/g, (_, gap: string) => gap || ' ');
}

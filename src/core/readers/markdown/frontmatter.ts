import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { withLf } from '../../text/source';
import { findBlock, splitPairs } from './frontmatter-lines';
import type { Block, Pair, Span } from './frontmatter-lines';
import { simpleValue } from './simple-yaml';
import type { Value } from './simple-yaml';

/**
 * Why YAML rejects a value. Claude Code forgives an `unquoted` one, which is a single line;
 * `unindented` and `malformed` ones cost the file its whole frontmatter.
 */
export type Flaw = 'unquoted' | 'unindented' | 'malformed';

export interface Field extends Value {
  key: string;
  keySpan: Span;
  valueSpan: Span;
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
export function readFrontmatter(text: string): Frontmatter | undefined {
  const block = findBlock(text);
  if (!block) return undefined;
  const pairs = splitPairs(text, block);
  const fields =
    simpleFields(text, pairs) ??
    parsedFields(text, block) ??
    joinRunaways(pairs).map((pair) => lenientField(text, pair));
  return { ...block, fields: new Map(fields.map((field) => [field.key, field])) };
}

export function isTrue(field: Field | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(field?.text ?? '');
}

/** A value that may be a list or a string with commas. */
export function itemsOf(field: Field | undefined): string[] {
  const items = field?.list ?? field?.text?.split(',') ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

function simpleField(text: string, { key, keySpan, valueSpan, stray }: Pair): Field | undefined {
  const written = text.slice(text.indexOf(':', keySpan.end) + 1, valueSpan.end);
  const value = stray ? undefined : simpleValue(withLf(written));
  return value && { key, keySpan, valueSpan, ...value, text: value.text?.trim() || undefined };
}

function simpleFields(text: string, pairs: Pair[]): Field[] | undefined {
  const fields = pairs.map((pair) => simpleField(text, pair));
  return fields.every((field) => field !== undefined) ? fields : undefined;
}

/** Undefined where the text is no valid YAML map. Aliases are looked up, never expanded. */
function parsedFields(text: string, { start, end }: Span): Field[] | undefined {
  const yaml = text.slice(start, end).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  const anchors = new Map<string, unknown>();
  if (yaml.includes('&')) {
    visit(document, { Value: (_, node) => void (node.anchor && anchors.set(node.anchor, node)) });
  }
  const pairs = document.contents.items;
  if (pairs.some(({ value }) => isAlias(value) && !anchors.has(value.source))) return undefined;
  const spanOf = (node: unknown, fallback: number): Span => {
    const [from, to] = (isNode(node) && node.range) || [fallback, fallback];
    return { start: start + from, end: start + from + yaml.slice(from, to).trimEnd().length };
  };
  return pairs.map(({ key, value }) => {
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
    const owner = pair.stray ? joined[prose] : undefined;
    if (!owner) {
      joined.push(pair);
      continue;
    }
    joined.length = prose;
    joined.push({
      ...owner,
      stray: true,
      valueSpan: { ...owner.valueSpan, end: pair.valueSpan.end },
    });
  }
  return joined;
}

function lenientField(text: string, pair: Pair): Field {
  const { key, keySpan, valueSpan, stray } = pair;
  const valid =
    simpleField(text, pair) ??
    parsedFields(text, { start: keySpan.start, end: valueSpan.end })?.find((f) => f.key === key);
  if (valid) return valid;
  const written = withLf(text.slice(valueSpan.start, valueSpan.end));
  const oneLine = !/[\r\n]/.test(text.slice(keySpan.end, valueSpan.end));
  const quoted = /^(["']).*\1$/s.test(written);
  const halfQuoted = /^"[^"]*$|^'[^']*$/.test(written);
  const flaw = stray ? 'unindented' : oneLine && !quoted && !halfQuoted ? 'unquoted' : 'malformed';
  const meant = quoted ? written.slice(1, -1) : written.replace(/^[>|][+-]?\n/, '');
  const lines = meant.split('\n').map((line) => line.trim());
  return { key, keySpan, valueSpan, flaw, text: lines.join(stray ? '\n' : ' ').trim() };
}

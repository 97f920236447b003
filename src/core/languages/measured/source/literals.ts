import { parseTree } from 'jsonc-parser';
import type { Node as JsonNode } from 'jsonc-parser';
import { withLf } from '../../../base/text/source';
import type { Language } from '../languages/language';
import type { Part } from './part';

/** Stands for an interpolation while a string is decoded. */
export const INTERPOLATION = '\0';

const OPENING = /^([a-z@$]*)(#*)("""+|'''|["'`])/i;
const ESCAPE = /\\(u\{\w+\}|u\w{4}|U\w{8}|x\w{2}|\n[ \t\n]*|.)/g;
const ESCAPED: Record<string, string> = { n: '\n', t: '\t', r: '\r', s: ' ' };

/** The value of a string as it is written, quotes and all. */
export function decodeString(written: string, language: Language): string {
  const [, prefix = '', hashes = '', quotes = ''] = OPENING.exec(written) ?? [];
  const verbatim = prefix.includes('@');
  const quote = verbatim ? '"' : quotes;
  const opening = prefix + hashes + quote;
  let text = withLf(written.slice(opening.length, written.length - quote.length - hashes.length));
  if (quote.length >= 3 && language.textBlocks) text = textBlock(text, language.textBlocks);
  if (/^(r?f|fr|@?\$@?)$/i.test(prefix)) text = text.replace(/([{}])\1/g, '$1');
  if (verbatim) return text.replaceAll('""', '"');
  if (language.raw.test(opening)) return text;
  // Only in Rust does a backslash at the end of a line take the next line's indentation with it.
  const skipsIndentation = language.grammar('') === 'rust';
  return text.replace(ESCAPE, (whole, code: string) => {
    if (code.startsWith('\n')) return skipsIndentation ? '' : code.slice(1);
    if (code.length === 1) return ESCAPED[code] ?? (/\w/.test(code) ? whole : code);
    const point = parseInt(code.replace(/^.\{?/, ''), 16);
    return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });
}

function textBlock(body: string, ending: Language['textBlocks']): string {
  const lines = body.split('\n').slice(1);
  if (lines.length === 0) return body;
  const text = withoutIndentation(lines, (line, at) => at === lines.length - 1 || /\S/.test(line));
  if (ending === 'drop-last-break') return text.slice(0, -1).join('\n');
  return text.map((line) => line.trimEnd()).join('\n');
}

/** Takes from each line the indentation that all of the counted ones have. */
export function withoutIndentation(
  lines: string[],
  counted: (line: string, at: number) => boolean = (line) => /\S/.test(line),
): string[] {
  const common = lines
    .filter(counted)
    .reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return lines.map((line) => line.slice(common));
}

export function docText(comment: string): string {
  const text = withLf(comment);
  if (text.startsWith('///')) return text.replace(/^\/\/\/ ?|\n$/g, '');
  return text.replace(/^\/\*\*|\*\/$/g, '').replace(/^[ \t]*\* ?/gm, '');
}

/** A string's value, or the keys and values of the schema that it holds. */
export function literalPart(value: string, start: number, end: number): Part {
  const literal: Part = { kind: 'literal', name: value, start, end, children: [] };
  const root = /^\s*\{\s*"/.test(value) && value.includes('"type"') && parseTree(value);
  return root ? jsonPart(root, literal) : literal;
}

function jsonPart(node: JsonNode, at: Part): Part {
  const children = (node.children ?? []).map((child) => jsonPart(child, at));
  const [key, value] = children;
  if (node.type === 'property') return { ...at, kind: 'pair', name: key?.name ?? '', key, value };
  if (node.children) return { ...at, kind: 'group', name: '', children };
  return { ...at, kind: node.type === 'string' ? 'literal' : 'word', name: String(node.value) };
}

/** A Go struct tag, as the attributes that other languages would have. */
export function tagMarks(tag: Part): Part[] {
  const mark = (name: string, text: string): Part => ({
    ...tag,
    kind: 'pair',
    name,
    key: { ...tag, kind: 'name', name },
    value: { ...tag, name: text },
  });
  return [...tag.name.matchAll(/(\w+):"((?:[^"\\]|\\.)*)"/g)].flatMap(([, key = '', raw = '']) => {
    const text = raw.replace(/\\(.)/g, (_, code: string) => ESCAPED[code] ?? code);
    if (key === 'json') return [mark('rename', text.split(',')[0] ?? ''), mark(key, text)];
    if (key !== 'jsonschema') return [mark(key, text)];
    // One library takes the whole tag as the description, and another a list of settings.
    if (!/^(required(,|$)|\w+=)/.test(text)) return [mark('description', text)];
    return text.split(/(?<!\\),/).map((setting) => {
      const [name = '', ...value] = setting.replaceAll('\\,', ',').split('=');
      return mark(name, value.join('='));
    });
  });
}

/** A file that a program may load as a text. */
export const TEXT_FILE =
  /\.(mdx?|mdc|txt|prompty?|j2|jinja2?|tmpl|tpl|template|hbs|mustache|liquid|st|baml|poml|xml|ya?ml|toml)$/i;

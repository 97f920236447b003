// The forms that nearly all frontmatter keeps to, read many times faster than a YAML parser does.
// Anything in doubt is left to the parser.

/** A scalar as its text, or a list's scalars. A map, like an empty value, has neither. */
export interface Value {
  text?: string;
  list?: string[];
}

const UNUSUAL = /[^\P{Cc}\n]|[\u2028\u2029\ufeff]/u;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`\s]|:\s|:$|\s#|\s$|^(?:~|null|Null|NULL)$/;

function scalar(text: string): string | undefined {
  const quote = text[0];
  if (quote !== '"' && quote !== "'") return text === '' || NOT_PLAIN.test(text) ? undefined : text;
  if (text.length < 2 || !text.endsWith(quote)) return undefined;
  const inner = text.slice(1, -1);
  if (quote === '"') return /["\\]/.test(inner) ? undefined : inner;
  return inner.replaceAll("''", '').includes("'") ? undefined : inner.replaceAll("''", "'");
}

function listOf(items: (string | undefined)[]): Value | undefined {
  return items.every((item) => item !== undefined) ? { list: items } : undefined;
}

function flowList(text: string): Value | undefined {
  const inner = text.slice(1, -1).trim();
  if (/[[\]{}]/.test(inner)) return undefined;
  return listOf(inner === '' ? [] : inner.split(',').map((item) => scalar(item.trim())));
}

/** The lines without their indentation, if it is the same on all. */
function flush(lines: string[]): string[] | undefined {
  const indent = lines[0]?.search(/[^ ]/) ?? 0;
  const even = lines.every((line) => line.search(/[^ ]/) === indent && line === line.trimEnd());
  return even ? lines.map((line) => line.slice(indent)) : undefined;
}

function isSimplePair(line: string): boolean {
  const key = /^[\w-]+: /.exec(line);
  return key !== null && scalar(line.slice(key[0].length)) !== undefined;
}

/** `written` is all that follows a key's colon, with LF line ends. */
export function simpleValue(written: string): Value | undefined {
  if (UNUSUAL.test(written)) return undefined;
  const [first = '', ...below] = written.split('\n');
  const head = first.replace(/^ +/, '');
  if (below.length === 0) {
    if (head === '') return {};
    if (head.startsWith('[') && head.endsWith(']')) return flowList(head);
    const text = scalar(head);
    return text === undefined ? undefined : { text };
  }
  const lines = flush(below);
  if (!lines) return undefined;
  if (head === '' && lines.every((line) => line.startsWith('- '))) {
    return listOf(lines.map((line) => scalar(line.slice(2))));
  }
  if (!below[0]?.startsWith(' ')) return undefined;
  if (head === '') return lines.every(isSimplePair) ? {} : undefined;
  return /^[>|]-?$/.test(head) ? { text: lines.join(head[0] === '>' ? ' ' : '\n') } : undefined;
}

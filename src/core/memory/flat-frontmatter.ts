// Foundry's frontmatter is not YAML: `title: Use #3: "fast"` is simply that text.

type Value = string | string[] | undefined;

const OPENING = /^---[ \t]*\n/;
const CLOSING = /\n---[ \t]*(?:\n|$)/;
const NEXT_KEY = /\n[\w.-]+:/;

/** Reads a key only when asked for it, which keeps a hook quick over hundreds of facts. */
export class FlatFrontmatter {
  readonly body: string;
  private readonly block: string;

  /** The text has LF line ends. Without frontmatter, all of it is the body. */
  constructor(text: string) {
    const closing = OPENING.test(text) ? CLOSING.exec(text) : null;
    this.body = closing ? text.slice(closing.index + closing[0].length) : text;
    this.block = closing ? text.slice(0, closing.index) : '';
  }

  /** Of a repeated key the last one counts. */
  value(key: string): Value {
    const start = this.block.lastIndexOf(`\n${key}:`);
    if (start < 0) return undefined;
    const rest = this.block.slice(start + key.length + 2);
    const end = rest.search(NEXT_KEY);
    const own = end < 0 ? rest : rest.slice(0, end);
    if (!own.includes('\n')) return valueOf(own.trim());
    const [first = '', ...later] = own.split('\n').map((line) => line.trim());
    const items = later.filter((line) => /^-\s/.test(line));
    return items.length > 0 ? items.map((item) => unquoted(item.slice(1).trim())) : valueOf(first);
  }

  /** Empty where the key is missing or null. A list reads as its items with commas between. */
  text(key: string): string {
    return String(this.value(key) ?? '');
  }

  /** Zero-based, and 0 where the key is missing. */
  lineOf(key: string): number {
    return this.block.slice(0, this.block.lastIndexOf(`\n${key}:`) + 1).split('\n').length - 1;
  }
}

function valueOf(text: string): Value {
  if (text.startsWith('[') && text.endsWith(']')) {
    const items = text.slice(1, -1).split(',');
    return items.map((item) => unquoted(item.trim())).filter(Boolean);
  }
  return text === 'null' || text === '~' ? undefined : unquoted(text);
}

function unquoted(text: string): string {
  const quoted = (text[0] === '"' || text[0] === "'") && text.length > 1 && text[0] === text.at(-1);
  return quoted ? text.slice(1, -1) : text;
}

// Foundry's frontmatter is not YAML: `title: Use #3: "fast"` is simply that text.

type Value = string | string[] | undefined;

export class FlatFrontmatter {
  readonly body: string;
  private readonly fields = new Map<string, { value: Value; line: number }>();

  /** The text has LF line ends. Without frontmatter, all of it is the body. */
  constructor(text: string) {
    const opening = /^---[ \t]*\n/.exec(text);
    const closing = opening && /\n---[ \t]*(?:\n|$)/.exec(text);
    this.body = closing ? text.slice(closing.index + closing[0].length) : text;
    if (closing) this.readFields(text.slice(0, closing.index).split('\n'));
  }

  /** Empty where the key is missing or null. A list reads as its items with commas between. */
  text(key: string): string {
    return String(this.fields.get(key)?.value ?? '');
  }

  /** Undefined where the value is not a list. */
  list(key: string): string[] | undefined {
    const value = this.fields.get(key)?.value;
    return Array.isArray(value) ? value : undefined;
  }

  /** Zero-based, and 0 where the key is missing. */
  lineOf(key: string): number {
    return this.fields.get(key)?.line ?? 0;
  }

  private readFields(lines: string[]): void {
    let field: { value: Value; line: number } | undefined;
    lines.forEach((text, line) => {
      const key = /^([\w.-]+)[ \t]*:/.exec(text);
      if (key?.[1]) {
        field = { value: valueOf(text.slice(key[0].length).trim()), line };
        this.fields.set(key[1], field);
      } else if (field && /^\s*-\s/.test(text)) {
        if (!Array.isArray(field.value)) field.value = [];
        field.value.push(unquoted(text.trim().slice(1).trim()));
      }
    });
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
  const quoted = text.length > 1 && /^["']/.test(text) && text[0] === text.at(-1);
  return quoted ? text.slice(1, -1) : text;
}

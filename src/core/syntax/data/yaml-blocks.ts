// Splits YAML by indentation alone, which takes far less time than parsing it.

/** A line that is neither blank nor a comment. */
export interface Line {
  /** Of its first character past the indentation. */
  start: number;
  indent: number;
  blanks: string;
  text: string;
}

/** Some lines, and the offset where the next ones begin. */
export interface Block {
  lines: Line[];
  end: number;
}

const DASH = /^-(?: +|$)/;

export function documentBlocks(text: string): Block[] {
  const documents: Block[] = [];
  let lines: Line[] = [];
  for (const { index, 0: whole, 1: blanks = '' } of text.matchAll(/^([ \t]*)[^\r\n]*/gm)) {
    const indent = blanks.length;
    const line = { start: index + blanks.length, indent, blanks, text: whole.trim() };
    if (/^---\s*(?:\s#|$)/.test(whole)) {
      if (lines.length > 0 || documents.length > 0) documents.push({ lines, end: index });
      lines = [];
    } else if (line.text !== '' && !line.text.startsWith('#')) lines.push(line);
  }
  return [...documents, { lines, end: text.length }];
}

/** The items of a list or the members of a map. `regular` says that they line up. */
export function split({ lines, end }: Block): { list: boolean; parts: Block[]; regular: boolean } {
  const column = lines.reduce((least, { indent }) => Math.min(least, indent), Infinity);
  const list = lines.find(({ indent }) => indent === column)?.text[0] === '-';
  const parts: Block[] = [];
  let inner = 0;
  let regular = true;
  for (const line of lines) {
    const dash = DASH.exec(line.text)?.[0];
    const last = parts.at(-1);
    if (last && (list ? line.indent >= inner : line.indent > column || dash)) {
      last.lines.push(line);
      continue;
    }
    if (last) last.end = line.start - line.blanks.length;
    parts.push({ lines: [line], end });
    inner = Math.max(line.indent + (dash?.length ?? 0), column + 1);
    regular &&= line.indent === column && !line.blanks.includes('\t');
    regular &&= list === Boolean(dash) && !/^[?:%]/.test(line.text);
  }
  return { list, parts, regular };
}

/** A list item's content, with its dash taken for indentation. */
export function withoutDash({ lines: [first, ...rest], end }: Block): Block {
  const width = DASH.exec(first?.text ?? '')?.[0].length ?? 0;
  if (!first || width === first.text.length) return { lines: rest, end };
  const { start, indent, text } = first;
  const line = { ...first, start: start + width, indent: indent + width, text: text.slice(width) };
  return { lines: [line, ...rest], end };
}

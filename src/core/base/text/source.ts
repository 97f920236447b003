/** Zero-based, in UTF-16 units, as editors count. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface FileRange {
  file: string;
  range: Range;
}

export const FILE_START: Range = {
  start: { line: 0, character: 0 },
  end: { line: 0, character: 0 },
};

/** One file's text. It has no byte-order mark, and keeps the line ends that it was saved with. */
export class Source {
  private starts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
    /** What is worked out from it is cached under this, so an excerpt has its own. */
    readonly key = file,
  ) {}

  /** The line end that an edit to this file should use. */
  get eol(): string {
    return this.text[this.text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  }

  positionAt(offset: number): Position {
    const starts = this.lineStarts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low, character: offset - (starts[low] ?? 0) };
  }

  offsetAt({ line, character }: Position): number {
    return Math.min((this.lineStarts()[line] ?? Infinity) + character, this.text.length);
  }

  range(start: number, end: number): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** A zero-based line, without its line end. */
  lineRange(line: number): Range {
    const start = this.offsetAt({ line, character: 0 });
    const text = this.text.slice(start, this.offsetAt({ line: line + 1, character: 0 }));
    return this.range(start, start + text.replace(/\r?\n$|\r$/, '').length);
  }

  private lineStarts(): number[] {
    if (this.starts) return this.starts;
    const starts = [0];
    // A lone CR ends a line too. A plain search is faster than a pattern for all three.
    const text = this.text.includes('\r') ? this.text.replace(/\r(?!\n)/g, '\n') : this.text;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      starts.push(end + 1);
    }
    return (this.starts = starts);
  }
}

/** Text is counted with LF line ends, so that a Windows checkout passes the same gate. */
export function withLf(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** A copy of a slice, which would otherwise keep the whole text that it was cut from in memory. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function overlaps(a: Range, b: Range): boolean {
  return comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;
}

/** An empty range at the end of the other is not inside it. */
export function isInside(inner: Range, outer: Range): boolean {
  return (
    comparePositions(outer.start, inner.start) <= 0 && comparePositions(inner.end, outer.end) < 0
  );
}

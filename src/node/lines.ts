/** Cuts a stream of text into lines. Unlike `readline`, it never holds more than a limit. */
export class LineSplitter {
  private rest = '';
  private skipping = false;

  constructor(private readonly longest: number) {}

  /** The lines that this text completes, trimmed, less blank ones. One too long is undefined. */
  push(text: string): (string | undefined)[] {
    const lines: (string | undefined)[] = [];
    const pieces = text.replaceAll('\r', '\n').split('\n');
    pieces.forEach((piece, index) => {
      if (!this.skipping) this.rest += piece;
      if (this.rest.length > this.longest) {
        lines.push(undefined);
        [this.rest, this.skipping] = ['', true];
      }
      if (index === pieces.length - 1) return;
      const line = this.rest.trim();
      if (line !== '') lines.push(line);
      [this.rest, this.skipping] = ['', false];
    });
    return lines;
  }
}

import { createScanner, type JSONScanner } from 'jsonc-parser';
import { checkDepth, container, scalar, type Data, type Key, type SyntaxFault } from './tree';
import type { Unchanged } from './unchanged';

// jsonc-parser declares its token kinds as a const enum, which can't be imported.
const STRING = 10;
const END = 17;
const VALUES = new Set([7, 8, 9, 11]);

/** Not an Error, since recovery meets many and needs no stack. */
class Mismatch {
  constructor(readonly fault: SyntaxFault) {}
}

/**
 * Reads JSON with comments and trailing commas, up to the first error. It drives jsonc-parser's
 * scanner itself, so that it can step over the tools that did not change.
 */
export class JsonParser {
  private readonly scanner: JSONScanner;
  private token = END;
  private start = 0;
  private previousEnd = 0;
  /** The collections that are being read, outermost first. */
  private open: Data[] = [];

  constructor(
    private readonly text: string,
    private readonly unchanged: Unchanged,
  ) {
    this.scanner = createScanner(text, true);
  }

  /** How far the last read looked. */
  get position(): number {
    return this.scanner.getPosition();
  }

  /**
   * The value that starts at an offset, as far as it parses. With `whole`, nothing may follow it.
   */
  read(offset: number, whole: boolean): { node: Data; fault?: SyntaxFault } {
    let node = scalar(null, offset, offset);
    this.open = [];
    try {
      this.scanner.setPosition(offset);
      this.advance();
      node = this.value(1);
      if (whole && this.advance() !== END) this.fail('this follows the end of the document');
      return { node };
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      for (const [depth, unfinished] of this.open.entries()) {
        Object.assign(unfinished, { end: error.fault.end, damaged: true });
        this.open[depth - 1]?.children.push(unfinished);
      }
      return { node: this.open[0] ?? node, fault: error.fault };
    }
  }

  private value(depth: number, key?: Key): Data {
    const { start } = this;
    if (this.at('{') || this.at('[')) {
      const known = this.unchanged.at(start, depth);
      if (!known) return this.collection(depth, key);
      this.scanner.setPosition(known.end);
      return known;
    }
    const end = this.scanner.getPosition();
    if (this.token === STRING) return scalar(this.string(), start, end);
    if (!VALUES.has(this.token) || this.scanner.getTokenError()) this.fail('expected a value');
    return scalar(JSON.parse(this.text.slice(start, end)) as Data['value'], start, end);
  }

  private collection(depth: number, key?: Key): Data {
    checkDepth(depth, this.start);
    const node = container(this.at('{') ? 'map' : 'list', this.start);
    node.key = key;
    this.open.push(node);
    const closer = node.kind === 'map' ? '}' : ']';
    this.advance();
    while (!this.at(closer)) {
      node.children.push(node.kind === 'map' ? this.property(depth) : this.value(depth + 1));
      this.advance();
      if (this.at(',')) this.advance();
      else if (!this.at(closer)) this.failAfter(`expected "," or "${closer}"`);
    }
    this.open.pop();
    node.end = this.start + 1;
    return node;
  }

  private property(depth: number): Data {
    if (this.token !== STRING) this.fail('expected a key in double quotes, or "}"');
    const key = { text: this.string(), start: this.start, end: this.scanner.getPosition() };
    this.advance();
    if (!this.at(':')) this.failAfter('expected ":"');
    this.advance();
    const node = this.value(depth + 1, key);
    node.key = key;
    return node;
  }

  private string(): string {
    if (this.scanner.getTokenError()) {
      this.fail('this string has no closing quote, a bad escape or a control character');
    }
    return this.scanner.getTokenValue();
  }

  private advance(): number {
    this.previousEnd = this.scanner.getPosition();
    this.token = this.scanner.scan();
    this.start = this.scanner.getTokenOffset();
    return this.token;
  }

  private at(character: string): boolean {
    return this.text[this.start] === character;
  }

  private fail(cause: string): never {
    if (this.token === END) this.failAfter(cause);
    throw new Mismatch({ start: this.start, end: this.scanner.getPosition(), cause });
  }

  /** Marks the place where something is missing, not the next line's first token. */
  private failAfter(cause: string): never {
    const end = this.previousEnd;
    const reason = this.token === END ? 'the file ends too early' : cause;
    throw new Mismatch({ start: Math.max(end - 1, 0), end, cause: reason });
  }
}

import { isCollection, isMap, isNode, isPair, isSeq, Pair, parseAllDocuments } from 'yaml';
import { Scalar, YAMLMap, YAMLSeq, type Document, type ParsedNode } from 'yaml';
import { checkDepth, type SyntaxFault, type Span } from './data';
import { documentBlocks, split, withoutDash, type Block, type Line } from './yaml-blocks';

/** A longer piece is split further. */
export const PIECE_LENGTH = 8192;
const MAX_LEVELS = 12;
const BARE_KEY = /^(?:[\w$./-]+|"[\w$./-]+"):(?: +#.*)?$/;
const LOOSE_KEY = /^([^\s:]*)[ \t]*:*[ \t]*/;

/** Parsed pieces by their text, each with the offset that its ranges stand at. */
export type Pieces = Map<string, { items: unknown[]; offset: number }>;

export function parseDocuments(text: string, offset = 0): Document.Parsed[] {
  // The check for repeated keys takes quadratic time.
  const documents = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
  for (const { code, pos } of documents.flatMap(({ errors }) => errors)) {
    if (code === 'RESOURCE_EXHAUSTION') checkDepth(Infinity, offset + pos[0]);
  }
  return documents;
}

export function faultsOf(documents: Document.Parsed[]): SyntaxFault[] {
  const errors = documents.flatMap((document) => document.errors);
  return errors.map(({ pos: [start, end], message }) => ({ start, end, cause: message }));
}

/**
 * Parses block YAML one list item or map member at a time. An error then stays within its piece,
 * and a piece that did not change is not parsed again.
 */
export class PiecewiseYaml {
  readonly pieces: Pieces = new Map();
  /** Where something had to be guessed. With none, the result equals a whole parse. */
  readonly guesses: number[] = [];
  readonly documents: (ParsedNode | null)[];
  /** Sound pieces between sound neighbours. The text has the same errors without them. */
  private readonly spare: Span[] = [];

  constructor(
    private readonly text: string,
    private readonly earlier: Pieces | undefined,
  ) {
    this.documents = this.each(documentBlocks(text), (block) => this.collection(block, 0));
  }

  /** An error where a whole parse has one, found by parsing only what lies around the guesses. */
  firstFault(): SyntaxFault | undefined {
    const kept: Span[] = [];
    let start = 0;
    for (const span of this.spare.sort((a, b) => a.start - b.start)) {
      if (span.start > start) kept.push({ start, end: span.start });
      start = Math.max(start, span.end);
    }
    kept.push({ start, end: this.text.length });
    const placeOf = (offset: number): number => {
      for (const { start, end } of kept) {
        if (offset < end - start) return start + offset;
        offset -= end - start;
      }
      return this.text.length + offset;
    };
    const rest = kept.map(({ start, end }) => this.text.slice(start, end)).join('');
    const [fault] = faultsOf(parseDocuments(rest));
    return fault && { ...fault, start: placeOf(fault.start), end: placeOf(fault.end) };
  }

  /** Parses neighbouring blocks, and notes those that can be spared. */
  private each<Result>(
    blocks: Block[],
    parse: (block: Block) => Result,
    standsAlone: (first: Line) => boolean = () => true,
  ): Result[] {
    let soundInARow = 0;
    return blocks.map((block, at) => {
      const guessed = this.guesses.length;
      const result = parse(block);
      soundInARow = this.guesses.length === guessed ? soundInARow + 1 : 0;
      const { lines: [first] = [], end = 0 } = blocks[at - 1] ?? {};
      if (soundInARow >= 3 && first && standsAlone(first)) {
        this.spare.push({ start: first.start - first.blanks.length, end });
      }
      return result;
    });
  }

  private collection(block: Block, level: number): ParsedNode | null {
    const start = block.lines[0]?.start;
    if (start === undefined) {
      this.guesses.push(block.end);
      return null;
    }
    const { list, parts, regular } = split(block);
    if (!regular) this.guesses.push(start);
    const node = list ? new YAMLSeq() : new YAMLMap();
    node.range = [start, block.end, block.end];
    // Any other line might belong to a flow collection or to a quoted text.
    const standsAlone = ({ text }: Line): boolean => regular && (list || BARE_KEY.test(text));
    node.items = this.each(parts, (part) => this.items(part, list, level), standsAlone).flat();
    return node as ParsedNode;
  }

  private items(part: Block, list: boolean, level: number): unknown[] {
    const [first, ...rest] = part.lines;
    if (!first) return [];
    const mayNest = level < MAX_LEVELS;
    const large = part.end - first.start > PIECE_LENGTH && (list || BARE_KEY.test(first.text));
    if (!large || !mayNest) {
      const parsed = this.parsed(first, part.end, list);
      if (parsed) return parsed;
      this.guesses.push(first.start);
    }
    if (list) return mayNest ? [this.collection(withoutDash(part), level + 1)] : [];
    const [label = '', name = ''] = LOOSE_KEY.exec(first.text) ?? [];
    const key = looseScalar(name.replace(/["',{}[\]]/g, ''), first.start, name.length);
    if (mayNest && rest.length > 0 && /^[^\w|>]*(?:#|$)/.test(first.text.slice(label.length))) {
      return [new Pair(key, this.collection({ lines: rest, end: part.end }, level + 1))];
    }
    const start = first.start + label.length;
    const words = [first.text.slice(label.length), ...rest.map(({ text }) => text)].join(' ');
    const length = this.text.slice(start, part.end).trimEnd().length;
    return [new Pair(key, looseScalar(words.replace(/^["'|>-]+ ?|["']$/g, ''), start, length))];
  }

  private parsed(first: Line, end: number, list: boolean): unknown[] | undefined {
    const text = ' '.repeat(first.indent) + this.text.slice(first.start, end);
    const offset = first.start - first.indent;
    const piece = this.earlier?.get(text) ?? parsePiece(text, list, offset);
    if (!piece || isPair(piece.items[0]) === list) return undefined;
    // Its nodes can stand in one place only.
    this.earlier?.delete(text);
    if (offset !== piece.offset) move(piece.items, offset - piece.offset);
    this.pieces.set(text, { items: piece.items, offset });
    return piece.items;
  }
}

function parsePiece(text: string, list: boolean, offset: number): ReturnType<Pieces['get']> {
  const [document, ...others] = parseDocuments(text, offset);
  const node = document?.contents;
  if (!(isSeq(node) || isMap(node)) || isSeq(node) !== list || node.flow) return undefined;
  return others.length > 0 || document?.errors.length
    ? undefined
    : { items: node.items, offset: 0 };
}

function looseScalar(value: string, start: number, length: number): Scalar {
  const node = new Scalar(value);
  node.range = [start, start + length, start + length];
  return node;
}

function move(items: unknown[], shift: number): void {
  for (const item of items) {
    if (isPair(item)) move([item.key, item.value], shift);
    if (!isNode(item) || !item.range) continue;
    item.range = [item.range[0] + shift, item.range[1] + shift, item.range[2] + shift];
    if (isCollection(item)) move(item.items, shift);
  }
}

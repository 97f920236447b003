import { isCollection, isMap, isNode, isPair, isSeq, Pair, parseAllDocuments } from 'yaml';
import { Scalar, YAMLMap, YAMLSeq, type Document, type ParsedNode } from 'yaml';
import { checkDepth } from './tree';
import { documentBlocks, split, withoutDash, type Block, type Line } from './yaml-blocks';

/** A longer piece is split further. */
export const PIECE_LENGTH = 8192;
const MAX_LEVELS = 12;
const BARE_KEY = /^("?)([\w$./-]+)\1:(?: +#.*)?$/;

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

/** Parses block YAML one item or member at a time, so that a keystroke parses only its own piece. */
export class PiecewiseYaml {
  readonly pieces: Pieces = new Map();
  private failed = false;

  constructor(
    private readonly text: string,
    private readonly earlier: Pieces | undefined,
  ) {}

  /** Undefined where the text has an error, or does not split by indentation. */
  documents(): (ParsedNode | null)[] | undefined {
    const documents = documentBlocks(this.text).map((block) => this.collection(block, 0));
    return this.failed ? undefined : documents;
  }

  private collection(block: Block, level: number): ParsedNode | null {
    const start = block.lines[0]?.start;
    const { list, parts, regular } = split(block);
    this.failed ||= start === undefined || !regular;
    if (start === undefined || !regular) return null;
    const node = list ? new YAMLSeq() : new YAMLMap();
    node.range = [start, block.end, block.end];
    node.items = parts.flatMap((part) => this.items(part, list, level));
    return node as ParsedNode;
  }

  private items(part: Block, list: boolean, level: number): unknown[] {
    const [first, ...rest] = part.lines;
    if (!first) return [];
    const isLarge = level < MAX_LEVELS && part.end - first.start > PIECE_LENGTH;
    if (isLarge && list) return [this.collection(withoutDash(part), level + 1)];
    const [, quote = '', name] = BARE_KEY.exec(first.text) ?? [];
    if (!isLarge || name === undefined) return this.parsed(first, part.end, list);
    const key = new Scalar(name);
    const keyEnd = first.start + name.length + 2 * quote.length;
    key.range = [first.start, keyEnd, keyEnd];
    return [new Pair(key, this.collection({ lines: rest, end: part.end }, level + 1))];
  }

  private parsed(first: Line, end: number, list: boolean): unknown[] {
    const text = ' '.repeat(first.indent) + this.text.slice(first.start, end);
    const offset = first.start - first.indent;
    const piece = this.earlier?.get(text) ?? (this.failed ? undefined : parsePiece(text, offset));
    if (!piece || isPair(piece.items[0]) === list) {
      this.failed = true;
      return [];
    }
    // Its nodes can stand in one place only.
    this.earlier?.delete(text);
    if (offset !== piece.offset) move(piece.items, offset - piece.offset);
    this.pieces.set(text, { items: piece.items, offset });
    return piece.items;
  }
}

function parsePiece(text: string, offset: number): ReturnType<Pieces['get']> {
  const [document, ...others] = parseDocuments(text, offset);
  const node = document?.contents;
  if (!(isSeq(node) || isMap(node)) || node.flow) return undefined;
  return others.length > 0 || document?.errors.length
    ? undefined
    : { items: node.items, offset: 0 };
}

function move(items: unknown[], shift: number): void {
  for (const item of items) {
    if (isPair(item)) move([item.key, item.value], shift);
    if (!isNode(item) || !item.range) continue;
    item.range = [item.range[0] + shift, item.range[1] + shift, item.range[2] + shift];
    if (isCollection(item)) move(item.items, shift);
  }
}

import type { Parser, TreeCursor } from '@vscode/tree-sitter-wasm';
import { LRUCache } from 'lru-cache';
import { applyEdits } from '../../../../base/text/edits';
import type { TextEdit } from '../../../../base/text/edits';
import { Node } from './node';
import { repairsFor } from './repair';

const CACHED_CHARACTERS = 2_000_000;
const LEFT_OUT = new Set(['comment', 'line_continuation', 'string_end']);

interface Parsed {
  root: Node;
  /** The statements of each top-level piece, by its text. */
  pieces: Map<string, { from: number; statements: Node[] }>;
}

/** One tree a path, so that an edit replaces its file's tree and evicts no other. */
const trees = new LRUCache<string, Parsed>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ root }) => root.fileText.length + 100,
});

/** Parses one top-level definition at a time, and only those that the last edit touched. */
export function parse(parser: Parser, file: string, text: string): Node {
  const last = trees.get(file);
  if (last?.root.fileText === text) return last.root;
  const root = new Node('module', undefined, 0, text.length, undefined, text);
  const pieces: Parsed['pieces'] = new Map();
  const { insertions, cuts } = repairsFor(text);
  [0, ...cuts].forEach((from, index) => {
    const to = cuts[index] ?? text.length;
    const [piece, first] = [text.slice(from, to), root.children.length];
    const known = last?.pieces.get(piece);
    if (known) copyShifted(known.statements, root, from - known.from);
    else if (!parseInto(root, parser, piece, from)) {
      const repairs = insertions
        .filter(({ start }) => start > from && start <= to)
        .map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from }));
      parseInto(root, parser, piece, from, repairs);
      root.broken = true;
      return;
    }
    pieces.set(piece, { from, statements: root.children.slice(first) });
  });
  trees.set(file, { root, pieces });
  return root;
}

/** Without `repairs`, adds nothing and returns false where the piece has a syntax error. */
function parseInto(
  root: Node,
  parser: Parser,
  piece: string,
  from: number,
  repairs?: TextEdit[],
): boolean {
  const tree = parser.parse(applyEdits(piece, repairs ?? []).replace(/\r(?!\n)/g, '\n'));
  if (!tree) return false;
  const cursor = tree.walk();
  try {
    if (!repairs && tree.rootNode.hasError) return false;
    copyChildren(cursor, root, offsetsBefore(repairs ?? [], from), repairs !== undefined);
    return true;
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyShifted(statements: Node[], root: Node, shift: number): void {
  const waiting: [Node[], Node][] = [[statements, root]];
  for (const [nodes, parent] of waiting) {
    for (const { type, role, start, end, children } of nodes) {
      const copy = new Node(type, role, start + shift, end + shift, parent, root.fileText);
      parent.children.push(copy);
      if (children.length > 0) waiting.push([children, copy]);
    }
  }
}

type Offsets = (offset: number) => number;

function copyChildren(cursor: TreeCursor, root: Node, original: Offsets, damaged: boolean): void {
  if (!cursor.gotoFirstChild()) return;
  for (let parent: Node | undefined = root; parent;) {
    const type = cursor.nodeType;
    const role = cursor.currentFieldName ?? undefined;
    // Punctuation has no role, and neither has a keyword other than an operator.
    const kept = role ? type !== ',' : /^[a-zE]/.test(type) && cursor.nodeIsNamed;
    if (damaged && original(cursor.startIndex) === original(cursor.endIndex)) markBroken(parent);
    if (kept && !LEFT_OUT.has(type)) {
      const [start, end] = [original(cursor.startIndex), original(cursor.endIndex)];
      const node: Node = new Node(type, role, start, end, parent, root.fileText);
      parent.children.push(node);
      if (type === 'ERROR') markBroken(node);
      if (type !== 'identifier' && type !== 'string_content' && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
}

function markBroken(from: Node): void {
  for (let node: Node | undefined = from; node && !node.broken; node = node.parent) {
    node.broken = true;
  }
}

/** Maps an offset in the repaired text to the user's, where what was inserted has no width. */
function offsetsBefore(repairs: TextEdit[], from: number): Offsets {
  return (offset) => {
    for (const { start, text } of repairs) {
      if (offset <= start) break;
      offset = Math.max(start, offset - text.length);
    }
    return from + offset;
  };
}

import type { Parser, TreeCursor } from '@vscode/tree-sitter-wasm';
import { LRUCache } from 'lru-cache';
import { applyEdits } from '../../../../text/edits';
import type { TextEdit } from '../../../../text/edits';
import { Node } from './node';
import { repairsFor } from './repair';

const CACHED_CHARACTERS = 2_000_000;
const LEFT_OUT = new Set(['comment', 'line_continuation', 'string_end']);

/** One tree a path, so that an edit replaces its file's tree and evicts no other. */
const trees = new LRUCache<string, Node>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (root) => root.fileText.length + 100,
});

export function parse(parser: Parser, file: string, text: string): Node {
  const cached = trees.get(file);
  if (cached?.fileText === text) return cached;
  const empty = (): Node => new Node('module', undefined, 0, text.length, undefined, text);
  let root = empty();
  parseInto(root, parser, 0, text.length, []);
  if (root.broken) {
    root = Object.assign(empty(), { broken: true });
    const { insertions, cuts } = repairsFor(text);
    [0, ...cuts].forEach((from, index) => {
      const to = cuts[index] ?? text.length;
      const own = insertions.filter(({ start }) => start > from && start <= to);
      const shifted = own.map((edit) => ({
        ...edit,
        start: edit.start - from,
        end: edit.end - from,
      }));
      parseInto(root, parser, from, to, shifted);
    });
  }
  trees.set(file, root);
  return root;
}

function parseInto(
  root: Node,
  parser: Parser,
  from: number,
  to: number,
  repairs: TextEdit[],
): void {
  const text = applyEdits(root.fileText.slice(from, to), repairs);
  const tree = parser.parse(text.replace(/\r(?!\n)/g, '\n'));
  if (!tree) return;
  const cursor = tree.walk();
  try {
    const { hasError } = tree.rootNode;
    // With an error in it, the text is about to be parsed again in pieces.
    if (hasError && !root.broken) root.broken = true;
    else copyChildren(cursor, root, offsetsBefore(repairs, from), hasError || repairs.length > 0);
  } finally {
    cursor.delete();
    tree.delete();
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

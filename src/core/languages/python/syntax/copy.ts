import type { Parser, TreeCursor } from '@vscode/tree-sitter-wasm';
import { PythonNode } from './node';
import { forOlderGrammar } from './tokens';

// Runs the parser, and copies its tree out of WebAssembly memory.

const LEFT_OUT = new Set(['comment', 'line_continuation', 'string_end']);

/** Adds a piece's statements to `root`, and gives the nodes at which it has syntax errors. */
export function parseInto(
  root: PythonNode,
  parser: Parser,
  piece: string,
  from: number,
): PythonNode[] {
  const text = piece.replace(/\r(?!\n)/g, '\n');
  let tree = parser.parse(text);
  const respelled = tree?.rootNode.hasError ? forOlderGrammar(text) : text;
  const retried = respelled === text ? null : parser.parse(respelled);
  const spare = retried?.rootNode.hasError === false ? tree : retried;
  if (spare === tree) tree = retried;
  spare?.delete();
  if (!tree) return [];
  const cursor = tree.walk();
  try {
    const damaged = tree.rootNode.hasError;
    // The parser may give up on the whole piece, which is then one error.
    if (cursor.nodeType !== 'ERROR' && !cursor.gotoFirstChild()) return [];
    const errors = copyNodes(cursor, root, from, damaged);
    const found = damaged && errors.length === 0 ? root.children.slice(-1) : errors;
    found.forEach(markBroken);
    return found;
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyNodes(
  cursor: TreeCursor,
  root: PythonNode,
  from: number,
  damaged: boolean,
): PythonNode[] {
  const errors: PythonNode[] = [];
  for (let parent: PythonNode | undefined = root; parent;) {
    const type = cursor.nodeType;
    const role = cursor.currentFieldName ?? undefined;
    // Punctuation has no role, and neither has a keyword other than an operator.
    const kept = role ? type !== ',' : /^[a-zE]/.test(type) && cursor.nodeIsNamed;
    if (damaged && cursor.nodeIsMissing) errors.push(parent);
    if (kept && !LEFT_OUT.has(type)) {
      const [start, end] = [from + cursor.startIndex, from + cursor.endIndex];
      // `forOlderGrammar` spells some names as numbers.
      const isName = type === 'integer' && !/\d/.test(root.file.text.charAt(start));
      const node: PythonNode = new PythonNode(
        isName ? 'identifier' : type,
        role,
        start,
        end,
        parent,
        root.file,
      );
      parent.children.push(node);
      if (type === 'ERROR') errors.push(node);
      // The grammar lets a body lose its indentation, and Python does not.
      if (type === 'block' && start === end) errors.push(parent);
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
  return errors;
}

function markBroken(from: PythonNode): void {
  for (let node: PythonNode | undefined = from; node && !node.broken; node = node.parent) {
    node.broken = true;
  }
}

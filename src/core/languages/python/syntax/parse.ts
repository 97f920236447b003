import type { Parser, TreeCursor } from '@vscode/tree-sitter-wasm';
import { FileCache } from '../../../base/cache';
import { groupBy } from '../../../base/maps';
import type { Span } from '../../../syntax/list-edits';
import { PythonNode } from './node';
import { definitionStarts, forOlderGrammar } from './tokens';

const LEFT_OUT = new Set(['comment', 'line_continuation', 'string_end']);

/** A top-level definition, with the statements up to the next one. */
interface Piece extends Span {
  text: string;
  statements: PythonNode[];
  errors: PythonNode[];
}

interface Tree {
  root: PythonNode;
  pieces: Piece[];
}

const trees = new FileCache<Tree>(4);

/** Changes the tree that the file had, where that is still kept. */
export function parse(parser: Parser, path: string, text: string): PythonNode {
  return trees.get(path, text, (earlier) => {
    const empty = new PythonNode('module', undefined, 0, 0, undefined, { path, text: '' });
    return update(parser, earlier?.value ?? { root: empty, pieces: [] }, text);
  }).root;
}

/**
 * Parses one top-level definition at a time, so that an error in one can't reach the next, and an
 * edit costs only the piece that it touches.
 */
function update(parser: Parser, { root, pieces: earlier }: Tree, text: string): Tree {
  const cuts = definitionStarts(text);
  const spans = [0, ...cuts].map((start, index) => {
    const end = cuts[index] ?? text.length;
    return { start, end, text: text.slice(start, end) };
  });
  const texts = new Set(spans.map((span) => span.text));
  const inEdited = earlier.flatMap((piece) => (texts.has(piece.text) ? [] : piece.statements));
  const oldPieces = groupBy(earlier, (piece) => piece.text);
  const oldStatements = groupBy(
    inEdited.filter(({ broken }) => !broken),
    (node) => node.type + node.text,
  );
  // What is kept stays in its order, on which the values of names depend.
  let passed = 0;
  const take = <Old extends Span>(olds: Old[] = []): Old | undefined => {
    let old = olds.shift();
    while (old && old.start < passed) old = olds.shift();
    passed = old?.end ?? passed;
    return old;
  };
  const keptOr = (node: PythonNode): PythonNode => {
    const old = node.broken ? undefined : take(oldStatements.get(node.type + node.text));
    if (old) move([old], node.start - old.start);
    return old ?? node;
  };

  root.file.text = text;
  const pieces = spans.map((span): Piece => {
    const old = take(oldPieces.get(span.text));
    if (old) {
      move(old.statements, span.start - old.start);
      return { ...old, ...span };
    }
    root.children = [];
    const errors = parseInto(root, parser, span.text, span.start);
    return { ...span, statements: root.children.map(keptOr), errors };
  });
  root.children = pieces.flatMap(({ statements }) => statements);
  root.end = text.length;
  root.file.error = pieces.find(({ errors }) => errors.length > 0)?.errors[0];
  root.broken = root.file.error !== undefined;
  return { root, pieces };
}

function move(statements: PythonNode[], shift: number): void {
  const waiting = shift === 0 ? [] : [...statements];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    node.start += shift;
    node.end += shift;
    for (const child of node.children) waiting.push(child);
  }
}

/** Gives the nodes at which the piece has syntax errors. */
function parseInto(root: PythonNode, parser: Parser, piece: string, from: number): PythonNode[] {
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
      const node: PythonNode = new PythonNode(type, role, start, end, parent, root.file);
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

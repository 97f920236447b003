import type { Parser, Point, Tree } from '@vscode/tree-sitter-wasm';
import { editBetween } from '../base/text/edits';
import type { TextEdit } from '../base/text/edits';

type Edited = { tree: Tree; edit: TextEdit };

/**
 * Parses a text with the help of the tree of its `old` one, which is then spent. Recovery from an
 * error depends on the edits before it, so only a clean result is given.
 */
export function reparse(parser: Parser, tree: Tree, old: string, text: string): Edited | undefined {
  const [edit] = tree.rootNode.hasError ? [] : editBetween(old, text);
  if (!edit) return undefined;
  const newEnd = edit.start + edit.text.length;
  tree.edit({
    startIndex: edit.start,
    oldEndIndex: edit.end,
    newEndIndex: newEnd,
    startPosition: pointAt(old, edit.start),
    oldEndPosition: pointAt(old, edit.end),
    newEndPosition: pointAt(text, newEnd),
  });
  const next = parser.parse(text, tree);
  if (next && !next.rootNode.hasError) return { tree: next, edit };
  next?.delete();
  return undefined;
}

function pointAt(text: string, offset: number): Point {
  let [row, lineStart] = [0, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
    row++;
    lineStart = end + 1;
  }
  return { row, column: offset - lineStart };
}

import type { Parser } from '@vscode/tree-sitter-wasm';
import { FileCache } from '../../../base/cache';
import { groupBy } from '../../../base/maps';
import { editBetween } from '../../../base/text/edits';
import type { Span } from '../../../syntax/list-edits';
import { parseInto } from './copy';
import { replaceInnerFunction } from './inner-function';
import { move, PythonNode } from './node';
import { definitionStarts } from './tokens';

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
    if (!earlier) return update(parser, { root: empty, pieces: [] }, text);
    return updateInside(parser, earlier.value, text) ?? update(parser, earlier.value, text);
  }).root;
}

/** For an edit within one method or nested function, in a piece that has no error. */
function updateInside(parser: Parser, { root, pieces }: Tree, text: string): Tree | undefined {
  const [edit] = editBetween(root.file.text, text);
  if (!edit) return undefined;
  const edited = pieces.find(({ end }) => edit.end <= end);
  const growth = text.length - root.end;
  if (edited?.errors.length !== 0 || !replaceInnerFunction(parser, root, edit, text)) return;
  for (const piece of pieces.slice(pieces.indexOf(edited))) {
    if (piece !== edited) piece.start += growth;
    piece.end += growth;
  }
  edited.text = text.slice(edited.start, edited.end);
  return { root, pieces };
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

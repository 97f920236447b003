import type { Parser } from '@vscode/tree-sitter-wasm';
import type { TextEdit } from '../../../base/text/edits';
import { parseInto } from './copy';
import { move, PythonNode } from './node';
import { isIndented } from './tokens';

/** Lets an indented function be parsed on its own. */
const OPENING = 'if 1:\n';

/**
 * Parses again only the method or nested function that holds an edit, so that the rest of its class
 * stays. False, with the tree as it was, unless that is still one sound function of the same name.
 */
export function replaceInnerFunction(
  parser: Parser,
  root: PythonNode,
  edit: TextEdit,
  text: string,
): boolean {
  const old = innerFunctionAt(root, edit);
  if (!old) return false;
  const growth = text.length - root.end;
  const [from, to] = [text.lastIndexOf('\n', old.start) + 1, limitOf(old) + growth];
  const [code, indent] = [text.slice(from, to), text.slice(from, old.start)];
  // What the grammar makes of a line that is indented less depends on the blocks around it.
  if (!/^[ \t]+$/.test(indent) || !isIndented(code, indent)) return false;
  const [name, oldText] = [nameOf(old), root.file.text];
  const spare = new PythonNode('module', undefined, 0, 0, undefined, root.file);
  root.file.text = text;
  const errors = parseInto(spare, parser, OPENING + code, from - OPENING.length);
  const [, block, clause] = spare.children.length === 1 ? (spare.children[0]?.children ?? []) : [];
  const [fresh, another] = errors.length === 0 && !clause ? (block?.children ?? []) : [];
  // The last one of a block also sets where that block ends.
  const isLast = old === old.parent?.children.at(-1);
  if (!fresh || another || nameOf(fresh) !== name || (isLast && fresh.end !== to)) {
    root.file.text = oldText;
    return false;
  }
  fresh.parent = old.parent;
  for (let node = old; node.parent; node = node.parent) {
    const { parent } = node;
    move(parent.children.slice(parent.children.indexOf(node) + 1), growth);
    parent.children = parent.children.map((child) => (child === old ? fresh : child));
    parent.end += growth;
  }
  return true;
}

function innerFunctionAt(root: PythonNode, { start, end }: TextEdit): PythonNode | undefined {
  let found: PythonNode | undefined;
  for (let node: PythonNode | undefined = root; node;) {
    if (node.parent?.type === 'block' && nameOf(node) && end <= limitOf(node)) found = node;
    node = node.children.findLast((child) => child.start < start);
  }
  return found;
}

/** Its end, with the blank lines and comments before the next statement of its block. */
function limitOf(node: PythonNode): number {
  const next = node.parent?.children.find(({ start }) => start > node.start);
  return next ? node.file.text.lastIndexOf('\n', next.start) : node.end;
}

/** Undefined for a statement that defines no function. */
function nameOf(statement: PythonNode): string | undefined {
  const definition = statement.child('definition') ?? statement;
  return definition.type === 'function_definition' ? definition.child('name')?.text : undefined;
}

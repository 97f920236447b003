import type { TreeCursor } from '@vscode/tree-sitter-wasm';
import { oncePer } from '../../../base/cache';
import type { Language, NodeRole } from '../languages/language';

/** A grammar's named node, copied out of WebAssembly memory. */
export interface PlainNode {
  type: string;
  role: NodeRole | undefined;
  field: string | null;
  start: number;
  end: number;
  children: PlainNode[];
}

/** Deeper code than this holds no text that we could follow, and would overflow the stack. */
const DEEPEST = 400;

/** A closure's body is nearly always a handler, and handlers are most of a server's code. */
const MAY_DEFINE = /descri|tool\w*\s*[({]|^[^{]|\.join\(/i;

const rolesOf = oncePer(({ nodes }: Language) => {
  const rows = Object.entries(nodes) as [NodeRole, string][];
  return new Map(rows.flatMap(([role, types]) => types.split(' ').map((type) => [type, role])));
});

export function copyNode(cursor: TreeCursor, text: string, language: Language): PlainNode {
  const roles = rolesOf(language);
  const copy = (depth: number, parent: NodeRole | undefined): PlainNode => {
    const type = cursor.nodeType;
    const { startIndex: start, endIndex: end, currentFieldName: field } = cursor;
    const role = language.forValues && field === 'condition' ? 'skip' : roles.get(type);
    const node: PlainNode = { type, role, field, start, end, children: [] };
    const isHandler =
      !language.forValues &&
      parent === 'closure' &&
      role === 'block' &&
      !MAY_DEFINE.test(text.slice(start, end));
    const isPlainString = role === 'literal' && !text.slice(start, end).includes('{');
    if (isHandler || isPlainString || role === 'skip' || depth > DEEPEST) return node;
    if (!cursor.gotoFirstChild()) return node;
    do {
      if (cursor.nodeIsNamed) node.children.push(copy(depth + 1, role));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  return copy(0, undefined);
}

import type { Parser, Tree } from '@vscode/tree-sitter-wasm';
import { FileCache } from '../../base/cache';
import { reparse } from '../../syntax/reparse';
import { Syntax } from './syntax';

/** A tree takes some tens of bytes for each character. */
const WEIGHT = 8;

const retired: Tree[] = [];
const trees = new FileCache<{ tree: Tree; root: Syntax }>(WEIGHT, ({ tree }) => retired.push(tree));

/** The tree stays valid until `releaseTrees`, or until the same key is parsed with other text. */
export function parse(parser: Parser, path: string, text: string, key = path): Syntax {
  return trees.get(key, text, (earlier) => {
    const edited = earlier && reparse(parser, earlier.value.tree, earlier.text, text);
    const tree = edited?.tree ?? parser.parse(text);
    if (!tree) throw new Error(`The parser gave no tree for ${path}.`);
    const root = new Syntax(tree.rootNode, { path, text, broken: tree.rootNode.hasError });
    if (edited) root.inherit(earlier.value.root, edited.edit);
    return { tree, root };
  }).root;
}

/** Frees the trees that left the cache. Call it when no reading is under way. */
export function releaseTrees(): void {
  for (const tree of retired.splice(0)) tree.delete();
}

import type { Parser, Tree } from '@vscode/tree-sitter-wasm';
import { FileCache, oncePer } from '../../../base/cache';
import { MultiMap } from '../../../base/multi-map';
import type { Source } from '../../../base/text/source';
import { reparse } from '../../../syntax/reparse';
import type { Language } from '../languages/language';
import { Converter, withMarks } from './convert';
import { copyNode } from './nodes';
import { shifted } from './part';
import type { Part } from './part';

/** One source file, as parts. */
export interface Outline {
  source: Source;
  language: Language;
  root: Part;
  /** By name: what the file declares, at its top or in a type. */
  declarations: MultiMap<{ part: Part; ancestors: Part[] }>;
  /** It has a syntax error. */
  broken: boolean;
}

interface Parsed {
  outline: Outline;
  /** By the text of each top-level node, so that a keystroke converts only one of them again. */
  converted: Map<string, { start: number; parts: Part[] }>;
  /** Kept only for a file that has been edited, to parse its next text quickly. */
  tree?: Tree;
}

// A value leaves just before its successor is worked out, which still needs its tree.
const parsedIn = oncePer<Language, FileCache<Parsed>>(
  () => new FileCache(2, ({ tree }) => queueMicrotask(() => tree?.delete())),
);

export function outlineOf(source: Source, language: Language, parser: Parser): Outline {
  const { file, text } = source;
  return parsedIn(language).get(file, text, (earlier) => {
    const edited = earlier?.value.tree && reparse(parser, earlier.value.tree, earlier.text, text);
    const tree = edited?.tree ?? parser.parse(text);
    if (!tree) throw new Error(`The parser gave no tree for ${file}.`);
    const converted: Parsed['converted'] = new Map();
    const converter = new Converter(text, language);
    const parts: Part[] = [];
    const cursor = tree.walk();
    for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
      if (!cursor.nodeIsNamed) continue;
      const start = cursor.startIndex;
      const written = text.slice(start, cursor.endIndex);
      const known = earlier?.value.converted.get(written);
      const own = known
        ? known.parts.map((part) => shifted(part, start - known.start))
        : converter.parts(copyNode(cursor, text, language));
      converted.set(written, { start, parts: own });
      parts.push(...own);
    }
    cursor.delete();

    const children = withMarks(parts);
    const root: Part = { kind: 'block', name: '', start: 0, end: text.length, children };
    const broken = tree.rootNode.hasError;
    const outline = { source, language, root, declarations: declarationsIn(root), broken };
    if (earlier && !broken) return { outline, converted, tree };
    tree.delete();
    return { outline, converted };
  }).outline;
}

function declarationsIn(root: Part): Outline['declarations'] {
  const found: Outline['declarations'] = new MultiMap();
  const visit = (ancestors: Part[]): void => {
    for (const part of ancestors.at(-1)?.children ?? []) {
      if (!['variable', 'function', 'type'].includes(part.kind)) continue;
      found.add(part.name, { part, ancestors });
      if (part.kind === 'type') visit([...ancestors, part]);
    }
  };
  visit([root]);
  return found;
}

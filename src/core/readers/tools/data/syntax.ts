import { parseTree } from 'jsonc-parser';
import type { Json } from '../../../base/entries';
import type { TextEdit } from '../../../base/text/edits';
import { jsonEdits, type JsonPath } from '../../../syntax/json-edit';
import type { Data, Parsed } from './data';
import { parseJson } from './json';
import { Unchanged } from './unchanged';
import type { Pieces } from './yaml-pieces';

/** Sets a value, or removes it with `undefined`. The path starts with the document's index. */
export interface Change {
  path: JsonPath;
  value: Json | undefined;
}

export interface Parse extends Parsed {
  /** In broken JSON, the tools that parse by themselves. */
  intact?: Data[];
  pieces?: Pieces;
}

/** A file's last text, with what can be used again of its parse. */
export interface Earlier {
  text: string;
  /** JSON's intact tools. */
  nodes: Data[];
  pieces?: Pieces;
}

/** All that differs between JSON and YAML. */
export interface Syntax {
  /** Uses `earlier` up. Throws OverLimit. */
  parse(text: string, earlier?: Earlier): Parse;
  /** No two changes may add to or remove from one collection. */
  edits(text: string, changes: Change[]): TextEdit[];
}

export const JSON_SYNTAX: Syntax = {
  parse: (text, earlier) =>
    parseJson(text, new Unchanged(earlier?.text ?? '', text, earlier?.nodes ?? [])),
  edits(text, changes) {
    const root = parseTree(text, undefined, { allowTrailingComma: true });
    if (!root) return [];
    return changes.flatMap(({ path, value }) => jsonEdits(text, root, path.slice(1), value));
  },
};

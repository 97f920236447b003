import { parseTree } from 'jsonc-parser';
import type { Json } from '../../entries';
import type { TextEdit } from '../../text/edits';
import { jsonEdits, type JsonPath } from '../../text/json-edit';
import type { Data, Parsed } from './data';
import { parseJson } from './json';
import { Unchanged } from './unchanged';

/** Sets a value, or removes it with `undefined`. The path starts with the document's index. */
export interface Change {
  path: JsonPath;
  value: Json | undefined;
}

/** A file's last text, with the tools that were parsed from it. */
export interface Earlier {
  text: string;
  nodes: Data[];
}

/** All that differs between JSON and YAML. */
export interface Syntax {
  /** Throws OverLimit. `intact` replaces the tools found as the nodes to keep for next time. */
  parse(text: string, earlier?: Earlier): Parsed & { intact?: Data[] };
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

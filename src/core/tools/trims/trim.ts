import type { Json, ToolDefinition, ToolEntry } from '../../base/entries';
import { subschemas } from '../../base/schemas';
import type { SchemaPath } from '../../base/schemas';
import { fieldAt } from '../facts';

/** A value to write at a path of a definition. `undefined` removes what is there. */
export interface Cut {
  path: SchemaPath;
  value?: Json;
}

/** One way to make definitions smaller. */
export interface Trim {
  /** Its step's id in a plan. */
  id: string;
  effect: 'same' | 'drops';
  title: string;
  /** The cuts of one inner list are made together or not at all. */
  cutsOf(definition: ToolDefinition, tool: ToolEntry): Cut[][];
}

/** Each description of a tool, with its path. */
export function descriptionsOf({
  description,
  inputSchema,
}: ToolDefinition): [string, SchemaPath][] {
  const inSchema = subschemas(inputSchema).flatMap(([schema, path]): [string, SchemaPath][] =>
    typeof schema.description === 'string'
      ? [[schema.description, ['inputSchema', ...path, 'description']]]
      : [],
  );
  return [[description, ['description']], ...inSchema];
}

export function withCuts(definition: ToolDefinition, cuts: Cut[]): ToolDefinition {
  const copy = structuredClone({ ...definition });
  for (const { path, value } of cuts) {
    const [parent, key] = [fieldAt(copy, path.slice(0, -1)), String(path.at(-1))];
    if (typeof parent !== 'object' || parent === null) continue;
    if (value === undefined) Reflect.deleteProperty(parent, key);
    else Object.assign(parent, { [key]: value });
  }
  return copy;
}

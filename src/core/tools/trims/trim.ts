import type { Json, ToolDefinition, ToolEntry } from '../../base/entries';
import { subschemas } from '../../base/schemas';
import type { SchemaPath } from '../../base/schemas';
import { isRecord, valueAt } from '../../base/text/values';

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
export function descriptionsOf(definition: ToolDefinition): [string, SchemaPath][] {
  const { description, inputSchema } = definition;
  const inSchema = subschemas(inputSchema).flatMap(([schema, path]): [string, SchemaPath][] =>
    typeof schema.description === 'string'
      ? [[schema.description, ['inputSchema', ...path, 'description']]]
      : [],
  );
  return [[description, ['description']], ...inSchema];
}

export function withCuts(definition: ToolDefinition, cuts: Cut[]): ToolDefinition {
  const copy = structuredClone(definition);
  for (const { path, value } of cuts) {
    const [parent, key] = [valueAt(copy, ...path.slice(0, -1)), String(path.at(-1))];
    if (typeof parent !== 'object' || parent === null) continue;
    if (value === undefined) Reflect.deleteProperty(parent, key);
    else Object.assign(parent, { [key]: value });
  }
  return copy;
}

/** Whether a definition has changed by nothing but some of a trim's own cuts. */
export function isOnlyTrimmed(trim: Trim, before: ToolEntry, after: ToolEntry): boolean {
  if (before.definition === after.definition) return true;
  const trimmed = (tool: ToolEntry): string =>
    canonical(withCuts(tool.definition, trim.cutsOf(tool.definition, tool).flat()));
  return [canonical(after.definition), trimmed(after)].includes(trimmed(before));
}

/** JSON with its keys in order. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isRecord(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

import { oncePer } from '../../../base/cache';
import type { Json, ToolDefinition } from '../../../base/entries';
import type { SchemaPath } from '../../../base/schemas';
import { hashOf } from '../../../base/text/hash';
import { isRecord, recordOf } from '../../../base/text/values';
import { folded } from '../source/part';

/** A description in a measured tool: the tool's own, or one in its schema. */
export interface Target {
  path: SchemaPath;
  text: string;
  /** The parameters, types and choices on the way to it, folded. None for the tool's own. */
  keys: string[];
}

/** What to look for in the source of a measured tool. */
export interface Sought {
  name: string;
  targets: Target[];
  /** Every parameter's name and every key of a target, folded. */
  keys: Set<string>;
  /** The schema's other strings, such as the members of an enum, folded. */
  words: Set<string>;
}

const HOLDS_NAMES = ['properties', '$defs', 'definitions'];
const HOLDS_DATA = ['default', 'examples', 'enum', 'const'];

export const soughtIn = oncePer(({ name, description, inputSchema }: ToolDefinition): Sought => {
  const targets: Target[] = [{ path: ['description'], text: description, keys: [] }];
  const sought: Sought = { name, targets, keys: new Set(), words: new Set() };
  const visit = (value: Json | undefined, path: SchemaPath, keys: string[]): void => {
    if (Array.isArray(value)) return value.forEach((item, at) => visit(item, [...path, at], keys));
    if (!isRecord(value)) return;
    const choice = value.const ?? (Array.isArray(value.enum) ? value.enum[0] : undefined);
    const own = typeof path.at(-1) === 'number' ? choice : path.length === 1 ? value.title : null;
    if (typeof value.description === 'string') {
      const all = typeof own === 'string' ? [...keys, folded(own)] : keys;
      targets.push({ path: [...path, 'description'], text: value.description, keys: all });
      for (const key of all) sought.keys.add(key);
    }
    for (const [key, inner] of Object.entries(value)) {
      if (HOLDS_DATA.includes(key)) {
        for (const word of [inner].flat())
          if (typeof word === 'string') sought.words.add(folded(word));
      } else if (HOLDS_NAMES.includes(key) && isRecord(inner)) {
        for (const [parameter, schema] of Object.entries(inner)) {
          sought.keys.add(folded(parameter));
          visit(schema, [...path, key, parameter], [...keys, folded(parameter)]);
        }
      } else visit(inner, [...path, key], keys);
    }
  };
  visit(inputSchema, ['inputSchema'], []);
  return sought;
});

export const hashesOf = oncePer((definition: ToolDefinition) => ({
  measured: hashOf(JSON.stringify(definition)),
  structure: hashOf(JSON.stringify(definition.inputSchema, withoutDescriptions)),
}));

function withoutDescriptions(key: string, value: unknown): unknown {
  return key === 'description' && typeof value === 'string' ? undefined : value;
}

/** A copy with another text at this path. What is unchanged is shared. */
export function withText<Value>(value: Value, [key, ...rest]: SchemaPath, text: string): Value {
  if (key === undefined) return text as Value;
  if (Array.isArray(value))
    return value.with(Number(key), withText(value[Number(key)], rest, text)) as Value;
  return { ...value, [key]: withText(recordOf(value)[key], rest, text) };
}

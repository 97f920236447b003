import { zodToJsonSchema } from 'zod-to-json-schema';
import { toJSONSchema } from 'zod/v4';
import type * as zod4 from 'zod/v4';
import { FileCache } from '../../../base/cache';
import type { JsonObject } from '../../../base/entries';
import { ensure } from '../../../base/maps';
import { eachSchema, spellOutTypes } from '../../../sdks/zod';
import type { Conversion } from '../../../sdks/zod';
import type { Syntax } from '../syntax';
import { recipeOf } from './recipe';
import type { Schema } from './zod';

/** A part that is used twice is written out twice, so a few lines can describe millions. */
const MAX_PARTS = 20_000;

interface Converted {
  json: JsonObject;
  size: number;
  /** By their numbers in the recipe. */
  gaps: number[];
}

/** A keystroke leaves most schemas as they were. */
const converted = new FileCache<Map<Conversion['finish'], Converted>>(4);

/** Converts a schema as an SDK does, and adds what is unresolved to `gaps`. */
export function emit(schema: Schema, conversion: Conversion, gaps: Set<Syntax>): JsonObject {
  const { major, call } = schema;
  const { run } = call.scope;
  const causes = new Map<Syntax, number>();
  const [recipe, [, minor]] = [recipeOf(schema, causes), run.ask('zod')];
  const key = recipe && JSON.stringify([conversion[major], minor]) + recipe;
  const cache = key ? converted.get(key, key, () => new Map()) : undefined;
  const cached = cache?.get(conversion.finish);
  const size = cached?.size ?? expandedSize(schema, new Map());
  if (size <= MAX_PARTS) run.spend(size);
  for (const number of cached?.gaps ?? []) gaps.add([...causes.keys()][number] ?? call.node);
  if (cached) return cached.json;

  const json = size <= MAX_PARTS ? convert(schema, conversion) : undefined;
  if (json && major === 4 && minor < 5) eachSchema(json, asEarlyZod4);
  const isObject = 'shape' in schema.type;
  const result = conversion.finish?.(json ?? {}, { major, isObject }) ?? json ?? {};
  const unread = json ? schema.allGaps() : [call.node];
  const numbers = unread.flatMap((gap) => causes.get(gap) ?? []);
  if (json && numbers.length === unread.length)
    cache?.set(conversion.finish, { json: result, size, gaps: numbers });
  for (const gap of unread) gaps.add(gap);
  return result;
}

/** Undefined where the converter refuses the schema. */
function convert({ major, type }: Schema, options: Conversion): JsonObject | undefined {
  try {
    const json =
      major === 3
        ? zodToJsonSchema(type as Parameters<typeof zodToJsonSchema>[0], options[3] as object)
        : toJSONSchema(type as zod4.ZodType, { ...options[4], unrepresentable: 'any' });
    // The converters leave undefined values and hidden keys behind.
    return JSON.parse(JSON.stringify(json)) as JsonObject;
  } catch {
    return undefined;
  }
}

function expandedSize(schema: Schema, sizes: Map<Schema, number>): number {
  return ensure(sizes, schema, () => {
    sizes.set(schema, 1);
    return schema.built.parts.reduce((sum, part) => sum + expandedSize(part, sizes), 1);
  });
}

/** Before 4.5, zod writes every union as `anyOf`, and a tuple without its length. */
function asEarlyZod4(schema: JsonObject): void {
  spellOutTypes(schema);
  if (schema.additionalItems !== false && schema.items !== false) return;
  delete schema.additionalItems;
  delete schema.minItems;
  delete schema.maxItems;
  if (schema.items === false) delete schema.items;
}

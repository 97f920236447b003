import type { Json, JsonObject } from '../base/entries';
import { isRecord, listOf, stringsOf } from '../base/text/values';

// What hosts do to an MCP tool's schema before they send it.

const COMBINATORS = ['anyOf', 'oneOf', 'allOf'];
const DEFINITIONS = ['$defs', 'definitions'];
const SCHEMA_MAPS = ['properties', 'patternProperties', ...DEFINITIONS];
const SCHEMA_KEYS = ['items', 'prefixItems', 'additionalProperties', 'not', ...COMBINATORS];

export function objectOf(value: unknown): JsonObject {
  return isRecord(value) ? (value as JsonObject) : {};
}

function without(schema: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !keys.includes(key)));
}

function mapValues(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, change(value, key)]),
  );
}

/** Changes a schema and every schema inside it, outermost first. */
function everywhere(
  schema: JsonObject,
  change: (schema: JsonObject, depth: number) => JsonObject,
  depth = 0,
): JsonObject {
  const inner = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(inner);
    return isRecord(value) ? everywhere(value, change, depth + 1) : value;
  };
  return mapValues(change(schema, depth), (value, key) => {
    if (SCHEMA_MAPS.includes(key)) return mapValues(objectOf(value), inner);
    return SCHEMA_KEYS.includes(key) ? inner(value) : value;
  });
}

export function withoutRootCombinators(schema: JsonObject): JsonObject {
  return COMBINATORS.some((key) => key in schema) ? without(schema, ...COMBINATORS) : schema;
}

/** The branches' properties become the root's own. Only those of `allOf` stay required. */
export function withRootFlattened(schema: JsonObject): JsonObject {
  const branches = COMBINATORS.flatMap((key) => listOf(schema[key]));
  if (branches.length === 0) return schema;
  const properties = Object.fromEntries(
    [...branches, schema].flatMap((part) => Object.entries(objectOf(objectOf(part).properties))),
  );
  const demands = [schema, ...listOf(schema.allOf)].map((part) => objectOf(part).required);
  const required = [...new Set(demands.flatMap(stringsOf))];
  const flat = { ...withoutRootCombinators(schema), type: 'object', properties };
  return required.length > 0 ? { ...flat, required } : flat;
}

export function withoutUnusedDefinitions(schema: JsonObject): JsonObject {
  if (!DEFINITIONS.some((key) => key in schema)) return schema;
  const used = new Set<string>();
  const follow = (part: JsonObject): JsonObject =>
    everywhere(part, (one) => {
      if (typeof one.$ref === 'string') used.add(one.$ref.split('/').slice(1, 3).join('/'));
      return one;
    });
  follow(without(schema, ...DEFINITIONS));
  for (const reference of used) {
    const [table = '', name = ''] = reference.split('/');
    follow(objectOf(objectOf(schema[table])[name]));
  }
  const tables = DEFINITIONS.map((table) => {
    const all = Object.entries(objectOf(schema[table]));
    return [table, all.filter(([name]) => used.has(`${table}/${name}`))] as const;
  }).filter(([, kept]) => kept.length > 0);
  const kept = tables.map(([table, definitions]) => [table, Object.fromEntries(definitions)]);
  return { ...without(schema, ...DEFINITIONS), ...Object.fromEntries(kept) };
}

const isNested = (schema: JsonObject): boolean =>
  [...SCHEMA_MAPS, ...SCHEMA_KEYS].some((key) => typeof schema[key] === 'object');

/** Ever coarser: descriptions go, then definitions, then depth past 3, then compositions. */
const COMPACTIONS: ((schema: JsonObject, depth: number) => JsonObject)[] = [
  (schema) => without(schema, 'description'),
  (schema) => ('$ref' in schema ? {} : without(schema, ...DEFINITIONS)),
  (schema, depth) => (depth >= 3 && isNested(schema) ? {} : schema),
  (schema, depth) => (depth > 0 && COMBINATORS.some((key) => key in schema) ? {} : schema),
];

export function compacted(schema: JsonObject, maxBytes: number): JsonObject {
  const fits = (one: JsonObject): boolean =>
    new TextEncoder().encode(JSON.stringify(one)).length <= maxBytes;
  return COMPACTIONS.reduce((one, step) => (fits(one) ? one : everywhere(one, step)), schema);
}

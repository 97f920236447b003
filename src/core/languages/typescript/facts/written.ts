import { basename } from 'pathe';
import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap, Json, JsonObject } from '../../../base/entries';
import type { JsonPath } from '../../../syntax/json-edit';
import { UNREAD } from '../../../tools/facts';
import type { Site } from '../../../sdks/code-value';
import { objectFrom } from '../evaluate/json';
import type { Run } from '../evaluate/run';
import {
  CHOOSES,
  Closure,
  Dict,
  isPrimitive,
  Lazy,
  leastOf,
  List,
  Unknown,
} from '../evaluate/values';
import type { Value } from '../evaluate/values';
import type { Occurrence } from '../find/found-tool';
import type { FoundSet } from '../find/set-table';
import { descriptionOf, parameterIn, parameterOf } from '../schemas/parts';
import type { SchemaPart } from '../schemas/parts';
import { Schema } from '../schemas/zod';
import { argumentsOf, valueIn } from '../syntax';
import type { Syntax } from '../syntax';

/** The way back from a fact to its code. */
export interface Handle {
  /** The object or array literal, or the call. */
  node: Syntax;
  /** Its options. A positional call has none. */
  holder?: Dict;
  /** Only for a tool. */
  occurrence?: Occurrence;
  /** Only for a server. */
  catalog?: FoundSet['catalog'];
}

/** A value, and the property or argument that gives it. */
export interface Part {
  node: Syntax;
  value: Value;
  /** It is a part of a zod schema, so its text is not the JSON that is sent. */
  inZod?: boolean;
  /** It is a zod schema that refers to nothing outside it. */
  isWhole?: boolean;
}

const MAX_GAPS = 8;
const MAX_FIELD_VALUES = 200;

export function siteOf({ file, start, end }: Syntax): Site {
  return { file: file.path, start, end };
}

/** Names an expression for people, with its file where that is another. */
export function causeOf(node: Syntax, run: Run): string {
  return run.isEntry(node) ? node.excerpt : `${node.excerpt} (${basename(node.file.path)})`;
}

export function gapsOf(nodes: Iterable<Syntax>, run: Run): Gap[] {
  const effectOf = (node: Syntax): typeof lowerBound =>
    run.alterations.has(node) || CHOOSES.has(node) || node.type === 'ERROR'
      ? mayDiffer
      : lowerBound;
  return distinct([...nodes].map((node) => effectOf(node)(causeOf(node, run))));
}

/** One of each cause, and few. Those that may go either way are kept first. */
export function distinct(gaps: Gap[]): Gap[] {
  const sorted = gaps.toSorted((a, b) => b.effect.localeCompare(a.effect));
  const isFirst = (gap: Gap): boolean => sorted.find(({ cause }) => cause === gap.cause) === gap;
  return sorted.filter(isFirst).slice(0, MAX_GAPS);
}

/** An object's options as plain data, without schemas and instances. A function is UNREAD. */
export function fieldsOf(dict: Dict, skipped: (string | undefined)[] = []): JsonObject {
  let left = 0;
  const convert = (value: Value | Lazy): Json | undefined => {
    if (value instanceof Lazy) return undefined;
    if (isPrimitive(value)) return value;
    if (value instanceof Unknown || value instanceof Closure || --left < 0) return UNREAD;
    if (value instanceof List) return value.items.map((item) => convert(item) ?? null);
    if (!(value instanceof Dict) || value.node.type.includes('class')) return undefined;
    return objectFrom([...value.slots].map(([key, slot]) => [key, convert(slot)]));
  };
  const options = [...dict.slots].filter(
    ([key]) => !skipped.includes(key) && !/schema$/i.test(key),
  );
  return objectFrom(
    options.map(([key, slot]) => {
      left = MAX_FIELD_VALUES;
      return [key, convert(slot)];
    }),
  );
}

/** Where the value at a path is written. A tool's path may start with a key of its definition. */
export function partAt({ node, holder, occurrence }: Handle, path: JsonPath): Part | undefined {
  const [key, ...rest] = path;
  if (!occurrence || (key !== 'description' && key !== 'inputSchema'))
    return within({ node, value: holder }, path);
  const { description, schema } = occurrence.parts();
  const value = key === 'description' ? description : schema;
  const written = holder
    ? holder.written.get(key === 'description' ? key : (occurrence.schemaKey ?? key))
    : argumentsOf(node)[occurrence.call?.args.indexOf(value) ?? -1];
  if (!written || value === undefined) return undefined;
  const shape = leastOf(value);
  const isShape =
    shape instanceof Dict &&
    !shape.convertedFrom &&
    !(leastOf(shape.own('properties')) instanceof Dict);
  if (!isShape || rest[0] !== 'properties') return within({ node: written, value }, rest);
  const parameter = parameterIn(shape, String(rest[1]));
  return parameter && inSchema(parameter.node, parameter.schema, rest.slice(2));
}

function within(part: Part, path: JsonPath): Part | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return part;
  const known = leastOf(part.value);
  const schema = known instanceof Dict ? known.convertedFrom : known;
  if (schema instanceof Schema) return inSchema(part.node, schema, path);
  if (known instanceof Dict) {
    const node = known.written.get(String(key));
    return node && within({ node, value: known.own(String(key)) }, rest);
  }
  if (!(known instanceof List) || known.node.type !== 'array') return undefined;
  const node = known.node.child('spread_element') ? undefined : known.node.children[Number(key)];
  return node && within({ node, value: known.items[Number(key)] }, rest);
}

function inSchema(node: Syntax, schema: SchemaPart | undefined, path: JsonPath): Part | undefined {
  const [key, name, ...rest] = path;
  const isWhole =
    schema instanceof Schema ? schema.step?.isConstant && schema.call.node.parent === node : schema;
  if (key === undefined) return { node, value: undefined, inZod: true, isWhole: Boolean(isWhole) };
  if (!schema) return undefined;
  if (key === 'description') {
    const description = descriptionOf(schema);
    return description && { ...description, inZod: true };
  }
  const parameter = key === 'properties' ? parameterOf(schema, String(name)) : undefined;
  return parameter && inSchema(parameter.node, parameter.schema, rest);
}

/**
 * A parameter with its name, and any other value alone. A constant leads to its own text. A zod
 * parameter's description has a site only where it is not written in the parameter.
 */
export function siteAt(handle: Handle, path: JsonPath, { texts }: Run): Site | undefined {
  const isOfParameter = path.length === 4 && path[3] === 'description';
  const parameter = isOfParameter ? partAt(handle, path.slice(0, 3)) : undefined;
  // Every keystroke asks this of every parameter, and most are written out in one place.
  const part = parameter?.isWhole ? undefined : partAt(handle, path);
  if (!part) return undefined;
  if (path.at(-2) === 'properties') return siteOf(part.node);
  const written = valueIn(part.node);
  const isReference = /identifier$|^(?:member|subscript)_expression$/.test(written.type);
  const isText = path.at(-1) === 'description' && typeof part.value === 'string';
  const source = isReference && isText ? texts.get(part.value as string) : undefined;
  return siteOf(source ? valueIn(source) : written);
}

import { wordsInName } from '../../../base/text/format';
import { POSITIONAL } from '../../../sdks/servers';
import { holdsOnlyTools, SCHEMA_KEYS } from '../../../tools/formats';
import { invoke } from '../evaluate/calls';
import { CLASS_KEY } from '../evaluate/classes';
import { Closure, Dict, isPassed, isPrimitive, leastOf, Native, Unknown } from '../evaluate/values';
import type { Call, Value } from '../evaluate/values';
import { argumentsOf, calleeName, outwards, propertyOf, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { labelledAs, saysOther, saysTool } from './labels';
import { isJsonSchema, isOpaque, isRawShape, isSchema, isUnreadShape } from './schema-kinds';

/** The three parts of a definition, as the evaluator has them. */
export interface Parts {
  name: Value;
  description: Value;
  schema: Value;
}

export interface Shape {
  /** Asked at the end, since code may change an object after making it. */
  parts: () => Parts;
  /** The key that holds the name, in an object. */
  nameKey?: string;
  /** The key that holds the schema, in an object. */
  schemaKey?: string;
  /** The object that holds the description. A positional call has none. */
  holder?: Dict;
  /** It needs more than its own keys to count: a registration, or a place among tools. */
  tentative?: boolean;
}

/** Keys that may hold a schema, besides those that the SDKs use. */
const OTHER_KEYS =
  /^(?:(?:tool_?)?(?:input|args?|arguments|params?|parameters?|zod|json)(?:_?zod)?_?(?:schema|shape)?|schema|shape)$/i;
const NAME_KEYS = ['name', 'toolName', 'tool_name', 'id', 'method'];
/** Keys of an OpenAPI parameter, a resource and a prompt. */
const FOREIGN_KEYS = ['in', 'uri', 'uriTemplate', 'mimeType', 'messages'];
const HANDLER_KEY = /^(?:execute|handler?|run|func|invoke|callback)$/;
const TOOL_NAME = /^[\w$][\w$.:/ -]{0,127}$/;

const isText = (value: Value): boolean => typeof value === 'string' || value instanceof Unknown;
const isBlank = (schema: Value): boolean => isOpaque(schema) || isUnreadShape(schema);
const isFunction = (value: Value): boolean =>
  leastOf(value) instanceof Closure || value instanceof Native;
const isName = (value: Value): boolean =>
  value instanceof Unknown
    ? typeof (value.least ?? '') === 'string'
    : typeof value === 'string' && TOOL_NAME.test(value);

export function hasHandler(dict: Dict): boolean {
  return [...dict.slots].some(([key, slot]) => slot instanceof Closure || HANDLER_KEY.test(key));
}

/** A description, a schema or a prompt may be given by a function. */
export function resolved(value: Value): Value {
  if (!(value instanceof Closure) || value.node.type.includes('class')) return value;
  const { node, scope } = value;
  const args = node.field('parameter') ? [node] : (node.field('parameters')?.children ?? []);
  return invoke(value, { node, args: args.map((arg) => new Unknown([arg])), scope });
}

/** The object, or else its class, that has a key. */
function holderOf(dict: Dict, key: string): Dict | undefined {
  const type = dict.own(CLASS_KEY);
  if (dict.slots.has(key)) return dict;
  return type instanceof Closure && type.statics.slots.has(key) ? type.statics : undefined;
}

function schemaKeysOf(dict: Dict): string[] {
  const others = [...dict.slots.keys()].filter((key) => OTHER_KEYS.test(key));
  return [...SCHEMA_KEYS.filter((key) => holderOf(dict, key)), ...others];
}

/** An object or instance, taken as a definition. Undefined where its parts don't fit one. */
export function definitionIn(dict: Dict): Shape | undefined {
  const read = (key: string): Value => resolved((holderOf(dict, key) ?? dict).get(key));
  const schemaKeys = schemaKeysOf(dict);
  const schemaKey = schemaKeys.find((key) => isSchema(read(key))) ?? schemaKeys[0];
  const nameKeys = NAME_KEYS.filter((key) => holderOf(dict, key));
  const nameKey = nameKeys.find((key) => typeof read(key) === 'string') ?? nameKeys[0];
  const parts = (): Parts => ({
    name: nameKey && read(nameKey),
    description: read('description'),
    schema: read(schemaKey ?? 'inputSchema'),
  });
  const { name, description } = parts();
  const fits =
    (!holderOf(dict, 'description') || isText(description)) && (!nameKey || isName(name));
  return fits ? { parts, nameKey, schemaKey, holder: dict } : undefined;
}

/** An object or instance whose keys, and the names around it, show it to be a definition. */
export function objectShape(dict: Dict): Shape | undefined {
  const { node } = dict;
  const has = (key: string): boolean => holderOf(dict, key) !== undefined;
  const described = has('description');
  // A tool in a map needs neither a name nor a description.
  const isBare = has('inputSchema') && !NAME_KEYS.some(has);
  if (!described && !isBare && !(has('name') && SCHEMA_KEYS.some(has))) return undefined;
  if (FOREIGN_KEYS.some(has) || dict.own('type') === 'json_schema') return undefined;
  const shape = definitionIn(dict);
  const call = callAround(node);
  const callee = call ? calleeName(call) : '';
  if (!shape || saysOther(callee) || usesTool(callee)) return undefined;

  const { nameKey, schemaKey } = shape;
  const [handled, label] = [hasHandler(dict), labelledAs(node)];
  const declared = dict.own('type') === 'function' || isFunctionWrapper(node);
  if (!schemaKey) {
    const registered = saysTool(callee) && handled && call && argumentsOf(call).length === 1;
    return (nameKey === 'name' && declared) || registered ? shape : undefined;
  }
  const { schema } = shape.parts();
  const amongTools = label === 'tool' || (!label && saysTool(node.file.path));
  const telling = SCHEMA_KEYS.includes(schemaKey);
  // A handler and a description make up for a schema that can't be read.
  const isUnread = !isPrimitive(schema) && !isPassed(schema) && handled && described;
  const solid = isSchema(schema) || (isUnread && (amongTools || telling));
  if (!solid && !isBlank(schema)) return undefined;
  if (nameKey !== 'name' && nameKey !== 'toolName') {
    if (label === 'other') return undefined;
    const sure = saysTool(callee) || (solid && handled && (amongTools || (telling && !nameKey)));
    return sure ? shape : solid ? { ...shape, tentative: true } : undefined;
  }
  if (/^input_?schema$/i.test(schemaKey)) return described || solid ? shape : undefined;
  if (telling && ((solid && described && label !== 'other') || declared)) return shape;
  const isGivenAsTool = label === 'tool' && (handled || saysTool(callee) || isPassedToTool(node));
  return described && (isGivenAsTool || (amongTools && solid)) ? shape : undefined;
}

/** The tools in a namespace, or under a key that holds nothing else. */
export function groupIn(item: Value): Value {
  const known = leastOf(item);
  if (!(known instanceof Dict)) return undefined;
  const isNamespace = known.slots.get('type') === 'namespace';
  return known.own(isNamespace ? 'tools' : ([...known.slots.keys()].find(holdsOnlyTools) ?? ''));
}

/** The call that an expression is written in as an argument. */
export function callAround(node: Syntax): Syntax | undefined {
  const { parent } = wrapped(node);
  return parent?.type === 'arguments' ? parent.parent : undefined;
}

/** Nested in, or returned by, an argument of a call that names tools. */
function isPassedToTool(node: Syntax): boolean {
  const call = outwards(node.parent)
    .slice(0, 6)
    .find(({ type }) => type === 'call_expression');
  return call !== undefined && saysTool(calleeName(call));
}

/** `{ type: 'function', function: HERE }`. */
export function isFunctionWrapper(node: Syntax): boolean {
  const { parent } = wrapped(node);
  const object = parent?.type === 'pair' ? parent.parent : undefined;
  if (!object || propertyOf(object, 'function') !== parent) return false;
  return /: ?["'`]function/.test(propertyOf(object, 'type')?.excerpt ?? '');
}

/** `callTool('search', { description })` passes arguments that only look like a definition. */
function usesTool(callee: string): boolean {
  const [verb = ''] = wordsInName(callee);
  return /^(?:call|invoke|execute|run|use|handle|expect|assert|log|on)$/.test(verb);
}

/**
 * `(name, { description, inputSchema }, handler)` or `(name, description, schema, handler)`.
 * `callee` is the name that it is imported by, where that is known.
 */
export function callShape({ node, args }: Call, callee = calleeName(node)): Shape | undefined {
  if (args.length < 2) return undefined;
  const named = saysTool(callee);
  const isPositional = callee === POSITIONAL.method;
  const takesObject = callee === POSITIONAL.withObject;
  // A helper may take the server first.
  const skipped =
    typeof leastOf(args[0]) !== 'string' &&
    typeof leastOf(args[1]) === 'string' &&
    args.length > 4 - Number(named) &&
    !isPositional;
  const [name, second, ...rest] = skipped ? args.slice(1) : args;
  if (!isName(name) || saysOther(callee) || usesTool(callee)) return undefined;
  const last = args.at(-1);
  const handled = args.some(isFunction) || (last instanceof Unknown && args.length > 2);
  const config = leastOf(second);

  if (config instanceof Dict && !isRawShape(config)) {
    // In `tool(handler, { name })`, the object is the definition.
    if (name instanceof Unknown && typeof config.own('name') === 'string' && rest.length === 0)
      return undefined;
    const [schemaKey] = schemaKeysOf(config);
    const solid = schemaKey !== undefined && isSchema(config.own(schemaKey));
    const parts = (): Parts => ({
      name,
      description: config.get('description'),
      schema: config.get(schemaKey ?? 'inputSchema'),
    });
    const configured = takesObject || schemaKey || config.slots.has('description');
    const sure = named
      ? handled || solid || (schemaKey && hasHandler(config))
      : solid && schemaKey === 'inputSchema' && handled;
    if (configured && !isJsonSchema(config))
      return sure ? { parts, schemaKey, holder: config } : undefined;
  }
  const isDescribed = typeof config === 'string';
  if (!handled || (!named && !(isDescribed && isRawShape(leastOf(rest[0]))))) return undefined;
  if (takesObject && second instanceof Unknown && rest.length === 1 && config === undefined)
    return { parts: () => ({ name, description: second, schema: second }) };
  const hasText = isText(second) && !(config instanceof Dict) && rest.length > 0;
  const [next, ...after] = hasText ? rest : [second, ...rest];
  const schema = isSchema(next) || (isBlank(next) && after.length > 0) ? next : undefined;
  const isAdded =
    /^(?:add|register|define)$/.test(wordsInName(callee)[0] ?? '') && rest.length === 1;
  const sure =
    isSchema(schema) ||
    (isPositional && (isFunction(last) || isDescribed)) ||
    (isDescribed && isFunction(last) && (schema || isAdded));
  const description = hasText ? second : undefined;
  return sure ? { parts: () => ({ name, description, schema }) } : undefined;
}

import type { JsonObject } from '../../../../base/entries';
import { argumentsOf } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { lookUpIn } from '../evaluate/names';
import { isText } from '../evaluate/operators';
import type { Scope } from '../evaluate/scope';
import { externalName, is, isSymbolic, labelOf, plain, shortName } from '../evaluate/values';
import type { Arguments, Value } from '../evaluate/values';
import { Draft } from '../schema/draft';
import { modelOf, modelSchema } from '../schema/models';
import { strict } from '../schema/transforms';
import { bindingsOf } from '../syntax/bindings';
import type { Node } from '../syntax/node';
import { itemNamed, itemsIn, keyOf, nameFrom, writtenText } from './found';
import type { Found } from './found';

// Definitions that spell their schema out: dicts, and calls such as `Tool(name=...)`.

export const SCHEMA_KEYS = [
  'inputSchema',
  'input_schema',
  'params_json_schema',
  'parameters_json_schema',
  'parameters',
];

/** By its keys alone. */
export function looksLikeDefinition(node: Node): boolean {
  const keys = itemsIn(node).map(keyOf);
  if (!keys.includes('name')) return false;
  const isFunction = chatWrapperOf(node) ?? writtenText(node, 'type') === 'function';
  return (
    SCHEMA_KEYS.some((key) => keys.includes(key)) || (!!isFunction && keys.includes('description'))
  );
}

/** The `{"type": "function", "function": ...}` around a definition. */
function chatWrapperOf({ parent }: Node): Node | undefined {
  if (!parent || keyOf(parent) !== 'function') return undefined;
  return parent.type === 'pair' ? parent.parent : parent.parent?.parent;
}

export function literalTool(site: Node, scope: Scope): Found[] {
  if (convertsAnother(site, scope)) return [];
  const options = site.type === 'call' ? argumentsOf(site, scope) : optionsOfDict(site, scope);
  const get = (key: string): Value | undefined => options.named.get(key)?.();
  const key = SCHEMA_KEYS.find((each) => options.named.has(each)) ?? '';
  const [given = null, description] = [get('name'), get('description')];
  if (!isText(plain(given)) && !isSymbolic(given)) return [];
  const [format, spelling] = formatOf(site, key, scope);
  const schema = unboxed(get(key));
  const isDescribed = description !== undefined && isText(plain(description));
  const isSure = format !== 'Function' && (site.type === 'call' || key !== 'input_schema');
  if (!isSchema(schema, isSure, isDescribed, key)) return [];

  const draft = new Draft(scope.run);
  draft.miss(options.gaps);
  const { name, named } = nameFrom(given, draft);
  const written = schemaOf(schema, scope, draft);
  const isStrict = format === 'OpenAI Agents SDK' && get('strict_json_schema') !== false;
  const inputSchema = isStrict ? strict(written, draft) : written;
  const definition = { name, description: draft.text(description), inputSchema };
  const anchor = chatWrapperOf(site) ?? site;
  const nameNode = itemNamed(site, 'name')?.child('value') ?? site;
  const standsAlone = typeof description === 'string' && description !== '' && is(schema, 'dict');
  const found = { definition, format, anchor, nameNode, scope, options, spelling, named };
  return [{ ...found, gaps: [...draft.gaps], notes: [], written: site, standsAlone }];
}

/** A dict that has a name of its own is read with the changes made to it later. */
function optionsOfDict(site: Node, scope: Scope): Arguments {
  const name = site.parent?.type === 'assignment' ? site.parent.child('left')?.text : undefined;
  const [first, ...later] = bindingsOf(scope.node).byName.get(name ?? '') ?? [];
  const isChanged = first && later.length > 0 && later.every(({ kind }) => kind === 'change');
  const value = isChanged ? lookUpIn(scope, name ?? '') : evaluate(site, scope);
  const entries = is(value, 'dict') ? [...value.entries] : [];
  const named = new Map(entries.map(([key, item]) => [key, () => item]));
  return { positional: [], named, gaps: is(value, 'dict') ? value.gaps : [] };
}

/** `Tool(name=spec.name, ...)` restates a definition that is read where it stands. */
function convertsAnother(site: Node, scope: Scope): boolean {
  const name = itemNamed(site, 'name')?.child('value');
  const access = name?.type === 'call' ? name.child('function') : name;
  if (access?.type !== 'attribute' && access?.type !== 'subscript') return false;
  const owner = evaluate(access.children[0], scope);
  const made = is(owner, 'instance') || is(owner, 'call') ? owner.args?.named : undefined;
  const keys = is(owner, 'dict') ? owner.entries : made;
  const isToolClass = is(owner, 'instance') && access.children[0]?.text !== 'self';
  const declared = isToolClass ? bindingsOf(owner.of.node).byName : undefined;
  return [keys, declared].some(
    (has) => has?.has('name') && SCHEMA_KEYS.some((key) => has.has(key)),
  );
}

function formatOf(site: Node, key: string, scope: Scope): [string, Found['spelling']?] {
  const maker = site.type === 'call' ? evaluate(site.child('function'), scope) : undefined;
  const origin = externalName(maker);
  if (/^mcp(_types)?\./.test(origin) && shortName(maker) === 'Tool') return ['MCP', '_meta'];
  if (origin.startsWith('agents.')) return ['OpenAI Agents SDK', 'agents'];
  if (origin.endsWith('FunctionDeclaration')) return ['Gemini'];
  if (chatWrapperOf(site)) return ['Chat Completions'];
  // What a class of the project's own makes of a switch is not known.
  const isPlain = !maker || /^(builtins\.dict|(anthropic|openai)\..*Param)$/.test(origin);
  if (key === 'inputSchema') {
    const isBedrock = site.parent && keyOf(site.parent) === 'toolSpec';
    return isBedrock ? ['Bedrock'] : ['MCP', isPlain ? '_meta' : undefined];
  }
  if (!isPlain) return ['Function'];
  if (key === 'input_schema') return ['Anthropic', 'anthropic'];
  return writtenText(site, 'type') === 'function'
    ? ['OpenAI Responses', 'responses']
    : ['Function'];
}

/** Bedrock wraps a schema in `{"json": ...}`. */
function unboxed(schema: Value | undefined): Value | undefined {
  return (is(schema, 'dict') && schema.entries.size === 1 && schema.entries.get('json')) || schema;
}

/** Records of other kinds have `name` and `parameters` too, so their schema must look like one. */
function isSchema(
  schema: Value | undefined,
  isSure: boolean,
  isDescribed: boolean,
  key: string,
): boolean {
  if (isSure) return true;
  const type = is(schema, 'dict') ? schema.entries.get('type') : undefined;
  const isObject = typeof type === 'string' && type.toLowerCase() === 'object';
  if (key === 'parameters') return isObject && isDescribed;
  const isUnread = isSymbolic(schema) || (is(schema, 'dict') && schema.gaps.length > 0);
  return isObject || (isDescribed && (isUnread || modelOf(schema) !== undefined));
}

export function schemaOf(schema: Value | undefined, scope: Scope, draft: Draft): JsonObject {
  if (schema === undefined || !modelOf(schema)) return draft.object(schema);
  draft.gaps.add(`how ${labelOf(schema)} becomes a schema`);
  return modelSchema(schema, scope, draft);
}

import type { JsonObject } from '../../../base/entries';
import { ofAllSdks, pythonSdkOf } from '../../../sdks/python/lookup';
import { SCHEMA_KEYS as API_SCHEMA_KEYS } from '../../../tools/formats';
import type { Evidence } from '../../../tools/formats';
import { argumentsOf } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { lookUpIn } from '../evaluate/names';
import { isText } from '../evaluate/operators';
import { bindingsNamed } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { externalName, is, isSymbolic, labelOf, plain, shortName } from '../evaluate/values';
import type { Arguments, Value } from '../evaluate/values';
import { Draft } from '../schema/draft';
import { bindingsOf } from '../syntax/bindings';
import { itemNamed, itemsIn, keyOf, writtenText } from '../syntax/items';
import type { PythonNode } from '../syntax/node';
import { nameFrom } from './python-tool';
import type { PythonTool } from './python-tool';
import { comesFromParameter, isInLoop } from './scopes';

// Definitions that spell their schema out: dicts, and calls such as `Tool(name=...)`.

export const SCHEMA_KEYS = [
  ...API_SCHEMA_KEYS,
  ...ofAllSdks(({ definitions }) => definitions?.schemaKey),
];

/** By its keys alone. */
export function looksLikeDefinition(node: PythonNode): boolean {
  const keys = itemsIn(node).map(keyOf);
  if (!keys.includes('name')) return false;
  const isFunction = chatWrapperOf(node) ?? writtenText(node, 'type') === 'function';
  return (
    SCHEMA_KEYS.some((key) => keys.includes(key)) || (!!isFunction && keys.includes('description'))
  );
}

/** The `{"type": "function", "function": ...}` around a definition. */
function chatWrapperOf({ parent }: PythonNode): PythonNode | undefined {
  if (!parent || keyOf(parent) !== 'function') return undefined;
  return parent.type === 'pair' ? parent.parent : parent.parent?.parent;
}

/** `isSent` says that a request holds it, so that it needs no other sign of being a tool. */
export function literalTool(site: PythonNode, scope: Scope, isSent = false): PythonTool[] {
  if (!isSent && convertsAnother(site, scope)) return [];
  const options = site.type === 'call' ? argumentsOf(site, scope) : optionsOfDict(site, scope);
  const get = (key: string): Value | undefined => options.named.get(key)?.();
  const key = SCHEMA_KEYS.find((each) => options.named.has(each)) ?? '';
  const [given = null, description] = [get('name'), get('description')];
  if (!isText(plain(given)) && !isSymbolic(given)) return [];
  const maker = site.type === 'call' ? evaluate(site.child('function'), scope) : undefined;
  const from = pythonSdkOf(externalName(maker));
  const sdk = from?.definitions?.classes.includes(shortName(maker)) ? from : undefined;
  const evidence = sdk ? { sdk: sdk.id, schemaKey: key } : evidenceOf(site, key, maker);
  const held = get(key);
  // One API wraps a schema in `{"json": ...}`.
  const schema = (is(held, 'dict') && held.entries.size === 1 && held.entries.get('json')) || held;
  const isDescribed = description !== undefined && isText(plain(description));
  const isSure = (isSent && key !== '') || onlyToolsLookSo(site, evidence);
  if (!isSure && !isSchema(schema, isDescribed, key)) return [];

  const draft = new Draft(scope);
  draft.miss(options.gaps);
  const { name, named } = nameFrom(given, draft);
  const written = schemaOf(schema, draft);
  const inputSchema = sdk?.definitions?.convert?.(written, { option: get }, draft) ?? written;
  const definition = { name, description: draft.text(description), inputSchema };
  const anchor = chatWrapperOf(site) ?? site;
  const nameNode = itemNamed(site, 'name')?.child('value') ?? site;
  const isGenerated = !!sdk?.server && isInLoop(site) && !comesFromParameter(nameNode);
  const standsAlone =
    isGenerated || (typeof description === 'string' && description !== '' && is(schema, 'dict'));
  const found = { definition, evidence, anchor, nameNode, scope, options, named };
  return [{ ...found, gaps: [...draft.gaps], written: site, standsAlone }];
}

/** A dict that has a name of its own is read with the changes made to it later. */
export function optionsOfDict(site: PythonNode, scope: Scope): Arguments {
  const name = site.parent?.type === 'assignment' ? site.parent.child('left')?.text : undefined;
  const [first, ...later] = name ? bindingsNamed(name, scope) : [];
  const isChanged = first && later.length > 0 && later.every(({ kind }) => kind === 'change');
  const value = isChanged ? lookUpIn(scope, name ?? '') : evaluate(site, scope);
  const entries = is(value, 'dict') ? [...value.entries] : [];
  const named = new Map(entries.map(([key, item]) => [key, () => item]));
  return { positional: [], named, gaps: is(value, 'dict') ? value.gaps : [] };
}

/** `Tool(name=spec.name, ...)` restates a definition that is read where it stands. */
function convertsAnother(site: PythonNode, scope: Scope): boolean {
  const name = itemNamed(site, 'name')?.child('value');
  const access = name?.type === 'call' ? name.child('function') : name;
  if (access?.type !== 'attribute' && access?.type !== 'subscript') return false;
  const owner = evaluate(access.children[0], scope);
  const made = is(owner, 'instance') || is(owner, 'call') ? owner.args?.named : undefined;
  const keys = is(owner, 'dict') ? owner.entries : made;
  const isToolClass = is(owner, 'instance') && access.children[0]?.text !== 'self';
  const declared = isToolClass ? bindingsOf(owner.of.node) : undefined;
  return [keys, declared].some(
    (has) => has?.has('name') && SCHEMA_KEYS.some((key) => has.has(key)),
  );
}

function evidenceOf(site: PythonNode, schemaKey: string, maker: Value | undefined): Evidence {
  const origin = externalName(maker);
  const wrapperKey = site.parent && keyOf(site.parent);
  // An SDK's `…Param` is a TypedDict. What the project's own class makes of its options is not known.
  const isPlain =
    !maker || origin === 'builtins.dict' || (origin.endsWith('Param') && pythonSdkOf(origin));
  const hasHandler = itemsIn(site).some((item) =>
    /^(handler|func|fn|execute)$/.test(keyOf(item) ?? ''),
  );
  if (hasHandler || (!isPlain && !chatWrapperOf(site))) return { sdk: 'custom', schemaKey };
  const list = site.parent?.type === 'list' ? site.parent.parent : undefined;
  const listKey = list && (keyOf(list) ?? list.child('left')?.text);
  return { schemaKey, wrapperKey, listKey, type: writtenText(site, 'type') };
}

function onlyToolsLookSo(site: PythonNode, evidence: Evidence): boolean {
  const { sdk, schemaKey, wrapperKey, type } = evidence;
  if (schemaKey === 'inputSchema' || sdk) return schemaKey === 'inputSchema' || sdk !== 'custom';
  if (schemaKey === 'input_schema') return site.type === 'call';
  return wrapperKey === 'function' || type === 'function';
}

/** Records of other kinds have `name` and `parameters` too, so a schema that can be read must look like one. */
function isSchema(schema: Value | undefined, isDescribed: boolean, key: string): boolean {
  const type = is(schema, 'dict') ? schema.entries.get('type') : undefined;
  const isObject = typeof type === 'string' && type.toLowerCase() === 'object';
  const isUnread = isSymbolic(schema) || (is(schema, 'dict') && schema.gaps.length > 0);
  if (key === 'parameters') return isDescribed && (isObject || isUnread);
  return isObject || isUnread || (isDescribed && is(schema, 'class'));
}

export function schemaOf(schema: Value | undefined, draft: Draft): JsonObject {
  if (!is(schema, 'class')) return draft.object(schema);
  draft.mayDiffer(`code that we can't follow turns ${labelOf(schema)} into a schema`);
  return draft.modelSchema(schema);
}

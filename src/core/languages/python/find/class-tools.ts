import { CUSTOM } from '../../../sdks/lookup';
import { cleandoc } from '../../../sdks/python/indentation';
import { pythonSdkOf } from '../../../sdks/python/lookup';
import type { Conversion } from '../../../sdks/python/rules';
import { attributeOf } from '../evaluate/attributes';
import { derivesFrom } from '../evaluate/classes';
import { definedValue, docOf } from '../evaluate/functions';
import { isText } from '../evaluate/operators';
import { assignmentOf } from '../evaluate/origins';
import type { Scope } from '../evaluate/scope';
import { mapText } from '../evaluate/strings';
import { dict, is, isSymbolic, labelOf, lazy, positional } from '../evaluate/values';
import type { ClassValue, Value } from '../evaluate/values';
import { Draft } from '../schema/draft';
import { bindingsOf } from '../syntax/bindings';
import type { PythonNode } from '../syntax/node';
import { originOf } from './detect';
import { SCHEMA_KEYS, schemaOf } from './literal-tools';
import { converted } from './python-tool';
import type { PythonTool } from './python-tool';

/** By its own text alone. */
export function looksLikeToolClass(node: PythonNode): boolean {
  const byName = bindingsOf(node);
  const derives = /Tool\b/.test(node.child('superclasses')?.text ?? '');
  return byName.has('name') && (derives || SCHEMA_KEYS.some((key) => byName.has(key)));
}

/** A class whose attributes are a name, a description and a schema. */
export function classTool(site: PythonNode, scope: Scope): PythonTool[] {
  const of = definedValue(site, scope);
  if (!is(of, 'class')) return [];
  const self: Value = { kind: 'instance', of };
  const get = (key: string): Value | undefined => {
    const value = attributeOf(self, key, scope, key);
    return is(value, 'attribute') && value.owner === self ? undefined : (value ?? undefined);
  };
  const [name, description] = [get('name'), get('description')];
  if (typeof name !== 'string' || !name || description === undefined) return [];
  const [origin, spelled] = [originOf(of, scope), SCHEMA_KEYS.map(get).find(Boolean)];
  const isSpelled = is(spelled, 'dict') && spelled.entries.get('type') === 'object';
  const derives = derivesFrom(of, /Tool$/) || /Tool\b/.test(site.child('superclasses')?.text ?? '');
  const isDescribed = isText(description) || isSymbolic(description);
  if (!isSpelled && !(isDescribed && (derives || isSymbolic(spelled)))) return [];

  const draft = new Draft(scope);
  const guess: Conversion = () => {
    const text = draft.text(description);
    const isOwnWay = !isSpelled && (!spelled || derives);
    const cause = `${origin || 'its base class'} turns the class into a tool in its own way`;
    if (isOwnWay) draft.mayDiffer(cause);
    const inputs = get('inputs');
    const properties = is(inputs, 'dict') ? dict([['properties', inputs]]) : undefined;
    const schema = isOwnWay ? (get('args_schema') ?? spelled ?? properties) : spelled;
    return { description: text, inputSchema: schemaOf(schema, draft) };
  };
  const sdk = pythonSdkOf(origin);
  const attributes = ['description', 'args_schema', ...SCHEMA_KEYS].flatMap((key) => {
    const written = assignmentOf(key, of.scope);
    return written ? [[key, lazy(() => get(key) ?? null, written)] as const] : [];
  });
  const options = { ...positional(), named: new Map(attributes) };
  const id = sdk?.convertClass ? sdk.id : CUSTOM.id;
  const making = { sdk: id, written: site, options, subject: of, name, option: get };
  return [converted(sdk?.convertClass ?? guess, making, draft)];
}

/** A model that an agent is given in the place of a tool. */
export function modelTool(
  sdk: string,
  convert: Conversion,
  model: ClassValue,
  written: PythonNode,
): PythonTool {
  const option = (key: string): Value | undefined =>
    ({ description: mapText(docOf(model) ?? '', cleandoc), args_schema: model })[key];
  const name = labelOf(model);
  const making = { sdk, written, options: positional(), subject: model, name, option };
  return converted(convert, making, new Draft(model.scope));
}

import { mayDiffer } from '../../../base/entries';
import { cleandoc, dedent } from '../../../sdks/python/indentation';
import { pythonSdkOf } from '../../../sdks/python/lookup';
import { Draft } from '../schema/draft';
import type { PythonNode } from '../syntax/node';
import { attributeOf, optionsOf } from './attributes';
import { dictFrom, itemsOf, keyOf } from './collections';
import { deferred } from './evaluate';
import { invoke } from './functions';
import { isText } from './operators';
import { loadJson, pathFunction, pathMethod } from './paths';
import type { Scope } from './scope';
import { concatenate, mapText, str, stringMethod } from './strings';
import {
  argument,
  externalName,
  fromJson,
  is,
  labelOf,
  list,
  plain,
  shortName,
  unknown,
  withGap,
} from './values';
import type { Arguments, DictValue, Value, ValueGap } from './values';

/** The arguments of a call or of a class statement. None is evaluated until it is needed. */
export function argumentsOf(node: PythonNode, scope: Scope): Arguments {
  const written = node.child('arguments') ?? node.child('superclasses');
  const gaps: ValueGap[] = written?.broken ? [written.label] : [];
  const args: Arguments = { positional: [], named: new Map(), gaps, written: { node, scope } };
  const parts = written?.type === 'generator_expression' ? [written] : (written?.children ?? []);
  for (const part of parts) {
    const [isKeyword, isSpread] = [part.type === 'keyword_argument', part.type.endsWith('_splat')];
    const inner = isKeyword || isSpread ? (part.children.at(-1) ?? part) : part;
    const value = deferred(inner, scope);
    if (isKeyword) args.named.set(part.child('name')?.text ?? '', value);
    else if (!isSpread) args.positional.push(value);
    else {
      const spread = value();
      if (is(spread, 'dict'))
        spread.entries.forEach((item, key) => args.named.set(key, () => item));
      else for (const item of itemsOf(spread, scope).items) args.positional.push(() => item);
      const complete = (is(spread, 'dict') || is(spread, 'list')) && spread.gaps.length === 0;
      if (!complete)
        gaps.push(mayDiffer(`${part.label} passes options that are only known at run time`));
    }
  }
  return args;
}

export function joinArguments(first: Arguments, second: Arguments): Arguments {
  return {
    positional: [...first.positional, ...second.positional],
    named: new Map([...first.named, ...second.named]),
    gaps: [...first.gaps, ...second.gaps],
    written: second.written,
  };
}

export function call(callee: Value, args: Arguments, scope: Scope, label: string): Value {
  if (is(callee, 'function')) return invoke(callee, args, label);
  if (is(callee, 'generic') && is(callee.base, 'class'))
    return call(callee.base, args, scope, label);
  if (is(callee, 'class')) return { kind: 'instance', of: callee, args };
  if (is(callee, 'call') && shortName(callee) === 'wraps') {
    return callee.args.positional[0]?.() ?? unknown(label);
  }
  if (is(callee, 'call') && externalName(callee) === 'functools.partial') {
    const [inner, ...rest] = callee.args.positional;
    const given = joinArguments({ ...callee.args, positional: rest }, args);
    return call(inner?.() ?? null, given, scope, label);
  }
  const known = is(callee, 'attribute')
    ? method(plain(callee.owner), callee.name, args, scope)
    : is(callee, 'external')
      ? library(externalName(callee), args, scope)
      : undefined;
  return known === undefined ? { kind: 'call', callee, args, label } : known;
}

function method(owner: Value, name: string, args: Arguments, scope: Scope): Value | undefined {
  if (isText(owner)) return stringMethod(owner, name, args, scope);
  if (is(owner, 'path')) return pathMethod(owner, name, args, scope);
  if (name === 'copy' && (is(owner, 'dict') || is(owner, 'list'))) return owner;
  if (is(owner, 'dict')) return dictMethod(owner, name, args);
  if (!/^(model_json_schema|json_schema|schema)$/.test(name)) return undefined;
  const model = shortName(owner) === 'TypeAdapter' ? optionsOf(owner).positional[0]?.() : owner;
  if (!is(model, 'class')) return undefined;
  const draft = new Draft(scope);
  const built = fromJson(draft.modelSchema(model));
  const schema = [...draft.gaps].reduce(withGap, built);
  const option = [...args.named.keys()].find((key) => key !== 'by_alias' && key !== 'mode');
  return option ? withGap(schema, mayDiffer(`${name}(${option}=…) may change the schema`)) : schema;
}

function dictMethod(owner: DictValue, name: string, args: Arguments): Value | undefined {
  const { entries, gaps } = owner;
  if (name === 'keys' || name === 'values') return list([...entries[name]()], gaps);
  const pairs = (): Value[] => [...entries].map((pair) => list(pair));
  if (name === 'items') return list(pairs(), gaps);
  const key = name === 'get' || name === 'pop' ? keyOf(args.positional[0]?.() ?? null) : undefined;
  if (key === undefined) return undefined;
  if (entries.has(key)) return entries.get(key);
  return gaps.length > 0 ? undefined : (args.positional[1]?.() ?? null);
}

/** The pure library functions that definitions are built with. */
function library(name: string, args: Arguments, scope: Scope): Value | undefined {
  const nth = (index: number): Value => args.positional[index]?.() ?? null;
  switch (name.replace(/^builtins\./, '').replace('typing_extensions', 'typing')) {
    case 'textwrap.dedent':
      return mapText(nth(0), dedent);
    case 'inspect.cleandoc':
      return mapText(nth(0), cleandoc);
    case 'typing.cast':
    case 'typing.NewType':
    case 'functools.update_wrapper':
      return nth(1);
    case 'copy.copy':
    case 'copy.deepcopy':
      return nth(0);
    case 'os.getenv':
    case 'os.environ.get':
      // The default is what is sent unless the variable is set.
      if (typeof nth(1) !== 'string') return undefined;
      return withGap(nth(1), mayDiffer(`$${labelOf(nth(0))} may replace its default`));
    case 'json.load':
    case 'json.loads':
      return loadJson(args.positional[0], scope);
    case 'str':
      return str(nth(0));
    case 'dict':
      return { ...dictFrom(args, scope), written: args.written };
    case 'list':
    case 'tuple':
      return args.positional.length > 0 ? itemsOf(nth(0), scope) : list([]);
    case 'set':
    case 'frozenset':
      return args.positional.length > 0
        ? { ...itemsOf(nth(0), scope), isUnordered: true }
        : list([]);
    case 'sorted': {
      const { items, gaps } = itemsOf(nth(0), scope);
      return list(items.every((item) => typeof item === 'string') ? items.toSorted() : items, gaps);
    }
    case 'callable':
      return is(nth(0), 'function') || (isText(nth(0)) || nth(0) === null ? false : undefined);
    case 'getattr': {
      const [owner, key] = [nth(0), nth(1)];
      return typeof key === 'string' ? attributeOf(owner, key, scope, key) : undefined;
    }
    default:
      return pathFunction(name, args) ?? sdkFunction(name, args, scope);
  }
}

function sdkFunction(name: string, args: Arguments, scope: Scope): Value | undefined {
  const sdk = pythonSdkOf(name);
  const prefix = sdk?.promptPrefixes?.[name];
  if (prefix) return concatenate([prefix, argument(args, 'prompt', 0) ?? null], scope);
  if (name !== sdk?.namespaceMaker) return undefined;
  const { items, gaps } = itemsOf(argument(args, 'tools') ?? null, scope);
  return list(items, [...gaps, 'the name and description of a namespace']);
}

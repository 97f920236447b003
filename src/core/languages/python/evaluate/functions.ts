import { mayDiffer } from '../../../base/entries';
import { stripDocIndent } from '../../../sdks/python/indentation';
import { FUNCTION_MAKERS } from '../../../sdks/python/lookup';
import { returnsOf } from '../syntax/bindings';
import { decoratorsOf, lastName, parametersOf } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { call } from './calls';
import { dictFrom } from './collections';
import { deferred, evaluate } from './evaluate';
import { reach } from './flow';
import { innerScope } from './scope';
import type { Scope } from './scope';
import { mapText } from './strings';
import { either, is, list, positional, shortName, unknown, withGap } from './values';
import type { Arguments, ClassValue, FunctionValue, Lazy, Value } from './values';

/** Library decorators that keep a function's name, docstring and signature. */
const TRANSPARENT = new Set(
  `staticmethod classmethod property cached_property abstractmethod override final cache lru_cache
  validate_call retry on_exception`.split(/\s+/),
);

/** What a `def` or `class` statement binds, after the given decorators. */
export function definedValue(
  node: PythonNode,
  scope: Scope,
  decorators = decoratorsOf(node),
): Value {
  if (node.type === 'class_definition') {
    return { kind: 'class', node, scope: innerScope(scope, node) };
  }
  const value: FunctionValue = { kind: 'function', node, scope, gaps: [] };
  return decorators.reduceRight((inner, decorator) => decorate(inner, decorator, scope), value);
}

function decorate(inner: FunctionValue, node: PythonNode, scope: Scope): FunctionValue {
  if (FUNCTION_MAKERS.includes(lastName(node))) return { ...inner, isTool: true };
  const decorator = evaluate(node, scope);
  if (TRANSPARENT.has(shortName(decorator))) return inner;
  if (FUNCTION_MAKERS.includes(shortName(decorator))) return { ...inner, isTool: true };
  const result = call(decorator, positional(inner), scope, node.label);
  if (is(result, 'function')) return result;
  const name = (node.child('function') ?? node).label;
  const wrapped = shortName(decorator) === 'wraps' ? { name: result, doc: result } : {};
  const gaps = [...inner.gaps, mayDiffer(`@${name} may change the function`)];
  return { ...inner, ...wrapped, gaps };
}

export function hasDecorator(definition: PythonNode, name: RegExp): boolean {
  return decoratorsOf(definition).some((decorator) => name.test(lastName(decorator)));
}

export function nameOf(value: FunctionValue): Value {
  return value.name ?? value.node.child('name')?.text ?? '<lambda>';
}

/** `__doc__`, as the project's Python keeps it. */
export function docOf(value: FunctionValue | ClassValue): Value {
  if (value.kind === 'function' && value.doc !== undefined) return value.doc;
  const [statement] = value.node.child('body')?.children ?? [];
  const [first, second] = statement?.type === 'expression_statement' ? statement.children : [];
  const pieces = first?.type === 'concatenated_string' ? first.children : [first];
  // An f-string is no docstring.
  const isPlain = (piece?: PythonNode): boolean =>
    piece?.type === 'string' && /^[ru]?["']/i.test(piece.text);
  if (second || !pieces.every(isPlain)) return statement?.broken ? unknown(statement.label) : null;
  const doc = evaluate(first, value.scope);
  return value.scope.run.has('python', '3.13') ? mapText(doc, stripDocIndent) : doc;
}

/** The scope of one call. Without `args`, only `self` is known. */
export function enter(callee: FunctionValue, args?: Arguments): Scope {
  const given = new Map<string, Lazy>();
  const { self } = callee;
  const waiting = [...(self === undefined ? [] : [() => self]), ...(args?.positional ?? [])];
  const named = new Map(args?.named);
  for (const { name, stars, fallback } of parametersOf(callee.node)) {
    const value = stars ? undefined : (waiting.shift() ?? named.get(name));
    if (!stars) named.delete(name);
    if (value) given.set(name, value);
    else if (args && stars === '*') {
      const rest = waiting.splice(0);
      given.set(name, () => list(rest.map((item) => item())));
    } else if (args && stars === '**') {
      given.set(name, () => dictFrom({ positional: [], named, gaps: args.gaps }, callee.scope));
    } else if (fallback && args?.gaps.length === 0) {
      given.set(name, deferred(fallback, callee.scope));
    }
  }
  return { ...innerScope(callee.scope, callee.node, given), caller: args?.written };
}

/** Follows a function to what it returns. Its other statements count only as bindings. */
export function invoke(callee: FunctionValue, args: Arguments, label: string): Value {
  const scope = enter(callee, args);
  if (callee.node.type === 'lambda') return evaluate(callee.node.child('body'), scope);
  let result: Value | undefined;
  for (const statement of returnsOf(callee.node)) {
    const reached = reach(statement, scope);
    if (reached === 'never') continue;
    const value = statement.children[0] ? evaluate(statement.children[0], scope) : null;
    result = result === undefined ? value : either(result, value, label);
    if (reached === 'always') break;
  }
  if (result === undefined) return unknown(label);
  return callee.gaps.length > 0 || callee.node.broken ? withGap(result, label) : result;
}

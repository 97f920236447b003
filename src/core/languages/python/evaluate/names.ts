import { listedImports } from '../../../sdks/lookup';
import type { Binding } from '../syntax/bindings';
import type { PythonNode } from '../syntax/node';
import { attributeOf } from './attributes';
import { applyChange, changedBy } from './changes';
import { itemsOf } from './collections';
import { evaluate } from './evaluate';
import { reach } from './flow';
import { definedValue } from './functions';
import { exported, importModule } from './modules';
import { pathValue } from './paths';
import { bindingsNamed, slotOf } from './scope';
import type { Scope } from './scope';
import { either, external, is, isSymbolic, unknown, withGap } from './values';
import type { Lazy, Value } from './values';
import type { Slot } from './work';

const ONLY_ADDS = /^[^=(]*(\+=|\.(append|add|extend|insert)\()/;

/** A name that nothing binds is taken for a built-in. */
export function lookUp(name: string, scope: Scope, use?: PythonNode): Value {
  for (let at: Scope | undefined = scope; at; at = at.parent) {
    const isClass = at.node.type === 'class_definition';
    if (isClass && at !== scope) continue;
    const value = lookUpIn(at, name, use);
    if (value !== undefined) return value;
    // A function runs later, when the scopes around it are complete.
    if (at.node.type === 'function_definition') use = undefined;
  }
  if (name === '__file__') return pathValue(scope.file);
  return { kind: 'external', name: `builtins.${name}`, label: name };
}

/** The value that one scope gives a name at `use`, or at its end. */
export function lookUpIn(scope: Scope, name: string, use?: PythonNode): Value | undefined {
  const all = bindingsNamed(name, scope);
  // A comprehension's variables have no statement that binds them.
  if (all.length === 0 && scope.given.has(name)) return scope.given.get(name)?.();
  if (!scope.run.spend(all.length >> 3)) return unknown(name);
  const before = use ? all.filter(({ node }) => node.end <= use.start) : all;
  const binds = ({ kind }: Binding): boolean => kind !== 'change';
  // An annotation may name what is defined further down.
  const looksAhead = !before.some(binds) && scope.node.type !== 'class_definition';
  const bindings = looksAhead ? all : before;
  if (bindings.some(binds)) return fold(bindings, all, name, scope, use);
  for (const star of bindingsNamed('*', scope).toReversed()) {
    const from = star.kind === 'import' ? star.module : '';
    const module = importModule(from, scope);
    const value = is(module, 'module') ? exported(module, name, scope.run) : undefined;
    if (value !== undefined) return value;
    if (is(module, 'external') && listedImports(from, 'python').includes(name)) {
      return external(`${from}.${name}`);
    }
  }
  return undefined;
}

/** `bindings` are some of `all` that the name has. */
function fold(
  bindings: Binding[],
  all: Binding[],
  name: string,
  scope: Scope,
  use?: PythonNode,
): Value {
  const [only] = bindings;
  if (only && bindings.length === 1) return boundValue(only, name, scope);
  const live: { binding: Binding; certain: boolean }[] = [];
  let [course, at] = ['', all.length];
  for (const binding of bindings.toReversed()) {
    const reached = reach(binding.node, scope, use);
    if (reached === 'never') continue;
    live.push({ binding, certain: reached === 'always' });
    at = all.lastIndexOf(binding, at);
    course += `${at}${reached}`;
    if (reached === 'always' && binding.kind !== 'change') break;
  }
  return once(slotOf(scope, all, course), scope, name, () => {
    let value: Value | undefined;
    for (const { binding, certain } of live.reverse()) {
      const { kind, node } = binding;
      if (kind !== 'change') {
        const bound = boundValue(binding, name, scope);
        value = value === undefined ? bound : either(value, bound, name);
      } else if (value !== undefined) {
        const after = applyChange(value, node, scope);
        const gap = ONLY_ADDS.test(node.label) ? node.label : changedBy(node);
        value = certain || after === value ? after : withGap(value, gap);
      }
    }
    return value === undefined ? unknown(name) : value;
  });
}

/** What is met again while it is being worked out is a cycle, and stays unknown. */
function once(slot: Slot, scope: Scope, name: string, compute: () => Value | undefined): Value {
  const value = scope.run.remember(slot, () => scope.run.bounded(compute));
  return value === undefined ? unknown(name) : value;
}

function boundValue(binding: Binding, name: string, scope: Scope): Value {
  return once(slotOf(scope, binding), scope, name, () => {
    switch (binding.kind) {
      case 'assignment': {
        const value = evaluate(binding.value, scope);
        if (binding.node.broken) return withGap(value, binding.node.label);
        if (!binding.target.type.includes('pattern')) return value;
        return unpack(binding.target, value, scope).get(name)?.();
      }
      case 'definition':
        return definedValue(binding.definition, scope);
      case 'import': {
        const module = importModule(binding.module, scope);
        const value = binding.member ? attributeOf(module, binding.member, scope, name) : module;
        return isSymbolic(value) ? { ...value, label: name } : value;
      }
      case 'parameter':
      case 'loop': {
        const given = scope.given.get(name);
        const type = binding.kind === 'parameter' ? binding.parameter.annotation : undefined;
        return given ? given() : unknown(name, type && (() => evaluate(type, scope)));
      }
      default:
        return unknown(name);
    }
  });
}

/** Gives each name of a target such as `a, (b, c)` its part of the value. */
export function unpack(target: PythonNode, value: Value, scope: Scope): Map<string, Lazy> {
  if (target.type === 'identifier') return new Map([[target.text, () => value]]);
  const { items, gaps } = itemsOf(value, scope);
  const fits = gaps.length === 0 && items.length === target.children.length;
  const parts = target.children.flatMap((part, index) => {
    const item =
      fits && !part.type.includes('splat') ? (items[index] ?? null) : unknown(part.label);
    return [...(scope.run.bounded(() => unpack(part, item, scope)) ?? [])];
  });
  return new Map(parts);
}

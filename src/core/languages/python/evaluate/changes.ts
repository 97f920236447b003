import { mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { bindingsOf } from '../syntax/bindings';
import { lastName } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { argumentsOf } from './calls';
import { dictFrom, itemsOf, keyOf } from './collections';
import { evaluate } from './evaluate';
import { binary } from './operators';
import type { Scope } from './scope';
import { dict, externalName, is, isSymbolic, list, withGap } from './values';
import type { Arguments, Expression, FunctionValue, Value } from './values';

type Update = (old: Value | undefined) => Value | undefined;

/** `tools[-1]["key"]`, with a key that is no part of a definition. */
const SETS_ITEM_OPTION =
  /^[\w.]+\[-?\d+\]\[["'](?!name|description|\w*schema|parameters|function|defer|content)\w+["']\]$/i;

/** The value after a statement such as `x += 1`, `x["a"]["b"] = 1` or `x.append(1)`. */
export function applyChange(value: Value, statement: PythonNode, scope: Scope): Value {
  const isCall = statement.type === 'call';
  const target = isCall
    ? statement.child('function')?.child('object')
    : (statement.child('left') ?? statement.children[0]);
  if (!target)
    return isHandedOn(value, statement, scope) ? withGap(value, changedBy(statement)) : value;
  if (is(value, 'list') && SETS_ITEM_OPTION.test(target.text)) return value;
  const isObject = isSymbolic(value) || is(value, 'instance') || is(value, 'class');
  if ((isObject || is(value, 'module')) && (isCall || target.type !== 'identifier')) return value;
  const update = updateOf(statement, scope);
  const changed = is(value, 'function')
    ? changeFunction(value, { node: target, scope }, update)
    : scope.run.bounded(() => change(value, target, update, scope));
  return changed === undefined ? withGap(value, changedBy(statement)) : changed;
}

/** For a change that can't be followed, or that may not happen. */
export function changedBy(statement: PythonNode): Gap {
  return mayDiffer(`${statement.label} may change it`);
}

/** Whether a function that is called for its effect could alter a dict or a list that it gets. */
function isHandedOn(value: Value, statement: PythonNode, scope: Scope): boolean {
  if (!is(value, 'dict') && !is(value, 'list')) return false;
  const callee = evaluate(statement.child('function'), scope);
  if (!is(callee, 'function')) return !/^(builtins|pprint)\./.test(externalName(callee));
  const bindings = [...bindingsOf(callee.node).values()];
  return bindings.some(
    (all) =>
      /^(parameter|loop)$/.test(all[0]?.kind ?? '') && all.some(({ kind }) => kind === 'change'),
  );
}

export function updateOf(statement: PythonNode, scope: Scope): Update {
  return (old) => {
    if (statement.type === 'assignment') return evaluate(statement.child('right'), scope);
    if (old === undefined || statement.type === 'delete_statement') return undefined;
    if (statement.type === 'call') {
      return mutate(old, lastName(statement), argumentsOf(statement, scope), scope);
    }
    const operator = statement.child('operator')?.text.slice(0, -1) ?? '';
    return binary(operator, old, evaluate(statement.child('right'), scope), scope);
  };
}

function change(root: Value, target: PythonNode, update: Update, scope: Scope): Value | undefined {
  const owner = target.type === 'subscript' ? target.child('value') : undefined;
  if (!owner) return /^(self\.)?[^.(]+$/.test(target.text) ? update(root) : undefined;
  const key = keyOf(evaluate(target.child('subscript'), scope));
  const updateOwner: Update = (old) => {
    if (!is(old, 'dict') || key === undefined || !scope.run.spend(old.entries.size)) return;
    const item = update(old.entries.get(key));
    return item === undefined ? item : dict([...old.entries, [key, item]], old.gaps, old.written);
  };
  return scope.run.bounded(() => change(root, owner, updateOwner, scope));
}

function mutate(old: Value, method: string, args: Arguments, scope: Scope): Value | undefined {
  const first = args.positional[0]?.() ?? null;
  if (is(old, 'list') && /^(append|add|extend)$/.test(method)) {
    return binary('+', old, method === 'extend' ? itemsOf(first, scope) : list([first]), scope);
  }
  if (is(old, 'list') && method === 'insert' && typeof first === 'number') {
    return list(old.items.toSpliced(first, 0, args.positional[1]?.() ?? null), old.gaps);
  }
  if (!is(old, 'dict')) return undefined;
  if (method === 'update') return binary('|', old, dictFrom(args, scope), scope);
  const others = [...old.entries].filter(([key]) => key !== first);
  return method === 'pop' && typeof first === 'string'
    ? dict(others, old.gaps, old.written)
    : undefined;
}

function changeFunction(fn: FunctionValue, target: Expression, update: Update): Value | undefined {
  const { node, scope } = target;
  if (/\.__(signature|annotations|defaults|wrapped)__/.test(node.text)) return undefined;
  const key = /^\w+\.__(doc|name)__$/.exec(node.text)?.[1];
  if (!key) return fn;
  const assigned = update(evaluate(node, scope));
  return assigned === undefined ? undefined : { ...fn, [key]: assigned };
}

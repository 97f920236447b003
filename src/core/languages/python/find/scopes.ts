import { itemsOf, turnsOf, turnWith } from '../evaluate/collections';
import { evaluate } from '../evaluate/evaluate';
import { enter, hasDecorator } from '../evaluate/functions';
import { unpack } from '../evaluate/names';
import { innerScope, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { positional, unknown } from '../evaluate/values';
import type { Arguments, Value } from '../evaluate/values';
import { opensScope, parametersOf } from '../syntax/node';
import type { PythonNode } from '../syntax/node';

const MOST_TURNS = 2000;
const COMPREHENSION = /comprehension|generator/;

/**
 * The scope at a node under `outer`: one for each turn of the loops around it. `withDefaults` reads
 * the functions around it as if they were called with their defaults.
 */
export function scopesAt(node: PythonNode, outer: Scope, withDefaults = false): Scope[] {
  const path: PythonNode[] = [];
  for (let at = node; at.parent && at.parent !== outer.node; at = at.parent) {
    if (at.role === 'body') path.push(at.parent);
  }
  return path.reduceRight(
    (scopes, holder) =>
      scopes.flatMap((scope) =>
        withDefaults ? scopesIn(holder, scope, positional()) : scopesInside(holder, scope),
      ),
    [outer],
  );
}

/** The scopes inside a statement, shared by the sites in it so that each name is resolved once. */
function scopesInside(holder: PythonNode, scope: Scope): Scope[] {
  return scope.run.remember(slotOf(scope, holder), () => scopesIn(holder, scope)) ?? [];
}

function scopesIn(holder: PythonNode, scope: Scope, args?: Arguments): Scope[] {
  if (holder.type === 'class_definition') return [innerScope(scope, holder)];
  if (opensScope(holder)) {
    const self = selfIn(holder, scope);
    return [enter({ kind: 'function', node: holder, scope, gaps: [], self }, args)];
  }
  if (COMPREHENSION.test(holder.type)) {
    const { turns, gaps } = turnsOf(holder, scope, true);
    if (gaps.length === 0 && turns.length > 0) return turns;
    const targets = holder.children.flatMap((clause) => clause.child('left') ?? []);
    return [...turns, targets.reduce((at, each) => turnWith(at, each, unknown(each.label)), scope)];
  }
  const target = holder.type === 'for_statement' ? holder.child('left') : undefined;
  if (!target) return [scope];
  const { items, gaps } = itemsOf(evaluate(holder.child('right'), scope), scope);
  if (items.length > MOST_TURNS || !scope.run.spend(items.length * 10)) return [scope];
  const turns = items.map((item): Scope => {
    const given = new Map([...scope.given, ...unpack(target, item, scope)]);
    return { ...scope, given, slots: new WeakMap() };
  });
  return gaps.length > 0 || turns.length === 0 ? [...turns, scope] : turns;
}

function selfIn(method: PythonNode, scope: Scope): Value | undefined {
  if (scope.node.type !== 'class_definition' || hasDecorator(method, /^staticmethod$/)) return;
  const of = { kind: 'class', node: scope.node, scope } as const;
  return hasDecorator(method, /^classmethod$/) ? of : { kind: 'instance', of };
}

export function isConditional(site: PythonNode, within?: PythonNode): boolean {
  for (const node of site.ancestors()) {
    if (node === within) break;
    const branches = /^(if_statement|match_statement|conditional_expression)$/.test(node.type);
    if (branches && !node.child('condition')?.text.startsWith('__name__')) return true;
    if (COMPREHENSION.test(node.type) && node.children.at(-1)?.type === 'if_clause') return true;
  }
  return false;
}

export function isInLoop(site: PythonNode): boolean {
  return [...site.ancestors()].some(
    ({ type }) => type === 'for_statement' || COMPREHENSION.test(type),
  );
}

/** Whether an expression only hands on what a function around it was given. */
export function comesFromParameter(expression: PythonNode | undefined): boolean {
  const names = (node?: PythonNode): (string | undefined)[] =>
    [node, ...(node?.descendants() ?? [])].map((each) => each?.text);
  const used = new Set(names(expression));
  for (const node of expression?.ancestors() ?? []) {
    const loops = COMPREHENSION.test(node.type) ? node.children : [node];
    for (const loop of loops.filter(({ type }) => /^for_(statement|in_clause)$/.test(type))) {
      if (!names(loop.child('left')).some((name) => used.has(name))) continue;
      for (const name of names(loop.child('right'))) used.add(name);
    }
    if (parametersOf(node).some(({ name }) => used.has(name) && !/^(self|cls)$/.test(name)))
      return true;
  }
  return false;
}

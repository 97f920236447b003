import { itemNamed, itemsIn } from '../syntax/items';
import { lastName } from '../syntax/node';
import { keyOf } from './collections';
import { evaluate } from './evaluate';
import { importModule, scopeOfModule } from './modules';
import { bindingsNamed } from './scope';
import type { Scope } from './scope';
import { is } from './values';
import type { Expression } from './values';

// Where a value is written, as opposed to what it is.

const MOST_STEPS = 32;

/** Follows names, in any file, to the literal or the call behind them. */
export function whereWritten(start: Expression): Expression {
  let expression = start;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const next = expression.scope.run.bounded(() => oneStep(expression));
    if (!next) break;
    expression = next;
  }
  return expression;
}

function oneStep({ node, scope }: Expression): Expression | undefined {
  const [first, second] = node.children;
  if (node.type === 'identifier') return declarationOf(node.text, scope);
  if (!first) return undefined;
  if (node.type === 'parenthesized_expression' || node.type === 'type')
    return { node: first, scope };
  if (node.type === 'subscript' && second) {
    const key = keyOf(evaluate(second, scope));
    return key === undefined ? undefined : partOf({ node: first, scope }, key);
  }
  if (node.type === 'call') {
    const name = lastName(node);
    const inner = /^(dedent|cleandoc)$/.test(name) ? itemsIn(node)[0] : undefined;
    const text = /^[lr]?strip$/.test(name) ? first.child('object') : inner;
    return text && { node: text, scope };
  }
  if (node.type !== 'attribute' || !second) return undefined;
  const owner = evaluate(first, scope);
  const type = is(owner, 'instance') ? owner.of : owner;
  const holder = is(type, 'module')
    ? scopeOfModule(type, scope.run)
    : is(type, 'class') && type.scope;
  return holder ? assignmentOf(second.text, holder) : undefined;
}

function declarationOf(name: string, scope: Scope): Expression | undefined {
  for (let at: Scope | undefined = scope; at; at = at.parent) {
    if (at.node.type === 'class_definition' && at !== scope) continue;
    if (at.given.has(name)) return at.given.get(name)?.written;
    if (bindingsNamed(name, at).length > 0) return assignmentOf(name, at);
  }
  return undefined;
}

/** What one scope assigns to a name, where it does so once. */
export function assignmentOf(name: string, scope: Scope): Expression | undefined {
  const [only, another] = bindingsNamed(name, scope).filter(({ kind }) => kind !== 'change');
  if (another) return undefined;
  if (only?.kind === 'assignment') {
    return only.target.type === 'identifier' ? { node: only.value, scope } : undefined;
  }
  if (only?.kind !== 'import' || !only.member) return undefined;
  const { member } = only;
  const module = importModule(only.module, scope);
  const holder = is(module, 'module') ? scopeOfModule(module, scope.run) : undefined;
  return holder && scope.run.bounded(() => assignmentOf(member, holder));
}

/** The value under a key of a dict or a call, or at an index of a list. */
export function partOf(whole: Expression, key: string | number): Expression | undefined {
  const { node, scope } = whereWritten(whole);
  const spreads = itemsIn(node).filter(({ type }) => type.endsWith('_splat'));
  if (node.type === 'list') {
    const item = spreads.length === 0 ? node.children[Number(key)] : undefined;
    return item && { node: item, scope };
  }
  const value = itemNamed(node, String(key))?.child('value');
  if (value) return { node: value, scope };
  for (const spread of spreads.reverse().flatMap(({ children }) => children)) {
    const part = scope.run.bounded(() => partOf({ node: spread, scope }, key));
    if (part) return part;
  }
  return undefined;
}

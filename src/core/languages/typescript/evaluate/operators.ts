import { unwrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { evaluate } from './expressions';
import { assignTo } from './patterns';
import type { Scope } from './scope';
import { joined } from './text';
import { Closure, doubted, leastOf, Native, truthOf, Unknown } from './values';
import type { Value } from './values';

const ARITHMETIC: Record<string, (a: number, b: number) => Value> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

export function binary(node: Syntax, scope: Scope): Value {
  // A long description leans to the left, so it is walked in a loop and not by recursion.
  const chain = [node];
  let first = node.field('left');
  for (; first?.type === 'binary_expression'; first = first.field('left')) chain.push(first);
  let value = evaluate(first, scope);
  for (const link of chain.reverse()) {
    value = operate(link.field('operator')?.type ?? '', value, link, scope);
    if (link.children.length > 2) value = doubted(value, [link]);
  }
  return value;
}

function operate(operator: string, left: Value, node: Syntax, scope: Scope): Value {
  if (['&&', '||', '??'].includes(operator)) return logical(operator, left, node, scope);
  const right = evaluate(node.field('right'), scope);
  if (operator === '+' && [left, right].some((side) => typeof leastOf(side) === 'string')) {
    return joined([left, right], '', node);
  }
  if (left instanceof Unknown || right instanceof Unknown) return new Unknown([node]);
  if (/^[!=]==?$/.test(operator)) {
    const equal = left === right || (operator.length === 2 && left == null && right == null);
    return equal === operator.startsWith('=');
  }
  const numbers = typeof left === 'number' && typeof right === 'number';
  return (numbers ? ARITHMETIC[operator]?.(left, right) : undefined) ?? new Unknown([node]);
}

function logical(operator: string, left: Value, node: Syntax, scope: Scope): Value {
  const right = (): Value => evaluateBranch(node.field('right'), scope);
  if (!(left instanceof Unknown)) {
    const settled = operator === '??' ? left != null : Boolean(left) === (operator === '||');
    if (settled) scope.run.skip(node.field('right'), node.field('left'), right);
    return settled ? left : right();
  }
  const other = scope.run.under(node.field('left'), right);
  if (operator === '&&') return other === false ? false : doubted(other, [node], true);
  return scope.run.either(new Unknown([], { ...left, optional: false }), other, node);
}

function evaluateBranch(node: Syntax | undefined, scope: Scope): Value {
  if (node && !/function|class/.test(node.type)) scope.run.session.reached.add(node);
  return evaluate(node, scope);
}

export function ternary(node: Syntax, scope: Scope): Value {
  const condition = node.field('condition');
  const truth = truthOf(evaluate(condition, scope));
  const [then, otherwise] = [node.field('consequence'), node.field('alternative')];
  const branch = (side: Syntax | undefined): Value => evaluateBranch(side, scope);
  if (truth === undefined)
    return scope.run.under(condition, () =>
      scope.run.either(branch(then), branch(otherwise), node),
    );
  const skipped = truth ? otherwise : then;
  scope.run.skip(skipped, condition, () => branch(skipped));
  return branch(truth ? then : otherwise);
}

export function unary(node: Syntax, scope: Scope): Value {
  const operator = node.field('operator')?.type;
  const argument = node.field('argument');
  if (operator === 'delete' && argument) {
    scope.run.alterations.add(node);
    assignTo(argument, undefined, scope);
  }
  const value = evaluate(argument, scope);
  if (operator === 'void') return undefined;
  if (value instanceof Unknown) return new Unknown([node]);
  if (operator === '!') return !value;
  if (operator === 'typeof') {
    return value instanceof Closure || value instanceof Native ? 'function' : typeof value;
  }
  if (typeof value !== 'number' || (operator !== '-' && operator !== '+'))
    return new Unknown([node]);
  return operator === '-' ? -value : value;
}

export function assignment(node: Syntax, scope: Scope): Value {
  const target = node.field('left');
  const operator = node.field('operator')?.type.slice(0, -1);
  const value = operator
    ? operate(operator, evaluate(target, scope), node, scope)
    : evaluate(node.field('right'), scope);
  if (target) assignTo(unwrapped(target), value, scope);
  return value;
}

/** `++` and `--` leave the count unknown. */
export function update(node: Syntax, scope: Scope): Value {
  const count = new Unknown([node]);
  assignTo(node.field('argument') ?? node, count, scope);
  return count;
}

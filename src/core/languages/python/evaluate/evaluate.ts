import type { PythonNode } from '../syntax/node';
import { parse } from '../syntax/parse';
import { attributeOf } from './attributes';
import { argumentsOf, call } from './calls';
import { comprehension, dictLiteral, listLiteral, subscript } from './collections';
import { lookUp, lookUpIn } from './names';
import { binary, compare } from './operators';
import type { Scope } from './scope';
import { concatenate, stringLiteral } from './strings';
import { either, external, is, truthOf, unknown, withGap } from './values';
import type { Lazy, Value } from './values';

/** The value of an expression, as far as it can be told without running anything. */
export function evaluate(node: PythonNode | undefined, scope: Scope): Value {
  if (!node) return unknown('a missing expression');
  const value = scope.run.bounded(() => valueOf(node, scope));
  if (value === undefined || is(value, 'unknown')) {
    return value && node.type === 'identifier' ? value : unknown(node.label, value?.hint);
  }
  return node.broken && !is(value, 'call') ? withGap(value, node.label) : value;
}

/** A type written in quotes. */
export function evaluateText(expression: string, scope: Scope): Value {
  const root = parse(scope.run.parser, `\n${expression}`, `(${expression})`);
  const node = root.broken ? undefined : root.children[0]?.children[0];
  return node ? evaluate(node, scope) : unknown(expression.slice(0, 80));
}

function valueOf(node: PythonNode, scope: Scope): Value | undefined {
  const valueIn = (child?: PythonNode): Value => evaluate(child, scope);
  const part = (role: string): Value => valueIn(node.child(role));
  const nth = (index: number): Value => valueIn(node.children[index]);
  switch (node.type) {
    case 'identifier':
      return lookUp(node.text, scope, node.file === scope.node.file ? node : undefined);
    case 'none':
      return null;
    case 'true':
    case 'false':
      return node.type === 'true';
    case 'ellipsis':
      return external('builtins.Ellipsis');
    case 'integer':
    case 'float': {
      const number = Number(node.text.replaceAll('_', ''));
      return Number.isFinite(number) ? number : undefined;
    }
    case 'string':
      return stringLiteral(node, scope);
    case 'concatenated_string':
      return concatenate(node.children.map(valueIn), scope);
    case 'type':
    case 'await':
    case 'parenthesized_expression':
      return nth(0);
    case 'list':
    case 'tuple':
    case 'expression_list':
      return listLiteral(node.children, scope);
    case 'set':
      return { ...listLiteral(node.children, scope), isUnordered: true };
    case 'dictionary':
      return dictLiteral(node, scope);
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return comprehension(node, scope);
    case 'attribute':
    case 'member_type': {
      const own = node.text.startsWith('self.') ? lookUpIn(scope, node.text, node) : undefined;
      return own ?? attributeOf(nth(0), node.children.at(-1)?.text ?? '', scope, node.label);
    }
    case 'subscript':
    case 'generic_type':
      return subscript(node, scope);
    case 'call':
      return call(part('function'), argumentsOf(node, scope), scope, node.label);
    case 'lambda':
      return { kind: 'function', node, scope, gaps: [] };
    case 'union_type':
      return binary('|', nth(0), nth(1), scope);
    case 'binary_operator':
      return binary(node.child('operator')?.text ?? '', part('left'), part('right'), scope);
    case 'unary_operator': {
      const operand = part('argument');
      return node.text.startsWith('-') && typeof operand === 'number' ? 0 - operand : undefined;
    }
    case 'not_operator': {
      const truth = truthOf(nth(0));
      return truth === undefined ? undefined : !truth;
    }
    case 'comparison_operator':
      if (node.children.length !== 3) return undefined;
      return compare(node.children[1]?.text ?? '', nth(0), nth(2));
    case 'boolean_operator': {
      const left = nth(0);
      const truth = truthOf(left);
      if (truth === undefined) return unknown(node.label, () => left);
      return truth === (node.children[1]?.text === 'or') ? left : nth(2);
    }
    case 'conditional_expression': {
      const truth = truthOf(nth(1));
      return truth === undefined ? either(nth(0), nth(2), node.label) : nth(truth ? 0 : 2);
    }
    default:
      return undefined;
  }
}

/** An argument, which is evaluated when it is first needed. */
export function deferred(node: PythonNode, scope: Scope): Lazy {
  const slot = {};
  const get: Lazy = () => {
    const value = scope.run.remember(slot, () => evaluate(node, scope));
    return value === undefined ? unknown(node.label) : value;
  };
  get.written = { node, scope };
  return get;
}

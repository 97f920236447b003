import { dirname } from 'pathe';
import { constantSchema } from '../schemas/constant';
import { unwrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { evaluateCall, invoke, makeClosure } from './calls';
import { evaluateNew, makeClass } from './classes';
import { ownPath } from './globals';
import { itemsOf, member, setMember, spreadInto } from './members';
import { assignment, binary, ternary, unary, update } from './operators';
import type { Scope } from './scope';
import { cooked, joined, literalText } from './text';
import { Dict, isPrimitive, joinCauses, Lazy, List, Pattern, Unknown } from './values';
import type { Value } from './values';

/** What an expression comes to, as far as that can be told without running anything. */
export function evaluate(node: Syntax | undefined, scope: Scope): Value {
  return node && scope.run.watching(node, () => valueOf(unwrapped(node), scope));
}

function valueOf(node: Syntax, scope: Scope): Value {
  switch (node.type) {
    case 'string':
      return node.broken ? new Unknown([node]) : literalText(node);
    case 'template_string':
      return joined(templateParts(node, scope, cooked), '', node);
    case 'number':
      return /n$/.test(node.text) ? new Unknown([node]) : Number(node.text.replaceAll('_', ''));
    case 'true':
    case 'false':
      return node.type === 'true';
    case 'null':
      return null;
    case 'undefined':
      return undefined;
    case 'regex':
      return new Pattern(node.field('pattern')?.text ?? '', node.field('flags')?.text ?? '');
    case 'identifier':
    case 'shorthand_property_identifier':
    case 'this':
    case 'super':
      return lookUp(node, scope);
    case 'meta_property':
      return importMeta(node);
    case 'object':
      return objectLiteral(node, scope);
    case 'array':
      return arrayLiteral(node, scope);
    case 'member_expression':
    case 'subscript_expression':
      return member(evaluate(node.field('object'), scope), accessedKey(node, scope), node);
    case 'call_expression':
      return constantSchema(node, scope) ?? evaluateCall(node, scope);
    case 'new_expression':
      return evaluateNew(node, scope);
    case 'arrow_function':
    case 'function_expression':
    case 'generator_function':
      return makeClosure(node, scope);
    case 'class':
      return makeClass(node, scope);
    case 'binary_expression':
      return binary(node, scope);
    case 'unary_expression':
      return unary(node, scope);
    case 'ternary_expression':
      return ternary(node, scope);
    case 'assignment_expression':
    case 'augmented_assignment_expression':
      return assignment(node, scope);
    case 'update_expression':
      return update(node, scope);
    case 'sequence_expression':
      return node.children.map((child) => evaluate(child, scope)).at(-1);
    default:
      // Syntax that we don't know, or that is half typed, may still hold whole definitions.
      for (const child of node.children) evaluate(child, scope);
      return new Unknown([node]);
  }
}

function importMeta(node: Syntax): Dict {
  const meta = new Dict(node);
  meta.slots.set('url', ownPath(node)).set('dirname', dirname(ownPath(node)));
  meta.gaps = [node];
  return meta;
}

function lookUp(node: Syntax, scope: Scope): Value {
  const name = node.text;
  if (scope.holder(name)) return scope.get(name);
  return new Unknown([node], { origin: { package: '', path: [name] } });
}

/** Text and values by turns, starting and ending with text. */
export function templateParts(node: Syntax, scope: Scope, read: (raw: string) => string): Value[] {
  const parts: Value[] = [];
  let done = node.start + 1;
  for (const hole of node.children.filter((child) => child.type === 'template_substitution')) {
    const value = hole.broken ? new Unknown([hole]) : evaluate(hole.children[0], scope);
    parts.push(read(node.file.text.slice(done, hole.start)), value);
    done = hole.end;
  }
  return [...parts, read(node.file.text.slice(done, node.end - 1))];
}

/** The key in `a.b` or `a[b]`. */
export function accessedKey(node: Syntax, scope: Scope): Value {
  return node.type === 'member_expression'
    ? node.field('property')?.text
    : evaluate(node.field('index'), scope);
}

/** The key of a property, method or field. */
export function keyOf(node: Syntax | undefined, scope: Scope): Value {
  if (node?.type === 'computed_property_name') return evaluate(node.children[0], scope);
  return node && literalText(node);
}

/** The items of an array literal or an argument list. */
export function evaluateItems(nodes: Syntax[], scope: Scope): Value[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'spread_element') return [evaluate(node, scope)];
    const items = itemsOf(scope.run.observer.spreading(evaluate(node.children[0], scope)), node);
    scope.run.spend(items.length);
    return items;
  });
}

function arrayLiteral(node: Syntax, scope: Scope): List {
  const list = new List(node, evaluateItems(node.children, scope), scope.run.conditions.length);
  scope.run.observer.made(list);
  return list;
}

function objectLiteral(node: Syntax, scope: Scope): Dict {
  const dict = new Dict(node, scope.run.conditions.length);
  const put = (key: Value, value: Value, at: Syntax): void => {
    setMember(dict, key, value, at, scope.run);
    if (isPrimitive(key)) scope.run.observer.placed(value, at, String(key));
  };
  for (const child of node.children) {
    if (child.type === 'pair') {
      const [key, value] = [child.children[0], child.children.at(-1)];
      const known = evaluate(value, scope);
      put(keyOf(key, scope), child.children.length > 2 ? new Unknown([child]) : known, child);
    } else if (child.type === 'shorthand_property_identifier') {
      put(child.text, evaluate(child, scope), child);
    } else if (child.type === 'spread_element') {
      spreadInto(dict, evaluate(child.children[0], scope), child, scope.run);
    } else if (child.type === 'method_definition') {
      defineMethod(dict, child, scope, dict);
    } else {
      evaluate(child, scope);
      dict.gaps = joinCauses(dict.gaps, [child]);
    }
  }
  scope.run.observer.made(dict);
  return dict;
}

export function defineMethod(holder: Dict, node: Syntax, scope: Scope, self: Value): void {
  const name = node.field('name');
  const key = keyOf(name, scope);
  const modifiers = node.file.text.slice(node.start, name?.start);
  if (!isPrimitive(key) || /\bset\s/.test(modifiers)) return;
  const method = makeClosure(node, scope, self);
  const read = (): Value => invoke(method, { node, args: [], scope });
  holder.slots.set(String(key), /\bget\s/.test(modifiers) ? new Lazy(node, read) : method);
  holder.written.set(String(key), node);
}

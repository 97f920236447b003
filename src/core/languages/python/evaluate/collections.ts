import type { PythonNode } from '../syntax/node';
import { enumMembers } from './classes';
import { evaluate } from './evaluate';
import { unpack } from './names';
import { innerScope } from './scope';
import type { Scope } from './scope';
import { dict, is, isSymbolic, labelOf, list, plain, truthOf } from './values';
import type { Arguments, DictValue, Of, Value } from './values';

/** What iterating over a value yields. */
export function itemsOf(value: Value, scope: Scope): Of<'list'> {
  const members = is(value, 'class') ? enumMembers(value) : undefined;
  const keys = is(value, 'dict') ? list([...value.entries.keys()], value.gaps) : undefined;
  const found = is(value, 'list') ? value : (keys ?? (members && list(members)));
  return found && scope.run.spend(found.items.length / 10) ? found : list([], [labelOf(value)]);
}

export function keyOf(given: Value): string | undefined {
  const value = plain(given);
  return typeof value === 'object' ? undefined : String(value);
}

export function listLiteral(elements: PythonNode[], scope: Scope): Of<'list'> {
  const parts = elements.map((element) => {
    const spread = element.type.includes('splat') ? element : undefined;
    const starred = spread ?? element.children.find(({ type }) => /^(list_)?splat/.test(type));
    if (!starred || (!spread && element.type !== 'type')) return list([evaluate(element, scope)]);
    return itemsOf(evaluate(starred.children[0], scope), scope);
  });
  return list(
    parts.flatMap(({ items }) => items),
    parts.flatMap(({ gaps }) => gaps),
  );
}

export function dictLiteral(node: PythonNode, scope: Scope): DictValue {
  const parts = node.children.map((child) => entriesOf(child, scope));
  return { ...joinDicts(parts), written: { node, scope } };
}

function joinDicts(parts: DictValue[]): DictValue {
  return dict(
    parts.flatMap(({ entries }) => [...entries]),
    [...new Set(parts.flatMap(({ gaps }) => gaps))],
  );
}

/** A pair, or a `**spread`. */
function entriesOf(node: PythonNode | undefined, scope: Scope): DictValue {
  const first = evaluate(node?.children[0], scope);
  const key = node?.type === 'pair' ? keyOf(first) : undefined;
  if (key !== undefined) return dict([[key, evaluate(node?.child('value'), scope)]]);
  const spreads = node?.type === 'dictionary_splat' && is(first, 'dict');
  return spreads && scope.run.spend(first.entries.size) ? first : dict([], [node?.label ?? '']);
}

/** `dict(...)`. */
export function dictFrom(args: Arguments, scope: Scope): DictValue {
  const bases = args.positional.map((base) => base());
  const named = [...args.named].map(([key, value]): [string, Value] => [key, value()]);
  const copy = (base: Value): DictValue =>
    is(base, 'dict') && scope.run.spend(base.entries.size) ? base : dict([], [labelOf(base)]);
  return joinDicts([...bases.map(copy), dict(named, args.gaps)]);
}

/** A scope for each turn of a comprehension. A turn whose filter is unknown is kept on request. */
export function turnsOf(
  node: PythonNode,
  scope: Scope,
  keepsUnsure = false,
): { turns: Scope[]; gaps: string[]; isUnordered: boolean } {
  let turns = [scope];
  let isUnordered = node.type === 'set_comprehension';
  const gaps: string[] = [];
  for (const clause of node.children.slice(1)) {
    const target = clause.child('left');
    turns = turns.flatMap((turn) => {
      if (!target) {
        const truth = truthOf(evaluate(clause.children[0], turn));
        if (truth === undefined && !keepsUnsure) gaps.push(clause.label);
        return (truth ?? keepsUnsure) ? [turn] : [];
      }
      const source = itemsOf(evaluate(clause.child('right'), turn), turn);
      isUnordered ||= source.isUnordered === true;
      if (!turn.run.spend(source.items.length) || source.gaps.length > 0) gaps.push(clause.label);
      return turn.run.spend(0) ? source.items.map((item) => turnWith(turn, target, item)) : [];
    });
  }
  return { turns, gaps: [...new Set(gaps)], isUnordered };
}

export function turnWith(scope: Scope, target: PythonNode, item: Value): Scope {
  return innerScope(scope, target, unpack(target, item, scope));
}

export function comprehension(node: PythonNode, scope: Scope): Value {
  const { turns, gaps, isUnordered } = turnsOf(node, scope);
  const body = node.child('body');
  if (node.type === 'dictionary_comprehension') {
    return joinDicts([...turns.map((turn) => entriesOf(body, turn)), dict([], gaps)]);
  }
  const items = turns.map((turn) => evaluate(body, turn));
  return { ...list(items, gaps), isUnordered };
}

/** `a[b]`, which the grammar calls a `generic_type` in an annotation. */
export function subscript(node: PythonNode, scope: Scope): Value | undefined {
  const indexes =
    node.type === 'subscript' ? node.all('subscript') : (node.children[1]?.children ?? []);
  const base = evaluate(node.children[0], scope);
  if (indexes[0]?.type === 'slice') return undefined;
  const { items, gaps } = listLiteral(indexes, scope);
  const [first = null] = items;
  if (is(base, 'dict')) return base.entries.get(keyOf(first) ?? '\0');
  if (is(base, 'list')) {
    return typeof first === 'number' && base.gaps.length === 0 ? base.items.at(first) : undefined;
  }
  if (gaps.length > 0 || !(isSymbolic(base) || is(base, 'class'))) return undefined;
  return { kind: 'generic', base, items, scope, label: node.label };
}

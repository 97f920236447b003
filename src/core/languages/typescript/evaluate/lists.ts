import { ownEntry } from '../../../base/maps';
import { argumentsOf } from '../syntax';
import type { Syntax } from '../syntax';
import { invoke } from './calls';
import { itemsOf, member, withItem } from './members';
import { joined } from './text';
import { doubted, isOptional, isPrimitive, leastOf, List, truthOf, Unknown, whyOf } from './values';
import type { Call, Value } from './values';

export type Method = (list: List, call: Call) => Value;

export function listOf(items: Value[], { node, scope }: Call, Kind = List): List {
  scope.run.spend(items.length);
  return new Kind(node, items, scope.run.conditions.length);
}

/** Calls a method's callback for one item, with the arguments that are made of it. */
export function callBack(item: Value, call: Call, argsOf: (item: Value) => Value[]): Value {
  return withItem(item, call.scope.run, (present) =>
    invoke(call.args[0], { ...call, args: argsOf(present), self: undefined }),
  );
}

/** The callback's result for each item, optional where the item is. */
function mapped(list: List, call: Call): Value[] {
  const exact = !list.items.some(isOptional);
  return [...list.items].map((item, index) => {
    const position = exact ? index : new Unknown([call.node]);
    const result = callBack(item, call, (present) => [present, position, list]);
    if (!isOptional(item)) return result;
    const { why, passed } = item;
    const value = passed ? new Unknown(whyOf(result), { least: leastOf(result), passed }) : result;
    return doubted(value, why, true);
  });
}

function flattened(items: Value[], node: Syntax): Value[] {
  return items.flatMap((item) => {
    const known = leastOf(item);
    const hidden = item instanceof Unknown && known === undefined;
    return known instanceof List || hidden ? itemsOf(item, node) : [item];
  });
}

function filtered(list: List, call: Call): Value[] {
  const verdicts = mapped(list, call);
  return list.items.flatMap((item, index) => {
    const keep = truthOf(verdicts[index]);
    if (keep !== undefined) return keep ? [item] : [];
    const test = argumentsOf(call.node)[0]?.field('body');
    const cause = test && test.type !== 'statement_block' ? test : call.node;
    return [doubted(item, isOptional(item) ? item.why : [cause], true)];
  });
}

/** The arguments as new items of the list: optional under a condition that the list predates. */
export function added(list: List, { args, node, scope }: Call): Value[] {
  list.changing();
  const { conditions } = scope.run;
  const why = conditions.length <= list.born ? [] : [conditions.at(-1) ?? node];
  return args.map((arg) => doubted(arg, why, true));
}

/** For methods whose result depends on every item and its position. */
function exactly(method: Method): Method {
  return (list, call) =>
    list.items.some(isOptional) || !call.args.every(isPrimitive)
      ? doubted(undefined, [call.node])
      : method(list, call);
}

/** An order that we can't tell moves text about, and changes its count by next to nothing. */
const sorted: Method = (list, call) => {
  const plain = call.args.length === 0 && list.items.every(isPrimitive);
  return listOf(plain ? list.items.toSorted() : [...list.items], call);
};

const includes = exactly(({ items }, { args, node }) =>
  items.some((item) => item instanceof Unknown) ? new Unknown([node]) : items.includes(args[0]),
);

/** `some` ends at the first true verdict, and `every` at the first false one. */
function settledBy(verdict: boolean): Method {
  return (list, call) => {
    const verdicts = mapped(list, call).map(truthOf);
    if (verdicts.includes(verdict)) return verdict;
    return verdicts.includes(undefined) ? new Unknown([call.node]) : !verdict;
  };
}

const METHODS: Record<string, Method> = {
  map: (list, call) => listOf(mapped(list, call), call),
  flatMap: (list, call) => listOf(flattened(mapped(list, call), call.node), call),
  forEach: (list, call) => void mapped(list, call),
  filter: (list, call) => listOf(filtered(list, call), call),
  find: (list, call) => filtered(list, call)[0],
  at: (list, { args: [index], node }) =>
    member(list, typeof index === 'number' && index < 0 ? list.items.length + index : index, node),
  flat: (list, call) => listOf(flattened(list.items, call.node), call),
  concat: (list, call) => {
    for (const part of [list, ...call.args]) call.scope.run.observer.spreading(part);
    return listOf(list.items.concat(flattened(call.args, call.node)), call);
  },
  join: ({ items }, { args: [separator = ','], node, scope }) => {
    scope.run.spend(items.length);
    const texts = items.map((item) => item ?? '');
    return doubted(joined(texts, String(leastOf(separator) ?? ''), node), whyOf(separator));
  },
  push: (list, call) => {
    for (const item of added(list, call)) list.items.push(item);
    return new Unknown([call.node]);
  },
  reduce: (list, call) =>
    [...list.items].reduce((sum, item, index) => {
      if (index === 0 && call.args.length < 2) return item;
      const next = callBack(item, call, (present) => [sum, present, index]);
      return isOptional(item) ? doubted(next, item.why) : next;
    }, call.args[1]),
  slice: exactly((list, call) => listOf(list.items.slice(...(call.args as number[])), call)),
  includes,
  // A set is kept as a list.
  has: includes,
  some: settledBy(true),
  every: settledBy(false),
  values: (list) => list,
  sort: sorted,
  toSorted: sorted,
};

const CHANGING = new Set(['pop', 'shift', 'unshift', 'splice', 'fill', 'add', 'delete', 'clear']);

const changed: Method = (list, call) => {
  list.changing();
  const items = [...list.items, ...call.args.filter((arg) => typeof arg !== 'number'), undefined];
  call.scope.run.spend(items.length);
  list.items = items.map((item) => doubted(item, [call.node], true));
  return new Unknown([call.node]);
};

export function listMethod(name: string): Method | undefined {
  return CHANGING.has(name) ? changed : ownEntry(METHODS, name);
}

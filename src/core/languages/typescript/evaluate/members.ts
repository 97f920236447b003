import type { Syntax } from '../syntax';
import { listMethod } from './lists';
import { mapMethod } from './maps';
import { Mutable } from './memo';
import type { Run } from './run';
import { patternTest, stringMethod } from './strings';
import {
  Closure,
  derived,
  Dict,
  doubted,
  either,
  isOptional,
  isPassed,
  isPrimitive,
  joinCauses,
  leastOf,
  List,
  Native,
  Opaque,
  Pairs,
  Pattern,
  Unknown,
  whenPresent,
  whyOf,
} from './values';
import type { Value } from './values';

/** What an unknown key picks, as in `tools[i]`. A change to it may be to any of the candidates. */
class Picked extends Unknown {
  constructor(
    unknown: Unknown,
    readonly candidates: () => Value[],
  ) {
    super(unknown.why, unknown);
  }
}

/** Makes a change, as one that may not happen, to each object or list that a value may be. */
export function changePicked(
  value: Value,
  node: Syntax,
  run: Run,
  change: (candidate: Dict | List) => void,
): void {
  for (const one of value instanceof Picked ? value.candidates() : []) {
    run.spend();
    if (one instanceof Dict || one instanceof List) run.under(node, () => change(one));
  }
}

function partsOf(value: Value): Value[] {
  if (value instanceof Picked) return value.candidates().flatMap(partsOf);
  if (value instanceof List) return value.items;
  return value instanceof Dict ? [...value.slots.values()].filter((it) => it instanceof Dict) : [];
}

/** `target[key]`. */
export function member(target: Value, key: Value, node: Syntax): Value {
  if (!isPrimitive(key)) {
    // The candidates of a list of unknown length are in doubt already.
    const isOpen = target instanceof List && target.items.some(isOptional);
    return new Picked(derived(node, target, key), () => (isOpen ? [] : partsOf(target)));
  }
  const name = String(key);
  if (target instanceof Picked) {
    const inner = (): Value[] => target.candidates().map((one) => member(one, key, node));
    return new Picked(derived(node, target), inner);
  }
  if (target instanceof Unknown) {
    if (target.least != null) return doubted(member(target.least, key, node), target.why, false);
    const { origin, passed } = target;
    const path = [...(origin?.path.slice(-8) ?? []), name];
    return new Unknown([node], { origin: origin && { ...origin, path }, passed });
  }
  if (target instanceof Dict) return target.get(name);
  if (target instanceof Opaque) return target.member(name, node);
  if (target instanceof Closure) return functionMember(target, name, node);
  if (target instanceof Pattern && name === 'test') return patternTest(target);
  if (target instanceof List) {
    const method = target instanceof Pairs ? mapMethod(name) : listMethod(name);
    if (method) return new Native((call) => method(target, call));
    const isPlace = !(target instanceof Pairs) && /^(?:length|\d+)$/.test(name);
    if (!isPlace || target.items.some(isOptional)) return new Unknown([node]);
    return name === 'length' ? target.items.length : target.items[Number(name)];
  }
  if (typeof target === 'string') {
    return name === 'length' ? target.length : stringMethod(target, name, node);
  }
  if (target == null && node.text.includes('?.')) return undefined;
  return new Unknown([node]);
}

/** The key or the value of a map's entry, which is absent where the entry is. */
export function entryPart(entry: Value, index: number, node: Syntax): Value {
  return doubted(member(whenPresent(entry), index, node), whyOf(entry), isOptional(entry));
}

function functionMember(target: Closure, name: string, node: Syntax): Value {
  if (target.statics.slots.has(name)) return target.statics.own(name);
  if (name === 'bind') {
    return new Native(({ args: [self, ...first] }) =>
      first.length === 0 ? new Closure(target.node, target.scope, self) : new Unknown([node]),
    );
  }
  return target.base ? member(target.base, name, node) : new Unknown([node]);
}

/** `target[key] = value`, which is uncertain under a condition that the target predates. */
export function setMember(target: Value, key: Value, value: Value, node: Syntax, run: Run): void {
  changePicked(target, node, run, (one) => setMember(one, key, value, node, run));
  const known = leastOf(target);
  const dict = known instanceof Closure ? known.statics : known;
  if (dict instanceof Mutable) dict.changing();
  if (dict instanceof List)
    dict.items.push(new Unknown([node], { least: leastOf(value), optional: true }));
  if (!(dict instanceof Dict)) return;
  if (!isPrimitive(key)) {
    dict.gaps = joinCauses(dict.gaps, [node]);
    return;
  }
  const name = String(key);
  const certain = run.conditions.length <= dict.born;
  dict.slots.set(name, certain ? value : run.either(dict.own(name), value, node));
  dict.written.set(name, node);
}

/** `{...source}` and `Object.assign`. */
export function spreadInto(dict: Dict, given: Value, node: Syntax, run: Run): void {
  const source = run.observer.spreading(given, dict);
  dict.changing();
  dict.passed ||= isPassed(source);
  const known = leastOf(source);
  if (known instanceof Dict) {
    run.spend(known.slots.size);
    dict.gaps = joinCauses(dict.gaps, known.gaps, isOptional(source) ? [] : whyOf(source));
    for (const [key, value] of known.entries()) {
      const maybe = isOptional(source) ? doubted(value, source.why, true) : value;
      const kept = isOptional(maybe) && dict.slots.has(key);
      setMember(dict, key, kept ? either(dict.own(key), leastOf(maybe), node) : maybe, node, run);
      dict.written.set(key, known.written.get(key) ?? node);
    }
  } else if (!isPrimitive(source)) {
    run.spend(dict.slots.size);
    dict.gaps = joinCauses(dict.gaps, [node]);
    for (const [key, value] of dict.entries()) dict.slots.set(key, doubted(value, [node]));
  }
}

/** What iterating over a value yields. */
export function itemsOf(value: Value, node: Syntax): Value[] {
  if (value instanceof List) return value.items;
  const known = leastOf(value);
  const why = value instanceof Unknown ? value.why : [node];
  const rest = new Unknown(why, { optional: true, passed: isPassed(value) });
  if (!(known instanceof List)) return [rest];
  return isOptional(value)
    ? known.items.map((item) => doubted(item, rest.why, true))
    : [...known.items, rest];
}

/** Visits an item as a loop would: one that may be absent, under a condition. */
export function withItem<Result>(item: Value, run: Run, visit: (item: Value) => Result): Result {
  const present = whenPresent(item);
  const row = present instanceof Dict || present instanceof List ? present.node : undefined;
  return run.within(row, () =>
    isOptional(item) ? run.under(item.why[0], () => visit(present)) : visit(present),
  );
}

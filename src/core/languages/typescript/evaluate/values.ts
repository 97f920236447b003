import type { Syntax } from '../syntax';
import { Mutable } from './memo';
import type { Scope } from './scope';

export type Primitive = string | number | boolean | null | undefined;
export type Value = Primitive | Unknown | Dict | List | Closure | Native | Opaque | Pattern;

/** Where a value from outside the workspace comes from. Globals have the package ''. */
export interface Origin {
  package: string;
  /** The members that lead to it, with `()` for each call on the way. */
  path: string[];
  /** The first of those calls, such as the one that made a server. */
  first?: OutsideCall;
  last?: OutsideCall;
}

export interface OutsideCall extends Call {
  callee: Origin;
}

/** A value that only running the code would tell. */
export class Unknown {
  /** The part that is known: a string without its holes, or the smaller of two choices. */
  readonly least?: Known;
  /** It may be absent altogether, as an item that is added under a condition. */
  readonly optional?: boolean;
  readonly origin?: Origin;
  /** It comes from a parameter of a function that was entered without a caller. */
  readonly passed?: boolean;

  constructor(
    readonly why: Syntax[],
    hints: Omit<Unknown, 'why'> = {},
  ) {
    this.least = hints.least;
    this.optional = hints.optional;
    this.origin = hints.origin;
    this.passed = hints.passed;
  }
}

export type Known = Exclude<Value, Unknown>;

/** A binding or getter that is worked out on first use. One that needs itself is unknown. */
export class Lazy extends Mutable {
  private value: Value;
  private state: 'waiting' | 'working' | 'done' = 'waiting';

  constructor(
    protected readonly node: Syntax,
    protected readonly work: () => Value,
  ) {
    super();
  }

  force(): Value {
    if (this.state === 'working') return new Unknown([this.node]);
    if (this.state === 'done') return this.value;
    this.changing(false);
    this.state = 'working';
    try {
      this.value = this.work();
      this.state = 'done';
    } finally {
      if (this.state === 'working') this.state = 'waiting';
    }
    return this.value;
  }
}

/** Another name for a value that is held elsewhere, and so is looked up on each use. */
export class Alias extends Lazy {
  override force(): Value {
    return this.work();
  }
}

export function forced(slot: Value | Lazy): Value {
  return slot instanceof Lazy ? slot.force() : slot;
}

/** An object. */
export class Dict extends Mutable {
  /** The property, field or assignment that gave each key its value. */
  readonly written = new Map<string, Syntax>();
  /** The schema that a converter made it from. */
  convertedFrom: Opaque | undefined;
  /** What may have given it further keys. */
  gaps: Syntax[] = [];
  /** A value that is `passed` was spread into it. */
  passed = false;
  /** The library class that it extends. */
  origin: Origin | undefined;

  /** @param born How many conditions held when it was made. A change under more is uncertain. */
  constructor(
    readonly node: Syntax,
    readonly born = 0,
    readonly slots = new Map<string, Value | Lazy>(),
  ) {
    super();
  }

  get(key: string): Value {
    if (this.slots.has(key) || this.gaps.length === 0) return this.own(key);
    const origin = this.origin && { ...this.origin, path: [key] };
    return new Unknown(this.gaps, { origin, passed: this.passed });
  }

  own(key: string): Value {
    return forced(this.slots.get(key));
  }

  entries(): [string, Value][] {
    return [...this.slots.keys()].map((key) => [key, this.own(key)]);
  }
}

/** An array. An optional unknown item stands for any number of them. */
export class List extends Mutable {
  constructor(
    readonly node: Syntax,
    public items: Value[],
    readonly born = 0,
  ) {
    super();
  }
}

/** A Map, as the list of its `[key, value]` entries. */
export class Pairs extends List {}

/** A function or class in the user's code. */
export class Closure {
  readonly statics: Dict;
  /** The class that it extends. */
  base: Value;

  constructor(
    readonly node: Syntax,
    readonly scope: Scope,
    /** The object that a method was made for. */
    readonly self?: Value,
  ) {
    this.statics = new Dict(node, scope.run.conditions.length);
  }
}

export interface Call {
  node: Syntax;
  args: Value[];
  scope: Scope;
  self?: Value;
}

/** A built-in function that we know. */
export class Native {
  constructor(readonly apply: (call: Call) => Value) {}
}

/** A value that answers for its own members, such as a zod schema or a module. */
export abstract class Opaque {
  abstract member(key: string, node: Syntax): Value;
}

export class Pattern {
  constructor(
    readonly source: string,
    readonly flags: string,
  ) {}

  /** Undefined where it is not valid. */
  compile(Kind: new (source: string, flags: string) => RegExp = RegExp): RegExp | undefined {
    try {
      return new Kind(this.source, this.flags);
    } catch {
      return undefined;
    }
  }
}

export function isPrimitive(value: Value): value is Primitive {
  return value === null || typeof value !== 'object';
}

export function leastOf(value: Value): Known {
  return value instanceof Unknown ? value.least : value;
}

/** The known part of a string, and nothing for any other value. */
export function textOf(value: Value): string {
  const known = leastOf(value);
  return typeof known === 'string' ? known : '';
}

export function whyOf(value: Value): Syntax[] {
  return value instanceof Unknown ? value.why : [];
}

export function isOptional(value: Value): value is Unknown {
  return value instanceof Unknown && value.optional === true;
}

/** Whether a caller that we have not seen decides the value. */
export function isPassed(value: Value): boolean {
  return value instanceof Unknown && value.passed === true;
}

/** An unknown value that is worked out from these. */
export function derived(node: Syntax, ...inputs: Value[]): Unknown {
  return new Unknown([node], { passed: inputs.some(isPassed) });
}

/** An item that may be absent, as it is where it is present. */
export function whenPresent(item: Value): Value {
  if (!isOptional(item)) return item;
  return item.least ?? new Unknown(item.why, { origin: item.origin, passed: item.passed });
}

export function originOf(value: Value): Origin | undefined {
  const known = leastOf(value) ?? value;
  return known instanceof Unknown || known instanceof Dict ? known.origin : undefined;
}

/** More causes than this would tell the reader of a hover nothing new. */
const MAX_CAUSES = 12;

export function joinCauses(...causes: Syntax[][]): Syntax[] {
  return [...new Set(([] as Syntax[]).concat(...causes))].slice(0, MAX_CAUSES);
}

/** The value, doubted for these causes if there are any. */
export function doubted(value: Value, why: Syntax[], optional = isOptional(value)): Value {
  if (why.length === 0) return value;
  const origin = value instanceof Unknown ? value.origin : undefined;
  const hints = { least: leastOf(value), optional, origin, passed: isPassed(value) };
  return new Unknown(joinCauses(why, whyOf(value)), hints);
}

/** Undefined where only running the code would tell. */
export function truthOf(value: Value): boolean | undefined {
  return value instanceof Unknown ? undefined : Boolean(value);
}

/** The code that picks one of two texts or objects, of which the one counted may be the larger. */
export const CHOOSES = new WeakSet<Syntax>();

/** One of two values. Of containers it keeps the parts of both, those of only one as optional. */
export function either(a: Value, b: Value, cause: Syntax, deep = true): Value {
  if (a === b) return a;
  const [left, right] = [leastOf(a), leastOf(b)];
  const why = joinCauses([cause], whyOf(a), whyOf(b));
  const maybe = (item: Value): Value => doubted(item, why, true);
  const inherited = joinCauses(whyOf(a), whyOf(b));
  if (deep && left instanceof List && right instanceof List) {
    const [ours, theirs] = [new Set(left.items), new Set(right.items)];
    const items = left.items.map((item) => (theirs.has(item) ? item : maybe(item)));
    const others = right.items.filter((item) => !ours.has(item)).map(maybe);
    return doubted(new List(cause, items.concat(others), left.born), inherited);
  }
  if (deep && left instanceof Dict && right instanceof Dict) {
    const both = new Dict(cause, left.born);
    both.gaps = joinCauses(left.gaps, right.gaps);
    for (const key of new Set([...left.slots.keys(), ...right.slots.keys()])) {
      both.slots.set(key, either(left.own(key), right.own(key), cause, false));
      both.written.set(key, left.written.get(key) ?? right.written.get(key) ?? cause);
    }
    return doubted(both, inherited);
  }
  const absent = (value: Value): boolean => value == null || value === false || isOptional(value);
  const areTexts = typeof left === 'string' && typeof right === 'string' && left !== right;
  const areObjects = [left, right].every((one) => one instanceof Mutable || one instanceof Opaque);
  if (areTexts || (areObjects && left !== right)) CHOOSES.add(cause);
  const isLonger = areTexts && right.length > left.length;
  const least = left == null || left === false || isLonger ? right : left;
  const origin = [a, b].find((value) => value instanceof Unknown)?.origin;
  const passed = isPassed(a) || isPassed(b);
  return new Unknown(why, { least, optional: absent(a) || absent(b), origin, passed });
}

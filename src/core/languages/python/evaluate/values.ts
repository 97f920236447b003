import { uniqueBy } from '../../../base/maps';
import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap, Json } from '../../../base/entries';
import { stringOf } from '../../../base/text/values';
import { picksDefinition } from '../../../tools/variants';
import type { PythonNode } from '../syntax/node';
import type { Scope } from './scope';
import type { Slot } from './work';

/** A bare string is an expression whose value is missing, which can only make a figure too low. */
export type ValueGap = string | Gap;
export type Gaps = readonly ValueGap[];

/** A piece of code, with the scope that gives its names their values. */
export interface Expression {
  node: PythonNode;
  scope: Scope;
}

export interface Lazy {
  (): Value;
  written?: Expression;
}

export interface Arguments {
  positional: Lazy[];
  named: Map<string, Lazy>;
  /** Spreads that could not be resolved. */
  gaps: Gaps;
  /** The call that passes them. */
  written?: Expression;
}

export interface DictValue {
  kind: 'dict';
  entries: Map<string, Value>;
  gaps: Gaps;
  /** The literal, or the call of `dict`, that it started as. */
  written?: Expression;
  /** The JSON file that it was loaded from. */
  file?: string;
}

export interface FunctionValue {
  kind: 'function';
  node: PythonNode;
  /** The scope that holds the definition. */
  scope: Scope;
  gaps: Gaps;
  self?: Value;
  /** Where `__name__` or `__doc__` was assigned. */
  name?: Value;
  doc?: Value;
  /** A decorator has made a tool of it already. */
  isTool?: boolean;
}

/** Its slot keeps its ancestors. */
export interface ClassValue extends Slot {
  kind: 'class';
  node: PythonNode;
  /** The scope of its body. */
  scope: Scope;
}

/** What comes from outside the workspace stays a symbol: `Field(...)` is a call of a name. */
export type Symbolic = { label: string } & (
  | { kind: 'external'; name: string }
  | { kind: 'attribute'; owner: Value; name: string }
  | { kind: 'call'; callee: Value; args: Arguments }
  | { kind: 'generic'; base: Value; items: Value[]; scope: Scope }
  /** `hint` is its likely type or value, good for telling the SDK and for nothing else. */
  | { kind: 'unknown'; hint?: Lazy }
);

export type Value =
  | null
  | boolean
  | number
  | string
  | { kind: 'text'; text: string; gaps: Gaps }
  | { kind: 'list'; items: Value[]; gaps: Gaps; isUnordered?: boolean }
  | DictValue
  | FunctionValue
  | ClassValue
  /** `args` are absent for `self`, whose maker is not known. */
  | { kind: 'instance'; of: ClassValue; args?: Arguments }
  | { kind: 'member'; of: ClassValue; name: string; value: Value }
  | { kind: 'module'; path: string; name: string }
  /** A path that `isRelative` starts at the working folder. An open file is its path too. */
  | { kind: 'path'; path: string; name: string; isRelative?: boolean }
  | Symbolic;

type Compound = Extract<Value, object>;
export type Of<Kind extends Compound['kind']> = Extract<Compound, { kind: Kind }>;

export function is<Kind extends Compound['kind']>(
  value: Value | undefined,
  kind: Kind,
): value is Of<Kind> {
  return typeof value === 'object' && value?.kind === kind;
}

export function isSymbolic(value: Value | undefined): value is Symbolic {
  return typeof value === 'object' && value !== null && 'label' in value;
}

export const unknown = (label: string, hint?: Lazy): Value => ({ kind: 'unknown', label, hint });
export const external = (name: string): Value => ({ kind: 'external', name, label: name });
export const list = (items: Value[], gaps: Gaps = []): Of<'list'> => ({
  kind: 'list',
  items,
  gaps,
});

export function dict(
  entries: Iterable<[string, Value]>,
  gaps: Gaps = [],
  written?: Expression,
): DictValue {
  return { kind: 'dict', entries: new Map(entries), gaps, written };
}

export function text(known: string, gaps: Gaps): Value {
  return gaps.length > 0 ? { kind: 'text', text: known, gaps: [...new Set(gaps)] } : known;
}

/** Only for one reading: a value that is kept holds its arguments as `deferred`. */
export function lazy(compute: Lazy, written?: Expression): Lazy {
  let value: Value | undefined;
  const once: Lazy = () => (value === undefined ? (value = compute()) : value);
  once.written = written;
  return once;
}

export const causeOf = (gap: ValueGap): string => (typeof gap === 'string' ? gap : gap.cause);

/** One for each cause, and few enough for a hover. */
export function reportedGaps(gaps: Iterable<ValueGap>): Gap[] {
  const all = [...gaps].map((gap) => (typeof gap === 'string' ? lowerBound(gap) : gap));
  const distinct = uniqueBy(all, ({ cause }) => cause);
  return distinct.filter(({ effect }, index) => index < 20 || effect === 'may-differ').slice(0, 40);
}

/** The call or literal that made an object. Equal for every way to that object. */
export function creationOf(value: Value | undefined): Expression | undefined {
  if (is(value, 'dict')) return value.written;
  return is(value, 'call') || is(value, 'instance') ? value.args?.written : undefined;
}

/** An argument by keyword, or else by position. */
export function argument(args: Arguments, name: string, position?: number): Value | undefined {
  return (args.named.get(name) ?? args.positional[position ?? -1])?.();
}

export function positional(...values: Value[]): Arguments {
  return { positional: values.map((value) => () => value), named: new Map(), gaps: [] };
}

/** The dotted name of something from outside the workspace, or of what it calls or indexes. */
export function externalName(value: Value | undefined): string {
  if (is(value, 'call')) return is(value.callee, 'external') ? value.callee.name : '';
  if (is(value, 'generic')) return is(value.base, 'external') ? value.base.name : '';
  return is(value, 'external') ? value.name : '';
}

/** The last part of `externalName`, which is the same wherever a name is imported from. */
export function shortName(value: Value | undefined): string {
  const name = externalName(value);
  return name.slice(name.lastIndexOf('.') + 1);
}

export function labelOf(value: Value): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if ('label' in value) return value.label;
  if (value.kind === 'instance') return `${labelOf(value.of)}(…)`;
  if ('node' in value) return value.node.child('name')?.text ?? value.node.label;
  return 'name' in value ? value.name : causeOf(value.gaps[0] ?? `a ${value.kind}`);
}

/** An enum's member stands for its value. */
export function plain(value: Value): Value {
  return is(value, 'member') ? value.value : value;
}

/** Undefined where only running the code would tell. */
export function truthOf(value: Value): boolean | undefined {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  if (shortName(value) === 'TYPE_CHECKING') return true;
  if (isSymbolic(value)) return undefined;
  const size = sizeOf(value);
  return size !== 0 || ('gaps' in value && value.gaps.length > 0 ? undefined : false);
}

function sizeOf(value: Value): number | undefined {
  if (typeof value === 'string') return value.length;
  if (is(value, 'text')) return value.text.length;
  if (is(value, 'list')) return value.items.length;
  return is(value, 'dict') ? value.entries.size : undefined;
}

export function withGap(value: Value, gap: ValueGap): Value {
  if (typeof value === 'string') return text(value, [gap]);
  if (typeof value !== 'object' || !value || !('gaps' in value))
    return unknown(causeOf(gap), () => value);
  return value.gaps.includes(gap) ? value : { ...value, gaps: [...value.gaps, gap] };
}

/** One of two values: the longer text or definition, or else the smaller collection. */
export function either(a: Value, b: Value, gap: string): Value {
  if (a === b) return a;
  if (is(a, 'external') && is(b, 'external') && shortName(a) === shortName(b)) return a;
  const [sizeA, sizeB] = [sizeOf(a), sizeOf(b)];
  if (sizeA === undefined || sizeB === undefined) return unknown(gap, () => a ?? b);
  const areTexts = [a, b].every((one) => typeof one === 'string' || is(one, 'text'));
  if (areTexts) return withGap(sizeA >= sizeB ? a : b, mayDiffer(gap));
  if (mayRedefine(a, b)) {
    const wordier = descriptionsIn(a) >= descriptionsIn(b) ? a : b;
    return withGap(withGap(wordier, gap), picksDefinition(gap));
  }
  const [smaller, larger] = sizeA <= sizeB ? [a, b] : [b, a];
  const entries = is(smaller, 'dict') ? [...smaller.entries] : [];
  const isPart = entries.every(([key, item]) => optionOf(larger, key) === item);
  return withGap(smaller, isPart ? gap : mayDiffer(gap));
}

/** The dicts and calls that a value is or lists, which may define tools. */
function definitionsIn(value: Value): Value[] {
  return (is(value, 'list') ? value.items : [value]).filter(creationOf);
}

function optionOf(value: Value, key: string): Value | undefined {
  if (is(value, 'dict')) return value.entries.get(key);
  return is(value, 'call') ? argument(value.args, key) : undefined;
}

function descriptionsIn(value: Value): number {
  const sizes = definitionsIn(value).map((one) => sizeOf(optionOf(one, 'description') ?? null));
  return sizes.reduce((sum: number, size = 0) => sum + size, 0);
}

/** Whether a tool that only one side has may have its name in what only the other has. */
function mayRedefine(a: Value, b: Value): boolean {
  const namesOnlyIn = (side: Value, other: Value): (string | undefined)[] => {
    const shared = new Set(definitionsIn(other));
    const own = definitionsIn(side).filter((one) => !shared.has(one));
    return own.map((one) => stringOf(optionOf(one, 'name')));
  };
  const [ours, theirs] = [namesOnlyIn(a, b), namesOnlyIn(b, a)];
  return ours.some((one) => theirs.some((other) => (one && other ? one === other : one || other)));
}

export function fromJson(json: Json, file?: string): Value {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return list(json.map((item) => fromJson(item, file)));
  return { ...dict(Object.entries(json).map(([key, item]) => [key, fromJson(item, file)])), file };
}

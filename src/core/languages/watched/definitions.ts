import { oncePer } from '../../base/cache';
import { MultiMap } from '../../base/multi-map';
import type { Outline } from '../measured/source/outline';
import { isCall, isFunction, partsIn, stepsOf } from '../measured/source/part';
import type { Part } from '../measured/source/part';
import { parametersOf } from '../measured/source/scope';
import type { Located } from '../measured/source/scope';
import { ADDS, wordsOf } from './vocabulary';

/** A place that declares a name, sets it or adds to it. */
interface Definition extends Located {
  /** The function or type that it declares the name in, or the file's root. */
  declaresIn?: Part;
}

export const SELF = /^(self|this|cls|Self)$/;

/** Groups that give their first names what follows, such as a loop's head. */
const BINDS = /^(for_in_(statement|clause)|for_statement|range_clause|for_expression)$/;

export function isHolder(part: Part): boolean {
  return isFunction(part) || part.kind === 'type';
}

export function isReference(part: Part): boolean {
  return part.kind === 'name' || part.kind === 'chain' || isCall(part);
}

/** A part of `at`, in the scope that `at` gives it. */
export function inside(at: Located, part: Part): Located {
  const { outline, ancestors } = at.scope;
  const scope = isHolder(at.part) ? { outline, ancestors: [...ancestors, at.part] } : at.scope;
  return { part, scope };
}

export function partsAt(at: Located): Located[] {
  return partsIn(at.part).map((part) => inside(at, part));
}

/** The outermost parts that pass a test. */
export function outermost(at: Located, test: (part: Part) => unknown): Located[] {
  return test(at.part) ? [at] : partsAt(at).flatMap((inner) => outermost(inner, test));
}

export function rootOf(outline: Outline): Located {
  return { part: outline.root, scope: { outline, ancestors: [outline.root] } };
}

/** By name: where a file defines it, and where it calls it. The order of statements is ignored. */
export const indexOf = oncePer((outline: Outline) => {
  const [definitions, calls] = [new MultiMap<Definition>(), new MultiMap<Located>()];
  const visit = (at: Located): void => {
    const { part, scope } = at;
    const declaresIn = scope.ancestors.at(-1);
    const define = ([first, second]: Part[], value: Part): void => {
      const type = scope.ancestors.findLast(({ kind }) => kind === 'type');
      const isMember = SELF.test(first?.name ?? '');
      const name = (isMember ? second : first)?.name;
      if (name)
        definitions.add(name, { part: value, scope, declaresIn: isMember ? type : undefined });
    };
    const last = stepsOf(part).at(-1);
    if (/^(variable|function|type)$/.test(part.kind))
      definitions.add(part.name, { ...at, declaresIn });
    else if (isCall(part)) calls.add(part.name, at);
    else if (part.key && part.value && isAssignment(at)) define(stepsOf(part.key), part.value);
    else if (part.kind === 'chain' && last?.kind === 'call' && ADDS.test(wordsOf(last.name)))
      define(part.children, last);
    for (const [name, value] of bindingsOf(part))
      definitions.add(name.name, { part: value, scope, declaresIn });
    const untyped = isFunction(part)
      ? parametersOf(part).filter(({ kind }) => kind === 'name')
      : [];
    for (const one of untyped)
      definitions.add(one.name, { ...inside(at, { ...one, kind: 'variable' }), declaresIn: part });
    partsAt(at).forEach(visit);
  };
  visit(rootOf(outline));
  return { definitions, calls };
});

function isAssignment({ part: { key, value }, scope }: Located): boolean {
  const between = scope.outline.source.text.slice(key?.end, value?.start);
  // Python declares by assigning, so there a bare name before `=` is a named argument.
  const isArgument = scope.outline.language.docstrings && key?.kind === 'name';
  return isArgument ? between.includes('+=') : between.includes('=');
}

function bindingsOf({ kind, name, children: [first, second] }: Part): [Part, Part][] {
  if (kind !== 'group' || !first || !second) return [];
  if (name === 'as_pattern') return [[second, first]];
  const names = BINDS.test(name) ? [first, ...first.children] : [];
  return names.filter((one) => one.kind === 'name').map((one) => [one, second]);
}

/** What gives a name its value in one file, as seen from within `ancestors`. */
export function definitionsOf(name: string, outline: Outline, ancestors: Part[]): Located[] {
  const all = [...indexOf(outline).definitions.get(name)];
  const holders = new Set(all.map(({ declaresIn }) => declaresIn));
  const homeOf = (around: Part[]): Part | undefined => around.findLast((one) => holders.has(one));
  const home = homeOf(ancestors);
  return all.filter((one) => (one.declaresIn ?? homeOf(one.scope.ancestors)) === home);
}

/** The expressions that a function gives back. */
export function resultsOf(at: Located): Located[] {
  const body = at.part.value;
  if (body?.kind !== 'block') return body ? [inside(at, body)] : [];
  const within = (part: Part): Part[] => {
    if (part.kind === 'group' && /^(return|yield)/.test(part.name)) return [part];
    return isHolder(part) ? [] : partsIn(part).flatMap(within);
  };
  const last = at.scope.outline.language.grammar('') === 'rust' ? body.children.slice(-1) : [];
  return [...within(body), ...last].map((part) => inside(at, part));
}

import { oncePer } from '../../../base/cache';
import { MultiMap } from '../../../base/multi-map';
import type { Outline } from './outline';
import { isFunction, partsIn, stepsOf } from './part';
import type { Part } from './part';

/** What the names in a part refer to. */
export interface Scope {
  outline: Outline;
  /** The parts around it, the outermost first. Only functions and types matter. */
  ancestors: Part[];
  /** The arguments of the call that led into this function. */
  given?: Map<Part, Located>;
}

export interface Located {
  part: Part;
  scope: Scope;
}

export function codeOf({ part, scope }: Located): string {
  return scope.outline.source.text.slice(part.start, part.end);
}

export function textBefore({ part: { start }, scope }: Located): string {
  return scope.outline.source.text.slice(Math.max(0, start - 200), start);
}

/** The file whose text Go puts in a variable. */
export const embeddedIn = (variable: Located): string | undefined =>
  /\/\/go:embed (\S+)\s+(?:var )?$/.exec(textBefore(variable))?.[1];

export function localNamed({ name, start }: Part, scope: Scope): Located | undefined {
  for (const holder of scope.ancestors.filter(isFunction).reverse()) {
    const local = [...localsOf(holder).variables.get(name)].findLast(({ end }) => end <= start);
    const part = local ?? parametersOf(holder).find((parameter) => parameter.name === name);
    if (part) return { part, scope };
  }
  return undefined;
}

export function parametersOf({ children }: Part): Part[] {
  return children.filter(({ kind, name }) => /^(variable|name)$/.test(kind) && name !== 'self');
}

/** The scope inside a function, with a call's arguments for its parameters. */
export function scopeInside({ part, scope }: Located, call?: Located): Scope {
  const given = new Map(scope.given);
  const parameters = parametersOf(part);
  for (const [at, argument] of call?.part.children.entries() ?? []) {
    const named = argument.kind === 'pair' && parameters.find(({ name }) => name === argument.name);
    const parameter = named || parameters[at];
    const value = (named && argument.value) || argument;
    if (parameter && call) given.set(parameter, { part: value, scope: call.scope });
  }
  return { outline: scope.outline, ancestors: [...scope.ancestors, part], given };
}

/** The statements of its function that may change a variable, or register it. */
export function changesTo({ part, scope }: Located): Part[] {
  const holder = scope.ancestors.findLast(isFunction);
  if (!holder) return [];
  const { variables, changes } = localsOf(holder);
  const next = [...variables.get(part.name)].find(({ start }) => start > part.start);
  return [...changes.get(part.name)].filter(
    ({ start }) => start >= part.end && start < (next?.start ?? Infinity),
  );
}

const localsOf = oncePer((holder: Part) => {
  const [variables, changes] = [new MultiMap<Part>(), new MultiMap<Part>()];
  const visit = (part: Part): void => {
    if (isFunction(part)) return;
    for (const statement of part.kind === 'block' ? part.children : []) {
      if (statement.kind === 'variable' || statement.kind === 'function')
        variables.add(statement.name, statement);
      for (const { kind, name } of subjectsOf(statement))
        if (kind === 'name') changes.add(name, statement);
    }
    partsIn(part).forEach(visit);
  };
  if (holder.value) visit(holder.value);
  return { variables, changes };
});

function subjectsOf(statement: Part): Part[] {
  if (statement.key) return stepsOf(statement.key).slice(0, 1);
  if (statement.value?.kind === 'chain') return statement.value.children.slice(0, 1);
  const steps = stepsOf(statement);
  const call = steps.at(-1);
  if (call?.kind !== 'call') return [];
  return [...steps.slice(0, 1), ...call.children];
}

import { ensure } from '../../../base/maps';
import { spellsAny } from '../../sdk-signs';
import { bindingsOf } from '../syntax/bindings';
import type { Binding } from '../syntax/bindings';
import type { PythonNode } from '../syntax/node';
import type { Run } from './run';
import type { Expression, Lazy } from './values';
import type { Slot } from './work';

/** A module, a class body, or one call of a function. */
export interface Scope {
  run: Run;
  file: string;
  node: PythonNode;
  parent?: Scope;
  /** Arguments, and the variables of the loops being unrolled. */
  given: Map<string, Lazy>;
  /** The call that entered it. */
  caller?: Expression;
  /** What was worked out in it, such as the values of its bindings. */
  slots: WeakMap<object, Slot>;
}

export function innerScope(
  parent: Scope,
  node: PythonNode,
  given = new Map<string, Lazy>(),
): Scope {
  return { run: parent.run, file: parent.file, node, parent, given, slots: new WeakMap() };
}

/** Where a scope keeps what it works out about something, for as long as that thing lives. */
export function slotOf({ slots }: Scope, subject: object, variant?: string): Slot {
  let slot = slots.get(subject);
  if (!slot) slots.set(subject, (slot = {}));
  if (variant === undefined) return slot;
  return ensure((slot.variants ??= new Map<string, Slot>()), variant, () => ({}));
}

/** For what is found in a whole module: works it out once in each reading. */
export function oncePerReading<Result>(
  compute: (module: Scope) => Result,
): (scope: Scope) => Result {
  return (scope) => {
    const module = moduleScopeOf(scope);
    return scope.run.recheck(slotOf(module, compute), () => compute(module));
  };
}

/** The way from a statement to the others of its scope, so that a kept value knows which it rests on. */
export function bindingsNamed(name: string, scope: Scope): Binding[] {
  const { node, run } = scope;
  return run.recheck(slotOf(scope, node, name), () => {
    if (node.file.error) run.errors.add(node.file.error);
    return bindingsOf(node).get(name) ?? [];
  });
}

/** The names under which a file may call something in an SDK's table. */
export const sdkNamesIn = oncePerReading(({ run, file }) =>
  run.context.askImports('sdkNames', file),
);

/** Whether a call, or a class's list of bases, spells one of those names. */
export function callsSdk(node: PythonNode, sdkNames: string[]): boolean {
  const named = node.child('function') ?? node.child('superclasses');
  return named !== undefined && spellsAny(named.label, sdkNames);
}

export function moduleScopeOf(scope: Scope): Scope {
  while (scope.parent) scope = scope.parent;
  return scope;
}

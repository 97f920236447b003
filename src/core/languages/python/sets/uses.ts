import { evaluate } from '../evaluate/evaluate';
import { definedValue } from '../evaluate/functions';
import { callsSdk, sdkNamesIn } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { creationOf } from '../evaluate/values';
import type { Expression, Value } from '../evaluate/values';
import { scopesAt } from '../find/scopes';
import type { ALTERS } from '../signs';
import type { PythonNode } from '../syntax/node';
import { attributesNamed, calleeName, select } from '../syntax/uses';

// The calls that create servers and agents, and what code does to those afterwards.

/** The calls of something in an SDK's table, under any alias, or of one of `names`. */
export function sdkCallsIn(module: Scope, names: (string | undefined)[]): PythonNode[] {
  const sdkNames = sdkNamesIn(module);
  const isWanted = (call: PythonNode): boolean =>
    names.includes(calleeName(call)) || callsSdk(call, sdkNames);
  return select('calls', module.node, `${sdkNames.join()} ${names.join()}`, isWanted);
}

/** A module, and the others of its package whose text may alter what it creates. */
export function modulesAltering(what: keyof typeof ALTERS, { file, run }: Scope): Scope[] {
  const others = run.context.askImports('signsInPackage', run.file, `python alters ${what}`);
  const files = new Set([file, ...others.map((other) => other.file)]);
  return [...files].flatMap((each) => run.ask('module', each) ?? []);
}

/**
 * The calls, changes or decorators that use those attributes of an object, in each turn of the loops
 * around them. `owner` is how each one came by the object.
 */
export function usesOn(
  created: Expression,
  names: string[],
  useOf: (attribute: PythonNode) => PythonNode | undefined,
  module: Scope,
): (Expression & { owner: Expression })[] {
  return attributesNamed(names, module.node).flatMap((attribute) => {
    const node = useOf(attribute);
    if (!node) return [];
    return scopesAt(node, module).flatMap((scope) => {
      const owner = creationOf(evaluate(attribute.child('object'), scope));
      return owner?.node === created.node ? { node, scope, owner } : [];
    });
  });
}

/** The function below a decorator. */
export function decorated({ node, scope }: Expression): Value {
  const definition = node.parent?.child('definition');
  return definition ? definedValue(definition, scope, []) : null;
}

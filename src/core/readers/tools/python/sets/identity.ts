import { basename, dirname } from 'pathe';
import { mayDiffer } from '../../../../base/entries';
import { construction } from '../evaluate/attributes';
import { argumentsOf } from '../evaluate/calls';
import { updateOf } from '../evaluate/changes';
import { reach } from '../evaluate/flow';
import { moduleScopeOf } from '../evaluate/scope';
import {
  argument,
  is,
  isSymbolic,
  lazy,
  list,
  positional,
  unknown,
  withGap,
} from '../evaluate/values';
import type { Arguments, Expression, Lazy, Value } from '../evaluate/values';
import { scopesAt } from '../find/scopes';
import { opensScope } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, callsIn, destinationsOf, targetOf } from '../syntax/uses';

// What servers and agents have in common: a call that creates them, with options.

/** The same from every file, and after lines move. */
export function keyOfSet(call: PythonNode): string {
  const around = [...call.ancestors()].filter(opensScope);
  const label = (node: PythonNode): string => targetOf(node)?.text ?? calleeName(node);
  const own = label(call);
  const holder = around[0] ?? [...call.ancestors()].at(-1) ?? call;
  const earlier = callsIn(holder).filter(
    (other) => other.start < call.start && label(other) === own,
  );
  const names = around.reverse().map((node) => node.child('name')?.text ?? 'lambda');
  return `${call.file.path}#${[...names, own].join('.')}${earlier.length > 0 ? `#${earlier.length}` : ''}`;
}

/** For a set that has no name of its own: its variable, its function, or its file. */
export function fallbackName(call: PythonNode, usesVariable: boolean): string {
  const variable = usesVariable ? targetOf(call)?.text.replace(/^self\./, '') : undefined;
  const around = [...call.ancestors()].map((node) => opensScope(node) && node.child('name')?.text);
  const stem = basename(call.file.path, '.py');
  const file = stem.startsWith('__') ? basename(dirname(call.file.path)) : stem;
  return variable ?? (around.find((name) => name && !/^(main$|__)/.test(name)) || file || stem);
}

/** The options that reach the library, through any subclass of the project's own. */
export function optionsOf(created: Value): Arguments {
  if (is(created, 'instance')) return construction(created).passedOn ?? positional();
  return is(created, 'call') ? created.args : positional();
}

/** An option as the file leaves it, after statements such as `agent.handoffs.append(...)`. */
export function finalOption(
  created: Expression,
  options: Arguments,
  key: string,
  position?: number,
): Lazy | undefined {
  const given = options.named.get(key) ?? options.positional[position ?? -1];
  const changes = destinationsOf(created.node).flatMap((use) => changeOf(use, key) ?? []);
  if (!given && changes.length === 0) return undefined;
  const compute = (): Value =>
    changes.reduce(
      (value, statement): Value => {
        const [scope = created.scope] = scopesAt(statement, moduleScopeOf(created.scope));
        const changed = updateOf(statement, scope)(value ?? list([])) ?? unknown(statement.label);
        const isSure = scope.node === created.scope.node && reach(statement, scope) === 'always';
        return isSure ? changed : withGap(changed, mayDiffer(`${statement.label} may not run`));
      },
      withDefaults(given?.() ?? null, created, key, position),
    );
  return lazy(
    compute,
    given?.written ?? (changes[0] && { node: changes[0], scope: created.scope }),
  );
}

function changeOf({ parent: attribute, role }: PythonNode, key: string): PythonNode | undefined {
  if (role !== 'object' || attribute?.child('attribute')?.text !== key) return undefined;
  if (attribute.role === 'left') return attribute.parent;
  const call = attribute.role === 'object' ? attribute.parent?.parent : undefined;
  return call?.type === 'call' && /^(append|extend|insert)$/.test(calleeName(call))
    ? call
    : undefined;
}

/** What depends on a function's parameters is shown as their defaults make it. */
function withDefaults(
  value: Value,
  { node, scope }: Expression,
  key: string,
  position?: number,
): Value {
  if (scope.caller || !scope.parent || !(isSymbolic(value) || is(value, 'text'))) return value;
  const [assumed] = scopesAt(node, { ...moduleScopeOf(scope), assumesDefaults: true });
  const usual = assumed && argument(argumentsOf(node, assumed), key, position);
  return typeof usual === 'string'
    ? withGap(usual, mayDiffer(`a caller may pass another ${key}`))
    : value;
}

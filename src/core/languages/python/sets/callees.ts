import type { Member } from '../../../tools/facts';
import { construction } from '../evaluate/attributes';
import { argumentsOf } from '../evaluate/calls';
import { evaluate } from '../evaluate/evaluate';
import { enter } from '../evaluate/functions';
import { moduleScopeOf, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { creationOf, is, isSymbolic } from '../evaluate/values';
import type { Expression } from '../evaluate/values';
import type { Handle } from '../facts/written';
import { candidatesIn } from '../find/candidates';
import { Finder } from '../find/finder';
import { scopesAt } from '../find/scopes';
import { itemsIn } from '../syntax/items';
import { opensScope } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, callsNamed, select, targetOf } from '../syntax/uses';
import { unread } from './other-members';

const DEEPEST = 4;
const REGISTERS = /^(?!.*(prompt|resource|route|middleware))(.*tools|_?register(_\w+)?)$/i;

/** The tools that functions and classes register on a server that they are handed: `register(server)`. */
export function registeredByCallees(server: Expression, module: Scope): Member<Handle>[] {
  const found = new Map<string, Member<Handle>>();
  const entered = new Set<PythonNode>();
  const visit = (outer: Scope, names: Set<string | undefined>, depth: number): void => {
    const passes = (call: PythonNode): boolean =>
      itemsIn(call).some((item) => names.has((item.child('value') ?? item).text));
    for (const call of select('calls', outer.node, `passing ${[...names].join()}`, passes)) {
      const scopes = scopesAt(call, outer);
      if (scopes.some((scope) => mayRegisterUnread(call, scope))) {
        const cause = `the tools that ${call.child('function')?.label}() may register`;
        found.set(cause, unread(cause));
      }
      for (const inner of scopes.flatMap((scope) => scopesEntered(call, scope))) {
        if (depth >= DEEPEST || entered.has(inner.node)) continue;
        entered.add(inner.node);
        for (const [file, name] of namesRegistered(server, inner)) {
          found.set(`${file}#${name}`, { kind: 'imported', file, name });
        }
        const given = [...inner.given].filter(
          ([, value]) => value.written && names.has(value.written.node.text),
        );
        visit(inner, new Set(given.map(([name]) => name)), depth + 1);
      }
    }
  };
  const factory = [...server.node.ancestors()].find(opensScope)?.child('name')?.text;
  const makers = [server.node, ...callsNamed([factory], module.node)];
  visit(module, new Set(makers.map((call) => targetOf(call)?.text)), 0);
  return [...found.values()];
}

/** A server is also handed to runners, clients and loggers, so only the name can tell. */
function mayRegisterUnread(call: PythonNode, scope: Scope): boolean {
  if (!REGISTERS.test(calleeName(call))) return false;
  scope.run.startTool();
  return isSymbolic(evaluate(call.child('function'), scope));
}

function scopesEntered(call: PythonNode, scope: Scope): Scope[] {
  scope.run.startTool();
  return scope.run.remember(slotOf(scope, call, 'entered'), () => enterCallee(call, scope)) ?? [];
}

function enterCallee(call: PythonNode, scope: Scope): Scope[] {
  const [callee, args] = [evaluate(call.child('function'), scope), argumentsOf(call, scope)];
  if (is(callee, 'class')) return construction({ kind: 'instance', of: callee, args }).scopes;
  return is(callee, 'function') ? [enter(callee, args)] : [];
}

function namesRegistered(server: Expression, scope: Scope): [file: string, name: string][] {
  const finder = new Finder(moduleScopeOf(scope));
  const tools = candidatesIn(scope).flatMap((site) => {
    scope.run.startTool();
    return scope.run.withOnlyNames(() => finder.under(site, scope));
  });
  return tools
    .filter(({ named, owner }) => named && creationOf(owner)?.node === server.node)
    .map(({ anchor, definition }) => [anchor.file.path, definition.name]);
}

import { groupBy } from '../../../base/maps';
import { ofAllSdks, pythonSdkOf } from '../../../sdks/python/lookup';
import type { PythonSdk } from '../../../sdks/python/lookup';
import type { ListFact } from '../../../tools/facts';
import { evaluate } from '../evaluate/evaluate';
import { lookUpIn } from '../evaluate/names';
import type { Scope } from '../evaluate/scope';
import { is, lazy } from '../evaluate/values';
import type { Handle } from '../facts/written';
import { originOf } from '../find/detect';
import { findTools } from '../find/finder';
import { madeBy } from '../find/python-tool';
import { registrar } from '../find/registrars';
import { scopesAt } from '../find/scopes';
import { itemNamed, keyOf, writtenText } from '../syntax/items';
import { lastName } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { calleeName, destinationsOf, select, targetOf } from '../syntax/uses';
import type { Members } from './members';

const NAMESPACE_MAKERS = ofAllSdks(({ namespaceMaker }) => namespaceMaker);

/** The lists of tools that no server or agent of this file holds. */
export function looseLists(module: Scope, members: Members): ListFact<Handle>[] {
  const listed = groupBy(
    select('names', module.node, 'in a list', ({ parent }) => parent?.type === 'list'),
    ({ text }) => text,
  );
  const holding = findTools(module).flatMap((tool) => {
    const made = /^(dictionary|call)$/.test(tool.anchor.type) ? tool.anchor : madeBy(tool);
    return destinationsOf(
      made,
      made.file === module.node.file ? (name) => listed.get(name) ?? [] : undefined,
    );
  });
  const toolsOf = (call: PythonNode): PythonNode | undefined =>
    itemNamed(call, 'tools')?.child('value');
  const lists = new Set([
    ...holding.flatMap(({ parent }) => (parent?.type === 'list' ? [parent] : [])),
    ...select('calls', module.node, 'with tools', toolsOf)
      .flatMap((call) => toolsOf(call) ?? [])
      .filter(({ type }) => type === 'list'),
  ]);
  return [...lists].flatMap((node) => {
    const [scope] = members.held.has(node) || isOnlySpread(node) ? [] : scopesAt(node, module);
    if (!scope) return [];
    scope.run.startTool();
    const name = targetOf(node)?.text;
    const at = { node, scope };
    const value = lazy(() => (name && lookUpIn(scope, name)) || evaluate(node, scope), at);
    const list = members.list(value, at, sdkTaking(node, scope));
    const namespace = namespaceAround(node);
    for (const member of list.members) if (member.kind === 'tool') member.namespace ??= namespace;
    const isRead = list.members.some(({ kind }) => kind !== 'unread');
    return namespace === undefined && isRead ? [list] : [];
  });
}

function namespaceAround({ parent }: PythonNode): string | undefined {
  const holder = parent?.type === 'pair' ? parent.parent : parent?.parent?.parent;
  const isNamespace =
    NAMESPACE_MAKERS.some((name) => name.endsWith(`.${lastName(holder)}`)) ||
    writtenText(holder, 'type') === 'namespace';
  return isNamespace ? (writtenText(holder, 'name') ?? '') : undefined;
}

function isOnlySpread(list: PythonNode): boolean {
  const uses = destinationsOf(list);
  return uses.length > 0 && uses.every(({ parent }) => parent?.type === 'list_splat');
}

/** A library that takes `tools=[...]` makes tools of the functions in it. */
function sdkTaking({ parent }: PythonNode, scope: Scope): PythonSdk | undefined {
  const call = parent && keyOf(parent) === 'tools' ? parent.parent?.parent : undefined;
  if (call?.type !== 'call') return undefined;
  const callee = evaluate(call.child('function'), scope);
  const origin = originOf(callee, scope);
  if (is(callee, 'function')) return undefined;
  return registrar(pythonSdkOf(origin), origin || calleeName(call)).sdk;
}

import { oncePer } from '../../../base/cache';
import { PYTHON_SERVER } from '../../../sdks/servers';
import { argumentsOf } from '../evaluate/calls';
import { moduleScopeOf, oncePerReading, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { argument, creationOf } from '../evaluate/values';
import type { Arguments, Expression, Value } from '../evaluate/values';
import { itemsIn } from '../syntax/items';
import { lastName } from '../syntax/node';
import type { PythonNode } from '../syntax/node';
import { callsNamed, targetOf } from '../syntax/uses';
import { entryFiles } from './detect';
import { scopesAt } from './scopes';

const { mountMethods, prefixOptions } = PYTHON_SERVER;
const MOUNT_CALL = new RegExp(String.raw`\.(${mountMethods.join('|')})\(`);

/** The arguments of a mount: a server and a prefix, which older versions take first. */
export function mounted(args: Arguments): { server?: Value; prefix?: Value } {
  const [first, second] = [argument(args, 'server', 0), args.positional[1]?.()];
  const [server, prefix] = typeof first === 'string' ? [second, first] : [first, second];
  const byKeyword = prefixOptions.map((key) => argument(args, key)).find(Boolean);
  return { server, prefix: byKeyword ?? prefix };
}

/** What a mount, here or in an entry file nearby, puts before the names of a server's tools. */
export function mountPrefix(server: Value, scope: Scope): Value | undefined {
  const created = creationOf(server)?.node;
  const module = moduleScopeOf(scope);
  return (
    created && scope.run.recheck(slotOf(module, created, 'prefix'), () => prefixOf(created, module))
  );
}

function prefixOf(created: PythonNode, module: Scope): Value | undefined {
  const prefixAmong = (mounts: Expression[]): Value | undefined =>
    mounts.map((mount) => prefixesOf(mount).get(created)).findLast(Boolean);
  const mounts = mountsNear(module);
  const variable = targetOf(created)?.text;
  const namesIt = ({ node }: Expression): boolean =>
    itemsIn(node).some((item) => lastName(item.child('value') ?? item) === variable);
  // Following the other mounts would have this file read again at each edit to their servers.
  return prefixAmong(mounts.filter(namesIt)) ?? prefixAmong(mounts);
}

const mountsNear = oncePerReading((module: Scope): Expression[] => {
  const texts = new Map([...entryFiles(module), [module.file, module.node.file.text]]);
  return [...texts]
    .flatMap(([file, text]) => (MOUNT_CALL.test(text) && module.run.ask('module', file)) || [])
    .flatMap((scope) => callsNamed(mountMethods, scope.node).map((node) => ({ node, scope })));
});

/** By the call that creates each server. A mount in a loop has several. */
const prefixesOf = oncePer(({ node, scope: holder }: Expression): Map<PythonNode, Value> => {
  const prefixes = new Map<PythonNode, Value>();
  for (const scope of scopesAt(node, holder)) {
    const { server, prefix } = mounted(argumentsOf(node, scope));
    const created = creationOf(server);
    if (created && prefix) prefixes.set(created.node, prefix);
  }
  return prefixes;
});

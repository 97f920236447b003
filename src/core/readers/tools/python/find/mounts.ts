import { oncePer } from '../../../../base/cache';
import { argumentsOf } from '../evaluate/calls';
import { moduleAt } from '../evaluate/modules';
import { moduleScopeOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { argument, creationOf } from '../evaluate/values';
import type { Arguments, Value } from '../evaluate/values';
import { entryFiles } from '../sdks/detect';
import type { PythonNode } from '../syntax/node';
import { calleeName, callsIn } from '../syntax/uses';
import { scopesAt } from './scopes';

export const MOUNTS = /^(mount|import_server)$/;

/** The arguments of `main.mount(server, "prefix")`. */
export function mounted(args: Arguments): { server?: Value; prefix?: Value } {
  const [first, second] = [argument(args, 'server', 0), argument(args, 'prefix', 1)];
  // Before fastmcp 2.9 the prefix came first.
  const [server, prefix] = typeof first === 'string' ? [second, first] : [first, second];
  return { server, prefix: argument(args, 'namespace') ?? prefix };
}

/** A module, and those entry files near it whose text has a sign. */
function withEntryFiles(module: Scope, sign: RegExp): Scope[] {
  const texts = new Map([...entryFiles(module), [module.file, module.node.file.text]]);
  return [...texts].flatMap(
    ([file, text]) => (sign.test(text) && moduleAt(module.run, file)) || [],
  );
}

/** What a mount, here or in an entry file nearby, puts before the names of a server's tools. */
export function mountPrefix(server: Value, scope: Scope): Value | undefined {
  const created = creationOf(server);
  return created && prefixesNear(moduleScopeOf(scope)).get(created.node);
}

const prefixesNear = oncePer((module: Scope): Map<PythonNode, Value> => {
  const prefixes = new Map<PythonNode, Value>();
  for (const holder of withEntryFiles(module, /\.(mount|import_server)\(/)) {
    for (const node of callsIn(holder.node).filter((call) => MOUNTS.test(calleeName(call)))) {
      for (const scope of scopesAt(node, holder)) {
        const { server, prefix } = mounted(argumentsOf(node, scope));
        const created = creationOf(server);
        if (created && prefix) prefixes.set(created.node, prefix);
      }
    }
  }
  return prefixes;
});

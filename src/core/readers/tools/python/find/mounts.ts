import { argumentsOf } from '../evaluate/calls';
import { moduleAt } from '../evaluate/modules';
import { moduleScopeOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { argument, is } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { entryFiles } from '../sdks/detect';
import { lastName } from '../syntax/node';
import { scopesAt } from './places';

const MOUNTS = /\.(mount|import_server)\(/;
const prefixesByModule = new WeakMap<Scope, Map<object, Value>>();

/** What `main.mount(server, "prefix")`, here or in an entry file nearby, puts before its names. */
export function mountPrefix(server: Value, scope: Scope): Value | undefined {
  const module = moduleScopeOf(scope);
  const prefixes = prefixesByModule.get(module) ?? findMounts(module);
  prefixesByModule.set(module, prefixes);
  return prefixes.get(identityOf(server) ?? module);
}

/** A server is the same wherever the arguments that made it are. */
function identityOf(server: Value | undefined): object | undefined {
  return is(server, 'call') || is(server, 'instance') ? server.args : undefined;
}

function findMounts(module: Scope): Map<object, Value> {
  const prefixes = new Map<object, Value>();
  const texts = new Map([...entryFiles(module), [module.file, module.node.fileText]]);
  for (const [file, text] of texts) {
    const holder = MOUNTS.test(text) ? moduleAt(module.run, file) : undefined;
    if (!holder) continue;
    for (const node of holder.node.descendants()) {
      if (node.type !== 'call' || !MOUNTS.test(`.${lastName(node)}(`)) continue;
      for (const scope of scopesAt(node, holder)) {
        const args = argumentsOf(node, scope);
        const [first, second] = [argument(args, 'server', 0), argument(args, 'prefix', 1)];
        // Before fastmcp 2.9 the prefix came first.
        const [server, prefix] = typeof first === 'string' ? [second, first] : [first, second];
        const [identity, given] = [identityOf(server), argument(args, 'namespace') ?? prefix];
        if (identity && given) prefixes.set(identity, given);
      }
    }
  }
  return prefixes;
}

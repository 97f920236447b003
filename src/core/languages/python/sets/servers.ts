import { mayDiffer } from '../../../base/entries';
import { importedApi } from '../../../sdks/lookup';
import type { Api } from '../../../sdks/lookup';
import { pythonSdkOf } from '../../../sdks/python/lookup';
import { listingOf, PYTHON_SERVER, SHORT_CODE, shorteningObstacle } from '../../../sdks/servers';
import type { ListChange } from '../../../sdks/servers';
import type { Member, SetFact } from '../../../tools/facts';
import { isShortClassAsWritten } from '../edit/short-schemas';
import { optionsOf } from '../evaluate/attributes';
import { argumentsOf } from '../evaluate/calls';
import { itemsOf } from '../evaluate/collections';
import { evaluate } from '../evaluate/evaluate';
import { reach } from '../evaluate/flow';
import { invoke } from '../evaluate/functions';
import { callsSdk, sdkNamesIn } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { textOf } from '../evaluate/strings';
import {
  argument,
  causeOf,
  creationOf,
  is,
  labelOf,
  list,
  positional,
  reportedGaps,
} from '../evaluate/values';
import type { Expression, Value, ValueGap } from '../evaluate/values';
import { siteAt } from '../facts/written';
import type { Handle } from '../facts/written';
import { originOf } from '../find/detect';
import { mounted } from '../find/mounts';
import { scopesAt } from '../find/scopes';
import { Draft } from '../schema/draft';
import { itemNamed } from '../syntax/items';
import { calleeName, callOf, decoratorOf, targetOf } from '../syntax/uses';
import { registeredByCallees } from './callees';
import { keyOfSet } from './identity';
import type { Members } from './members';
import { setFact } from './set-fact';
import type { SetCall } from './set-fact';
import { decorated, modulesAltering, sdkCallsIn, usesOn } from './uses';

const { listHandler, listMethods, listOptions, mountMethods, renamingOption } = PYTHON_SERVER;

type Mount = Required<SetFact>['mounts'][number];

/** The servers that a file creates, and those of other files that it adds to. */
export function serversIn(module: Scope, members: Members): SetFact<Handle>[] {
  const sdkNames = sdkNamesIn(module);
  const subclasses = module.node.children
    .filter((node) => node.type === 'class_definition' && callsSdk(node, sdkNames))
    .map((node) => node.child('name')?.text);
  const methods = [...mountMethods, ...listMethods, listHandler.method];
  const names = [...methods, ...subclasses, SHORT_CODE.className];
  const values = sdkCallsIn(module, names).flatMap((call) => {
    const node = methods.includes(calleeName(call))
      ? call.child('function')?.child('object')
      : call;
    const [scope] = node ? scopesAt(call, module) : [];
    module.run.startTool();
    return node && scope ? [evaluate(node, scope)] : [];
  });
  const servers = new Map(
    [...values, ...members.owners].flatMap((server) => {
      const created = creationOf(server);
      return created ? [[created.node, { server, created }] as const] : [];
    }),
  );
  return [...servers.values()].flatMap(({ server, created }) => {
    const api = serverApi(server, module);
    if (!api) return [];
    const set = { ...created, api, options: optionsOf(server), anchor: created.node };
    return serverFact(server, set, members);
  });
}

function serverApi(value: Value | undefined, scope: Scope): Api | undefined {
  const origin = originOf(value, scope);
  const api = importedApi(origin, origin, 'python');
  return api?.call.kind === 'server' ? api : undefined;
}

function serverFact(server: Value, set: SetCall, members: Members): SetFact<Handle> {
  const { module } = members;
  module.run.startTool();
  const rules = pythonSdkOf(originOf(server, module));
  const draft = new Draft(module);
  const { catalog, obstacle, isShortened, shortHook, ...listing } = listingOf(
    server,
    listChanges(set, module),
    draft,
  );
  const transform = creationOf(listing.transform as Value);
  const isStatement =
    targetOf(set.node) && set.node.parent?.parent?.type === 'expression_statement';
  const gaps: ValueGap[] = [...draft.gaps];
  if (isShortened && !isShortClassAsWritten(set.node))
    gaps.push(mayDiffer(`${SHORT_CODE.className} was edited`));
  const obstacles = { catalog: obstacle, shortens: shorteningObstacle(server, draft) };
  const calls = usesOn(set, rules?.server?.canMount ? mountMethods : [], callOf, module);
  const mounts = calls.flatMap((mount) => mountOf(mount, gaps) ?? []);
  const more = [...listedByHandler(set, members, gaps), ...registeredByCallees(set, module)];
  module.run.startTool();
  const fact = setFact(set, members, more, rules);
  return {
    ...fact,
    handle: { ...fact.handle, transform, shortHook },
    shortens: isShortened ? 'pydantic' : undefined,
    obstacleAt: ([key]) =>
      obstacles[key === 'shortens' ? key : 'catalog'] ??
      (isStatement ? undefined : 'No variable holds the server. Give it one first.'),
    mounts,
    catalog: catalog && transform && { ...catalog, site: siteAt(transform.node) },
    gaps: reportedGaps([...fact.gaps, ...gaps]),
  };
}

function mountOf({ node, scope }: Expression, gaps: ValueGap[]): Mount | undefined {
  const { server, prefix } = mounted(argumentsOf(node, scope));
  const known = serverApi(server, scope) && creationOf(server);
  if (!known) gaps.push(`the tools of ${labelOf(server ?? null)}`);
  if (prefix) gaps.push(...textOf(prefix).gaps);
  if (itemNamed(node, renamingOption))
    gaps.push(mayDiffer(`${renamingOption} renames mounted tools`));
  return (
    known && { key: keyOfSet(known.node), prefix: prefix ? `${textOf(prefix).text}_` : undefined }
  );
}

/** What its options, and any file of its package, do to a server's list. */
function listChanges(set: SetCall, module: Scope): ListChange[] {
  const given = Object.entries(listOptions).flatMap(([option, method]) => {
    const { items, gaps } = itemsOf(argument(set.options, option) ?? list([]), module);
    return [
      ...items.map((item) => ({ method, label: labelOf(item), argument: item, alwaysRuns: true })),
      ...gaps.map((gap) => ({ method, label: causeOf(gap), argument: null, alwaysRuns: false })),
    ];
  });
  const called = modulesAltering('server', module)
    .flatMap((holder) => usesOn(set, listMethods, callOf, holder))
    .map(({ node, scope }) => {
      const first = argumentsOf(node, scope).positional[0]?.() ?? null;
      const alwaysRuns = reach(node, scope) === 'always';
      const label = alwaysRuns ? labelOf(first) : node.label;
      return { method: calleeName(node), label, argument: first, alwaysRuns };
    });
  return [...given, ...called];
}

/** What the function returns that a low-level server has for listing its tools. */
function listedByHandler(set: SetCall, members: Members, gaps: ValueGap[]): Member<Handle>[] {
  const { module } = members;
  const { method, option } = listHandler;
  const handlers = usesOn(set, [method], decoratorOf, module).map(decorated);
  const given = set.scope.file === module.file ? argument(set.options, option) : undefined;
  return [...handlers, ...(given ? [given] : [])].flatMap((handler) => {
    module.run.startTool();
    const result = is(handler, 'function') ? invoke(handler, positional(), method) : handler;
    const tools = (is(result, 'call') && argument(result.args, 'tools')) || result;
    const listed = members.itemsOf(tools, set);
    const known = listed.filter(({ kind }) => kind !== 'unread');
    // Tools that no server claims join the package's only one, so the figure may be high as well.
    if (known.length < listed.length)
      gaps.push(mayDiffer(`${method} puts its list together at run time`));
    return known;
  });
}

import type { JsonObject } from '../base/entries';
import { valueAt } from '../base/text/values';
import { cacheMarkerOf } from './deferral-rules';
import type { CacheMarker } from './deferral-rules';
import { UNREAD } from './facts';
import type { BuiltInFact, ListFact, Member, Written } from './facts';
import type { NewMember } from '../sdks/sdk';
import type { OperationList } from './operation-list';
import { isOn } from './switches';
import type { Switch } from '../sdks/sdk';
import { anyObject, isWritten } from './requests';
import type { Request, Tool } from './requests';

/** Records in `_meta`, which no model sees, that the user's own value was `true`. */
const WAS_ALWAYS_LOADED = ['_meta', 'footprint-lens/wasAlwaysLoad'];

export type Switched = Tool & { switch: Switch };

export function planDeferring(plan: OperationList, tools: Switched[]): void {
  for (const { fact, switch: own } of tools) {
    plan.set(fact, own.path, own.on);
    if (valueAt(fact.fields, ...own.path) === true) plan.set(fact, WAS_ALWAYS_LOADED, true);
  }
  for (const [request, own] of requestsOf(tools)) planValidRequest(plan, request, own, tools);
}

/** Gives a request a loaded search tool, and keeps its cache marker off deferred tools. */
export function planValidRequest(
  plan: OperationList,
  request: Request,
  own: Switch,
  deferring: Tool[] = [],
): void {
  const { list, searches } = request;
  const leaving = new Set(deferring);
  const deferred = request.tools.filter((tool) => tool.deferred || leaving.has(tool));
  let marker: CacheMarker | undefined;
  for (const { fact } of deferred) {
    const found = cacheMarkerOf(fact, own);
    if (found) plan.remove(fact, found.path);
    marker = found ?? marker;
  }
  for (const { fact } of searches) if (isOn(fact, own)) plan.unset(fact, own.path);
  if (searches.length > 0 || !own.search) {
    const gone = new Set<Written>(deferred.map(({ fact }) => fact));
    const stays = (member: Written): boolean =>
      searches.some(({ fact }) => fact === member) || !(gone.has(member) || isOn(member, own));
    if (marker) moveMarker(plan, marker, request, own, stays);
    return;
  }
  const moved = marker && { ...marker, key: String(own.cacheMarker) };
  plan.operations.push({ kind: 'add', list, member: own.search.member, moved });
  if (moved) plan.notes.add('The cache marker moves to the search tool, which is always loaded.');
}

export function planLoading(plan: OperationList, tools: Switched[]): void {
  for (const { fact, switch: own } of tools) {
    if (valueAt(fact.fields, ...WAS_ALWAYS_LOADED) === true) {
      plan.set(fact, own.path, true);
      plan.remove(fact, WAS_ALWAYS_LOADED);
    } else plan.unset(fact, own.path);
  }
  const loading = new Set<Tool>(tools);
  for (const [request, own] of requestsOf(tools)) {
    const isNeeded = request.tools.some((tool) => tool.deferred && !loading.has(tool));
    if (!isNeeded && planDroppingSearch(plan, request, own)) continue;
    const marked = request.list.members.filter(isWritten).findLast((it) => cacheMarkerOf(it, own));
    if (marked && !request.tools.some((tool) => tool.fact === marked && loading.has(tool)))
      plan.notes.add(`The cache marker stays on ${nameOf(marked)}. Move it back if you wish.`);
  }
}

/** False where the search tool stays. */
function planDroppingSearch(plan: OperationList, request: Request, own: Switch): boolean {
  const [search] = request.searches;
  if (!search) return false;
  const reason = reasonToKeep(search.fact, request, own);
  if (reason) {
    plan.notes.add(`The search tool stays, as ${reason}. Remove it if nothing needs it.`);
    return false;
  }
  plan.remove(search.fact, []);
  const marker = cacheMarkerOf(search.fact, own);
  if (marker) moveMarker(plan, marker, request, own, (member) => member !== search.fact);
  return true;
}

function reasonToKeep(search: BuiltInFact, request: Request, own: Switch): string | undefined {
  const { members } = request.list;
  const defers = (fields: JsonObject): boolean =>
    [fields.defer_loading, fields.deferLoading].some((flag) => flag === true || flag === UNREAD);
  const mayDefer = (member: Member): boolean => {
    const fact = member.kind === 'imported' ? member.fact : isWritten(member) && member;
    return member.kind !== 'tool' && (!fact || anyObject(fact.fields, defers));
  };
  if (members.some(mayDefer)) return 'the list has other tools that may be deferred';
  if (search.fields.execution === 'client') return 'your own code runs it';
  if (request.mentionsSearch()) return 'the request refers to it';
  if (search.obstacleAt([])) return 'it is written elsewhere';
  // OpenAI rejects a search tool that has nothing to find, whoever wrote it.
  if (own.search?.kind === 'openai') return undefined;
  const isOurs = own.search && members.at(-1) === search && isSpelled(search, own.search.member);
  return isOurs ? undefined : 'Defer may not have added it';
}

function isSpelled({ fields, call, key }: BuiltInFact, member: NewMember): boolean {
  const written = Object.entries(fields).filter(([name]) => name !== 'cache_control');
  if ('literal' in member)
    return JSON.stringify(written) === JSON.stringify(Object.entries(member.literal));
  return written.length === 0 && key === member.key && member.call.endsWith(call?.name ?? '.');
}

/** Puts a cache marker on the last member that is loaded, unless that has one. */
function moveMarker(
  plan: OperationList,
  { path, value, from }: CacheMarker,
  { list }: Request,
  own: Switch,
  isLoaded: (member: Written) => boolean,
): void {
  const heir = list.members
    .filter(isWritten)
    .findLast((member) => isLoaded(member) && !member.obstacleAt(path));
  if (!heir) plan.notes.add('The cache marker is removed, as no loaded tool here can take it.');
  if (!heir || cacheMarkerOf(heir, own)) return;
  plan.set(heir, path, value, from);
  plan.notes.add(`The cache marker moves to ${nameOf(heir)}, the last tool that is loaded.`);
}

function nameOf(member: Tool['fact'] | BuiltInFact): string {
  if (member.kind === 'tool') return member.definition.name;
  return typeof member.fields.name === 'string' ? member.fields.name : 'a built-in tool';
}

/** The requests that need a search tool for these tools. */
function requestsOf(tools: Switched[]): Iterable<[Request, Switch]> {
  const byList = new Map<ListFact, [Request, Switch]>();
  for (const { requests, switch: own } of tools)
    for (const request of own.search ? requests : []) byList.set(request.list, [request, own]);
  return byList.values();
}

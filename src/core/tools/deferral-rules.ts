import type { Json } from '../base/entries';
import { valueAt } from '../base/text/values';
import type { Site } from '../sdks/code-value';
import type { JsonPath } from '../syntax/json-edit';
import type { Facts, Written } from './facts';
import { sdkWithId } from '../sdks/lookup';
import { isOn, versionObstacle } from './switches';
import type { Switch } from '../sdks/sdk';
import { isWritten } from './requests';
import type { Request, Tool } from './requests';

// What the APIs ask of a request that defers tools.

export const BROKEN = 'The file has a syntax error. Fix that first.';

/** Why no safe edit would defer a tool that has a switch. */
export function deferralObstacle(tool: Tool, own: Switch, facts: Facts): string | undefined {
  if (facts.syntaxError) return BROKEN;
  return (
    tool.fact.obstacleAt(own.path) ??
    versionObstacle(own, facts) ??
    (own.search && (markerObstacle(tool, own) ?? requestsObstacle(tool, own)))
  );
}

export interface CacheMarker {
  path: JsonPath;
  value: Json;
  from?: Site;
}

export function cacheMarkerOf(member: Written, own: Switch): CacheMarker | undefined {
  const path = own.cacheMarker;
  const value = path && valueAt(member.fields, ...path);
  return path && value ? { path, value, from: member.siteOf(path) } : undefined;
}

function markerObstacle({ fact }: Tool, own: Switch): string | undefined {
  const path = cacheMarkerOf(fact, own)?.path;
  if (!path || (path.length === 1 && !fact.obstacleAt(path))) return undefined;
  return `A deferred tool may not have ${path.at(-1)}. Move that to another tool first.`;
}

function requestsObstacle({ fact, requests }: Tool, own: Switch): string | undefined {
  if (requests.length === 0) {
    return (
      'It needs a search tool beside it, and this file has no list for one. ' +
      `Set ${own.path.at(-1)} and add the search tool where the request is put together.`
    );
  }
  for (const request of requests) {
    const obstacle = senderObstacle(request, fact.definition.name) ?? searchObstacle(request, own);
    if (obstacle) return obstacle;
  }
  return undefined;
}

/** Why a request needs a tool to stay loaded. */
export function senderObstacle(request: Request, name: string): string | undefined {
  const sdk = request.set?.sdk;
  if (sdk === 'openai-chat' || sdk === 'openai-realtime')
    return `${sdkWithId(sdk).label} has no tool search. Use the Responses API first.`;
  if (request.set?.fields.activeTools !== undefined && request.searches.length === 0)
    return "The request's activeTools would leave a new search tool out. Add one to both first.";
  if (!request.forces(name)) return undefined;
  return "The request's tool choice may name it, so it has to be loaded. Change that first.";
}

/** Why the search tool that a request lacks could not be added. */
export function searchObstacle(
  { list, searches }: Request,
  { search }: Switch,
): string | undefined {
  return search && searches.length === 0 ? list.obstacleTo(search.member) : undefined;
}

/** A place where a request breaks a rule as it is written. */
export interface Violation {
  request: Request;
  switch: Switch;
  target: Written;
  path: JsonPath;
  message: string;
}

export function violationsOf(request: Request): Violation[] {
  const { tools, searches, list } = request;
  const own = tools.find((tool) => tool.switch?.search)?.switch;
  if (!own?.search) return [];
  const at = (target: Written, path: JsonPath, message: string): Violation => {
    return { request, switch: own, target, path, message };
  };
  const deferred = tools.filter((tool) => tool.deferred && tool.switch?.search);
  const violations = deferred.flatMap(({ fact }) => {
    const path = cacheMarkerOf(fact, own)?.path;
    return path ? [at(fact, path, cached(path))] : [];
  });
  const hidden = searches.find(({ fact }) => isOn(fact, own));
  const [first] = deferred;
  if (hidden) {
    const message = `The search tool itself must be loaded. Remove its "${own.path.at(-1)}".`;
    violations.push(at(hidden.fact, own.path, message));
  } else if (first && searches.length === 0 && list.members.every(isWritten)) {
    const anthropic = deferred.length === list.members.length ? ALL_DEFERRED : UNREACHABLE;
    violations.push(at(first.fact, own.path, own.cacheMarker ? anthropic : NO_SEARCH));
  }
  return violations;
}

const cached = (path: JsonPath): string =>
  `The API rejects a deferred tool with "${path.at(-1)}". Move it to the last tool that is loaded.`;
const ALL_DEFERRED =
  'The API rejects a request whose tools are all deferred. Add a tool search tool to the list.';
const UNREACHABLE =
  'This list has no search tool, so the model finds its deferred tools only if a tool of yours ' +
  'returns references to them. Add a tool search tool to the list.';
const NO_SEARCH = 'Deferred tools need a search tool beside them. Add one to the list.';

import type { JsonPath } from '../../../syntax/json-edit';
import { ANTHROPIC_SEARCH_TOOL, MCP_SWITCH_KEY, OPENAI_SEARCH_TOOL } from '../../../tools/switches';
import { anyWithin, member, textOf, type Data } from './data';
import type { FoundTool, Place } from './find';
import { breakpointOf, FLAG, hasFlag, usesFlag, type Request } from './request';
import type { Change } from './syntax';

/** What has to change in one list. Each field is a round of edits, in this order. */
export interface Plan {
  flags: Change[];
  tidying: Change[];
  additions: Change[];
  /** A cache breakpoint's new place. */
  move?: { from: Data; to: JsonPath };
  removals: Change[];
}

export function planDeferral(request: Request, tools: FoundTool[], deferred: boolean): Plan {
  const flags = tools.map((tool) => flagChange(tool, deferred));
  const plan: Plan = { flags, tidying: [], additions: [], removals: [] };
  const flagged = tools.filter(({ format }) => usesFlag(format));
  if (flagged.length === 0) return plan;
  return { ...plan, ...(deferred ? deferring(request, flagged) : loading(request, flagged)) };
}

function flagChange(tool: FoundTool, deferred: boolean): Change {
  if (tool.format !== 'MCP') {
    const inherited = member(tool.node, FLAG)?.shared === 'alias';
    return set(tool, FLAG, deferred || (inherited ? false : undefined));
  }
  const meta = member(tool.node, '_meta');
  if (meta?.kind !== 'map') return set(tool, '_meta', { [MCP_SWITCH_KEY]: false });
  if (!deferred && meta.children.length === 1) return set(tool, '_meta', undefined);
  return { path: [...tool.path, '_meta', MCP_SWITCH_KEY], value: deferred ? false : undefined };
}

function deferring({ list, members, searches }: Request, tools: FoundTool[]): Partial<Plan> {
  const cached = tools.filter(({ node }) => member(node, 'cache_control'));
  const hidden = searches.filter(({ node }) => hasFlag(node));
  const tidying = [
    ...cached.map((tool) => set(tool, 'cache_control', undefined)),
    ...hidden.map((search) => set(search, FLAG, undefined)),
  ];
  const from = cached.map(({ node }) => breakpointOf(node)).findLast(Boolean);
  if (searches.length === 0) {
    const value = tools[0]?.format === 'Anthropic' ? ANTHROPIC_SEARCH_TOOL : OPENAI_SEARCH_TOOL;
    const move = from && { from, to: [...list.path, members.length, 'cache_control'] };
    return { tidying, additions: [{ path: [...list.path, -1], value }], move };
  }
  const leaving = new Set(tools.map(({ node }) => node));
  const resident = members.filter(
    ({ node }) => hidden.some((it) => it.node === node) || !(leaving.has(node) || hasFlag(node)),
  );
  return { tidying, move: moveToLast(from, resident) };
}

function loading(request: Request, tools: FoundTool[]): Partial<Plan> {
  const loaded = new Set(tools.map(({ node }) => node));
  const [search] = request.searches;
  // A search that the client runs is the user's own tool, and may find tools from elsewhere.
  if (!search || textOf(search.node, 'execution') === 'client' || search.node.shared) return {};
  if (defersOthers(request.list.node, loaded) || request.mentionsSearch()) return {};
  const resident = request.members.filter(({ node }) => node !== search.node);
  return {
    move: moveToLast(breakpointOf(search.node), resident),
    removals: [{ path: search.path, value: undefined }],
  };
}

/** Looks into namespaces and MCP toolsets too. */
function defersOthers(list: Data, loaded: Set<Data>): boolean {
  return anyWithin(list, (node) => hasFlag(node) && !loaded.has(node));
}

function moveToLast(from: Data | undefined, resident: Place[]): Plan['move'] {
  const last = resident.findLast(({ node, shared }) => node.kind === 'map' && !shared);
  if (!from || !last || breakpointOf(last.node)) return undefined;
  return { from, to: [...last.path, 'cache_control'] };
}

function set({ path }: Place, key: string, value: Change['value']): Change {
  return { path: [...path, key], value };
}

import type { ServerEntry, ToolEntry } from '../base/entries';
import { groupBy } from '../base/maps';
import { firstFew, plural, whole } from '../base/text/format';
import { HOSTS } from '../hosts/hosts';
import type { HostId } from '../hosts/hosts';
import { serverLoading } from '../hosts/mcp';
import { configuredServers } from '../hosts/mcp-config';
import { isKind, isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Surface } from '../ledger/surface';
import type { ProjectView } from '../project/view';
import { parseSnapshot, snapshotFileOf } from '../readers/servers/snapshot';
import { neighbour } from '../syntax/json-tree';
import { API_LIMITS } from '../tools/api-limits';
import { at } from './rule';
import type { Finding, ItemRule, ProjectRule } from './rule';
import { breachesOf } from './tool-limit-checks';
import type { Receiver } from './tool-limit-checks';

/** A message names this many of a server's tools. */
const MOST_NAMES = 3;

/** Warns before a host or an API cuts or refuses something. */
export const toolLimitRule: ItemRule = (item, project) => {
  if (item.account === 'personal') return [];
  if (isKind('server')(item)) return ofConfiguredServer(item, project);
  if (isKind('instructions')(item)) return ofOwnInstructions(item, item.entry.text, project);
  // A configured server's tools are reported together, at its entry.
  if (!isTool(item) || item.entry.external) return [];
  const receiver = receiverOf(item, project);
  const breaches = receiver ? [...breachesOf(item.entry, receiver)] : [];
  const findings = breaches.map(({ code, fact, outcome, remedy }) => {
    return { ...at(item), code, message: `${item.entry.name} ${fact}. ${outcome}. ${remedy}` };
  });
  return [...findings, ...registeredTwice(item, project)];
};

function hostReceiver(host: HostId, server: string, { files }: ProjectView): Receiver | undefined {
  const { mcp, title } = HOSTS[host];
  if (!mcp) return undefined;
  const nameOf = (tool: string): string => mcp.nameOf(server, tool);
  return { ...mcp.limits, title, text: mcp.textCap?.(files), nameOf };
}

/** The project's own MCP tools are judged for the chosen host. Others are judged for their API. */
function receiverOf(tool: Item<ToolEntry>, project: ProjectView): Receiver | undefined {
  const { protocol } = tool.entry;
  if (protocol !== 'mcp') {
    const limits = protocol && API_LIMITS[protocol];
    return limits && { ...limits, nameOf: (name) => name };
  }
  const [server] = serversOf(tool, project);
  // A title such as "Sentry MCP" is not what users call it in their configs.
  const name = server && /^[\w.-]+$/.test(server.name) ? server.name : 'NAME';
  return hostReceiver(project.config.host, name, project);
}

function serversOf(item: Item, { ledger }: ProjectView): Surface[] {
  return ledger.surfaces.of(item).filter(({ kind }) => kind === 'server');
}

function cutInstructions(item: Item, server: string, text: string, receiver?: Receiver): Finding[] {
  if (!receiver?.text || text.length <= receiver.text) return [];
  const message =
    `The instructions of ${server} have ${whole(text.length)} characters. ` +
    `${receiver.title} cuts them at ${whole(receiver.text)}. Shorten them, or put what matters first.`;
  return [{ ...at(item), code: 'TOOL_TEXT_TRUNCATED', message }];
}

function ofOwnInstructions(item: Item, text: string, project: ProjectView): Finding[] {
  const receiver = hostReceiver(project.config.host, '', project);
  if (text.length <= (receiver?.text ?? Infinity)) return [];
  const [server] = serversOf(item, project);
  return server ? cutInstructions(item, server.name, text, receiver) : [];
}

/** For each host that starts the server, and only for the tools that it sends. */
function ofConfiguredServer(item: Item<ServerEntry>, project: ProjectView): Finding[] {
  const { name, file } = item.entry;
  const source = neighbour(project.files, snapshotFileOf({ name, file }, project.files));
  const instructions = (source && parseSnapshot(source).snapshot?.instructions) ?? '';
  return project.ledger.surfaces.all().flatMap(({ host, rows, rowOf }) => {
    const server =
      host && rowOf(item.id) && configuredServers(project.files, host).byName.get(name);
    if (!host || server?.file !== file) return [];
    const receiver = hostReceiver(host, serverLoading(server, host, project.files).name, project);
    if (!receiver) return [];
    const breaches = rows.flatMap(({ item: { entry } }) =>
      entry.kind === 'tool' && entry.server === name
        ? [...breachesOf(entry, receiver)].map((breach) => ({ ...breach, tool: entry.name }))
        : [],
    );
    const alike = groupBy(breaches, ({ outcome }) => outcome).values();
    const findings = [...alike].map(([{ code, tool, fact, outcome }, ...others]) => {
      const names = others.map((one) => one.tool);
      const also = others.length > 0 ? ` The same goes for ${firstFew(names, MOST_NAMES)}.` : '';
      return { ...at(item), code, message: `${tool} of ${name} ${fact}. ${outcome}.${also}` };
    });
    return [...findings, ...cutInstructions(item, name, instructions, receiver)];
  });
}

function registeredTwice(tool: Item<ToolEntry>, project: ProjectView): Finding[] {
  const namesakes = project.ledger.named(tool.entry.name);
  if (namesakes.size < 2) return [];
  for (const { kind, title, rowOf } of project.ledger.surfaces.of(tool)) {
    if (kind !== 'server' && kind !== 'agent') continue;
    const name = rowOf(tool.id)?.name;
    if (name === undefined) continue;
    const other = [...namesakes].find(({ id }) => id !== tool.id && rowOf(id)?.name === name);
    if (!other || !isFollowed(tool, project) || !isFollowed(other, project)) continue;
    const message =
      `${title} also ${kind === 'server' ? 'registers' : 'sends'} ${name} in ${other.entry.file}:${other.entry.nameRange.start.line + 1}. ` +
      `${kind === 'server' ? 'Where both run, its SDK throws at the start or keeps only one' : "Anthropic's API refuses such a request, and elsewhere one hides the other"}. Rename or remove one.`;
    return [{ ...at(tool), code: 'TOOL_NAME_DUPLICATE', message }];
  }
  return [];
}

/** A reader traced it to a server. Otherwise it may be code that nothing calls. */
function isFollowed({ entry }: Item, { readings }: ProjectView): boolean {
  return [...readings.files.values()].some(({ memberships }) =>
    memberships.some(({ file, name }) => file === entry.file && name === entry.name),
  );
}

/** More tools than one request may hold. */
export const toolCountRule: ProjectRule = (project) =>
  project.ledger.surfaces.all().flatMap((surface): Finding[] => {
    const { host, kind, rows, site } = surface;
    if (!(host || site) || kind === 'declared') return [];
    const tools = rows.map(({ item }) => item).filter(isTool);
    const receiver = host
      ? hostReceiver(host, '', project)
      : tools[0] && receiverOf(tools[0], project);
    if (!receiver?.tools || tools.length <= receiver.tools) return [];
    const where = site ?? largestServer(surface, tools);
    const message =
      `${host ? 'The configured servers have' : `${surface.title} has`} ${plural(tools.length, 'tool')}. ${receiver.title} takes at most ` +
      `${whole(receiver.tools)} in a request, and refuses or hides the rest. Switch some off.`;
    return where ? [{ file: where.file, range: where.range, code: 'TOO_MANY_TOOLS', message }] : [];
  });

function largestServer({ rows }: Surface, tools: Item<ToolEntry>[]): Surface['site'] {
  const size = ({ entry }: Item): number =>
    tools.filter((tool) => tool.entry.server === entry.name).length;
  const servers = rows.map(({ item }) => item).filter(isKind('server'));
  const [largest] = servers.sort((a, b) => size(b) - size(a));
  return largest && at(largest);
}

import type { ToolEntry } from '../../base/entries';
import type { Files } from '../../base/files';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { serverLoading, toolOnHost } from '../../hosts/mcp';
import type { ServerLoading } from '../../hosts/mcp';
import type { ConfiguredServer } from '../../hosts/mcp-facts';
import { configuredServers } from '../../hosts/mcp-config';
import { neighbour } from '../../syntax/json-tree';
import { parseSnapshot, snapshotFileOf } from './snapshot';

const NOT_OURS =
  "the coding agent decides how a configured server loads. Use the quick fixes on the server's entry in the MCP config.";

export function notLoaded(entry: ToolEntry, note = ''): ToolEntry {
  const deferSwitch = { keeps: 'name', blocked: NOT_OURS } as const;
  return { ...entry, load: 'optional', external: true, notes: [note], deferSwitch };
}

/** The tools of the project's servers, for a host that goes by their number. */
export function projectToolCount(host: HostId, files: Files): number {
  const { mcp } = HOSTS[host];
  if (!mcp?.countsTools) return 0;
  return [...configuredServers(files, host).byName.values()]
    .filter((server) => serverLoading(server, host, files).load !== 'optional')
    .flatMap((server) => {
      const source = neighbour(files, snapshotFileOf(server, files));
      const tools = (source && parseSnapshot(source).snapshot?.tools) ?? [];
      return tools.filter(({ name }) => !mcp.leavesOut?.(server, name));
    }).length;
}

/** A tool of a configured server, among `count` in all, as one host sends it. */
export function hostedTool(
  tool: ToolEntry,
  server: ConfiguredServer,
  count: number,
  { host, name, load, note, loose }: ServerLoading,
  files: Files,
): ToolEntry {
  // Whether its own switch holds is for the host to say.
  const entry = { ...tool, server: server.name, alwaysLoad: undefined };
  const hosted = load !== 'optional' && toolOnHost(host, { ...server, name }, tool, files, count);
  if (!hosted) return notLoaded(entry, note);
  const { keeps, sent: hostDefinition, ...sending } = hosted;
  const deferSwitch = { keeps, blocked: NOT_OURS };
  return { ...entry, ...sending, hostDefinition, loose, external: true, deferSwitch };
}

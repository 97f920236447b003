import { lowerBound } from '../../base/entries';
import type { Entry, ToolEntry } from '../../base/entries';
import type { Problem } from '../../base/problem';
import { FILE_START, withLf } from '../../base/text/source';
import type { Plugin } from '../../hosts/host';
import { loadingInPlugin, serverLoading } from '../../hosts/mcp';
import { configuredServers, isMcpConfig } from '../../hosts/mcp-config';
import type { ConfiguredServer } from '../../hosts/mcp-facts';
import { referencesTo } from '../../hosts/plugins';
import { MCP_NOTE, MCP_SWITCH } from '../../sdks/mcp/switch';
import type { Reader } from '../reader';
import { hostedTool, notLoaded, projectToolCount } from './hosted-tools';
import { commandLine } from '../../base/text/shell-words';
import { parseSnapshot, serverOfSnapshot, snapshotFileOf } from './snapshot';

/** The tools in `.footprint/servers/NAME.json`. */
export const snapshotReader: Reader = {
  perHost: true,
  matches: (file) => serverOfSnapshot(file) !== undefined,

  read(source, { files, host }) {
    const { file } = source;
    const name = serverOfSnapshot(file) ?? '';
    const reading = parseSnapshot(source);
    if (reading.problem) return { problems: [reading.problem] };
    const { tools, fingerprint, instructions, cursorRepeated } = reading.snapshot;

    const { byName, servers, problems } = configuredServers(files, host);
    const namesakes = servers.filter((one) => one.name === name);
    const entriesBy = (place: (tool: ToolEntry) => ToolEntry): ToolEntry[] =>
      tools.map((tool) => {
        const plugins = namesakes.flatMap((server) => {
          const enabled = (plugin: Plugin): ToolEntry =>
            hostedTool(tool, server, tools.length, loadingInPlugin(plugin, name), files);
          return referencesTo(server.plugins, files, enabled).plugins ?? [];
        });
        return plugins.length > 0 ? { ...place(tool), plugins } : place(tool);
      });

    // A plugin's manifest may name the very server that the project defines.
    if (fingerprint === undefined && !namesakes.some((one) => isMcpConfig(one.file))) {
      const entries: Entry[] = entriesBy(ownTool);
      const range = reading.instructionsRange;
      const site = { name: `${name} instructions`, file, range, nameRange: range };
      const text = withLf(instructions);
      if (text) entries.push({ kind: 'instructions', ...site, load: 'always', text, imports: [] });
      const gaps = cursorRepeated ? [lowerBound(`the rest of the tools of ${name}`)] : [];
      return {
        entries,
        sets: [{ kind: 'server', key: file, name, file, range: FILE_START, captured: true, gaps }],
        memberships: entries.map((entry) => ({ set: file, file, name: entry.name })),
      };
    }
    const isMeasuredHere = (one: ConfiguredServer): boolean => snapshotFileOf(one, files) === file;
    const server = byName.get(name);
    const other = namesakes.find(isMeasuredHere);
    if (other && server && !isMeasuredHere(server))
      return {
        entries: entriesBy((tool) => notLoaded(tool, `It is the ${name} of ${other.file}.`)),
      };
    if (server && isMeasuredHere(server)) {
      const loading = serverLoading(server, host, files);
      const count = projectToolCount(host, files);
      const entries = entriesBy((tool) => hostedTool(tool, server, count, loading, files));
      return { entries };
    }
    // What was captured from a config's entry is another's server, also once that entry is gone.
    const [note, found] =
      problems.length > 0
        ? ["An MCP config doesn't parse, and may name its server.", []]
        : ['No MCP config names its server any more.', [leftOver(file, name)]];
    return { entries: entriesBy((entry) => notLoaded(entry, note)), problems: found };
  },
};

function leftOver(file: string, server: string): Problem {
  const message =
    `No MCP config names ${server} any more, so its tools are not counted. Delete this file. ` +
    `If the server is this project's own, measure it with "footprint capture ${commandLine([server])} -- COMMAND".`;
  return { code: 'SERVER_REMOVED', file, range: FILE_START, message };
}

function ownTool({ alwaysLoad, ...entry }: ToolEntry): ToolEntry {
  const notes = ["No MCP config names its server, so it counts as this project's own."];
  if (alwaysLoad !== false) return { ...entry, external: false, alwaysLoad, notes };
  const blocked = "this file is generated. Change the server's source, and measure it again.";
  return {
    ...entry,
    load: 'deferred',
    external: false,
    notes: [...notes, MCP_NOTE],
    deferSwitch: { keeps: MCP_SWITCH.keeps, blocked },
  };
}

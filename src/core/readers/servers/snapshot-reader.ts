import type { Entry, ToolEntry } from '../../base/entries';
import { configuredServers } from '../../hosts/server-config';
import { loadingOf } from '../../hosts/server-loading';
import type { Loading } from '../../hosts/server-loading';
import { parseSnapshot, serverOfSnapshot } from './snapshot';
import type { LocatedTool } from './snapshot';
import { displayWords } from './target';
import { FILE_START, withLf } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { Reader } from '../reader';
import { MCP_NOTE, MCP_SWITCH } from '../../tools/switches';

type Placement = Pick<ToolEntry, 'load' | 'alwaysLoad' | 'external' | 'notes' | 'deferSwitch'>;

/** The tools in `.footprint/servers/NAME.json`. */
export const snapshotReader: Reader = {
  perHost: true,
  matches: (file) => serverOfSnapshot(file) !== undefined,

  async read(source, { files, host }) {
    const { file } = source;
    const server = serverOfSnapshot(file) ?? '';
    const reading = parseSnapshot(source);
    if (reading.problem) return { problems: [reading.problem] };
    const { snapshot, instructionsRange } = reading;

    const { byName, problems } = await configuredServers(files, host);
    const configured = byName.get(server);
    // What was captured from a config's entry is another's server, also once that entry is gone.
    const lost = !configured && snapshot.fingerprint !== undefined;
    const removed = lost && problems.length === 0;
    const loading = configured
      ? loadingOf(configured, host, files)
      : lost
        ? unloaded(removed)
        : undefined;

    const entries: Entry[] = snapshot.tools.map((tool) => ({
      kind: 'tool',
      name: tool.definition.name,
      file,
      range: tool.range,
      nameRange: tool.nameRange,
      definition: tool.definition,
      format: 'MCP',
      origin: 'snapshot',
      server,
      ...(loading ? externalTool(tool, loading) : ownTool(tool)),
    }));
    if (!loading && snapshot.instructions !== '') {
      entries.push({
        kind: 'instructions',
        name: `${server} instructions`,
        file,
        range: instructionsRange,
        nameRange: instructionsRange,
        load: 'always',
        text: withLf(snapshot.instructions),
        imports: [],
      });
    }
    return { entries, problems: removed ? [leftOver(file, server)] : [] };
  },
};

function unloaded(removed: boolean): Loading {
  const note = removed
    ? 'No MCP config names its server any more.'
    : "An MCP config doesn't parse, and may name its server.";
  return { tool: () => ({ load: 'optional', note }) };
}

function leftOver(file: string, server: string): Problem {
  const message =
    `No MCP config names ${server} any more, so its tools are not counted. Delete this snapshot. ` +
    `If the server is this project's own, run: footprint capture ${displayWords([server])} -- COMMAND`;
  return { code: 'SERVER_REMOVED', file, range: FILE_START, message };
}

function externalTool(tool: LocatedTool, loading: Loading): Placement {
  const { load, note } = loading.tool(tool);
  const blocked =
    "its host decides how another's server loads. Use the fixes on the server's entry.";
  return {
    load,
    external: true,
    notes: [note],
    deferSwitch: { keeps: loading.keeps ?? 'name', blocked },
  };
}

function ownTool({ alwaysLoad }: LocatedTool): Placement {
  const notes = ["No MCP config names its server, so it counts as this project's own."];
  if (alwaysLoad !== false) return { load: 'always', external: false, alwaysLoad, notes };
  const blocked = "a snapshot is generated. Change the server's source, and capture it again.";
  return {
    load: 'deferred',
    external: false,
    notes: [...notes, MCP_NOTE],
    deferSwitch: { ...MCP_SWITCH, blocked },
  };
}

import type { HostId, Load, Residue } from '../base/entries';
import type { Files } from '../base/files';
import { CLAUDE_SETTINGS, claudeSettings, isDenied } from './claude-settings';
import { CLAUDE_CONFIG, HOST_CONFIGS } from './server-config';
import type { ConfiguredServer } from './server-config';
import type { CapturedTool } from '../readers/servers/snapshot';
import { recordOf, stringsOf } from '../base/text/values';

export interface Verdict {
  load: Load;
  /** Why, for the hover. */
  note: string;
}

/** How one host loads one configured server. */
export interface Loading {
  /** Why the host doesn't load the server at all. */
  off?: string;
  /** What stays of a deferred tool. Absent where the host defers none. */
  keeps?: Residue;
  tool(tool: CapturedTool): Verdict;
}

export const HOST_NAMES: Record<HostId, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  copilot: 'Copilot',
  cursor: 'Cursor',
  gemini: 'Gemini CLI',
};

const always = (note: string): Verdict => ({ load: 'always', note });
const deferred = (note: string): Verdict => ({ load: 'deferred', note });
const optional = (note: string): Verdict => ({ load: 'optional', note });
const off = (note: string): Loading => ({ off: note, tool: () => optional(note) });

export function loadingOf(server: ConfiguredServer, host: HostId, files: Files): Loading {
  return HOST_CONFIGS[host].includes(server.file)
    ? HOSTS[host](server, files)
    : off(`${HOST_NAMES[host]} doesn't read ${server.file}.`);
}

const HOSTS: Record<HostId, (server: ConfiguredServer, files: Files) => Loading> = {
  'claude-code'({ name, settings: { alwaysLoad } }, files) {
    const settings = claudeSettings(files);
    if (settings.disabledServers.includes(name)) {
      return off(`The server is under disabledMcpjsonServers in ${CLAUDE_SETTINGS}.`);
    }
    return {
      keeps: 'name',
      tool(tool) {
        if (isDenied(settings, name, tool.definition.name)) {
          return optional(`permissions.deny in ${CLAUDE_SETTINGS} removes it.`);
        }
        if (settings.searchOff) {
          return always(`${settings.searchOff} in ${CLAUDE_SETTINGS} can turn tool search off.`);
        }
        if (alwaysLoad !== false && tool.alwaysLoad)
          return always('Its own _meta sets alwaysLoad.');
        if (alwaysLoad === true && tool.alwaysLoad !== false) {
          return always('Its server is set to alwaysLoad.');
        }
        return deferred('Claude Code defers it and keeps its name.');
      },
    };
  },

  codex({ settings }) {
    if (settings.enabled === false) return off('The server has enabled = false.');
    const removed = removal(settings, 'enabled_tools', 'disabled_tools');
    const verdict = stringsOf(settings.omit_tools_from).includes('deferred')
      ? always('Its server has "deferred" under omit_tools_from.')
      : deferred('Codex defers it, on models that have tool search.');
    return { keeps: 'nothing', tool: (tool) => removed(tool) ?? verdict };
  },

  copilot({ file, settings }) {
    const listsTools = file === CLAUDE_CONFIG && !stringsOf(settings.tools).includes('*');
    const removed = removal(listsTools ? settings : {}, 'tools');
    const verdict = always('Copilot defers tools only on some models, so it is counted in full.');
    return { tool: (tool) => removed(tool) ?? verdict };
  },

  cursor({ settings }) {
    if (settings.disabled === true) return off('The server is marked as disabled.');
    return { keeps: 'name', tool: () => deferred('Cursor sends its name and reads it on demand.') };
  },

  gemini({ name, settings, document }) {
    const { allowed, excluded } = recordOf(document.mcp);
    if (stringsOf(excluded).includes(name)) return off('The server is under mcp.excluded.');
    if (stringsOf(allowed).length > 0 && !stringsOf(allowed).includes(name)) {
      return off('The server is not under mcp.allowed.');
    }
    const removed = removal(settings, 'includeTools', 'excludeTools');
    return { tool: (tool) => removed(tool) ?? always('Gemini CLI defers no tools.') };
  },
};

/** A server's allow list and deny list. The deny list wins. */
function removal(
  settings: Record<string, unknown>,
  allowKey: string,
  denyKey?: string,
): (tool: CapturedTool) => Verdict | undefined {
  const allowed = Array.isArray(settings[allowKey]) && new Set(stringsOf(settings[allowKey]));
  const denied = new Set(stringsOf(denyKey && settings[denyKey]));
  return ({ definition: { name } }) => {
    if (denied.has(name)) return optional(`Its server lists it under ${denyKey}.`);
    if (allowed && !allowed.has(name)) return optional(`Its server's ${allowKey} leaves it out.`);
    return undefined;
  };
}

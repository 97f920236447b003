import { listOf, stringsOf } from '../../base/text/values';
import { serverLists } from '../guards';
import type { Host } from '../host';
import { always, apiName, configsAt, deferred, toolLists } from '../parts';
import { settingIn } from '../settings';
import { MCP_JSON } from './claude-code/mcp';
import { COPILOT_AGENTS, COPILOT_GUARDS, COPILOT_RULES, COPILOT_SKILLS } from './copilot';

const MCP_CONFIG = '.github/mcp.json';
const CONFIGS = [MCP_CONFIG, '~/.copilot/mcp-config.json'];
const SETTINGS = '.github/copilot/settings.json';
const DEFERS_FROM = 30;

export const copilotCli: Host<'copilot-cli'> = {
  id: 'copilot-cli',
  title: 'Copilot CLI',
  homes: [],
  signs: [MCP_CONFIG],
  readsAbove: ['instructions', 'skill', 'agent'],
  builtIn: {
    version: '1.0.102',
    models: [
      {
        'claude-sonnet-5': 17_247,
        'claude-opus-5': 17_239,
        'claude-sonnet-4-6': 12_577,
        'gpt-5.5': 10_274,
      },
    ],
    changes: [],
    settingsOn: () => [],
  },
  instructions: {
    names: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'],
    files: ['~/.copilot/copilot-instructions.md'],
    rules: COPILOT_RULES,
    importDepth: 5,
  },
  skill: COPILOT_SKILLS,
  command: { ...COPILOT_SKILLS, folders: ['.claude/commands'], needs: [] },
  agent: COPILOT_AGENTS,
  guards: {
    paths: [...COPILOT_GUARDS.paths, MCP_JSON.file, ...CONFIGS],
    read: (settings, source) => [
      ...COPILOT_GUARDS.read(settings, source),
      ...serverLists(settings.mcpServers, 'tools'),
    ],
  },
  mcp: {
    configs: [MCP_JSON, ...configsAt(CONFIGS, { key: 'mcpServers', variables: 'bare' })],
    defers: { keeps: 'name', needsToolSearch: true },
    nameOf: (server, tool) => apiName(`${server}-${tool}`),
    off: ({ name }, files) =>
      stringsOf(settingIn(files, SETTINGS, 'disabledMcpServers')).includes(name)
        ? `The server is under disabledMcpServers in ${SETTINGS}.`
        : undefined,
    loading({ settings }, _tool, _files, count) {
      if (settings.deferTools === 'never') return always('Its server sets deferTools to "never".');
      return count < DEFERS_FROM
        ? always(`Copilot CLI defers tools from ${DEFERS_FROM} on, and this server has fewer.`)
        : deferred('Copilot CLI defers it, on models that have tool search.');
    },
    switchOff: ({ name }) => ({ file: SETTINGS, path: ['disabledMcpServers', -1], value: name }),
    ...toolLists('tools'),
    toolSwitch({ file, path, settings }, tool) {
      const index = listOf(settings.tools).indexOf(tool);
      return index < 0 ? undefined : { file, path: [...path, 'tools', index] };
    },
  },
};

import { isPersonal } from '../../../base/files';
import { listOf, stringsOf, valueAt } from '../../../base/text/values';
import { AGENT_LIST, ASK_RULE, DENY_RULE, hookGuards, patternGuard } from '../../guards';
import type { Spellings } from '../../guards';
import type { GuardFacts } from '../../host';
import type { McpConfig, McpFacts, Setting } from '../../mcp-facts';
import { always, apiName, deferred, matchesStars, optional } from '../../parts';
import { withRootFlattened } from '../../schema-rewrites';
import { positive, settingIn } from '../../settings';
import { denied, LAYERS, searchOff, setting, SETTINGS } from './settings';

const STATE = '~/.claude.json';

export const MCP_JSON: McpConfig = {
  file: '.mcp.json',
  key: 'mcpServers',
  variables: 'braced',
  folderVariables: { CLAUDE_PROJECT_DIR: 'project', CLAUDE_PLUGIN_ROOT: 'plugin' },
  keepsUnset: true,
  projectVariable: 'CLAUDE_PROJECT_DIR',
  hasRoots: true,
  blockedIn({ name, file }, files, projectPath = '') {
    const lists = (...keys: [string, ...string[]]): boolean =>
      stringsOf(settingIn(files, ...keys)).includes(name);
    const isDenied = (layer: string): boolean =>
      listOf(settingIn(files, layer, 'deniedMcpServers')).some(
        (rule) => valueAt(rule, 'serverName') === name,
      );
    const declined = 'disabledMcpjsonServers';
    const keys = isPersonal(file) ? ['disabledMcpServers'] : ['disabledMcpServers', declined];
    const paths = [projectPath, projectPath.replaceAll('\\', '/')];
    if (paths.some((path) => keys.some((key) => lists(STATE, 'projects', path, key)))) return STATE;
    return LAYERS.find(
      (layer) => isDenied(layer) || (layer !== SETTINGS && lists(layer, declined)),
    );
  },
};

const mcpName = (...parts: string[]): string => apiName(['mcp', ...parts].join('__'));

/** A rule may name a whole server, while a hook's matcher sees only the tool's full name. */
const inRules: Spellings = (server, tool) => [mcpName(server), mcpName(server, tool)];

export const guards: GuardFacts = {
  paths: [...LAYERS, '~/.claude/settings.local.json'],
  listed: ['agent', 'skill', 'command'],
  read: (settings) => [
    ...patternGuard(DENY_RULE, valueAt(settings, 'permissions', 'deny'), inRules),
    ...patternGuard(ASK_RULE, valueAt(settings, 'permissions', 'ask'), inRules),
    ...hookGuards(settings.hooks, ['PreToolUse', 'PermissionRequest'], (...names) => [
      mcpName(...names),
    ]),
    ...patternGuard(AGENT_LIST, settings.tools, inRules),
    ...patternGuard({ ...AGENT_LIST, kind: 'rule' }, settings.disallowedTools, inRules),
    ...patternGuard(DENY_RULE, settings['disallowed-tools'], inRules),
  ],
};

/** An `allow` rule only skips a prompt. A tool leaves the context by a `deny` rule. */
function denyRule(server: string, tool: string): Setting {
  return { file: SETTINGS, path: ['permissions', 'deny', -1], value: mcpName(server, tool) };
}

export const mcp: McpFacts = {
  configs: [MCP_JSON, { ...MCP_JSON, file: STATE, projectsKey: 'projects' }],
  defers: { keeps: 'name', needsToolSearch: true },
  nameOf: mcpName,
  rewrite: (tool) => ({ ...tool, inputSchema: withRootFlattened(tool.inputSchema) }),
  textCap: (files) =>
    positive(setting(files, false, 'env', 'CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH')) ?? 4096,
  limits: { name: 64, rootCombinators: 'flattened' },

  off({ name, file, document }, files) {
    if (stringsOf(document.disabledMcpServers).includes(name)) return 'It is switched off in /mcp.';
    return !isPersonal(file) &&
      stringsOf(setting(files, false, 'disabledMcpjsonServers')).includes(name)
      ? `The server is under disabledMcpjsonServers in ${SETTINGS}.`
      : undefined;
  },

  loading({ name, file, settings: { alwaysLoad } }, tool, files) {
    const where = isPersonal(file) ? 'the settings' : SETTINGS;
    const [server, full] = [mcpName(name), mcpName(name, tool.definition.name)];
    if (
      denied(files, isPersonal(file)).some((rule) => rule === server || matchesStars(rule, full))
    ) {
      return optional(`permissions.deny in ${where} removes it.`);
    }
    const off = searchOff(files, isPersonal(file));
    if (off) return always(`${off} in ${where} can turn tool search off.`);
    if (alwaysLoad !== false && tool.alwaysLoad) return always('Its own _meta sets alwaysLoad.');
    return alwaysLoad === true && tool.alwaysLoad !== false
      ? always('Its server is set to alwaysLoad.')
      : deferred('Claude Code defers it and keeps its name, on models that have tool search.');
  },

  switchOff: ({ name }) => ({ file: SETTINGS, path: ['disabledMcpjsonServers', -1], value: name }),
  keepOnly: ({ name }, _, dropped) => dropped.map((tool) => denyRule(name, tool)),
  toolSwitch: ({ name }, tool, files) =>
    searchOff(files, false) ? denyRule(name, tool) : undefined,

  deferSwitch({ name, file, path }, files) {
    const off = searchOff(files, false);
    const title = `Turn alwaysLoad off for ${name}, deferring its tools`;
    if (!off) return { title, file, path: [...path, 'alwaysLoad'], value: false };
    if (off !== 'ENABLE_TOOL_SEARCH') return undefined;
    const turnOn = "Turn Claude Code's tool search on for every server";
    return { title: turnOn, file: SETTINGS, path: ['env', off], value: 'true' };
  },
};

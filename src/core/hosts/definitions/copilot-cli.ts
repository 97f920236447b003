import type { Entry, Load } from '../../base/entries';
import type { Files } from '../../base/files';
import { shortened } from '../../base/text/format';
import { listOf, recordOf, stringsOf } from '../../base/text/values';
import { serverLists } from '../guards';
import type { Framing, Host, ListedFacts } from '../host';
import { always, apiName, configsAt, deferred, optional, toolLists } from '../parts';
import { firstSetting, settingIn } from '../settings';
import { CLAUDE_RULES } from './claude-code/host';
import { MCP_JSON } from './claude-code/mcp';
import { COPILOT_AGENTS, COPILOT_GUARDS, COPILOT_RULES, COPILOT_SKILLS } from './copilot';

const MCP_CONFIG = '.github/mcp.json';
const CONFIGS = [MCP_CONFIG, '~/.copilot/mcp-config.json'];
const SETTINGS = '.github/copilot/settings.json';
const HOOK_FOLDERS = ['.github/hooks', '~/.copilot/hooks'];
/** It defers once there are over 30 tools, and has 17 of its own. */
const DEFERS_FROM = 14;

const SKILLS: ListedFacts = {
  ...COPILOT_SKILLS,
  folders: COPILOT_SKILLS.folders.filter((folder) => folder !== '~/.claude/skills'),
  depth: Infinity,
  describesFromBody: true,
  line({ name, description }) {
    const children = { name, description: escapeXml(description), location: 'project' };
    return `<skill>\n${Object.entries(children)
      .map(([tag, text]) => `  <${tag}>${text}</${tag}>\n`)
      .join('')}</skill>\n`;
  },
};

const ENTITIES = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const escapeXml = (text: string): string =>
  text.replace(/[&<>"']/g, (sign) => `&${ENTITIES[sign as keyof typeof ENTITIES]};`);

function framing(entry: Entry, load: Load, model: string): Framing | undefined {
  const { kind, name } = entry;
  // The words that say when to search, and a tool for it where the API brings none.
  if (kind === 'tool') return { once: load !== 'deferred' ? 0 : /gpt/i.test(model) ? 140 : 470 };
  if (kind === 'server') return { text: `${name} ${name}`, tokens: 18 };
  if (kind === 'agent') return { once: 12 };
  if (kind !== 'instructions') return undefined;
  return load === 'always' ? { tokens: 20 } : { tokens: 1, once: 145 };
}

/** It also runs the hooks in Claude Code's settings. */
function hasStartHook(files: Files): boolean {
  const own = HOOK_FOLDERS.flatMap((at) => files.list(at).map(({ name }) => `${at}/${name}`));
  return [...own, SETTINGS, '.claude/settings.json']
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => Object.keys(recordOf(settingIn(files, file, 'hooks'))))
    .some((event) => /^(sessionStart|userPromptSubmit)/i.test(event));
}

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
    modelIn: (files) => firstSetting(files, [SETTINGS, '~/.copilot/settings.json'], 'model'),
    settingsOn: (files) => (hasStartHook(files) ? ['a hook that adds context'] : []),
  },
  instructions: {
    names: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'],
    files: ['~/.copilot/copilot-instructions.md'],
    rules: [...COPILOT_RULES, ...CLAUDE_RULES.slice(0, 1)].map((rule) => ({
      ...rule,
      isOnByDefault: true,
    })),
    ruleLine: (rule) =>
      rule.always ? '' : `| ${rule.globs} | '${rule.file}' | ${rule.description} |`,
    skipsCopies: true,
    importDepth: 5,
    importsNothingIn: ['GEMINI.md'],
    repeatsImports: true,
  },
  skill: SKILLS,
  command: {
    ...SKILLS,
    folders: ['.claude/commands'],
    needs: [],
    loading: ({ pathName }) =>
      pathName.includes(':') ? optional('It lists no command in a subfolder.') : undefined,
  },
  agent: {
    ...COPILOT_AGENTS,
    line: ({ name, description }) => `- **${name}**: ${description}\n\n, "${name}"`,
  },
  listingBudget: () => ({
    size: 15_000,
    taken: 780,
    unit: 'characters',
    overflow: { names: 5000 },
  }),
  framing,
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
    countsTools: true,
    rewrite: (tool, { name }) => ({ ...tool, listedAs: `- ${name}\n` }),
    instructions: (text, count) => (count < DEFERS_FROM ? '' : shortened(text, 160)),
    nameOf: (server, tool) => apiName(`${server}-${tool}`),
    off: ({ name }, files) =>
      stringsOf(settingIn(files, SETTINGS, 'disabledMcpServers')).includes(name)
        ? `The server is under disabledMcpServers in ${SETTINGS}.`
        : undefined,
    loading({ settings }, _tool, _files, count) {
      if (settings.deferTools === 'never') return always('Its server sets deferTools to "never".');
      return count < DEFERS_FROM
        ? always(`Copilot CLI defers tools from ${DEFERS_FROM} on, and the servers have fewer.`)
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

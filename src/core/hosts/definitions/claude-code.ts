import picomatch from 'picomatch';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { nameOf, parentOf } from '../../base/paths';
import { listOf, recordOf, stringOf, stringsOf } from '../../base/text/values';
import { neighbour } from '../../syntax/json-tree';
import type { Host, Injection, ListedFacts, ListedFile, ListedLoading } from '../host';
import type { PluginFormat, RuleFolder } from '../host';
import type { McpConfig, McpFacts } from '../mcp-facts';
import { alsoAtHome, always, apiName, bullet, CHARACTERS_PER_TOKEN, deferred } from '../parts';
import { disabling, jsonFix, matchesStars, onDemand, optional, SKILL_KEYS } from '../parts';
import { withRootFlattened } from '../schema-rewrites';
import { oneOrMany, positive, settingIn, valueAt } from '../settings';

const SETTINGS = '.claude/settings.json';
const LAYERS = ['.claude/settings.local.json', SETTINGS, `~/${SETTINGS}`];

/** Only the committed settings apply to a project's file, so that every machine gates alike. */
function setting(files: Files, personal: boolean, ...keys: string[]): unknown {
  return (personal ? LAYERS : [SETTINGS])
    .map((file) => settingIn(files, file, ...keys))
    .find((value) => value !== undefined);
}

export const CLAUDE_RULES: RuleFolder[] = alsoAtHome('.claude/rules').map((folder) => ({
  folder,
  suffix: '.md',
  scope: 'paths',
}));

function overridden({
  file,
  name,
  pathName,
  inPlugin,
  files,
}: ListedFile): ListedLoading | undefined {
  if (inPlugin) return undefined;
  const overrides = [name, pathName].map((key) =>
    setting(files, isPersonal(file), 'skillOverrides', key),
  );
  const override = overrides.find(Boolean);
  const note = `skillOverrides sets it to "${String(override)}".`;
  if (override === 'name-only') return { ...always(note), sends: 'name' };
  if (override === 'user-invocable-only') return onDemand(note);
  return override === 'off' ? optional(note) : undefined;
}

function scoped({ inPlugin, items }: ListedFile): ListedLoading | undefined {
  const globs = items('paths');
  if (inPlugin || globs.every((glob) => glob === '**')) return undefined;
  return onDemand(`Listed only for work on files that match ${globs.join(', ')}.`);
}

function toolsOf({ items }: ListedFile): string {
  const [allowed, denied] = [items('tools'), new Set(items('disallowedTools'))];
  if (allowed.length > 0) return allowed.filter((tool) => !denied.has(tool)).join(', ') || 'None';
  return denied.size > 0 ? `All tools except ${[...denied].join(', ')}` : 'All tools';
}

const LIKE_A_SKILL: Omit<ListedFacts, 'folders'> = {
  line: bullet,
  readsManualKey: true,
  listsWhenToUse: true,
  describesFromBody: true,
  descriptionCap: ({ file, files }) =>
    positive(setting(files, isPersonal(file), 'skillListingMaxDescChars')) ?? 1536,
  keys: `${SKILL_KEYS.join(' ')} when_to_use argument-hint arguments disable-model-invocation user-invocable disallowed-tools model effort context agent background hooks paths shell`.split(
    ' ',
  ),
};

/** A style is chosen by the name in its frontmatter, or else by that of its file. */
function outputStyle(settingsFile: string, files: Files): Injection[] {
  const name = stringOf(settingIn(files, settingsFile, 'outputStyle'));
  const personal = settingsFile !== SETTINGS;
  if (!name || (personal && setting(files, true, 'outputStyle') !== name)) return [];
  const titleOf = (file: string): string | undefined =>
    /^name:[ \t]*["']?(.*?)["']?\s*$/m.exec(neighbour(files, file)?.text ?? '')?.[1];
  const file = alsoAtHome('.claude/output-styles')
    .filter((folder) => personal || !isPersonal(folder))
    .flatMap((folder) => files.list(folder).map((entry) => `${folder}/${entry.name}`))
    .find((path) => path.endsWith('.md') && (titleOf(path) ?? nameOf(path).slice(0, -3)) === name);
  const note = `outputStyle in ${settingsFile} puts it in the system prompt.`;
  return file ? [{ name, path: ['outputStyle'], note, file, dropsFrontmatter: true }] : [];
}

export const MCP_JSON: McpConfig = {
  file: '.mcp.json',
  key: 'mcpServers',
  variables: 'braced',
  folderVariables: { CLAUDE_PROJECT_DIR: 'project', CLAUDE_PLUGIN_ROOT: 'plugin' },
  keepsUnset: true,
};

const mcpName = (...parts: string[]): string => apiName(['mcp', ...parts].join('__'));

/** A rule with a scope, such as `Bash(rm *)`, leaves the tool in the context. */
function denied(files: Files, personal: boolean): string[] {
  return stringsOf(setting(files, personal, 'permissions', 'deny')).filter(
    (rule) => !rule.includes('('),
  );
}

/** The setting that keeps tools from being deferred, where one does. */
function searchOff(files: Files, personal: boolean): string | undefined {
  if (denied(files, personal).includes('ToolSearch')) return 'permissions.deny';
  const env = (name: string): string => {
    const value = setting(files, personal, 'env', name);
    return typeof value === 'object' ? '' : String(value ?? '').toLowerCase();
  };
  const betas = 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS';
  if (/^(1|true|yes|on)$/.test(env(betas))) return betas;
  const search = env('ENABLE_TOOL_SEARCH');
  // `auto` defers only past a share of the window, so its worst case is that nothing is deferred.
  if (/^(0|false|no|off|auto|auto:0*[1-9]\d*)$/.test(search)) return 'ENABLE_TOOL_SEARCH';
  const thirdParty = !/^$|^https:\/\/api\.anthropic\.com(\/|$)/.test(env('ANTHROPIC_BASE_URL'));
  return thirdParty && search === '' ? 'ANTHROPIC_BASE_URL' : undefined;
}

const mcp: McpFacts = {
  configs: [MCP_JSON, { ...MCP_JSON, file: '~/.claude.json', projectsKey: 'projects' }],
  defers: { keeps: 'name', needsToolSearch: true },
  nameOf: mcpName,
  rewrite: (tool) => ({ ...tool, inputSchema: withRootFlattened(tool.inputSchema) }),
  textCap: (files) =>
    positive(setting(files, false, 'env', 'CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH')) ?? 2048,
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
  // Its `allow` rules only skip a prompt. A tool leaves the context by a `deny` rule.
  keepOnly: ({ name }, _, dropped) =>
    dropped.map((tool) => ({
      file: SETTINGS,
      path: ['permissions', 'deny', -1],
      value: mcpName(name, tool),
    })),

  switches({ name, file, path }, files, tool) {
    const off = searchOff(files, false);
    const title = `Turn alwaysLoad off for ${name}, deferring its tools`;
    if (!off) return jsonFix(title, files, file, [...path, 'alwaysLoad'], false);
    const turnOn = "Turn Claude Code's tool search on for every server";
    const rule = mcpName(name, tool ?? '');
    return [
      ...(off === 'ENABLE_TOOL_SEARCH'
        ? jsonFix(turnOn, files, SETTINGS, ['env', off], 'true')
        : []),
      ...(tool ? jsonFix(disabling(tool), files, SETTINGS, ['permissions', 'deny', -1], rule) : []),
    ];
  },
};

const plugins: PluginFormat = {
  noun: 'plugin',
  manifest: '.claude-plugin/plugin.json',
  marketplace: '.claude-plugin/marketplace.json',
  config: MCP_JSON,

  paths(part, { manifest, listing }) {
    const named = (key: string): string[] =>
      [manifest, listing].flatMap((one) => oneOrMany(one?.value[key]));
    const isSet = (key: string): boolean =>
      [manifest, listing].some((one) => one?.value[key] !== undefined);
    if (part === 'context') return [];
    if (part === 'servers') return [MCP_JSON.file, ...named('mcpServers')];
    if (part === 'hooks') return ['hooks/hooks.json', ...named('hooks')];
    if (part !== 'skill') return isSet(`${part}s`) ? named(`${part}s`) : [`${part}s`];
    // A marketplace entry's list is the whole set, while a manifest's adds to the default.
    if (listing?.value.skills !== undefined) return oneOrMany(listing.value.skills);
    return ['skills', ...(isSet('skills') ? named('skills') : ['SKILL.md'])];
  },

  listedName: (plugin, name) => `${stringOf(plugin.manifest?.value.name) || plugin.name}:${name}`,
  serverName: (plugin, name) => `plugin_${plugin.name}_${name}`,

  switch: {
    file: SETTINGS,
    read({ name, folder, manifest }, files) {
      const layers = isPersonal(folder) ? LAYERS : [SETTINGS];
      const states = layers.map((file) =>
        Object.entries(recordOf(settingIn(files, file, 'enabledPlugins')))
          .filter(([id]) => [name, manifest?.value.name].includes(id.split('@')[0]))
          .map(([, value]) => value === true || Array.isArray(value)),
      );
      return states.find((values) => values.length > 0)?.includes(true);
    },
  },

  installed(files) {
    const home = '~/.claude/plugins';
    const records = recordOf(settingIn(files, `${home}/installed_plugins.json`, 'plugins'));
    return Object.entries(records).flatMap(([id, installs]) => {
      const [name, market] = id.split('@');
      const path = stringOf(valueAt(listOf(installs).at(-1) ?? installs, 'installPath')) ?? '';
      const [, inside] =
        /\/plugins\/((?:cache|marketplaces)\/.+?)\/?$/.exec(path.replaceAll('\\', '/')) ?? [];
      const marketplace = `${home}/marketplaces/${market}/${plugins.marketplace}`;
      return inside ? [{ folder: `${home}/${inside}`, name, marketplace }] : [];
    });
  },
};

const OWN_FILES = ['CLAUDE.md', '.claude/CLAUDE.md'];

export const claudeCode: Host<'claude-code'> = {
  id: 'claude-code',
  title: 'Claude Code',
  homes: [parentOf(SETTINGS)],
  signs: [
    ...['CLAUDE.md', MCP_JSON.file, SETTINGS],
    ...['CLAUDE.md', 'AGENTS.md', 'rules', 'skills', 'commands', 'agents'].map(
      (name) => `.claude/${name}`,
    ),
  ],
  readsAbove: ['instructions', 'skill'],
  personalNames: { always: ['CLAUDE.local.md', 'settings.local.json'] },
  models: { runs: /claude|sonnet|opus|haiku|fable|mythos/i, usual: 'claude-sonnet-5' },
  // Sonnet 4.6 has its long window only by opting in.
  window: ({ id, contextWindow }) => (/sonnet.4.6(?!.*\[1m\])/i.test(id) ? 200_000 : contextWindow),
  builtIn: { tokens: 4200, source: 'An illustration in its docs. Its own tools come on top.' },
  memoryCap: { lines: 200, bytes: 25_000 },
  instructions: {
    names: [...OWN_FILES, 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md'],
    files: ['~/.claude/CLAUDE.md'],
    rules: CLAUDE_RULES,
    // CLAUDE.local.md displaces AGENTS.md too, but a personal file never moves the floor.
    givesWay: { 'AGENTS.md': OWN_FILES, '.claude/AGENTS.md': OWN_FILES },
    givesWayAbove: true,
    importDepth: 4,
    stripsComments: true,
    strictScope: true,
    maxFileBytes: 4 * 1024 * 1024,
    excludes(file, personal, files) {
      // The patterns are meant for absolute paths, so only those that fit any checkout can match.
      const globs = oneOrMany(setting(files, personal, 'claudeMdExcludes')).filter((glob) =>
        glob.startsWith('**'),
      );
      const isExcluded =
        globs.length > 0 && picomatch(globs, { dot: true })(file.replaceAll('../', ''));
      return isExcluded ? 'claudeMdExcludes leaves it out.' : undefined;
    },
  },
  skills: {
    ...LIKE_A_SKILL,
    folders: alsoAtHome('.claude/skills'),
    foundBelow: true,
    loading: (skill) => overridden(skill) ?? scoped(skill),
  },
  commands: { ...LIKE_A_SKILL, folders: alsoAtHome('.claude/commands'), loading: overridden },
  agents: {
    folders: alsoAtHome('.claude/agents'),
    needs: ['name', 'description'],
    line: bullet,
    detail: (agent) => ` (Tools: ${toolsOf(agent)})`,
    routing: { claudeModels: true },
    keys: 'name description tools disallowedTools model effort permissionMode maxTurns skills mcpServers hooks memory background isolation color initialPrompt'.split(
      ' ',
    ),
  },
  listingBudget(window, files) {
    const share = positive(setting(files, false, 'skillListingBudgetFraction')) ?? 0.01;
    const fixed = positive(setting(files, false, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'));
    const size = fixed ?? Math.floor((window ?? 200_000) * CHARACTERS_PER_TOKEN * share);
    return { size, unit: 'characters', overflow: 'drops-descriptions' };
  },
  settingsFiles: LAYERS,
  injected: outputStyle,
  hooks: { events: ['SessionStart', 'UserPromptSubmit'], takesPlainText: true },
  mcp,
  plugins,
};

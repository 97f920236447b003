import type { Entry } from '../../base/entries';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { childOf } from '../../base/paths';
import { objectOf } from '../../base/schemas';
import { listOf, recordOf, stringOf, stringsOf, valueAt } from '../../base/text/values';
import { off, withoutTools } from '../built-in';
import type { BuiltInTable } from '../built-in';
import { AGENT_LIST, ASK_RULE, DENY_RULE, hookGuards, patternGuard, serverLists } from '../guards';
import type { Spellings } from '../guards';
import type { Framing, Guard, Host, InstructionFacts } from '../host';
import type { McpConfig } from '../mcp-facts';
import {
  absolute,
  alsoAtHome,
  always,
  element,
  optional,
  pathFrom,
  SKILL_KEYS,
  SOME_FILE,
  toolLists,
} from '../parts';
import { firstSetting, oneOrMany, settingIn } from '../settings';

const SETTINGS = '.gemini/settings.json';
const CONTEXT = 'GEMINI.md';
const EXTENSIONS = '~/.gemini/extensions';
const LONGEST_NAME = 63;

/** The variables that a server doesn't get. */
const WITHHELD =
  /token|secret|passw(or)?d|key|auth|credential|creds|private|cert|^(client_id|connection_string|database_url|db_uri|slack_webhook_url)$/i;

const CONFIG: McpConfig = {
  file: SETTINGS,
  key: 'mcpServers',
  variables: 'bare',
  folderVariables: { workspacePath: 'project', extensionPath: 'plugin' },
  inherits: (variable) => !WITHHELD.test(variable),
  hasRoots: true,
  blockedIn: ({ name }, files) =>
    alsoAtHome(SETTINGS).find((file) => {
      const list = (key: string): string[] => stringsOf(settingIn(files, file, 'mcp', key));
      const isLeftOut = list('allowed').length > 0 && !list('allowed').includes(name);
      return isLeftOut || (isPersonal(file) && list('excluded').includes(name));
    }),
};

/** Gemini CLI adds this parameter to every tool. Its wording is the host's, as it is sent. */
const WAIT_FOR_PREVIOUS = {
  type: 'boolean',
  description:
    'Set to true to wait for all previously requested tools in this turn to complete before ' +
    'starting. Set to false (or omit) to run in parallel. Use true when this tool depends on ' +
    'the output of previous tools.',
};

/** A list in the project's settings and, for the user's own file, in theirs too. */
function listed(files: Files, file: string, ...keys: string[]): string[] {
  const layers = isPersonal(file) ? alsoAtHome(SETTINGS) : [SETTINGS];
  return layers.flatMap((layer) => stringsOf(settingIn(files, layer, ...keys)));
}

const nameOf = (server: string, tool: string): string =>
  `mcp_${server}_${tool}`.replace(/[^\w.:-]/g, '_');

const spellings: Spellings = (server, tool) => [tool, nameOf(server, tool), `${server}__${tool}`];

/** A rule of the policy engine. With `mcpName`, its `toolName` is the bare one or is left out. */
function policy(rule: unknown): Guard[] {
  const { decision, mcpName, toolName = '*' } = recordOf(rule);
  if (decision === 'allow') return [];
  const server = stringOf(mcpName);
  const names = oneOrMany(toolName).map((tool) => (server ? `mcp_${server}_${tool}` : tool));
  return patternGuard(decision === 'deny' ? DENY_RULE : ASK_RULE, names, spellings);
}

function configured(files: Files): Partial<InstructionFacts> {
  const context = recordOf(settingIn(files, SETTINGS, 'context'));
  const names = [CONTEXT, ...oneOrMany(context.fileName).filter(Boolean)];
  const included = stringsOf(context.loadMemoryFromIncludeDirectories && context.includeDirectories)
    .flatMap((folder) => pathFrom('', folder) ?? [])
    .flatMap((folder) => names.map((name) => childOf(folder, name)));
  return { names, files: [`~/.gemini/${CONTEXT}`, ...included] };
}

function framing(entry: Entry): Framing | undefined {
  if (entry.kind === 'server')
    return { tokens: entry.text ? 36 : 0, once: entry.hasResources ? 253 : 0 };
  if (entry.kind !== 'instructions' || entry.embedded) return undefined;
  const from = `Context from: ${SOME_FILE} ---\n`;
  return { text: `--- ${from}--- End of ${from}`, once: 24 };
}

const FOLDER_TREE = 'context.includeDirectoryTree';
const TREE = { entries: 200, tokensEach: 7, closed: ['.git', 'node_modules', 'dist'] };

/** It draws the project's first files and folders, level by level. */
function treeTokens(files: Files): number {
  let count = 0;
  const folders = [''];
  for (const folder of folders) {
    const entries = files.list(folder);
    if ((count += entries.length) >= TREE.entries) break;
    const open = entries.filter(
      ({ type, name }) => type === 'folder' && !TREE.closed.includes(name),
    );
    folders.push(...open.map(({ name }) => childOf(folder, name)));
  }
  return Math.min(count, TREE.entries) * TREE.tokensEach;
}

const drawsTree = (files: Files): boolean =>
  firstSetting(files, alsoAtHome(SETTINGS), ...FOLDER_TREE.split('.')) !== false;

const TOOLS: Parameters<typeof withoutTools>[0] = {
  web_fetch: [[159, 214], 'Gemini can no longer read a web page.'],
  google_web_search: [[157, 78], 'Gemini can no longer search the web.'],
  enter_plan_mode: [[51, 59]],
  write_todos: [[0, 1285], 'Gemini keeps no list of its tasks.'],
  run_shell_command: [[528, 509]],
  replace: [[402, 977]],
  write_file: [[149, 124]],
};

const builtIn: BuiltInTable = {
  version: '0.72.0',
  models: [
    { 'gemini-3.1-pro-preview': 10_423, 'gemini-3.8-flash': 10_423, 'gemini-3.5-flash': 10_423 },
    { 'gemini-2.5-pro': 10_559 },
  ],
  changes: [
    ...withoutTools(TOOLS, (value) => ({ file: SETTINGS, path: ['tools', 'exclude', -1], value })),
    {
      when: [FOLDER_TREE],
      tokens: [-78, -78],
      offer: {
        settings: [{ file: SETTINGS, path: FOLDER_TREE.split('.'), value: false }],
        givesUp: "Gemini starts without an overview of the project's folders.",
      },
    },
  ],
  aboutProject: (files) => (drawsTree(files) ? treeTokens(files) : 0),
  modelIn: (files) => firstSetting(files, alsoAtHome(SETTINGS), 'model', 'name'),
  settingsOn(files) {
    const tools = (key: string): string[] => listed(files, `~/${SETTINGS}`, 'tools', key);
    const excluded = Object.keys(TOOLS).filter((tool) => tools('exclude').includes(tool));
    return [
      ...excluded.map(off),
      ...(drawsTree(files) ? [] : [FOLDER_TREE]),
      ...(tools('core').length > 0 ? ['tools.core'] : []),
    ];
  },
};

export const gemini: Host<'gemini'> = {
  id: 'gemini',
  title: 'Gemini CLI',
  homes: ['.gemini'],
  signs: [CONTEXT, SETTINGS, '.gemini/skills', '.gemini/commands', '.gemini/agents'],
  readsAbove: ['instructions'],
  models: { runs: /gemini/i, usual: 'gemini-3.1-pro-preview', isDefault: true },
  builtIn,
  instructions: {
    names: [CONTEXT],
    files: [`~/.gemini/${CONTEXT}`],
    rules: [],
    importDepth: 5,
    configured,
  },
  skill: {
    folders: alsoAtHome('.agents/skills', '.gemini/skills'),
    skipsCopies: true,
    needs: ['name', 'description'],
    // The tool that activates a skill names each one twice more.
    line: (skill, { file }) =>
      `${element('skill', { ...skill, location: absolute(file) }, '  ')}\n, '${skill.name}', '${skill.name}'`,
    loading: ({ file, name, files }) =>
      listed(files, file, 'skills', 'disabled').some(
        (one) => one.toLowerCase() === name.toLowerCase(),
      )
        ? optional('It is under skills.disabled in the settings.')
        : undefined,
    keys: SKILL_KEYS,
  },
  command: { folders: alsoAtHome('.gemini/commands'), suffix: '.toml', bodyKey: 'prompt' },
  agent: {
    folders: alsoAtHome('.gemini/agents'),
    needs: ['name', 'description'],
    line: (agent) => element('subagent', agent, '  '),
    keys: 'name description kind tools mcpServers model temperature max_turns'.split(' '),
  },
  framing,
  settingsFiles: alsoAtHome(SETTINGS),
  hooks: { events: ['SessionStart', 'BeforeAgent'], takesPlainText: false },
  guards: {
    paths: alsoAtHome(SETTINGS, '.gemini/policies'),
    read: ({ tools, rule, hooks, mcpServers }) => [
      ...patternGuard(DENY_RULE, valueAt(tools, 'exclude'), spellings),
      ...listOf(rule).flatMap(policy),
      ...hookGuards(hooks, ['BeforeTool'], spellings),
      ...serverLists(mcpServers, 'includeTools', 'excludeTools'),
      ...patternGuard(AGENT_LIST, tools, spellings),
    ],
  },
  mcp: {
    configs: [CONFIG, { ...CONFIG, file: `~/${SETTINGS}` }],
    nameOf,
    rewrite: ({ name, description, inputSchema }) => ({
      name: name.length > LONGEST_NAME ? `${name.slice(0, 30)}...${name.slice(-30)}` : name,
      description,
      inputSchema: {
        ...inputSchema,
        properties: { ...objectOf(inputSchema.properties), wait_for_previous: WAIT_FOR_PREVIOUS },
      },
    }),
    limits: { name: LONGEST_NAME, cutsName: true },
    off({ name, document }) {
      const { allowed, excluded } = recordOf(document.mcp);
      if (stringsOf(excluded).includes(name)) return 'The server is under mcp.excluded.';
      const leftOut = stringsOf(allowed).length > 0 && !stringsOf(allowed).includes(name);
      return leftOut ? 'The server is not under mcp.allowed.' : undefined;
    },
    loading({ name, file }, tool, files) {
      const names = [tool.definition.name, nameOf(name, tool.definition.name)];
      return listed(files, file, 'tools', 'exclude').some((one) => names.includes(one))
        ? optional('It is under tools.exclude in the settings.')
        : always('Gemini CLI defers no tools.');
    },
    switchOff: ({ file, name }) => ({ file, path: ['mcp', 'excluded', -1], value: name }),
    ...toolLists('includeTools', 'excludeTools'),
  },
  plugins: {
    noun: 'extension',
    manifest: 'gemini-extension.json',
    config: CONFIG,
    paths(part, { manifest }) {
      if (part === 'context') return oneOrMany(manifest?.value.contextFileName ?? CONTEXT);
      if (part === 'hooks') return ['hooks/hooks.json'];
      return part === 'skill' || part === 'agent' ? [`${part}s`] : [];
    },
    installed: (files) =>
      files.list(EXTENSIONS).map(({ name }) => ({ folder: `${EXTENSIONS}/${name}` })),
  },
};

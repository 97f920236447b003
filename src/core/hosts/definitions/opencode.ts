import picomatch from 'picomatch';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { isRecord, recordOf, stringsOf } from '../../base/text/values';
import { filesUnder, isVisible } from '../../base/walk';
import { off, withoutTools } from '../built-in';
import type { BuiltInTable } from '../built-in';
import { AGENT_LIST, ASK_RULE, DENY_RULE, hookOnAll } from '../guards';
import type { Guard, Host, Injection } from '../host';
import {
  absolute,
  alsoAtHome,
  always,
  apiName,
  bullet,
  configsAt,
  configuredAgent,
  element,
  matchesStars,
  optional,
  pathFrom,
  SKILL_KEYS,
  SOME_FILE,
} from '../parts';
import { settingIn } from '../settings';

const HOME = '~/.config/opencode';
const BEFORE_TOOL = 'tool.execute.before';
const CONFIGS = ['opencode.json', 'opencode.jsonc'].flatMap((name) => [
  name,
  `.opencode/${name}`,
  `${HOME}/${name}`,
]);

/** Its folders go by a plural name and by a singular one. */
const foldersOf = (kind: string): string[] =>
  ['.opencode', HOME].flatMap((home) => [`${home}/${kind}s`, `${home}/${kind}`]);

function agentsIn(config: string, files: Files): Injection[] {
  return Object.entries(recordOf(settingIn(files, config, 'agent'))).flatMap(([name, agent]) => {
    const { mode, disable } = recordOf(agent);
    return mode === 'primary' || disable === true ? [] : configuredAgent('agent', name, agent);
  });
}

function instructionsIn(config: string, files: Files): Injection[] {
  return stringsOf(settingIn(files, config, 'instructions')).flatMap((name, index): Injection[] => {
    const found = {
      name,
      path: ['instructions', index],
      note: `"instructions" in ${config} names it.`,
    };
    const folder = isPersonal(config) ? HOME : '';
    const pattern = /^https?:/.test(name) ? undefined : pathFrom(folder, name);
    if (!pattern) return [found];
    const { base, isGlob } = picomatch.scan(pattern);
    const candidates = isGlob ? filesUnder(base, files, isVisible) : [pattern];
    const matches = picomatch(pattern, { dot: true });
    return candidates
      .filter((file) => matches(file) && files.exists(file))
      .map((file) => ({ ...found, file }));
  });
}

/** It writes a command as one list, and a variable as `{env:NAME}`. */
function normalize(written: Record<string, unknown>): Record<string, unknown> {
  const text = JSON.stringify(written).replace(/\{env:(\w+)\}/g, '${$1}');
  const { command, environment, type, ...rest } = recordOf(JSON.parse(text));
  const [program, ...args] = stringsOf(command);
  return type === 'remote' ? rest : { ...rest, command: program, args, env: environment };
}

const nameOf = (server: string, tool: string): string => apiName(`${server}_${tool}`);

/** Patterns with their actions. `permission` comes after the older `tools`, and so overrides it. */
function rulesIn(settings: unknown): [pattern: string, action: unknown][] {
  const { tools, permission } = recordOf(settings);
  const older = Object.entries(recordOf(tools)).map(([name, on]): [string, unknown] => [
    name,
    on === false ? 'deny' : 'allow',
  ]);
  const table = typeof permission === 'string' ? { '*': permission } : recordOf(permission);
  return [...older, ...Object.entries(table)];
}

/** The last rule that matches decides. An action may be a table by `subject`, such as a skill's name. */
function actionOn(settings: unknown[], name: string, subject = '*'): unknown {
  return settings
    .flatMap(rulesIn)
    .filter(([pattern]) => matchesStars(pattern, name))
    .flatMap(([, action]) => Object.entries(isRecord(action) ? action : { '*': action }))
    .findLast(([pattern]) => matchesStars(pattern, subject))?.[1];
}

/** The weakest first. Only the committed ones apply to a project's file. */
function configsFor(file: string, files: Files): unknown[] {
  const own = isPersonal(file) ? CONFIGS.filter(isPersonal) : [];
  const layers = [...own, ...CONFIGS.filter((one) => !isPersonal(one))];
  return layers.map((config) => settingIn(files, config));
}

function permissions(settings: unknown, isAgent: boolean): Guard[] {
  const written = rulesIn(settings)
    .map(([pattern]) => pattern)
    .join(' ');
  return Object.entries({ deny: DENY_RULE, ask: ASK_RULE }).map(([action, label]) => ({
    ...(isAgent ? AGENT_LIST : label),
    written,
    matches: (server, tool) => actionOn([settings], nameOf(server, tool)) === action,
  }));
}

const TOOLS: Parameters<typeof withoutTools>[0] = {
  task: [[1204, 910, 755, 826], 'opencode can no longer start subagents.'],
  todowrite: [[946, 711, 548, 615], 'opencode keeps no list of its tasks.'],
  webfetch: [[471, 348, 235, 289], 'opencode can no longer read a web page.'],
  bash: [[1863, 1351, 1089, 1221]],
  // This one stands for every tool that writes.
  edit: [[1002, 750, 306, 642]],
  read: [[604, 469, 320, 381]],
  grep: [[437, 326, 221, 263]],
  glob: [[374, 275, 197, 229]],
  skill: [[218, 164, 99, 128]],
};

const builtIn: BuiltInTable = {
  version: '1.19.5',
  models: [
    { 'claude-sonnet-5': 10_322, 'claude-opus-5': 10_252 },
    { 'claude-sonnet-4-6': 7846 },
    { 'gpt-5.5': 5882 },
    { 'gemini-3.1-pro-preview': 8360 },
  ],
  changes: withoutTools(TOOLS, (tool) => ({
    file: 'opencode.json',
    path: ['permission', tool],
    value: 'deny',
  })),
  modelIn: (files) =>
    configsFor(HOME, files)
      .map((config) => recordOf(config).model)
      .findLast(Boolean),
  settingsOn: (files) =>
    Object.keys(TOOLS)
      .filter((tool) => actionOn(configsFor(HOME, files), tool) === 'deny')
      .map(off),
};

export const opencode: Host<'opencode'> = {
  id: 'opencode',
  title: 'opencode',
  homes: ['.opencode', 'opencode'],
  signs: ['opencode.json', 'opencode.jsonc', '.opencode'],
  readsAbove: ['instructions', 'skill'],
  builtIn,
  instructions: {
    names: ['AGENTS.md', 'CLAUDE.md'],
    files: [`${HOME}/AGENTS.md`, '~/.claude/CLAUDE.md'],
    rules: [],
    givesWay: {
      'CLAUDE.md': ['AGENTS.md'],
      'CONTEXT.md': ['AGENTS.md', 'CLAUDE.md'],
      '~/.claude/CLAUDE.md': [`${HOME}/AGENTS.md`],
    },
    givesWayAbove: true,
    // CONTEXT.md is a common name for other things, so it is looked for only beside a config.
    configured: () => ({ names: ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'] }),
  },
  skill: {
    folders: [...foldersOf('skill'), ...alsoAtHome('.agents/skills', '.claude/skills')],
    depth: Infinity,
    skipsCopies: true,
    needs: ['description'],
    line: (skill, { file }) =>
      `${element('skill', { ...skill, location: absolute(file) }, '  ')}\n`,
    loading: ({ file, name, files }) =>
      actionOn(configsFor(file, files), 'skill', name) === 'deny'
        ? optional('"permission" or "tools" in the config denies it.')
        : undefined,
    keys: SKILL_KEYS,
  },
  command: { folders: foldersOf('command') },
  agent: {
    folders: foldersOf('agent'),
    line: bullet,
    loading: ({ text }) =>
      text('mode') === 'primary'
        ? { load: 'on-demand', note: 'A primary agent is not listed: it loads when you pick it.' }
        : undefined,
  },
  framing(entry) {
    if (entry.kind === 'server')
      return { tokens: entry.text ? 30 : 0, once: entry.hasResources ? 475 : 0 };
    if (entry.kind !== 'instructions' || entry.embedded) return undefined;
    return { text: `Instructions from: ${SOME_FILE}\n` };
  },
  settingsFiles: CONFIGS,
  injected: (config, files) => [...instructionsIn(config, files), ...agentsIn(config, files)],
  guards: {
    paths: [...CONFIGS, ...foldersOf('plugin')],
    read: (settings, { file, text }) => [
      ...permissions(settings, file.endsWith('.md')),
      ...Object.values(recordOf(settings.agent)).flatMap((agent) => permissions(agent, true)),
      ...(text.includes(BEFORE_TOOL) ? [hookOnAll(BEFORE_TOOL)] : []),
    ],
  },
  mcp: {
    configs: configsAt(CONFIGS, { key: 'mcp', variables: 'env-and-file', normalize }),
    nameOf,
    rewrite: (tool) => ({
      ...tool,
      inputSchema: { properties: {}, ...tool.inputSchema, additionalProperties: false },
    }),
    switchOff: ({ file, path }) => ({ file, path: [...path, 'enabled'], value: false }),
    keepOnly: ({ file, name, document: { permission } }, _, dropped) => [
      // One action for every tool has to become a table first.
      ...(typeof permission === 'string'
        ? [{ file, path: ['permission'], value: { '*': permission } }]
        : []),
      ...dropped.map((tool) => ({ file, path: ['permission', nameOf(name, tool)], value: 'deny' })),
    ],
    off: ({ settings }) =>
      settings.enabled === false ? 'The server has "enabled": false.' : undefined,
    loading: ({ name, file }, { definition }, files) =>
      actionOn(configsFor(file, files), nameOf(name, definition.name)) === 'deny'
        ? optional('"permission" or "tools" in the config denies it.')
        : always('opencode defers no tools.'),
  },
};

import { join } from 'pathe';
import type { Entry, Load } from '../../base/entries';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { childOf, parentOf } from '../../base/paths';
import { shortened } from '../../base/text/format';
import { listOf, recordOf, stringOf, stringsOf, valueAt } from '../../base/text/values';
import type { BuiltInTable } from '../built-in';
import { ASK_RULE, hookGuards, serverGuard, serverLists } from '../guards';
import type { Framing, Guard, Host, Injection, ListedFile, ListedLoading } from '../host';
import {
  alsoAtHome,
  always,
  apiName,
  CHARACTERS_PER_TOKEN,
  configsAt,
  configuredAgent,
  deferred,
} from '../parts';
import { manualOnly, optional, pathFrom, SKILL_KEYS, toolLists } from '../parts';
import { compacted, withoutUnusedDefinitions } from '../schema-rewrites';
import { firstSetting, oneOrMany, positive, settingIn } from '../settings';

const CONFIG = '.codex/config.toml';
const HOOKS = '.codex/hooks.json';
const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const CHAIN_CAP = { bytes: 32 * 1024, setting: 'project_doc_max_bytes' };

/** The variables that a server gets: the basics of POSIX and of Windows, and the paths of certificates. */
const INHERITED = new Set(
  `HOME LANG LC_ALL LOGNAME PATH SHELL TERM TMPDIR TZ USER __CF_USER_TEXT_ENCODING
  APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT POWERSHELL PROGRAMDATA PROGRAMFILES
  PROGRAMFILES(X86) PROGRAMW6432 PWSH SYSTEMDRIVE SYSTEMROOT TEMP TMP USERDOMAIN USERNAME USERPROFILE WINDIR
  BUNDLE_SSL_CA_CERT CARGO_HTTP_CAINFO CODEX_CA_CERTIFICATE CURL_CA_BUNDLE GIT_SSL_CAINFO
  NODE_EXTRA_CA_CERTS NPM_CONFIG_CAFILE PIP_CERT REQUESTS_CA_BUNDLE SSL_CERT_FILE`.split(/\s+/),
);

const inherits = (variable: string, settings: Record<string, unknown>): boolean =>
  INHERITED.has(variable.toUpperCase()) ||
  listOf(settings.env_vars).some((one) => (valueAt(one, 'name') ?? one) === variable);

/** Each name gives way to those before it. */
function firstOf(names: string[]): Record<string, string[]> {
  return Object.fromEntries(names.map((name, index) => [name, names.slice(0, index)]));
}

const LONGEST_SKILL_NAME = 64;
const OMITS = 'omit_skill_descriptions';

const listsDescriptions = (files: Files, personal: boolean): boolean =>
  firstSetting(files, personal ? alsoAtHome(CONFIG) : [CONFIG], 'features', OMITS) === false;

function skillLoading({ file, name, files }: ListedFile): ListedLoading | undefined {
  if (name.length > LONGEST_SKILL_NAME) {
    const reason = `its name has over ${LONGEST_SKILL_NAME} characters`;
    return {
      ...optional(`Codex skips it: ${reason}.`, reason),
      mistake: { remedy: 'Shorten the name.' },
    };
  }
  const policy = childOf(parentOf(file), 'agents/openai.yaml');
  if (settingIn(files, policy, 'policy', 'allow_implicit_invocation') === false) {
    return manualOnly('agents/openai.yaml forbids implicit invocation');
  }
  // The config's paths are absolute, so they are matched by their end.
  const tail = `/${file.replace(/^(~\/|\.\.\/)+/, '')}`;
  const isOff = listOf(
    settingIn(files, isPersonal(file) ? `~/${CONFIG}` : CONFIG, 'skills', 'config'),
  )
    .filter((skill) => valueAt(skill, 'enabled') === false)
    .flatMap((skill) => oneOrMany(valueAt(skill, 'path')))
    .some((path) => [join('/', path), join('/', path, 'SKILL.md')].some((p) => p.endsWith(tail)));
  if (isOff) return optional('Turned off under skills.config in config.toml.');
  if (listsDescriptions(files, isPersonal(file))) return undefined;
  return { ...always('Codex lists its name and path, and no description.'), sends: 'name' };
}

/** An agent whose `config_file` lies in .codex/agents and describes it is listed from there. */
function agentsIn(config: string, files: Files): Injection[] {
  return Object.entries(recordOf(settingIn(files, config, 'agents'))).flatMap(([name, agent]) => {
    const file = pathFrom(parentOf(config), stringOf(valueAt(agent, 'config_file')) ?? '');
    const isListed = file?.includes('.codex/agents/') && settingIn(files, file, 'description');
    return isListed ? [] : configuredAgent('agents', name, agent);
  });
}

function injected(config: string, files: Files): Injection[] {
  // The project's setting takes the place of the user's.
  const own = (key: string): string | undefined =>
    config === CONFIG || settingIn(files, CONFIG, key) === undefined
      ? stringOf(settingIn(files, config, key))
      : undefined;
  const [textKey, fileKey] = ['developer_instructions', 'model_instructions_file'];
  const [text, written] = [own(textKey), own(fileKey)];
  const file = written && pathFrom(parentOf(config), written);
  const replaces = `${fileKey} in ${config} sends it in place of Codex's own prompt.`;
  return [
    ...(text
      ? [{ name: textKey, path: [textKey], text, note: 'Codex sends it on every turn.' }]
      : []),
    ...(written ? [{ name: fileKey, path: [fileKey], file, note: replaces }] : []),
    ...agentsIn(config, files),
  ];
}

const nameOf = (server: string, tool: string): string => apiName(`mcp__${server}__${tool}`);

/** Of the approval modes, `auto` is the default and `approve` never asks. */
function approvals([name, entry]: [string, unknown]): Guard[] {
  const asks = (mode: unknown): boolean => mode === 'prompt' || mode === 'writes';
  const tools = Object.entries(recordOf(valueAt(entry, 'tools')))
    .filter(([, tool]) => asks(valueAt(tool, 'approval_mode')))
    .map(([tool]) => tool);
  const all = asks(valueAt(entry, 'default_tools_approval_mode')) ? ['*'] : [];
  return [tools, all].flatMap((names) => serverGuard(ASK_RULE, name, names));
}

function framing({ kind, name, file }: Entry, _: Load, model: string): Framing | undefined {
  if (kind === 'skill') return { text: '', once: 17 };
  // Older models get three tools for servers' resources, and have the tools for agents deferred.
  const isOlder = /gpt-5(?!\.[6-9])/.test(model);
  if (kind === 'server') return { text: `- mcp__${name}\n`, once: isOlder ? 274 : 0 };
  if (kind === 'agent') return { text: '\n', once: isOlder ? 0 : 436 };
  if (kind !== 'instructions' || !file.endsWith('.md')) return undefined;
  return { text: '\n\n', once: 20 };
}

const NO_SEARCH = 'web_search';

const builtIn: BuiltInTable = {
  version: '0.177.3',
  models: [
    {
      'gpt-6.3-astra': 10_543,
      'gpt-6.2-sol': 12_191,
      'gpt-6.2-astra': 12_131,
      'gpt-6.1-sol': 11_470,
      'gpt-6.1-terra': 11_406,
      'gpt-6-astra': 11_406,
      'gpt-6-sol': 10_958,
      'gpt-6-luna': 10_779,
      'gpt-5.6-sol': 10_481,
      'gpt-5.6-terra': 10_481,
      'gpt-5.6-luna': 9205,
    },
    { 'gpt-5.5': 7023 },
  ],
  changes: [
    {
      when: [NO_SEARCH],
      tokens: [-1682, -8],
      offer: {
        settings: [{ file: CONFIG, path: [NO_SEARCH], value: 'disabled' }],
        givesUp: 'Codex can no longer search or read the web.',
      },
    },
  ],
  modelIn: (files) => firstSetting(files, alsoAtHome(CONFIG), 'model'),
  settingsOn(files) {
    const value = (key: string): unknown => firstSetting(files, alsoAtHome(CONFIG), key);
    // Only OpenAI's own API has the web tool.
    const searches =
      value(NO_SEARCH) !== 'disabled' && (value('model_provider') ?? 'openai') === 'openai';
    return [
      ...(searches ? [] : [NO_SEARCH]),
      ...(listsDescriptions(files, true) ? [OMITS] : []),
      ...['model_instructions_file'].filter(value),
    ];
  },
};

export const codex: Host<'codex'> = {
  id: 'codex',
  title: 'Codex',
  homes: ['.codex'],
  signs: [CONFIG, '.codex/skills', '.codex/agents'],
  readsAbove: ['instructions', 'skill'],
  personalIfIgnored: ['AGENTS.override.md'],
  models: { runs: /gpt|\bo\d/i, usual: 'gpt-5.6-sol' },
  window({ id, contextWindow }, files) {
    const own = /gpt-6\.(1-(sol|terra)|2-sol)/i.test(id) ? 500_000 : 272_000;
    return (
      positive(settingIn(files, CONFIG, 'model_context_window')) ?? Math.min(own, contextWindow)
    );
  },
  builtIn,
  instructions: {
    names: NAMES,
    files: NAMES.map((name) => `~/.codex/${name}`),
    rules: [],
    givesWay: firstOf(NAMES),
    configured(files) {
      const fallbacks = stringsOf(settingIn(files, CONFIG, 'project_doc_fallback_filenames'));
      const names = [...new Set([...NAMES, ...fallbacks.filter(Boolean)])];
      const bytes = positive(settingIn(files, CONFIG, CHAIN_CAP.setting)) ?? CHAIN_CAP.bytes;
      return { names, givesWay: firstOf(names), chainCap: { ...CHAIN_CAP, bytes } };
    },
  },
  skill: {
    folders: alsoAtHome('.agents/skills', '.codex/skills'),
    depth: 6,
    needs: ['description'],
    descriptionCap: () => 1024,
    // A path starts with a short alias of its skills folder.
    line: ({ name, description }, { file }) =>
      `- ${name}: ${description && `${description} `}(file: ${file.replace(/^.*?skills\//, 'r1/')})`,
    loading: skillLoading,
    fileCap(file, files) {
      const manifest = file.replace(/(^|\/)skills\/[^/]+\/SKILL\.md$/, '$1plugin.json');
      const schema = manifest === file ? '' : stringOf(settingIn(files, manifest, '$schema'));
      const isPlugin = schema?.startsWith('https://agent-plugins.org/');
      return isPlugin ? { bytes: 8000, of: "an Agent Plugin's skill" } : undefined;
    },
    keys: SKILL_KEYS,
  },
  command: { folders: ['~/.codex/prompts'] },
  agent: {
    folders: alsoAtHome('.codex/agents'),
    suffix: '.toml',
    bodyKey: 'developer_instructions',
    loading: ({ text }) =>
      text('description') ? undefined : optional('It has no description, so it is not listed.'),
    line: ({ name, description }) => `${name}: {\n${description}\n}`,
  },
  listingBudget(window, files) {
    const set = positive(settingIn(files, CONFIG, 'skills', 'max_context_tokens'));
    const tokens = set ? Math.min(set, 10_000) : window === undefined ? 2000 : window * 0.02;
    return {
      size: Math.floor(tokens * CHARACTERS_PER_TOKEN),
      unit: 'bytes',
      overflow: 'shortens-evenly',
    };
  },
  framing,
  settingsFiles: alsoAtHome(CONFIG, HOOKS),
  injected,
  hooks: { events: ['SessionStart', 'UserPromptSubmit'], takesPlainText: true },
  guards: {
    paths: alsoAtHome(CONFIG, HOOKS),
    read: ({ hooks, mcp_servers: servers }) => [
      ...hookGuards(hooks, ['PreToolUse', 'PermissionRequest'], (...names) => [nameOf(...names)]),
      ...serverLists(servers, 'enabled_tools', 'disabled_tools'),
      ...Object.entries(recordOf(servers)).flatMap(approvals),
    ],
  },
  mcp: {
    configs: configsAt(alsoAtHome(CONFIG), { key: 'mcp_servers', variables: 'none', inherits }),
    defers: { keeps: 'nothing', needsToolSearch: true },
    nameOf,
    instructions: (text) => shortened(text.trim().split('\n', 1)[0] ?? '', 250),
    // The prefix is a namespace, which is sent once for the whole server.
    rewrite(_, tool, { settings }) {
      const maxBytes = positive(settings.tool_input_schema_max_bytes) ?? 5000;
      const inputSchema = compacted(withoutUnusedDefinitions(tool.inputSchema), maxBytes);
      return { ...tool, inputSchema };
    },
    off: ({ settings }) =>
      settings.enabled === false ? 'The server has enabled = false.' : undefined,
    loading: ({ settings }) =>
      stringsOf(settings.omit_tools_from).includes('deferred')
        ? always('Its server has "deferred" under omit_tools_from.')
        : deferred('Codex defers it, on models that have tool search.'),
    switchOff: ({ file, path }) => ({ file, path: [...path, 'enabled'], value: false }),
    ...toolLists('enabled_tools', 'disabled_tools'),
    deferSwitch({ name, file, path, settings }) {
      const title = `Let Codex defer the tools of ${name}`;
      const index = listOf(settings.omit_tools_from).indexOf('deferred');
      return index < 0 ? undefined : { title, file, path: [...path, 'omit_tools_from', index] };
    },
  },
};

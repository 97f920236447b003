import { EDITOR_PROFILE } from '../../base/files';
import type { Files } from '../../base/files';
import { nameOf } from '../../base/paths';
import { recordOf } from '../../base/text/values';
import { AGENT_LIST, ASK_RULE, hookGuards, patternGuard } from '../guards';
import type { Spellings } from '../guards';
import type { GuardFacts, Host, ListedFacts, RuleFolder } from '../host';
import { alsoAtHome, always, apiName, EFFORTS, element } from '../parts';
import { manualOnly, pathFrom, SKILL_KEYS } from '../parts';
import { withoutRootCombinators } from '../schema-rewrites';
import { settingIn } from '../settings';
import { CLAUDE_RULES } from './claude-code/host';
import { MCP_JSON } from './claude-code/mcp';

const SETTINGS = '.vscode/settings.json';
const MCP_CONFIG = '.vscode/mcp.json';
const VS_CODE_CONFIG = { key: 'servers', variables: 'braced', hasRoots: true } as const;

/** The setting that turns off the instruction files of each name. */
const SWITCHES = new Map([
  ['AGENTS.md', 'chat.useAgentsMdFile'],
  ['CLAUDE.md', 'chat.useClaudeMdFile'],
  ['CLAUDE.local.md', 'chat.useClaudeMdFile'],
]);

/** A setting that maps folders to true or false adds and removes them. */
function located(key: string, standard: string[], files: Files): string[] {
  const folders = new Set(standard);
  for (const [written, isOn] of Object.entries(recordOf(settingIn(files, SETTINGS, key)))) {
    const folder = pathFrom('', written.replace(/\/\*\*?(\/.*)?$/, ''));
    if (folder && isOn === true) folders.add(folder);
    if (folder && isOn === false) folders.delete(folder);
  }
  return [...folders];
}

const ruleIn = (folder: string): RuleFolder =>
  CLAUDE_RULES.find((rule) => rule.folder === folder) ?? {
    folder,
    suffix: '.instructions.md',
    scope: 'applyTo',
  };

export const COPILOT_RULES = ['.github/instructions', '~/.copilot/instructions'].map(ruleIn);
const RULES = [...COPILOT_RULES, ...CLAUDE_RULES, ruleIn(`${EDITOR_PROFILE}/prompts`)];

export const COPILOT_SKILLS: ListedFacts = {
  folders: [
    '.github/skills',
    '~/.copilot/skills',
    ...alsoAtHome('.agents/skills', '.claude/skills'),
  ],
  skipsCopies: true,
  needs: ['description'],
  readsManualKey: true,
  line: (skill, { file }) => element('skill', { ...skill, file }),
  keys: [...SKILL_KEYS, 'argument-hint', 'user-invocable', 'disable-model-invocation', 'context'],
};

export const COPILOT_AGENTS: ListedFacts = {
  folders: ['.github/agents', '~/.copilot/agents', '.claude/agents'],
  readsManualKey: true,
  line: (agent, { text }) => element('agent', { ...agent, argumentHint: text('argument-hint') }),
  loading: ({ text }) => (text('infer') === 'false' ? manualOnly('infer is false') : undefined),
  // It also runs OpenAI's models, which have two more efforts.
  routing: { effortKey: 'reasoning-effort', efforts: ['none', 'minimal', ...EFFORTS] },
  keys: 'name description argument-hint tools agents model reasoning-effort skills user-invocable disable-model-invocation target mcp-servers handoffs hooks'.split(
    ' ',
  ),
};

const byReference: Spellings = (server, tool) => [server, tool, `${server}/${tool}`];

/** VS Code runs a hook whatever its matcher says. */
export const COPILOT_GUARDS: GuardFacts = {
  paths: [SETTINGS, '.github/hooks', '~/.copilot/hooks'],
  read(settings) {
    const eligible = Object.entries(recordOf(settings['chat.tools.eligibleForAutoApproval']));
    const asked = eligible.filter(([, isEligible]) => isEligible === false).map(([name]) => name);
    return [
      ...patternGuard(ASK_RULE, asked, byReference),
      ...hookGuards(settings.hooks, ['preToolUse', 'PreToolUse']),
      ...patternGuard(AGENT_LIST, settings.tools, byReference),
    ];
  },
};

export const copilot: Host<'copilot'> = {
  id: 'copilot',
  title: 'Copilot',
  homes: ['.github', '.copilot'],
  signs: [
    MCP_CONFIG,
    ...['copilot-instructions.md', 'instructions', 'skills', 'agents', 'prompts'].map(
      (name) => `.github/${name}`,
    ),
  ],
  instructions: {
    names: ['AGENTS.md'],
    files: [
      '.github/copilot-instructions.md',
      '~/.copilot/copilot-instructions.md',
      'CLAUDE.md',
      'CLAUDE.local.md',
      ...alsoAtHome('.claude/CLAUDE.md'),
    ],
    rules: RULES,
    ruleLine: ({ file, description, globs }) =>
      element('instruction', { file, description, applyTo: globs }),
    once: 159,
    excludes(file, _, files) {
      const key = SWITCHES.get(nameOf(file));
      const isOff = key && settingIn(files, SETTINGS, key) === false;
      return isOff ? `${key} is false in ${SETTINGS}.` : undefined;
    },
    configured: (files) => ({
      skipsSubfolders: settingIn(files, SETTINGS, 'chat.useNestedAgentsMdFiles') !== true,
      rules: located(
        'chat.instructionsFilesLocations',
        RULES.map(({ folder }) => folder),
        files,
      ).map(ruleIn),
    }),
  },
  skill: {
    ...COPILOT_SKILLS,
    once: 77,
    configured: (files) => located('chat.agentSkillsLocations', COPILOT_SKILLS.folders, files),
  },
  command: { folders: ['.github/prompts'], suffix: '.prompt.md' },
  agent: {
    ...COPILOT_AGENTS,
    ownSuffix: '.agent.md',
    once: 71,
    configured: (files) => located('chat.agentFilesLocations', COPILOT_AGENTS.folders, files),
  },
  listingBudget: () => ({ size: 15_000, unit: 'characters', overflow: { names: 5000 } }),
  settingsFiles: [SETTINGS],
  guards: COPILOT_GUARDS,
  mcp: {
    configs: [
      { ...VS_CODE_CONFIG, file: MCP_CONFIG },
      MCP_JSON,
      { ...VS_CODE_CONFIG, file: `${EDITOR_PROFILE}/mcp.json` },
    ],
    nameOf: (server, tool) => apiName(`mcp_${server}_${tool}`),
    rewrite: (tool) => ({
      ...tool,
      name: tool.name.slice(0, 64),
      inputSchema: withoutRootCombinators(tool.inputSchema),
    }),
    limits: {
      name: 64,
      cutsName: true,
      tools: 128,
      needsArrayItems: true,
      rootCombinators: 'removed',
    },
    // VS Code keeps no `tools` list of a server's entry, in either config.
    loading: () =>
      always('Copilot defers tools only on some models, so it is counted as always sent.'),
  },
};

import { off, withoutTools } from '../../built-in';
import type { BuiltInTable } from '../../built-in';
import type { Setting } from '../../mcp-facts';
import { matchesStars } from '../../parts';
import { denied, envOf, isTruthy, searchOff, setting, SETTINGS } from './settings';

const deny = (value: string): Setting => ({
  file: SETTINGS,
  path: ['permissions', 'deny', -1],
  value,
});

const TOOLS: Parameters<typeof withoutTools>[0] = {
  Workflow: [[2078, 2077, 1500], 'Claude can no longer run workflows of many subagents.'],
  ScheduleWakeup: [[1633, 1633, 1211], '/loop can no longer choose its own pace.'],
  ReportFindings: [[942, 942, 692], 'A code review gives its findings as plain text.'],
  ListAgents: [[650, 650, 498], 'Claude can no longer list the agents that it can message.'],
  Agent: [[4269, 2315, 3097]],
  // Glob and Grep take its place.
  Bash: [[2726, 34, 1996]],
  Read: [[993, 724, 778]],
  Edit: [[563, 343, 430]],
  Write: [[359, 236, 272]],
  Skill: [[2995, 2987, 2195]],
};

/** These cost only their names until tool search is off. */
const DEFERRED_TOOLS = {
  CronCreate: [1816, 1816, 1403],
  CronDelete: [179, 179, 129],
  CronList: [118, 118, 88],
  EnterWorktree: [1418, 1418, 1049],
  ExitWorktree: [1054, 1054, 805],
  Monitor: [2821, 2821, 2106],
  NotebookEdit: [613, 613, 471],
  SendMessage: [2138, 2138, 1596],
  TaskStop: [286, 286, 221],
  WebFetch: [793, 408, 583],
  WebSearch: [677, 324, 500],
};

const MEMORY = 'autoMemoryEnabled';
const GIT = 'includeGitInstructions';
const BUNDLED = 'disableBundledSkills';
const SEARCH = off('ToolSearch');
/** With no bundled skill to hold it, the guide to workflows moves into the Workflow tool. */
const GUIDE = 'the guide to workflows in its tool';

export const builtIn: BuiltInTable = {
  version: '2.1.358',
  models: [
    { 'claude-sonnet-5': 29_176, 'claude-opus-4-7': 29_551 },
    {
      'claude-sonnet-5-6': 17_629,
      'claude-sonnet-5-5': 17_222,
      'claude-opus-5-6': 17_227,
      'claude-opus-5-5': 17_227,
      'claude-opus-5': 18_135,
      'claude-opus-4-8': 17_193,
      'claude-haiku-5-5': 18_020,
      'claude-fable-5-2': 18_581,
      'claude-fable-5-1': 19_033,
      'claude-fable-5': 18_482,
    },
    {
      'claude-sonnet-4-6': 21_714,
      'claude-sonnet-4-5': 21_713,
      'claude-opus-4-6': 21_711,
      'claude-opus-4-5': 21_710,
      'claude-haiku-4-5': 21_714,
    },
  ],
  changes: [
    ...withoutTools(TOOLS, deny),
    {
      when: [MEMORY],
      tokens: [-3950, -668, -2943],
      offer: {
        settings: [{ file: SETTINGS, path: [MEMORY], value: false }],
        givesUp: 'Claude no longer keeps or reads notes of its own between sessions.',
      },
    },
    {
      when: [GIT],
      tokens: [-2662, -700, -1922],
      offer: {
        settings: [{ file: SETTINGS, path: [GIT], value: false }],
        givesUp: "Claude loses its rules for safe commits and pull requests, and Git's status.",
      },
    },
    { when: [GIT, off('Bash')], tokens: [2487, 525, 1786] },
    { when: [BUNDLED], tokens: [-2214, -2214, -1611] },
    { when: [BUNDLED, off('Skill')], tokens: [2214, 2214, 1611] },
    { when: [GUIDE], tokens: [6516, 6516, 4731] },
    {
      when: [BUNDLED, off('Workflow')],
      tokens: [0, 0, 0],
      offer: {
        settings: [{ file: SETTINGS, path: [BUNDLED], value: true }, deny('Workflow')],
        givesUp:
          'The skills that come with Claude Code go, such as /code-review, and workflows too.',
      },
    },
    { when: [SEARCH], tokens: [11_231, 10_512, 10_778] },
    ...Object.entries(DEFERRED_TOOLS).map(([tool, tokens]) => ({
      when: [SEARCH, off(tool)],
      tokens: tokens.map((count) => -count),
    })),
  ],
  modelIn: (files) => envOf(files, true, 'ANTHROPIC_MODEL') || setting(files, true, 'model'),
  settingsOn(files) {
    const value = (key: string): unknown => setting(files, true, key);
    const isSet = (variable: string): boolean => isTruthy(envOf(files, true, variable));
    const rules = denied(files, true);
    const lacks = (tool: string): boolean =>
      rules.some((rule) => matchesStars(rule, tool)) ||
      (tool === 'Workflow' && value('disableWorkflows') === true);
    const noBundled = value(BUNDLED) === true;
    return [
      ...Object.keys({ ...TOOLS, ...DEFERRED_TOOLS }).map((tool) => lacks(tool) && off(tool)),
      (value(MEMORY) === false || isSet('CLAUDE_CODE_DISABLE_AUTO_MEMORY')) && MEMORY,
      (value(GIT) === false || isSet('CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS')) && GIT,
      noBundled && BUNDLED,
      (noBundled || lacks('Skill')) && !lacks('Workflow') && GUIDE,
      searchOff(files, true) !== undefined && SEARCH,
      ...['agent', 'outputStyle'].map(
        (key) => !/^(default|undefined)$/i.test(String(value(key))) && key,
      ),
    ].filter((name) => name !== false);
  },
};

import { valueAt } from '../../base/text/values';
import { DENY_RULE, hookGuards, patternGuard, serverLists } from '../guards';
import type { Host } from '../host';
import { alsoAtHome, always, bullet, configsAt, deferred } from '../parts';
import { SKILL_KEYS, toolLists } from '../parts';
import { oneOrMany } from '../settings';

const CONFIGS = alsoAtHome('.cursor/mcp.json');

const entry = (tag: string, file: string, description: string): string =>
  `<${tag} fullPath="${file}">${description}</${tag}>`;

export const cursor: Host<'cursor'> = {
  id: 'cursor',
  title: 'Cursor',
  homes: ['.cursor'],
  signs: [
    '.cursorrules',
    ...['rules', 'skills', 'commands', 'agents', 'mcp.json'].map((name) => `.cursor/${name}`),
  ],
  instructions: {
    names: ['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md'],
    files: ['.cursorrules'],
    rules: [{ folder: '.cursor/rules', suffix: '.mdc', scope: 'alwaysApply' }],
    // Only a rule that the model may ask for is listed.
    ruleLine: (rule) =>
      rule.always || rule.globs || !rule.description
        ? ''
        : entry('agent_requestable_workspace_rule', rule.file, rule.description),
  },
  skill: {
    folders: alsoAtHome('.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'),
    depth: 10,
    skipsCopies: true,
    needs: ['description'],
    readsManualKey: true,
    descriptionCap: () => 1536,
    line: ({ description }, { file }) => entry('agent_skill', file, description),
    loading: ({ isOn }) =>
      isOn('alwaysApply')
        ? { ...always('alwaysApply has Cursor send all of it.'), sends: 'body' }
        : undefined,
    keys: [...SKILL_KEYS, 'disable-model-invocation', 'alwaysApply'],
  },
  command: { folders: alsoAtHome('.cursor/commands') },
  agent: {
    folders: alsoAtHome('.cursor/agents', '.claude/agents'),
    skipsCopies: true,
    line: bullet,
  },
  guards: {
    paths: [
      ...alsoAtHome('.cursor/hooks.json'),
      ...CONFIGS,
      '.cursor/cli.json',
      '~/.cursor/cli-config.json',
    ],
    read({ permissions, hooks, mcpServers }) {
      const denied = oneOrMany(valueAt(permissions, 'deny')).flatMap(
        (rule) => /^Mcp\((.*)\)$/.exec(rule)?.[1] ?? [],
      );
      return [
        ...patternGuard(DENY_RULE, denied, (server, tool) => [server, `${server}:${tool}`]),
        ...hookGuards(hooks, ['beforeMCPExecution']),
        ...hookGuards(hooks, ['preToolUse'], (_, tool) => ['MCP', `MCP:${tool}`]),
        ...serverLists(mcpServers, 'enabledTools'),
      ];
    },
  },
  mcp: {
    configs: configsAt(CONFIGS, { key: 'mcpServers', variables: 'braced' }),
    defers: { keeps: 'name', needsToolSearch: false },
    nameOf: (_, tool) => tool,
    ...toolLists('enabledTools'),
    off: ({ settings }) =>
      settings.disabled === true ? 'The server is marked as disabled.' : undefined,
    loading: () => deferred('Cursor sends its name and reads it on demand.'),
  },
};

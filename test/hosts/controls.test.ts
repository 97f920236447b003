import { describe, expect, it } from 'vitest';
import { controlsOn } from '../../src/core/fixes/controls';
import { Project } from '../../src/core/project/project';
import { DiskFiles } from '../../src/node/disk-files';
import { homesOf } from '../../src/node/homes';
import { tempFolder } from '../support/folder';
import { put } from '../support/project';
import { readAsset } from '../support/reading';

const TOOLS = ['read_log', 'wipe_log'];

/** Files under `~/` go to a home folder that the project does not count. */
async function controls(files, server, at = '.') {
  const [top, home] = [tempFolder(), tempFolder()];
  for (const [file, content] of Object.entries(files))
    put(file.startsWith('~/') ? home : top, { [file.replace('~/', '')]: content });
  const homes = homesOf({ HOME: home });
  const root = `${top}/${at}`;
  const disk = new DiskFiles(root, top);
  const project = new Project({ disk, home: new DiskFiles(root, top, homes), readAsset });
  await project.settled();
  return controlsOn(project, server, TOOLS).map((one) => [one.file, one.what, ...one.tools]);
}

const hook = (event, matcher, handler = {}) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'vet', ...handler }] }] },
});
const front = (lines) => `---\nname: clerk\ndescription: Use when: asked\n${lines}\n---\nWork.\n`;
const [DENY, ASK, LIST] = ['a deny rule', 'an ask rule', "a subagent's tool list"];
const [SETTINGS, FULL] = ['.claude/settings.json', 'mcp__ship_log__wipe_log'];

describe.each([['ship_log'], [undefined]])('a control on one tool, for the server %s', (server) => {
  it.each([
    [SETTINGS, DENY, { permissions: { deny: ['Bash(rm *)', FULL] } }],
    ['.claude/settings.local.json', ASK, { permissions: { ask: ['mcp__ship_log__wipe*'] } }],
    ['~/.claude/settings.json', DENY, { permissions: { deny: ['mcp__*__wipe_log'] } }],
    [SETTINGS, 'a PreToolUse hook', hook('PreToolUse', `Bash|${FULL}`)],
    [SETTINGS, 'a PreToolUse hook', hook('PreToolUse', '^mcp__(crm|ship_log)__wipe_.*')],
    ['.claude/agents/clerk.md', LIST, front(`tools: Read, ${FULL}`)],
    ['~/.claude/agents/clerk.md', LIST, front(`disallowedTools:\n  - ${FULL}`)],
    [
      '.claude/skills/clerk/SKILL.md',
      'a PreToolUse hook',
      front(`hooks:\n  PreToolUse:\n    - matcher: ${FULL}\n      hooks:\n        - command: vet`),
    ],
    ['.codex/config.toml', DENY, '[mcp_servers.ship_log]\ndisabled_tools = ["wipe_log"]'],
    ['~/.codex/config.toml', ASK, '[mcp_servers.ship_log.tools.wipe_log]\napproval_mode="prompt"'],
    ['.codex/hooks.json', 'a PreToolUse hook', hook('PreToolUse', FULL)],
    ['.cursor/cli.json', DENY, { permissions: { deny: ['Mcp(ship_log:wipe_log)'] } }],
    ['.cursor/hooks.json', 'a preToolUse hook', hook('preToolUse', 'MCP:wipe_log')],
    ['.gemini/settings.json', 'a BeforeTool hook', hook('BeforeTool', 'mcp_ship_log_wipe_log$')],
    ['.gemini/settings.json', DENY, { mcpServers: { ship_log: { excludeTools: ['wipe_log'] } } }],
    [
      '~/.gemini/policies/own.toml',
      ASK,
      '[[rule]]\nmcpName = "ship_log"\ntoolName = "wipe_log"\ndecision = "ask_user"',
    ],
    ['.github/agents/clerk.agent.md', LIST, front("tools: ['search', 'ship_log/wipe_log']")],
    ['.vscode/settings.json', ASK, { 'chat.tools.eligibleForAutoApproval': { wipe_log: false } }],
    ['opencode.json', ASK, { permission: { '*': 'allow', ship_log_wipe_log: 'ask' } }],
    ['~/.config/opencode/opencode.json', DENY, { tools: { 'ship_log_wipe*': false } }],
    ['.opencode/agents/clerk.md', LIST, front('permission:\n  ship_log_wipe_log: deny')],
  ])('is found in %s: %s', async (file, what, content) => {
    expect(await controls({ [file]: content }, server)).toEqual([[file, what, 'wipe_log']]);
  });

  it.each([
    [SETTINGS, hook('PreToolUse', '*')],
    ['.cursor/hooks.json', { hooks: { beforeMCPExecution: [{ command: 'vet' }] } }],
    ['.github/hooks/vet.json', { hooks: { preToolUse: [{ bash: 'vet' }] } }],
    ['.clinerules/hooks/PreToolUse', '#!/bin/sh\n'],
    ['.opencode/plugins/vet.js', "export default () => ({ 'tool.execute.before': vet });"],
  ])('may be a hook on every tool, in %s', async (file, content) => {
    expect(await controls({ [file]: content }, server)).toEqual([
      [file, expect.stringContaining('hook on every tool'), ...TOOLS],
    ]);
  });

  it('is found in an enabled plugin, and above the project', async () => {
    const plugin = '~/.claude/plugins/cache/market/vet/1';
    const files = {
      '~/.claude/settings.json': { enabledPlugins: { 'vet@market': true } },
      '~/.claude/plugins/installed_plugins.json': {
        plugins: { 'vet@market': [{ installPath: plugin }] },
      },
      [`${plugin}/hooks/hooks.json`]: hook('PreToolUse', FULL),
      [SETTINGS]: { permissions: { ask: [FULL] } },
      'app/README.md': 'The app.',
    };
    expect((await controls(files, server, 'app')).map(([file]) => file)).toEqual([
      `../${SETTINGS}`,
      `${plugin}/hooks/hooks.json`,
    ]);
  });

  it('is not seen in what names other tools, only allows, or stops nothing', async () => {
    const files = {
      [SETTINGS]: {
        permissions: { allow: [FULL], deny: ['Read(./wipe_log)', `${FULL}s`] },
        ...hook('PreToolUse', 'Edit|Notebook.*'),
      },
      '.claude/settings.local.json': hook('PreToolUse', '', { async: true }),
      '.claude/agents/clerk.md': front('tools: "*"'),
      'opencode.json': { permission: { '*': 'deny', 'ship_log_*': 'allow' } },
    };
    expect(await controls(files, server)).toEqual([]);
  });
});

describe('a control on a whole server', () => {
  const denied = { [SETTINGS]: { permissions: { deny: ['mcp__ship_log'] } } };

  it('names each tool of that server alone', async () => {
    expect(await controls(denied, 'ship_log')).toEqual([[SETTINGS, DENY, ...TOOLS]]);
    expect(await controls(denied, 'crm')).toEqual([]);
  });

  it('holds for the call_tool of a server in source, unless it is a hook', async () => {
    const hooked = { [SETTINGS]: hook('PreToolUse', 'mcp__crm__.*') };
    const crm = (entry) => ({ ...hooked, '.mcp.json': { mcpServers: { crm: entry } } });
    expect(await controls(denied, undefined)).toEqual([]);
    expect(await controls(hooked, undefined)).toHaveLength(1);
    expect(await controls(crm({ command: 'node', args: ['out/a.js'] }), undefined)).toHaveLength(1);
    expect(await controls(crm({ url: 'https://crm.example/mcp' }), undefined)).toEqual([]);
  });

  it('counts for every server only on a host that has this one', async () => {
    const files = {
      '.mcp.json': { mcpServers: { ship_log: { command: 'log' } } },
      '~/.cursor/hooks.json': { hooks: { beforeMCPExecution: [{ command: 'vet' }] } },
    };
    expect(await controls(files, 'ship_log')).toEqual([]);
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, footprint } from '../support/cli';
import { installFakeHosts } from '../support/fake-hosts.mjs';
import { filesIn, tempFolder, writeFiles } from '../support/folder';

const NOTES = { mcpServers: { notes: { command: 'notes-server' } } };
const PROJECT = {
  'CLAUDE.md': 'Run the tests before each commit.\n',
  '.mcp.json': NOTES,
  '.claude/skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Reads PDF files.\n---\nBody\n',
};
const ELSEWHERE = 'http://127.0.0.1:9';

/** A project, and a user with a home folder and fake hosts of their own. */
function userOf(files = {}, atHome = {}, variables = {}) {
  const [root, home, temporary] = [tempFolder(files), tempFolder(atHome), tempFolder()];
  const PATH = installFakeHosts(tempFolder());
  const env = { HOME: home, PATH, TMPDIR: temporary, XDG_CACHE_HOME: tempFolder(), ...variables };
  const run = (...args) => footprint(root, args, { env });
  const surface = (host = 'claude-code', flags = ['--user']) =>
    JSON.parse(run('report', '--json', '--host', host, ...flags).out).surfaces.find(
      ({ id }) => id === `host:${host}`,
    );
  const parts = (host) =>
    Object.fromEntries(
      surface(host).builtInParts.map((one) => [`${one.kind} ${one.name}`, one.tokens]),
    );
  const leftOver = () => readdirSync(temporary).filter((name) => name !== '.git');
  return { root, home, env, run, surface, parts, leftOver };
}

describe('capture --host', () => {
  it.each(['claude-code', 'codex', 'gemini', 'opencode', 'copilot-cli'])(
    'measures %s, and changes nothing of the user or the project',
    (host) => {
      const { root, home, run, parts, leftOver } = userOf(
        { ...PROJECT, 'opencode.json': '{ "theme": "dark" }' },
        {
          '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: ELSEWHERE } },
          '.codex/config.toml': `openai_base_url = "${ELSEWHERE}"\n`,
          '.gemini/settings.json': { security: { auth: { selectedType: 'oauth-personal' } } },
          '.local/share/opencode/auth.json': {},
          '.copilot/settings.json': {},
        },
        { COPILOT_PROVIDER_BASE_URL: ELSEWHERE, ANTHROPIC_API_KEY: 'sk-real-key' },
      );
      const before = { home: filesIn(home), project: filesIn(root) };
      expect(run('capture', '--host', host)).toMatchObject({ code: 0 });
      const after = Object.entries(filesIn(home));
      const [[file, saved], ...others] = after.filter(([name]) => !(name in before.home));
      expect([file, others]).toEqual([
        expect.stringMatching(`^.footprint/hosts/.*/${host}.json`),
        [],
      ]);
      expect(filesIn(home)).toMatchObject(before.home);
      expect(filesIn(root)).toEqual(before.project);
      expect(leftOver()).toEqual([]);
      expect(saved).not.toMatch(/sk-real-key|private-branch|Run the tests|word word/);
      expect(parts(host)['tool Bash']).toBeGreaterThan(400);
    },
  );

  it('names what no file accounts for, and keeps the files live', () => {
    const { root, run, surface, parts } = userOf(PROJECT, { '.claude/CLAUDE.md': 'Be brief.\n' });
    expect(surface().totalGaps).toHaveLength(1);
    expect(run('capture', '--host', 'claude-code').out).toMatch(/Built-in tools +2 tools/);
    expect(Object.keys(parts()).sort()).toEqual([
      'hook SessionStart',
      'instructions /etc/policy.md',
      'prompt prompt',
      'server claude_ai_Mail',
      'server notes',
      'skill bundled',
      'tool Bash',
      'tool Read',
    ]);
    const before = surface();
    expect(before).toMatchObject({ captured: true, totalGaps: [] });
    expect(before.total).toBe(before.tokens + before.user[0].tokens + before.builtIn);

    writeFiles(root, { 'CLAUDE.md': 'Run the linter too.\n'.repeat(50) });
    const grown = surface();
    expect(grown.tokens).toBeGreaterThan(before.tokens + 200);
    expect(grown.total - before.total).toBe(grown.tokens - before.tokens);
    rmSync(join(root, '.mcp.json'));
    expect(parts()).not.toHaveProperty(['server notes']);
  });

  it('leaves out of the total a file that the host did not send', () => {
    const sent = userOf(PROJECT);
    const unsent = userOf({ ...PROJECT, '.claude/rules/style.md': 'Use tabs.\n'.repeat(200) });
    for (const { run } of [sent, unsent]) run('capture', '--host', 'claude-code');
    expect(unsent.surface().tokens).toBeGreaterThan(sent.surface().tokens + 400);
    expect(unsent.surface().total).toBe(sent.surface().total);
    expect(unsent.surface().builtIn).toBe(sent.surface().builtIn);
  });

  it("counts the total for the host's own model, whichever the project's budgets use", () => {
    const [same, other] = ['claude-haiku-4-5', 'claude-sonnet-5'].map((model) => {
      const files = {
        'CLAUDE.md': 'Run the linter too.\n'.repeat(90),
        'footprint.json': { model },
      };
      const { run, surface } = userOf(files, {}, { FAKE_MODEL: 'claude-haiku-4-5' });
      run('capture', '--host', 'claude-code');
      return surface();
    });
    expect(other.tokens).toBeGreaterThan(same.tokens);
    expect(other.total).toBe(same.total);
  });

  it('stays unmarked when only the budgets’ model changes', () => {
    const { root, run, surface } = userOf({ 'CLAUDE.md': PROJECT['CLAUDE.md'] });
    run('capture', '--host', 'claude-code');
    const { total } = surface();
    writeFiles(root, { 'footprint.json': { model: 'claude-haiku-4-5' } });
    expect(surface()).toMatchObject({ total, totalGaps: [] });
  });

  it("counts a file of the user's as it counts the project's, heading and all", () => {
    const totalOf = (...files) => userOf(...files).surface().total;
    const text = PROJECT['CLAUDE.md'];
    expect(totalOf({}, { '.claude/CLAUDE.md': text })).toBe(totalOf({ 'CLAUDE.md': text }));
  });

  it('marks the total where a server sent nothing', () => {
    const { root, run, surface } = userOf({
      '.mcp.json': { mcpServers: { slow: { command: 'x' } } },
    });
    const gapsAfterCapture = () => run('capture', '--host', 'claude-code') && surface().totalGaps;
    expect(gapsAfterCapture()).toMatchObject([{ cause: 'the server slow is not measured' }]);
    const tools = [{ name: 'wait', description: 'Waits.', inputSchema: {} }];
    writeFiles(root, { '.footprint/servers/slow.json': { schema: 'footprint-server/1', tools } });
    expect(gapsAfterCapture()).toContainEqual({
      cause: 'the server slow, which sent nothing',
      effect: 'lower-bound',
    });
  });

  it('marks the total where the turn ended after its request for a title', () => {
    const { run, surface } = userOf({}, {}, { FAKE_HOST: 'quits' });
    run('capture', '--host', 'claude-code');
    expect(surface().totalGaps).toMatchObject([{ effect: 'lower-bound' }]);
  });

  it("names the project's servers and hooks before it runs them", () => {
    const hooks = { SessionStart: [{ hooks: [{ command: './start.sh' }] }] };
    const { run } = userOf({ ...PROJECT, '.claude/settings.json': { hooks } });
    const { err } = run('capture', '--host', 'claude-code');
    for (const told of ['trusts this folder', 'notes', 'SessionStart hook'])
      expect(err).toContain(told);
  });

  it('leaves no copy of its folder after Ctrl+C, though the host keeps writing', async () => {
    const { root, env, leftOver } = userOf({}, {}, { FAKE_HOST: 'writes' });
    const args = [CLI, 'capture', '--host', 'claude-code'];
    const child = spawn(process.execPath, args, { cwd: root, env, stdio: 'ignore' });
    const isWriting = (name) => existsSync(join(env.TMPDIR, name, '.claude/state.json'));
    await expect.poll(() => leftOver().some(isWriting), { timeout: 30_000 }).toBe(true);
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(leftOver()).toEqual([]);
  });

  const sending = (path, body) => ({ FAKE_PATH: path, FAKE_BODY: JSON.stringify(body) });

  it("counts Codex's grammars and namespaces, and names what its hooks add", () => {
    const format = { type: 'grammar', definition: 'word '.repeat(300) };
    const tools = [{ type: 'custom', name: 'exec', description: 'Runs code.', format }];
    const ofHook = {
      role: 'developer',
      content: [{ type: 'input_text', text: 'word '.repeat(50) }],
      metadata: { content_item_kinds: ['hooks.additional_context'] },
    };
    const body = {
      model: 'gpt-5.6-sol',
      tools: [{ type: 'namespace', name: 'functions', description: 'Its own.', tools }],
      input: [ofHook, { role: 'user', content: 'hi' }],
    };
    const { run, surface, parts } = userOf({}, {}, sending('responses', body));
    run('capture', '--host', 'codex');
    expect(surface('codex').totalGaps).toEqual([]);
    expect(parts('codex')['prompt prompt']).toBeGreaterThan(300);
    expect(parts('codex')['hook hook output']).toBeGreaterThan(49);
  });

  it("names Copilot CLI's hooks and deferred servers", () => {
    const listing = 'notes MCP server. Tools prefixed with `notes-`:\n- find\n- save';
    const texts = ['Two tickets are open.', '<current_datetime>1</current_datetime>hi', listing];
    const body = {
      model: 'claude-sonnet-5',
      tools: [{ name: 'bash', description: 'Runs a command.', input_schema: {} }],
      messages: [{ role: 'user', content: texts.map((text) => ({ type: 'text', text })) }],
    };
    const { run, surface, parts } = userOf({ '.mcp.json': NOTES }, {}, sending('messages', body));
    run('capture', '--host', 'copilot-cli');
    expect(Object.keys(parts('copilot-cli'))).toEqual(
      expect.arrayContaining(['hook hook output', 'server notes']),
    );
    expect(surface('copilot-cli').totalGaps).toEqual([]);
  });

  it('is in no budget and in no report but the user’s own', () => {
    const { root, home, run, surface } = userOf({ 'CLAUDE.md': PROJECT['CLAUDE.md'] });
    run('pin');
    const [checked, shared] = [run('check', '--json'), surface('claude-code', [])];
    const pinned = filesIn(root);
    writeFiles(home, {
      '.claude/CLAUDE.md': 'Be brief.\n',
      '.claude/settings.json': { model: 'haiku', disableBundledSkills: true },
    });
    run('capture', '--host', 'claude-code');
    expect(run('check', '--json')).toEqual({ ...checked, code: 0 });
    run('pin');
    expect(filesIn(root)).toEqual(pinned);
    expect(surface('claude-code', [])).toEqual(shared);
  });

  it.each([
    ['is as by default', {}, true],
    ['is off', { ENABLE_TOOL_SEARCH: 'false' }, false],
    ["is off for the user's own base URL", { ANTHROPIC_BASE_URL: ELSEWHERE }, false],
  ])('measures tool search as it %s', (_, env, isOn) => {
    const { run, parts } = userOf(PROJECT, { '.claude/settings.json': { env } });
    run('capture', '--host', 'claude-code');
    expect(parts()['server notes'] < 100).toBe(isOn);
  });

  it('marks the figure once a setting that changes it has changed', () => {
    const { root, run, surface } = userOf(PROJECT);
    run('capture', '--host', 'claude-code');
    writeFiles(root, { '.claude/settings.json': { includeGitInstructions: false } });
    expect(surface().totalGaps).toMatchObject([{ effect: 'may-differ' }]);
  });

  it('says so where the saved file is damaged', () => {
    const { home, run, surface } = userOf(PROJECT);
    run('capture', '--host', 'claude-code');
    writeFiles(home, { [Object.keys(filesIn(home))[0]]: '{"schema": "footprint-host/1"}' });
    expect(surface().builtInNote).toMatch(/damaged.*measure again/);
  });

  const bedrock = { env: { CLAUDE_CODE_USE_BEDROCK: '1' } };
  const vertex = { security: { auth: { selectedType: 'vertex-ai' } } };
  const managed = { env: { ANTHROPIC_BASE_URL: ELSEWHERE } };
  it.each([
    [
      'claude-code',
      [{}, { '.claude/settings.json': bedrock }],
      /not started: CLAUDE_CODE_USE_BEDROCK/,
    ],
    ['claude-code', [{}, {}, { CLAUDE_CODE_USE_VERTEX: 'true' }], /not started: .*VERTEX/],
    [
      'claude-code',
      [{}, { '.claude/remote-settings.json': managed }],
      /BASE_URL in .*remote-settings/,
    ],
    ['gemini', [{ '.gemini/settings.json': vertex }], /not started: selectedType in /],
    [
      'codex',
      [{}, { '.codex/managed_config.toml': 'model_provider = "x"' }],
      /not started: model_provider/,
    ],
    ['codex', [{}, {}, { PATH: '' }], /no "codex" on PATH/],
    ['codex', [{}, {}, { FAKE_HOST: 'fails' }], /ended before[^]*No such model/],
    ['codex --timeout 1', [{}, {}, { FAKE_HOST: 'hangs' }], /no request in 1 s/],
    ['cursor', [], /Choose from claude-code/],
    ['codex --from log.json', [], /--host copilot --from FILE/],
  ])('refuses %s with the cause, and saves nothing: %#', (words, setup, cause) => {
    const { home, run, leftOver } = userOf(...setup);
    const before = filesIn(home);
    const { code, err } = run('capture', '--host', ...words.split(' '));
    expect([code, err]).toEqual([2, expect.stringMatching(cause)]);
    expect([filesIn(home), leftOver()]).toEqual([before, []]);
  });
});

describe("Copilot Chat's exported log", () => {
  const says = (role, text) => ({ role, content: [{ type: 1, text }, { type: 3 }] });
  const tool = (name) => ({
    type: 'function',
    function: { name, description: 'word '.repeat(300), parameters: {} },
  });
  const request = (name, tools, typed) => ({
    kind: 'request',
    name,
    metadata: { model: 'claude-sonnet-5', tools: tools.map(tool) },
    requestMessages: {
      messages: [
        says(0, 'word '.repeat(500)),
        says(1, `<context>Monday</context>\n<userRequest>\n${typed}\n</userRequest>`),
        says(2, typed),
        says(1, typed),
      ],
    },
  });
  const logs = (typed) => [
    request('panel/editAgent', ['read_file', 'mcp_github_search'], typed),
    request('tool/runSubagent', ['grep_search'], typed),
    request('title', [], typed),
  ];
  const imported = (log) => {
    const user = userOf({ 'log.json': log });
    return { ...user, ...user.run('capture', '--host', 'copilot', '--from', 'log.json') };
  };

  it("gives the agent's request without the conversation, from one prompt or all", () => {
    const parts = imported({ prompts: [{ logs: logs('hi') }] }).parts('copilot');
    expect(Object.keys(parts)).toEqual(['prompt prompt', 'tool read_file', 'server github']);
    expect(imported({ logs: logs('long '.repeat(900)) }).parts('copilot')).toEqual(parts);
  });

  it.each([
    ['# A log in Markdown', /is not JSON.*Export All as JSON/],
    [{ prompts: [{ logs: [request('title', [], 'hi')] }] }, /has no request with tools/],
  ])('is refused where it has no such request: %#', (log, cause) => {
    expect(imported(log)).toMatchObject({ code: 2, err: expect.stringMatching(cause) });
  });
});

describe("VS Code's profile", () => {
  const servers = (name) => ({ servers: { [name]: { command: name } } });
  const RULE = '---\napplyTo: "**"\n---\nAnswer in French.\n';

  it.each([
    ['the default one', undefined, ['mcp.json#usual', 'usual.instructions.md']],
    ["the project's own", {}, ['mcp.json#work', 'work.instructions.md']],
    [
      'what that shares with the default',
      { mcp: true },
      ['mcp.json#usual', 'work.instructions.md'],
    ],
  ])('is read with --user: %s', (_, useDefaultFlags, expected) => {
    const editor = tempFolder({
      'mcp.json': servers('usual'),
      'prompts/usual.instructions.md': RULE,
      'profiles/-1a2b/mcp.json': servers('work'),
      'profiles/-1a2b/prompts/work.instructions.md': RULE,
    });
    const { root, surface } = userOf({}, {}, { FOOTPRINT_VSCODE_USER: editor });
    const workspaces = { [`file://${root}`]: useDefaultFlags ? '-1a2b' : '__default__profile__' };
    writeFiles(editor, {
      'globalStorage/storage.json': {
        userDataProfiles: [{ location: '-1a2b', name: 'Work', useDefaultFlags }],
        profileAssociations: { workspaces },
      },
    });
    const { user, totalGaps } = surface('copilot');
    expect(user.map(({ id }) => id).sort()).toEqual(
      expected.map((name) => expect.stringContaining(name)),
    );
    expect(totalGaps).toContainEqual(
      expect.objectContaining({ cause: expect.stringMatching(/server \w+ is not measured/) }),
    );
  });
});

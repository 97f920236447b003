import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { footprint as spawned } from '../support/cli';
import { tempFolder } from '../support/folder';
import { callsIn, configOf, probe, startIn } from './calling';
import { projectWith } from './capturing';
import { footprint } from './running';

afterEach(() => vi.unstubAllEnvs());

const call = (root, ...args) => footprint(root, 'call', 'docs', ...args);
const text = (value) => ({ type: 'text', text: value });
const replied = async (result) =>
  (await call(projectWith(probe()), 'reply', JSON.stringify(result))).stdout;

function stubHome(files) {
  const home = tempFolder(files);
  vi.stubEnv('HOME', home);
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(home, '.claude'));
}

test('text is printed as it is, and structured content once', async () => {
  const structuredContent = { rows: [1, 2] };
  expect(await replied({ content: [text('a\tb\r\nc')], structuredContent })).toBe(
    'a\tb\r\nc\n{"rows":[1,2]}\n',
  );
  expect(await replied({ content: [text('{ "rows": [1, 2] }')], structuredContent })).toBe(
    '{ "rows": [1, 2] }\n',
  );
});

test('an image and a blob go to files', async () => {
  vi.stubEnv('TMPDIR', tempFolder({}));
  const data = Buffer.from([0, 255, 7]).toString('base64');
  const output = await replied({
    content: [
      { type: 'image', data, mimeType: 'image/png' },
      { type: 'resource', resource: { uri: 'db://a', blob: data, mimeType: 'application/pdf' } },
    ],
  });
  const [, ...files] = /^Saved as (.+\.png)\nSaved db:\/\/a as (.+\.pdf)\n$/.exec(output);
  expect(files.map((file) => readFileSync(file, 'base64'))).toEqual([data, data]);
});

test('arguments come from a file or from standard input, and calls end at a failure', () => {
  const root = projectWith(probe(), { 'one.json': { content: [text('one')] } });
  const args = ['reply', '@one.json', 'reply', '-', 'fail', '{}', 'erase'];
  const input = JSON.stringify({ content: [text('two')] });
  expect(spawned(root, ['call', 'docs', ...args], { input })).toMatchObject({
    code: 1,
    out: 'one\ntwo\n',
    err: expect.stringContaining('No access'),
  });
  expect(callsIn(root)).toEqual(['reply', 'reply', 'fail']);
});

test.each([
  [['erase', 'all=true'], 'not a JSON object'],
  [['erase', '[1]'], 'not a JSON object'],
  [['erase', 'null'], 'not a JSON object'],
  [['erase', '@gone.json'], 'gone.json'],
  [['erase', '{}', '{"id": 1}'], 'lists no tool named'],
  [['Erase'], 'lists no tool named Erase'],
  [['erase', '{}', 'confirm'], 'a person to allow'],
  [['erase', '{"ids": [{"id": 9007199254740993}]}'], '9007199254740993 would reach erase rounded'],
  [['erase', '{"size": 1e999}'], 'rounded'],
])('%j calls nothing', async (args, message) => {
  const root = projectWith(probe());
  expect(await call(root, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(callsIn(root)).toEqual([]);
});

test('a large number that survives is sent, and one in a result is marked', async () => {
  const json = '{"content":[],"structuredContent":{"a":9007199254740992,"b":1e+30}}';
  expect((await call(projectWith(probe()), 'reply', json)).stdout).toBe(
    '{"a":9007199254740992,"b":1e+30}\nIts numbers above 2^53 may be rounded.\n',
  );
});

test.each([
  ['repeat', 0, 'production'],
  ['fail', 1, 'No access with'],
  ['crash', 2, 'exited with code 3 before it answered. The tool may have run.'],
])('%s prints no value of the config', async (tool, code, message) => {
  const entry = { ...probe('--pw', 'made-up-1', 'production'), env: { GIVEN: 'made-up-2' } };
  const result = await call(projectWith(entry), tool);
  expect(result.code).toBe(code);
  expect(result.stdout + result.stderr).toContain(message);
  expect(result.stdout + result.stderr).not.toContain('made-up');
});

test("a result keeps the project's file names and what the caller sent", async () => {
  const root = projectWith(probe('data/rows.db', 'team-42'), { 'data/rows.db': '' });
  expect((await call(root, 'repeat', '{"team": "team-42"}')).stdout).toBe(
    'data/rows.db team-42 \n',
  );
});

test('a tool that never answers is left at the limit', async () => {
  const { stderr } = await call(projectWith(probe()), 'hang', '--timeout', '0.5');
  expect(stderr).toContain('after 0.5 s');
});

const deny = { permissions: { deny: ['mcp__docs__erase'] } };
const hook = { matcher: 'mcp__docs__er.*', hooks: [{ type: 'command', command: 'guard' }] };
const agent = '---\nname: a\ndescription: b\ntools: mcp__docs__erase\n---\n';
const claude = (files) => ({ ...configOf('claude-code', probe()), ...files });

test.each([
  ['.claude/settings.local.json', claude({ '.claude/settings.local.json': deny })],
  ['.claude/settings.json', claude({ '.claude/settings.json': { hooks: { PreToolUse: [hook] } } })],
  ['.claude/agents/a.md', claude({ '.claude/agents/a.md': agent })],
  ['~/.claude/settings.json', claude({}), { '.claude/settings.json': deny }],
  ['.codex/config.toml', configOf('codex', probe(), { enabled_tools: ['repeat'] })],
  ['.github/mcp.json', configOf('copilot-cli', probe(), { tools: ['repeat'] })],
  ['.cursor/mcp.json', configOf('cursor', probe(), { enabledTools: ['repeat'] })],
  ['.gemini/settings.json', claude(configOf('gemini', probe(), { excludeTools: ['erase'] }))],
  ['opencode.json', configOf('opencode', probe(), {}, { tools: { 'docs_er*': false } })],
])('a tool that %s holds back is refused, and another runs', async (file, files, home = {}) => {
  stubHome(home);
  const root = tempFolder(files);
  expect(await call(root, 'repeat', '{}', 'erase')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`in ${file} (erase)`),
  });
  expect((await call(root, 'repeat')).code).toBe(0);
  expect(callsIn(root)).toEqual(['repeat']);
});

test('a server that is off is called only for its skill, and never where the user declined it', async () => {
  const off = { disabledMcpjsonServers: ['docs'] };
  const files = { '.claude/settings.json': off };
  expect((await call(projectWith(probe(), files), 'erase')).stderr).toContain('no skill replaces');
  files['.claude/skills/manuals/SKILL.md'] = 'Run `footprint call docs TOOL`.';
  const root = projectWith(probe(), files);
  expect((await call(root, 'erase')).code).toBe(0);
  const declined = projectWith(probe(), { ...files, '.claude/settings.local.json': off });
  expect((await call(declined, 'erase')).stderr).toContain('settings.local.json switches it off');
  stubHome({ '.claude.json': { projects: { [root]: { disabledMcpServers: ['docs'] } } } });
  expect((await call(root, 'erase')).stderr).toContain('~/.claude.json switches it off');
});

test('the project is found from a subfolder, whose own rules hold too', async () => {
  const root = projectWith(probe(), { 'apps/web/.claude/settings.json': deny });
  const folder = join(root, 'apps/web');
  expect((await call(folder, 'repeat')).code).toBe(0);
  expect((await call(folder, 'erase')).stderr).toContain('a deny rule');
  expect(callsIn(root)).toEqual(['repeat']);
});

test('the project is found from a skill that a link leads out to', async () => {
  const root = projectWith(probe(), {
    '.claude/settings.json': { disabledMcpjsonServers: ['docs'] },
  });
  const skills = tempFolder({ 'docs/SKILL.md': 'Run `footprint call docs TOOL`.' });
  symlinkSync(skills, join(root, '.claude/skills'));
  vi.stubEnv('PWD', join(root, '.claude/skills/docs'));
  expect((await call(join(skills, 'docs'), 'erase')).code).toBe(0);
  expect(callsIn(root)).toEqual(['erase']);
});

test("--host picks among entries of one name, and the user's own is the last resort", async () => {
  const root = tempFolder(claude(configOf('gemini', probe('second'))));
  await call(root, 'erase', '--host', 'gemini');
  expect(startIn(root).args).toEqual(['second']);
  const bare = tempFolder({});
  expect((await call(bare, 'erase')).stderr).toContain('has a server named docs');
  stubHome({ '.claude.json': { mcpServers: { docs: probe('own') } } });
  await call(bare, 'erase');
  expect(startIn(bare).args).toEqual(['own']);
});

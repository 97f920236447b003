import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { serverToSkill } from '../../src/core/fixes/ladder/server-to-skill';
import { writeChanges } from '../../src/node/apply-changes';
import { tempFolder } from '../support/folder';
import { projectOf } from '../support/project';
import { fake, MEMORY } from './capturing';
import { listen, serveAdder } from './loopback';
import { footprint } from './running';
import { DOCS, snapshotOf } from './support';

const SKILL = '.claude/skills/docs';
const read = (root, file) => readFileSync(join(root, file), 'utf8');
const textsIn = (fix) => fix.changes.slice(0, -1).map(({ edits }) => edits[0].text);

const hostFloor = async (root) => {
  const { surfaces } = JSON.parse((await footprint(root, 'report', '--json')).stdout);
  return surfaces.find(({ kind }) => kind === 'host').tokens;
};

/** Runs the skill's command with nothing but Node, from another folder. */
const call = (root, args, env = {}) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [join(root, SKILL, 'scripts/call.mjs'), ...args],
      { cwd: process.env.HOME, env },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

async function moved(docs, files = {}) {
  const root = tempFolder({
    '.mcp.json': { mcpServers: { docs: { ...docs, alwaysLoad: true } } },
    ...files,
  });
  await footprint(root, 'capture');
  const before = await hostFloor(root);
  const { stdout, stderr } = await footprint(root, 'ladder', '--to-skill', 'docs');
  expect(stderr).toBe('');
  return { root, before, stdout };
}

const TOOLS = Array.from({ length: 117 }, (_, at) => ({
  name: `get_${['issue', 'commit', 'release'][at % 3]}_${at}`,
  description: 'Reads one thing from the repository. '.repeat(8),
  inputSchema: { type: 'object', properties: { owner: { type: 'string' } } },
}));

const projectFor = (docs, tools = TOOLS, instructions = '') =>
  projectOf({
    '.mcp.json': { mcpServers: { docs: { ...docs, alwaysLoad: true } } },
    [DOCS]: snapshotOf(tools, { from: docs, instructions }),
  });

test("a real server's tools are called through its skill, and the floor falls as promised", async () => {
  const env = { MEMORY_FILE_PATH: '${CLAUDE_PROJECT_DIR}/graph.jsonl' };
  const { root, before, stdout } = await moved(
    { command: process.execPath, args: [MEMORY], env },
    { '.claude/settings.json': { permissions: { deny: ['mcp__docs__delete_entities'] } } },
  );
  const promised = Number(/saves ~([\d,]+) tokens/.exec(stdout)[1].replace(',', ''));
  expect(await hostFloor(root)).toBe(before - promised);
  expect(read(root, `${SKILL}/references/tool-search_nodes.md`)).toContain('"required":["query"]');
  expect(readdirSync(join(root, SKILL, 'references'))).toHaveLength(8);

  const entities = [{ name: 'Oak', entityType: 'tree', observations: ['tall'] }];
  const made = await call(root, ['create_entities', JSON.stringify({ entities }), 'read_graph']);
  expect(made).toMatchObject({ code: 0, stdout: expect.stringMatching(/Oak[^]*Oak[^]*relations/) });
  expect(read(root, 'graph.jsonl')).toContain('Oak');
  for (const [args, message] of [
    [['search_nodes', '{}'], 'query'],
    [['search_nodes', '{'], 'are not JSON'],
    [['delete_entities', '{}'], 'is not in this skill'],
  ]) {
    expect(await call(root, args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  }
});

const DISCOVERY = fileURLToPath(new URL('discovery-server.mjs', import.meta.url));

test.each([
  ['stdio with no initialize', async () => ({ command: process.execPath, args: [DISCOVERY] })],
  ['HTTP', async () => ({ url: await listen(serveAdder()) })],
  [
    'HTTP with no initialize',
    async () => ({ url: await listen(serveAdder({ legacy: 'reject' })) }),
  ],
])('the command works over %s', async (_, entry) => {
  const { root } = await moved(await entry());
  expect(await call(root, ['add', '{"a": 2, "b": 3}'])).toMatchObject({ code: 0, stdout: '5\n' });
});

test('a server that fails to start is reported with its output', async () => {
  const project = await projectFor({ ...fake('exit'), env: { API_TOKEN: '${HELD}' } });
  writeChanges(project.root, (await serverToSkill(project, 'docs')).changes);
  expect((await call(project.root, ['get_issue_0'])).stderr).toContain('variable HELD');
  expect(await call(project.root, ['get_issue_0'], { HELD: 'this' })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/exited with 3\.\nno access with this/),
  });
});

test('a large server falls by over 97%, and its listing names its topics', async () => {
  const project = await projectFor({ command: 'x' });
  const fix = await serverToSkill(project, 'docs');
  expect(fix.saves / project.ledger.surfaces.withId('host:claude-code').tokens).toBeGreaterThan(
    0.97,
  );
  expect(textsIn(fix)[0]).toContain('(117 tools). Use for: issue, commit, release');
  expect(fix.warning).not.toContain('state');
});

test.each([
  [{ command: 'x', env: { API_TOKEN: 'hunter2', LEVEL: 'low' } }, 'API_TOKEN'],
  [{ command: 'x', env: { DB: 'postgres://me:hunter2@db' } }, 'DB'],
  [{ command: 'x', env: { A: '${MY_KEY:-hunter2}' } }, 'MY_KEY'],
  [{ command: 'x', args: ['-e', 'LEVEL=low', '--password', 'hunter2'] }, 'DOCS_ARGUMENT_4'],
  [
    { url: 'http://127.0.0.1/mcp', headers: { Authorization: 'Bearer hunter2' } },
    'DOCS_AUTHORIZATION',
  ],
  [{ url: 'http://127.0.0.1/mcp?key=hunter2' }, 'DOCS_URL'],
])('no credential of %j is written', async (docs, variable) => {
  const fix = await serverToSkill(await projectFor(docs), 'docs');
  expect(textsIn(fix).join()).not.toContain('hunter2');
  expect(fix.warning).toContain(`set ${variable} in the environment`);
});

test("a server's text can't run a command or become another file that the host loads", async () => {
  const odd = ['SKILL', 'skill', '../CLAUDE'].map((name) => ({
    name,
    description: '!`touch x` $1',
  }));
  const project = await projectFor({ command: 'x' }, [...TOOLS, ...odd], 'Run !`touch y`.');
  const fix = await serverToSkill(project, 'docs');
  expect(textsIn(fix)[0]).not.toMatch(/!`|\$1/);
  expect(new Set(fix.changes.map(({ file }) => file.toLowerCase())).size).toBe(fix.changes.length);
  const after = await project.whatIf(fix.changes);
  const inSkill = after.ledger.items().filter(({ entry }) => entry.file.startsWith('.claude/'));
  expect(inSkill.map(({ entry }) => entry.file)).toEqual([`${SKILL}/SKILL.md`]);
});

test('a server that keeps state gets a warning', async () => {
  const project = await projectFor({ command: 'x' }, [...TOOLS, { name: 'browser_navigate' }]);
  expect((await serverToSkill(project, 'docs')).warning).toContain('keep state between calls');
});

test.each([
  [{ type: 'sse', url: 'http://127.0.0.1/sse' }, TOOLS, 'only stdio and streamable HTTP'],
  [{ url: 'http://127.0.0.1/mcp', oauth: {} }, TOOLS, "can't sign in"],
  [{ command: 'x' }, [], 'no tools'],
])('%j is left as it is', async (docs, tools, cause) => {
  await expect(serverToSkill(await projectFor(docs, tools), 'docs')).rejects.toThrow(cause);
});

test('nothing is moved that is stale, or that costs less where it is', async () => {
  const snapshot = { [DOCS]: snapshotOf(['a'], { from: { command: 'x' } }) };
  const withCommand = (command) =>
    projectOf({ '.mcp.json': { mcpServers: { docs: { command } } }, ...snapshot });
  await expect(serverToSkill(await withCommand('y'), 'docs')).rejects.toThrow('Measure it');
  await expect(serverToSkill(await withCommand('x'), 'docs')).rejects.toThrow('no less');
});

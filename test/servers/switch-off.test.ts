import { expect, test } from 'vitest';
import { serverToSkill } from '../../src/core/fixes/ladder/server-to-skill';
import { switchOffTools } from '../../src/core/fixes/switch-off-tools';
import { footprint } from '../support/cli';
import { startClient } from '../support/client';
import { tempFolder } from '../support/folder';
import { projectOf } from '../support/project';
import { jsonl, turn } from '../usage/importing';
import { DOCS, docs, snapshotOf } from './support';

const NAMES = Array.from({ length: 20 }, (_, at) => `read_the_shelf_number_${at}`);
const SNAPSHOT = { [DOCS]: snapshotOf(NAMES.map((name) => ({ name, description: 'Reads it.' }))) };
const TOML =
  '# Ours\r\n[mcp_servers.docs]\r\ncommand = "docs-server"\r\nomit_tools_from = ["deferred"]\r\n';

const CONFIGS = {
  'claude-code': { '.mcp.json': { mcpServers: { docs } } },
  codex: { '.codex/config.toml': TOML },
  'copilot-cli': { '.github/mcp.json': { mcpServers: { docs: { ...docs, tools: ['*'] } } } },
  cursor: { '.cursor/mcp.json': { mcpServers: { docs } } },
  gemini: { '.gemini/settings.json': { mcpServers: { docs } } },
  opencode: { 'opencode.json': { mcp: { docs: { type: 'local', command: ['docs-server'] } } } },
};
const VSCODE = { '.vscode/mcp.json': { servers: { docs } } };

const projectFor = (host, files) =>
  projectOf({ 'footprint.json': { host }, ...SNAPSHOT, ...files });

const sent = (project) =>
  project.ledger.surfaces
    .withId(`host:${project.config.host}`)
    .rows.map(({ item }) => item.entry)
    .filter(({ kind }) => kind !== 'server')
    .map(({ name }) => name)
    .sort();

test.each(Object.entries(CONFIGS))('%s sends only the tools that are kept', async (host, files) => {
  const project = await projectFor(host, files);
  const first = await switchOffTools(project, 'docs', { chosen: NAMES.slice(2) });
  expect(first.saves).toBeGreaterThan(0);
  const after = await project.whatIf(first.changes);
  expect(sent(after)).toEqual(NAMES.slice(0, 2));
  const second = await switchOffTools(after, 'docs', { chosen: [NAMES[0]] });
  expect(sent(await after.whatIf(second.changes))).toEqual([NAMES[1]]);
});

test.each(Object.entries(CONFIGS).filter(([host]) => host !== 'cursor'))(
  '%s sends only the skill of a server that is behind one',
  async (host, files) => {
    const project = await projectFor(host, files);
    const many = NAMES.flatMap((name) => [1, 2, 3, 4].map((at) => ({ name: `${name}_${at}` })));
    await project.write({ [DOCS]: snapshotOf(host === 'copilot-cli' ? NAMES : many) });
    const { changes } = await serverToSkill(project, 'docs');
    expect(sent(await project.whatIf(changes))).toEqual(['docs']);
  },
);

test.each([
  ['cursor', CONFIGS.cursor],
  ['copilot', VSCODE],
])('%s gets no skill, since the entry would be lost', async (host, files) => {
  await expect(serverToSkill(await projectFor(host, files), 'docs')).rejects.toThrow(
    'keeps its entry',
  );
});

test('a server that only another host starts is changed for that host', async () => {
  const { changes } = await switchOffTools(await projectFor('codex', CONFIGS.gemini), 'docs', {
    chosen: NAMES,
  });
  expect(changes).toMatchObject([{ file: '.gemini/settings.json' }]);
});

test('Defer Rarely Used Tools offers the fixes of a configured server once usage is imported', async () => {
  const log = Array.from({ length: 400 }, (_, at) => turn(`c${at % 40}`, `mcp__docs__${NAMES[0]}`));
  const root = tempFolder({ ...SNAPSHOT, ...CONFIGS['claude-code'], 'log.jsonl': jsonl(log) });
  expect(footprint(root, ['usage', 'import', 'log.jsonl']).code).toBe(0);
  const client = await startClient(root, { views: true });
  let labels;
  client.onRequest('footprint/pick', ({ options }) => {
    labels = options.map(({ label }) => label);
    return [labels.findIndex((label) => label.startsWith('Switch off 19 unused tools'))];
  });
  await client.run('footprint.deferCold');
  await client.open('.mcp.json');
  const onEntry = (await client.actions('.mcp.json', 'docs')).map(({ title }) => title);
  expect(labels.filter((label) => onEntry.includes(label)).length).toBeGreaterThan(0);
  expect(client.text('.claude/settings.json')).toContain(NAMES[1]);
});

test('opencode goes on asking about the other tools', async () => {
  const config = { ...CONFIGS.opencode['opencode.json'], permission: 'ask' };
  const project = await projectFor('opencode', { 'opencode.json': config });
  const after = await project.whatIf(
    (await switchOffTools(project, 'docs', { chosen: [NAMES[0]] })).changes,
  );
  expect(Object.entries(JSON.parse(after.source('opencode.json').text).permission)).toEqual([
    ['*', 'ask'],
    [`docs_${NAMES[0]}`, 'deny'],
  ]);
});

test("VS Code sends every tool, whatever a server's entry lists", async () => {
  const config = { mcpServers: { docs: { ...docs, tools: [NAMES[0]] } } };
  const project = await projectFor('copilot', { '.mcp.json': config });
  expect(sent(project)).toHaveLength(NAMES.length);
  await expect(switchOffTools(project, 'docs', { chosen: NAMES })).rejects.toThrow(
    'its own tool picker',
  );
});

test('a host with no list in the project says so', async () => {
  await expect(
    switchOffTools(await projectFor('copilot', VSCODE), 'docs', { chosen: NAMES }),
  ).rejects.toThrow('its own tool picker');
});

test('only tools with enough logged turns and no call count as unused', async () => {
  const row = (name, turns, calls) => ({
    kind: 'tool',
    name,
    server: 'docs',
    turns,
    calls,
    loadedTurns: 0,
  });
  const project = await projectFor('gemini', CONFIGS.gemini);
  await expect(switchOffTools(project, 'docs')).rejects.toThrow('no unused tool');
  const items = [row(NAMES[0], 500, 0), row(NAMES[1], 500, 1), row(NAMES[2], 5, 0)];
  await project.write({ '.footprint/usage.json': { schema: 'footprint-usage/1', items } });
  const { title, changes } = await switchOffTools(project, 'docs');
  expect(title).toMatch(/^Switch off 1 unused tool of docs \(saves ~\d+ tokens a turn\)$/);
  expect(sent(await project.whatIf(changes))).toEqual(NAMES.slice(1).sort());
});

test("the editor offers both on the server's entry", async () => {
  const file = '.gemini/settings.json';
  const root = tempFolder({ 'footprint.json': { host: 'gemini' }, ...SNAPSHOT, ...CONFIGS.gemini });
  const client = await startClient(root, { views: true });
  await client.status();
  await client.open(file);
  client.answerWith(NAMES.slice(0, 10));
  await client.fix(file, '"docs"', 'Choose which tools');
  expect(JSON.parse(client.text(file)).mcpServers.docs.includeTools).toEqual(NAMES.slice(0, 10));
  const warnings = [];
  client.onRequest('footprint/preview', ({ warning }) => warnings.push(warning) > 0);
  await client.fix(file, '"docs"', 'Put docs behind a skill');
  expect(warnings).toEqual([expect.stringContaining('permission')]);
  expect(JSON.parse(client.text(file)).mcp.excluded).toEqual(['docs']);
});

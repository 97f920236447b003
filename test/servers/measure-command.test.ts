import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { FAKE, fake } from './capturing';

const measured = (root) => readdirSync(join(root, '.footprint/servers'));

test('the user picks servers, and a failure does not stop the next', async () => {
  const mcpServers = { broken: fake('exit'), skipped: fake('pages'), docs: fake('pages') };
  const root = tempFolder({ '.mcp.json': { mcpServers } });
  const client = await startClient(root, { views: true });
  client.answerWith(['broken', 'docs', 'Start and measure']);
  await client.run('footprint.measureServer');
  expect(measured(root)).toEqual(['docs.json']);
  expect(client.messages).toContainEqual(expect.stringContaining('broken was not measured'));
});

test("one of the user's servers is measured only when picked, into the home folder", async () => {
  const root = tempFolder({ 'footprint.json': { host: 'cursor' } });
  const config = join(process.env.HOME, '.cursor');
  writeFiles(config, { 'mcp.json': { mcpServers: { mine: fake('pages') } } });
  const client = await startClient(root, { views: true });
  client.answerWith('Start and measure');
  await client.run('footprint.measureServer');
  expect(client.messages).toEqual(['Which servers do you want to measure?']);
  client.answerWith(['mine', 'Start and measure']);
  await client.run('footprint.measureServer');
  expect(readdirSync(join(process.env.HOME, '.footprint/user-servers'))).toHaveLength(1);
  expect(existsSync(join(root, '.footprint'))).toBe(false);
  rmSync(config, { recursive: true });
});

test("a project's own server is asked for once, and remembered outside the project", async () => {
  const root = tempFolder({ 'server/notes.txt': '' });
  const typed = `"${process.execPath}" "${FAKE}" echo --fast`;
  const inputs = { 'The command that starts mine, run in server': typed };
  const proposal = { name: 'mine', command: 'go run .', folder: 'server' };
  await (
    await startClient(root, { views: true, inputs })
  ).run('footprint.measureServer', { proposal });
  const snapshot = readFileSync(join(root, '.footprint/servers/mine.json'), 'utf8');
  expect(JSON.parse(snapshot).tools[0].description).toMatch(/ --fast$/);
  expect(readdirSync(join(root, '.footprint'))).toEqual(['servers']);

  const later = await startClient(root, { views: true });
  await later.run('footprint.measureServer', { proposal });
  expect(later.messages).toEqual([expect.stringContaining('mine lists 1 tool')]);

  const other = tempFolder();
  await (await startClient(other, { views: true })).run('footprint.measureServer', { proposal });
  expect(existsSync(join(other, '.footprint'))).toBe(false);
});

test('the question shows the whole command, and no value from outside it', async () => {
  const args = ['--token', 'written-1', '${HOME}', '${input:code}'];
  const root = tempFolder({
    'footprint.json': { host: 'copilot' },
    '.vscode/mcp.json': {
      inputs: [
        { id: 'code', default: 'a b' },
        { id: 'key', default: 'hidden-1' },
      ],
      servers: {
        local: { command: 'run', args, env: { A: 'hidden-2', B: '${input:key}' } },
        remote: { url: 'http://127.0.0.1:1/?k=written-2', headersHelper: 'get --key written-3' },
      },
    },
  });
  const client = await startClient(root);
  await client.run('footprint.measureServer');
  expect(client.messages.map((text) => text.replace(/^.*?calls: /, ''))).toEqual([
    'run --token written-1 ${HOME} ${input:code}, where ${input:code} is "a b" by default (setting A, B)',
    'http://127.0.0.1:1/?k=written-2, with headers from: get --key written-3',
  ]);
});

test('a stored command still runs, and is then kept without its values', async () => {
  const root = tempFolder();
  const start = `${process.execPath} ${FAKE} pages`;
  const command = `PIN=plum ${start} --pw plum --key=plum -pPlum1 me:plum@db`;
  const servers = [{ project: root, name: 'mine', command, folder: '' }];
  writeFiles(process.env.HOME, {
    '.footprint/commands.json': { schema: 'footprint-commands/1', servers },
  });
  const proposal = { name: 'mine' };
  const client = await startClient(root, { views: true });
  await client.run('footprint.measureServer', { proposal });
  await client.run('footprint.measureServer', { proposal });
  expect(client.messages).toEqual(Array(2).fill(expect.stringContaining('mine lists 2 tools')));
  const stored = `PIN=… ${start} --pw … --key=… … …`;
  const text = readFileSync(join(process.env.HOME, '.footprint/commands.json'), 'utf8');
  expect(JSON.parse(text).servers).toEqual([{ ...servers[0], command: stored }]);

  const later = await startClient(root, { views: true });
  const offered = [];
  later.onRequest('footprint/input', ({ value }) => (offered.push(value), value));
  await later.run('footprint.measureServer', { proposal });
  expect(offered).toEqual([stored]);
  expect(later.messages[0]).toContain('type its value in place of each …');
});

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
  expect(client.messages).toEqual(['Which servers to measure?']);
  client.answerWith(['mine', 'Start and measure']);
  await client.run('footprint.measureServer');
  expect(readdirSync(join(process.env.HOME, '.footprint/user-servers'))).toHaveLength(1);
  expect(existsSync(join(root, '.footprint'))).toBe(false);
  rmSync(config, { recursive: true });
});

test("a project's own server is asked for once, and remembered outside the project", async () => {
  const root = tempFolder({ 'server/notes.txt': '' });
  const typed = `API_TOKEN=hunter2 FAKE_SWITCH=on "${process.execPath}" "${FAKE}" echo`;
  const inputs = { 'The command that starts mine, run in server': typed };
  const proposal = { name: 'mine', command: 'go run .', folder: 'server' };
  await (
    await startClient(root, { views: true, inputs })
  ).run('footprint.measureServer', { proposal });
  const snapshot = readFileSync(join(root, '.footprint/servers/mine.json'), 'utf8');
  expect(JSON.parse(snapshot).tools[0].description).toMatch(/^\*\*\* +on$/);
  expect(readdirSync(join(root, '.footprint'))).toEqual(['servers']);

  const later = await startClient(root, { views: true });
  await later.run('footprint.measureServer', { proposal });
  expect(later.messages).toEqual([expect.stringContaining('mine lists 1 tool')]);

  const other = tempFolder();
  await (await startClient(other, { views: true })).run('footprint.measureServer', { proposal });
  expect(existsSync(join(other, '.footprint'))).toBe(false);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { expectEnded, FAKE, fake, projectWith } from './capturing';
import { listen, serveBehindSignIn } from './loopback';
import { footprint } from './running';

const reportOf = async (root) => JSON.parse((await footprint(root, 'report', '--json')).stdout);

test("one server's failure doesn't stop the next, and the exit code says so", async () => {
  const mcpServers = { broken: fake('exit'), docs: fake('pages') };
  const root = tempFolder({ '.mcp.json': { mcpServers } });
  const { code, stdout, stderr } = await footprint(root, 'capture');
  expect(code).toBe(2);
  expect(stderr).toMatch(/^Measuring broken, as \.mcp\.json has it\n[^]*Not measured: broken/);
  expect(stdout).toMatch(
    /^docs: 2 tools, ~\d+ tokens in all, ~\d+ sent on every turn by Claude Code/,
  );
  const { floor, items } = await reportOf(root);
  expect(floor).toMatchObject({
    surface: 'host:claude-code',
    slices: { servers: floor.tokens - floor.overhead },
  });
  expect(items.filter(({ load }) => load === 'deferred')).toHaveLength(2);
});

test('a typed command puts its tools on the floor, under a name that stays in the folder', async () => {
  const root = tempFolder();
  const { code } = await footprint(
    root,
    'capture',
    '../x',
    '--',
    process.execPath,
    FAKE,
    'pages',
    '--timeout',
  );
  expect(code).toBe(0);
  expect(readdirSync(join(root, '.footprint/servers'))).toEqual(['%2E.%2Fx.json']);
  const { items } = await reportOf(root);
  expect(items.filter(({ load, kind }) => kind === 'tool' && load === 'always')).toHaveLength(2);
});

test("the user's own servers are measured into the home folder, each under its own entry", async () => {
  const root = tempFolder({ 'footprint.json': {} });
  const home = process.env.HOME;
  const mcpServers = { docs: fake('pages') };
  writeFiles(process.env.CLAUDE_CONFIG_DIR, { '.claude.json': { mcpServers } });
  writeFiles(home, {
    '.claude.json': { mcpServers },
    '.cursor/mcp.json': { mcpServers: { docs: fake('toolless') } },
  });
  expect((await footprint(root, 'capture')).stderr).toContain('No MCP server is configured');
  const { code, stdout } = await footprint(root, 'capture', '--user');
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^docs: 2 tools, .* sent on every turn by Claude Code\. Saved in ~\/.*\ndocs: 0 tools/,
  );
  expect(readdirSync(join(home, '.footprint/user-servers'))).toHaveLength(2);
  expect(existsSync(join(root, '.footprint'))).toBe(false);
});

test('--sign-in prints the page to open, and never the token', async () => {
  const root = projectWith({ url: await listen(serveBehindSignIn('granted-token')) });
  const child = spawn(process.execPath, [CLI, 'capture', '--sign-in'], { cwd: root });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  await expect.poll(() => said, { timeout: 60_000 }).toMatch(/sign in to docs: \S+\n/);
  const [[code]] = await Promise.all([once(child, 'close'), fetch(/to docs: (\S+)/.exec(said)[1])]);
  expect(code).toBe(0);
  expect(said).toContain('docs: 1 tool');
  expect(said).not.toContain('granted-token');
});

test('an input reaches the server and is never printed', async () => {
  const root = projectWith(fake('tell-all', '${input:any}'));
  const result = await footprint(root, 'capture', '--input', 'any=hunter2');
  expect(result.stderr).toContain('["***"]');
  expect(JSON.stringify(result)).not.toContain('hunter2');
});

test.each([
  [[], 'No MCP server is configured'],
  [['docs'], 'has a server named docs'],
  [['--', 'node'], 'Give one name and then the command'],
  [['docs', '--'], 'Give one name and then the command'],
  [['--timeout', 'soon'], 'number of seconds'],
  [['--input', 'value'], 'ID=VALUE'],
])('capture %j is bad usage', async (args, message) => {
  expect(await footprint(tempFolder(), 'capture', ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.skipIf(process.platform === 'win32')('Ctrl+C ends the server and its children', async () => {
  const root = projectWith(fake('hang'));
  const cli = fileURLToPath(new URL('../../src/cli/cli.ts', import.meta.url));
  const tsx = createRequire(import.meta.url).resolve('tsx');
  const child = spawn(process.execPath, ['--import', tsx, cli, 'capture'], { cwd: root });
  await expect.poll(() => existsSync(join(root, 'pids')), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  await expectEnded(root);
});

import { existsSync, symlinkSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished } from 'vitest';
import { tempFolder } from '../support/folder';

// .ci/run installs programs there. HOME is a temporary folder in tests.
export const CACHE = process.env.XDG_CACHE_HOME ?? join(userInfo().homedir, '.cache');
const PYTHON = process.env.FASTMCP_PYTHON ?? join(CACHE, 'footprint-lens/fastmcp/bin/python');
export const RUFF_FOLDER = join(CACHE, 'footprint-lens/ruff/bin');

export const lacks = (program) => !process.env.CI && !existsSync(program);
export const lacksPython = lacks(PYTHON);

/** A client of the server that this file starts, on the real SDK. */
export async function started(texts, file) {
  const cwd = tempFolder(texts);
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  const client = new Client({ name: 'test', version: '1' });
  const env = { HOME: homedir(), FASTMCP_CHECK_FOR_UPDATES: 'off' };
  const command = file.endsWith('.py') ? PYTHON : process.execPath;
  await client.connect(
    new StdioClientTransport({ command, args: [file], cwd, env, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  return client;
}

const byName = (tools) =>
  Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [name, { description, inputSchema }]),
  );

export const listedBy = async (client) => byName((await client.listTools()).tools);

/** What we say that the project's server lists, with nothing in doubt. */
export function countedBy(project) {
  const { rows, gaps } = project.ledger.surfaces.all().find(({ kind }) => kind === 'server');
  expect(gaps).toEqual([]);
  return byName(rows.filter(({ load }) => load === 'always').map((row) => row.definition));
}

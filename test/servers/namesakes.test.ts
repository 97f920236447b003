import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Capturable } from '../../src/node/capture/find-servers';
import { planCapture } from '../../src/node/capture/plan';
import { memoryFiles } from '../support/reading';

const configOf = (command) => JSON.stringify({ mcpServers: { db: { command } } });

test.each([
  ['one', ['db.json']],
  ['other', ['db.json', 'db@gemini-settings.json']],
])('a namesake that starts %s is saved in %j', (command, saved) => {
  const files = memoryFiles({
    '.mcp.json': configOf('one'),
    '.gemini/settings.json': configOf(command),
  });
  const plansOn = (host) =>
    new Capturable(files, { host }).named('db').map((server) => planCapture(server, {}, '/app'));
  expect(plansOn('claude-code').map(({ file }) => file.split('/').at(-1))).toEqual(saved);
  // Once it is the configured host's entry, its second snapshot would hide the new one.
  expect(plansOn('gemini')[0].replaces).toEqual([
    join('/app', '.footprint/servers/db@gemini-settings.json'),
  ]);
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OPEN_CONVERSATIONS } from '../../src/core/usage/tally';
import { observe, parseUsage, USAGE_FILE } from '../../src/core/usage/usage';
import { jsonl, project, served, tool, turn } from './importing';

const pair = [tool('a', { group: 'packages/api' }), tool('b', { group: 'packages/api' })];
const log = [turn('x'), turn('y'), turn('x', 'a', 'a'), turn('x'), turn('y', 'other')];

test('a tool is judged where a sibling was called, and is loaded from its first use', async () => {
  const app = project([...pair, tool('c', { group: 'web' })]);
  expect((await app.import({ log }, { minTurns: 6 })).split('\n')).toEqual([
    'Read 1 log: 5 turns in 2 conversations.',
    'Available in those sessions: 2 of 3 items. Never called: 1.',
    `${USAGE_FILE} now has the counts of 5 turns.`,
    'That is 5 of the 6 turns needed to tell which tools are rarely called.',
  ]);
  expect(app.counts()).toEqual({ a: [2, 2, 3], b: [0, 0, 3] });
  expect(app.stored()).not.toMatch(/packages|other|"x"/);
});

test('listing a tool has its conversation judged, and skills and agents count', async () => {
  const app = project([...pair, { kind: 'command', name: 's' }, { kind: 'agent', name: 'g' }]);
  await app.import({
    log: [
      { conversation: 1, listed: ['b'] },
      { conversation: 1, skills: ['s'], agents: ['g'] },
    ],
  });
  expect(app.counts()).toEqual({ a: [0, 0, 2], b: [0, 0, 2], s: [1, 1, 2], g: [1, 1, 2] });
});

test("a server's name picks the tool, and the project's own go under any server", async () => {
  const app = project([
    tool('find'),
    ...served('my.docs', 'find', 'get-page'),
    ...served('idle', 'z'),
  ]);
  await app.import({
    log: [
      turn('x', 'mcp__my_docs__find', 'mcp__plugin_kit_my_docs__get_page'),
      turn('y', 'mcp__dev__find', 'mcp__dev__z'),
      turn('y'),
    ],
  });
  expect(app.counts()).toEqual({
    find: [1, 2, 2],
    'my.docs/find': [1, 1, 1],
    'my.docs/get-page': [1, 1, 1],
  });
  const seen = observe(parseUsage(app.stored()), tool('find'), { minTurns: 1, unique: false });
  expect(seen.calls / seen.turns).toBe(0.5);
});

test('a bare name that two tools have leaves both unjudged in that conversation', async () => {
  const app = project([...served('one', 'find', 'a'), ...served('two', 'find')]);
  await app.import({ log: [turn('x', 'find', 'a'), turn('x'), turn('y', 'a')] });
  expect(app.counts()).toEqual({ 'one/a': [2, 3, 3], 'one/find': [0, 0, 1] });
});

test('__proto__ and a name with two underscores are ordinary names', async () => {
  const app = project([tool('__proto__'), ...served('a__b', 'c__d')]);
  await app.import({ log: [turn('constructor', '__proto__', 'mcp__a__b__c__d')] });
  expect(Object.entries(app.counts())).toEqual([
    ['__proto__', [1, 1, 1]],
    ['a__b/c__d', [1, 1, 1]],
  ]);
});

test('damaged lines are skipped and counted, and blank ones are neither', async () => {
  const app = project(pair);
  const bad = [
    '{"conv',
    '[]',
    '{"conversation": "x", "tools": "a"}',
    '{"tools": []}',
    'x'.repeat(17e6),
  ];
  const summary = await app.import({ log: `${bad.join('\n\n')}\n${jsonl(log)}` });
  expect(summary).toMatch(/: 5 turns.*\nSkipped 5 damaged lines/);
});

test('the same log changes nothing, under any name, encoding or line end', async () => {
  const app = project(pair);
  await app.import({ log });
  const before = app.stored();
  const windows = Buffer.from(`\ufeff${jsonl(log).replaceAll('\n', '\r\n')}`, 'utf16le');
  const summary = await app.import({ log, copy: jsonl(log).trim(), windows });
  expect(summary).toMatch(/3 logs: 5 turns.*Nothing was new/s);
  expect(app.stored()).toBe(before);
});

test('a log that grew from any point gives the counts of one import', async () => {
  const bytes = Buffer.from(jsonl([...log, turn('é 😀', 'b'), turn('y', 'b')]));
  const once = project(pair);
  await once.import({ log: bytes });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 40, max: bytes.length }), async (cut) => {
      const app = project(pair);
      await app.import({ log: bytes.subarray(0, cut) });
      await app.import({ log: bytes });
      expect(app.stored()).toBe(once.stored());
    }),
    { numRuns: 40 },
  );
});

test('an older copy adds nothing, and a rotated log adds its turns', async () => {
  const app = project(pair);
  const turns = (id, length) => Array.from({ length }, () => turn(id, 'a'));
  await app.import({ log: turns('x', 400) });
  expect(await app.import({ copy: turns('x', 300) })).toContain('Nothing was new');
  await app.import({ log: turns('y', 5) });
  expect(app.counts().a).toEqual([405, 405, 405]);
});

test('a new tool is judged only on logs that are imported after it', async () => {
  const app = project(pair);
  await app.import({ log });
  const subjects = [...pair, tool('new', { group: 'packages/api' })];
  await app.import({ later: [turn('z', 'b')] }, { subjects });
  expect(app.counts()).toEqual({ a: [2, 2, 4], b: [1, 1, 4], new: [0, 0, 1] });
});

test('more conversations than are kept open are all counted', async () => {
  const app = project(pair);
  const length = OPEN_CONVERSATIONS + 5;
  await app.import({ log: Array.from({ length }, (_, id) => turn(id, 'a')) });
  expect(app.counts().b).toEqual([0, 0, length]);
});

test('a failed or cancelled import writes nothing', async () => {
  const app = project(pair);
  await expect(app.import({ log, notes: 'a,b\n1,2\n' })).rejects.toThrow(
    'notes is not a Claude Code',
  );
  await expect(app.import({}, { paths: ['absent'] })).rejects.toThrow('does not exist');
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onProgress: () => cancel.abort() };
  await expect(app.import({ log }, options)).rejects.toThrow('cancelled');
  expect(existsSync(join(app.root, USAGE_FILE))).toBe(false);
});

test.each([
  ['{"schema": "footprint-usage/2"}', 'Update Footprint Lens'],
  ['{"schema": "footprint-usage/1", "logs": [1]}', 'is damaged'],
])('the usage file %s is refused and kept', async (text, message) => {
  const app = project(pair);
  await expect(app.import({ log, [USAGE_FILE]: text }, { paths: ['log'] })).rejects.toThrow(
    message,
  );
  expect(app.stored()).toBe(text);
});

import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder';
import { footprint } from './cli';
import { CONFIG, EVENTS } from './store';

const BOARD = '.foundry/blackboard';
const store = (files = {}) => tempFolder({ [CONFIG]: {}, ...files });
const textOf = (root, file) => readFileSync(join(root, file), 'utf8');

test('write stamps the artifact, reports its size and logs it', async () => {
  const root = store({ 'found.json': '\ufeff{"summary":"Lost."}' });
  const output = await footprint(
    root,
    'blackboard write audit scout --file found.json --schema note.v1',
  );
  expect(output).toBe(`Wrote ${BOARD}/audit/scout.json: ~19 tokens to read.`);
  expect(textOf(root, `${BOARD}/audit/scout.json`)).toBe(
    '{\n  "schema": "note.v1",\n  "producedBy": "scout",\n  "summary": "Lost."\n}\n',
  );
  const event = {
    kind: 'blackboard_write',
    wave: 'audit',
    agent: 'scout',
    schema: 'note.v1',
    items: 1,
    bytes: 72,
  };
  expect(JSON.parse(textOf(root, EVENTS))).toMatchObject(event);
});

test('another artifact is replaced only with --force', async () => {
  const root = store();
  const write = (input, flags = '') => footprint(root, `blackboard write a b${flags}`, input);
  await write('{"n": 1}');
  await write('{"n": 1}');
  await expect(write('{"n": 2}')).rejects.toThrow('--force');
  expect(JSON.parse(textOf(root, `${BOARD}/a/b.json`)).n).toBe(1);
  await write('{"n": 2}', ' --force');
  expect(JSON.parse(textOf(root, `${BOARD}/a/b.json`)).n).toBe(2);
  expect(readdirSync(join(root, BOARD, 'a'))).toEqual(['b.json']);
});

test.each([
  ['', 'is empty'],
  ['Just prose', 'Put prose in a field'],
  ['[1]', 'another kind of value'],
  ['{"id": 12345678901234567890}', '"id" is a number too large'],
  ['['.repeat(100_000) + ']'.repeat(100_000), 'nested too deeply'],
])('write refuses bad input %#', async (input, message) => {
  await expect(footprint(store(), 'blackboard write a b', input)).rejects.toThrow(message);
});

test.each([
  ['..', '..', '_/_.json'],
  ['../../up', '/root', '..-..-up/-root.json'],
  ['C:\\x', 'code reviewer', 'C--x/code-reviewer.json'],
  ['', 'a'.repeat(99), `_/${'a'.repeat(80)}.json`],
])('the wave %j and its agent stay in the folder', async (wave, agent, name) => {
  const root = store();
  const written = await footprint(root, ['blackboard', 'write', wave, agent, '--json'], '{}');
  expect(written.file).toBe(`${BOARD}/${name}`);
  const { artifacts } = await footprint(root, ['blackboard', 'read', wave, agent, '--json']);
  expect(artifacts).toMatchObject([{ file: written.file, tokens: written.tokens }]);
});

test('a link that leaves the blackboard is neither written nor read', async () => {
  const root = store({ 'outside/b.json': 'Mine.' });
  mkdirSync(join(root, BOARD, 'real'), { recursive: true });
  symlinkSync(join(root, 'outside'), join(root, BOARD, 'linked'));
  symlinkSync(join(root, 'outside/b.json'), join(root, BOARD, 'real/b.json'));
  for (const names of ['linked new', 'linked b --force', 'real b --force']) {
    await expect(footprint(root, `blackboard write ${names}`, '{}')).rejects.toThrow(
      'through a link',
    );
  }
  expect(await footprint(root, 'blackboard read --full')).toBe('The blackboard is empty.');
  expect(readdirSync(join(root, 'outside'))).toEqual(['b.json']);
  expect(textOf(root, 'outside/b.json')).toBe('Mine.');
});

test('read gives summaries, and the whole text only with --full', async () => {
  const plan = JSON.stringify({ summary: '', title: 't'.repeat(500), details: 'Long.' });
  const list = JSON.stringify([{ summary: 's'.repeat(200) }, { title: 'T' }, { id: 3 }, {}, {}]);
  const root = store({
    [`${BOARD}/one/plan.json`]: plan,
    [`${BOARD}/one/list.json`]: list,
    [`${BOARD}/one/torn.json`]: '{"summ',
    [`${BOARD}/one-more/notes.md`]: '# Notes\nMore.',
  });
  expect((await footprint(root, 'blackboard read one')).split('\n')).toEqual([
    '- one/list.json · 5 items · ~62 tokens to read',
    ...[`  ${'s'.repeat(120)}`, '  T', '  3', '  and 2 more'],
    '- one/plan.json · ~136 tokens to read',
    `  ${'t'.repeat(400)}`,
    '- one/torn.json · not valid JSON · ~2 tokens to read',
  ]);
  expect(await footprint(root, 'blackboard read one/plan.json --full')).toBe(plan);
  expect(await footprint(root, 'blackboard read one-more notes')).toMatch(/\n {2}# Notes$/);
  await expect(footprint(root, 'blackboard read two')).rejects.toThrow('nothing for two');
});

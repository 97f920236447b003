import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFacts } from '../../src/core/memory/facts';
import { rebuildIndex } from '../../src/core/memory/memory-index';
import { factFile } from '../../src/core/memory/new-fact';
import { DiskFiles } from '../../src/node/disk-files';
import { oneLine, today } from '../../src/core/base/text/format';
import { tempFolder } from '../support/folder';
import { memoryFiles } from '../support/reading';
import { footprint, SCRIPT } from './cli';
import { CONFIG, EVENTS, fact, fileOf, idOf, INDEX, manyFacts } from './store';

const store = (files = {}) => tempFolder({ [CONFIG]: {}, ...files });
const textOf = (root, file) => readFileSync(join(root, file), 'utf8');
const eventsOf = (root) =>
  textOf(root, EVENTS)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const add = (root, title, body, ...flags) =>
  footprint(root, ['memory', 'add', '--title', title, '--body', body, '--json', ...flags]);

test('init, from a subfolder, sets up the repository once and keeps a byte-order mark', async () => {
  const root = tempFolder({ '.gitignore': '\ufeffdist\n', 'src/a.txt': '' });
  await expect(footprint(root, 'memory search loans')).rejects.toThrow('footprint memory init');
  expect(await footprint(join(root, 'src'), 'memory init')).toContain(`Wrote ../${INDEX}`);
  expect(textOf(root, '.gitignore')).toMatch(/^\ufeffdist\n\.foundry\/blackboard\/\n/);
  expect(await footprint(root, 'memory init')).toBe('Nothing to change.');
});

test('init, in a package with its own config, sets up that package', async () => {
  const root = store({ 'bot/footprint.json': {}, 'bot/src/a.txt': '' });
  await footprint(join(root, 'bot/src'), 'memory init');
  await add(join(root, 'bot/src'), 'Loans', 'A month.');
  expect(textOf(root, `bot/${INDEX}`)).toContain('Loans');
  expect(existsSync(join(root, INDEX))).toBe(false);
});

test.each([
  ['a.md', 'Loans last a month.', 'has no frontmatter'],
  ['a.md', '---\ntitle: Loans\n---\n', 'has no "id"'],
  ['a.md', '---\r\nid: a\r\n', 'is not closed'],
  ['a.md', '\n---\nid: a\n---\n', 'must start on the first line'],
  ['a.txt', '---\nid: a\n---\n', 'must end in ".md"'],
])('index says why %s holding %j is no fact', async (name, text, reason) => {
  const root = store({ [`.foundry/memory/facts/${name}`]: text });
  expect(await footprint(root, 'memory index')).toMatch(
    new RegExp(`^warning: \\S+/${name} is not read as a fact: .*${reason}`),
  );
});

test("add writes Foundry's fields, the index line and an event", async () => {
  const root = store();
  const flags = '--type decision --tags a,b --tags c --body - --expires 2999-01-01'.split(' ');
  const output = await footprint(
    root,
    ['memory', 'add', 'Loans: a month', ...flags],
    '\ufeffWhy.\r\nHow.\r\n',
  );
  expect(output).toBe(`Added fact-0001: ${fileOf(1)}`);
  expect(textOf(root, fileOf(1))).toBe(
    '---\nschema: fact.v1\nproducedBy: footprint\nid: fact-0001\ntype: decision\nscope: project\n' +
      'title: "Loans: a month"\ntags: [a, b, c]\nconfidence: medium\nsource: conversation\n' +
      `created: ${today()}\nexpires: 2999-01-01\nsupersedes: null\n---\n\nWhy.\nHow.\n`,
  );
  expect(textOf(root, INDEX)).toContain(
    '- **fact-0001** · decision · Loans: a month `a` `b` `c`\n',
  );
  expect(eventsOf(root)).toMatchObject([{ kind: 'memory_write', action: 'created', id: idOf(1) }]);
});

test('the same fact again changes nothing, and a new body supersedes without rewriting', async () => {
  const original = fact(1, 'Loans last a month', { body: 'Why.' });
  const root = store(original);
  expect(await add(root, 'loans  LAST a month', 'why.')).toMatchObject({
    action: 'unchanged',
    id: idOf(1),
  });
  expect(await add(root, 'Loans last a month', 'New.')).toMatchObject({
    action: 'updated',
    supersedes: idOf(1),
  });
  expect(await add(root, 'Loans last a month', 'New.', '--supersedes', idOf(2))).toMatchObject({
    id: idOf(3),
  });
  expect(textOf(root, fileOf(1))).toBe(original[fileOf(1)]);
  expect(textOf(root, INDEX).match(/fact-\d+/g)).toEqual([idOf(3)]);
});

test('a damaged file keeps its number, and so does a missing fact that is superseded', async () => {
  expect((await add(store({ [fileOf(7)]: 'half' }), 'A', 'B')).id).toBe(idOf(8));
  expect((await add(store(fact(1, 'Z', { supersedes: idOf(2) })), 'A', 'B')).id).toBe(idOf(3));
});

test('a line end in a title forges no key, and any title reads back as it was given', async () => {
  const root = store();
  await add(root, 'A\nid: fact-0099\n---', 'B');
  expect(readFacts(new DiskFiles(root), today())).toMatchObject([
    { id: idOf(1), title: 'A id: fact-0099 ---' },
  ]);
  const titles = fc.oneof(fc.string(), fc.constantFrom('[a, b]', '"a"', "'a'", 'null', '~', '12'));
  fc.assert(
    fc.property(titles.map(oneLine).filter(Boolean), (title) => {
      const text = factFile(idOf(1), { title, body: '', tags: [], source: 'a' }, today());
      expect(readFacts(memoryFiles({ [fileOf(1)]: text }), today())[0].title).toBe(title);
    }),
  );
});

test.each([
  [['x'.repeat(81), 'B'], 'its title has 81 characters'],
  [['A', 'x'.repeat(901)], 'its body has 901 characters'],
  [['A', ' '], 'it needs a body'],
  [['A', 'B', '--type', 'rumour'], '--type must be one of'],
  [['A', 'B', '--expires', '2999-02-30'], 'YYYY-MM-DD'],
  [['A', 'B', '--expires', '01/02/2999'], 'YYYY-MM-DD'],
  [['A', 'B', '--expires', '2001-01-01'], 'before today'],
  [['A', 'B', '--supersedes', 'fact-0005'], 'there is no fact-0005'],
])('add refuses bad input %#, and stores nothing', async (args, message) => {
  const root = store();
  await expect(add(root, ...args)).rejects.toThrow(message);
  expect(existsSync(join(root, fileOf(1)))).toBe(false);
});

test('a lock that a dead process left behind is taken over', async () => {
  const root = store();
  const lock = join(root, '.foundry/memory/.write.lock');
  mkdirSync(lock, { recursive: true });
  utimesSync(lock, 0, 0);
  expect((await add(root, 'A', 'B')).action).toBe('created');
  expect(existsSync(lock)).toBe(false);
});

test('twenty processes at once give twenty facts and a current index', async () => {
  const root = store();
  const outfile = join(root, 'add.cjs');
  const contents = "require('./cli').footprint(process.cwd(), process.argv.slice(2))";
  const stdin = { contents, resolveDir: 'test/memory' };
  await build({
    stdin,
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['../memory-tokens'],
  });
  const titles = Array.from({ length: 20 }, (_, at) => `Rule ${at}`);
  const run = (title) =>
    promisify(execFile)(process.execPath, [outfile, 'memory', 'add', title, 'Why.'], { cwd: root });
  await Promise.all(titles.map(run));

  const files = new DiskFiles(root);
  const facts = readFacts(files, today());
  expect(facts.map(({ id }) => id)).toEqual(titles.map((_, at) => idOf(at + 1)));
  expect(facts.map(({ title }) => title).sort()).toEqual(titles.sort());
  expect(readdirSync(join(root, '.foundry/memory/facts'))).toHaveLength(20);
  expect(rebuildIndex(files, today()).changes).toEqual([]);
  expect(eventsOf(root)).toHaveLength(20);
});

test('search prints whole facts, best first, and logs its hits', async () => {
  const root = store({ ...fact(1, 'Desks', { body: 'For loans.\nTwo.' }), ...fact(2, 'Loans') });
  expect(await footprint(root, 'memory search long loans')).toBe(
    'fact-0002 · domain · Loans (score 3)\n  Body.\nfact-0001 · domain · Desks (score 1)\n  For loans.\n  Two.',
  );
  expect((await footprint(root, 'memory search loans --limit 1 --json')).facts).toMatchObject([
    { id: idOf(2), score: 3 },
  ]);
  expect(eventsOf(root)[0]).toMatchObject({ kind: 'memory_search', query: 'long loans', hits: 2 });
});

test('index says what it left out, and never writes through a link that leaves the store', async () => {
  const root = store({ ...manyFacts(30), [CONFIG]: { indexTokenBudget: 100 } });
  expect(await footprint(root, 'memory index')).toBe(
    `Rebuilt ${INDEX}: 3 facts, 27 left out, ~${Math.ceil(textOf(root, INDEX).length / 4)} tokens, with a size limit of 100.`,
  );
  expect((await footprint(root, 'memory index --json')).changed).toBe(false);

  const linked = store({ ...fact(1, 'A'), 'notes.md': 'Mine.' });
  symlinkSync(join(linked, 'notes.md'), join(linked, INDEX));
  await expect(footprint(linked, 'memory index')).rejects.toThrow('through a link');
  expect(textOf(linked, 'notes.md')).toBe('Mine.');
});

test('hook install and uninstall leave the disk as it was', async () => {
  const root = store();
  await footprint(root, 'hook install');
  expect(textOf(root, '.claude/hooks/footprint-lens.cjs')).toBe(SCRIPT);
  expect(await footprint(root, 'hook install')).toBe('Nothing to change.');
  await footprint(root, 'hook uninstall');
  expect(readdirSync(root).sort()).toEqual(['.foundry', '.git']);
  expect(await footprint(root, 'hook uninstall')).toBe('Nothing to change.');
});

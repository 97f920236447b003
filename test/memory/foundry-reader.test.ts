import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/base/limits';
import { accountFor } from '../../src/core/memory/accounting';
import { foundryTokens } from '../../src/core/memory/layout';
import { foundryReader } from '../../src/core/readers/memory/foundry-reader';
import { Source } from '../../src/core/base/text/source';
import { DiskFiles } from '../../src/node/disk-files';
import { tempFolder } from '../support/folder';
import { contextOf, readWith, textAt, withChanges } from '../support/reading';
import { CONFIG, fact, fileOf, INDEX, manyFacts, runbook } from './store';

const read = (texts) => readWith(foundryReader, INDEX, texts);
const readDisk = (root) =>
  foundryReader.read(new Source(INDEX, ''), contextOf({}, { files: new DiskFiles(root) }));
const codes = ({ problems }) => problems.map(({ code }) => code);
const accountOf = ({ entries }) =>
  accountFor(entries.map((entry) => ({ entry, tokens: foundryTokens(entry.text) })));

const LIBRARY = {
  [INDEX]: '# Index\n- **fact-0002** · decision · Loans last three weeks `loans`\n',
  ...fact(1, 'Loans last two weeks'),
  ...fact(2, 'Loans last three weeks', {
    type: 'decision',
    tags: '[loans]',
    supersedes: 'fact-0001',
  }),
  ...fact(3, 'Closed for painting', { expires: '2026-12-24' }),
  ...runbook('stocktake', 'Count the books', 'stocktake'),
  '.foundry/blackboard/audit/shelves.json': '{"summary": "Two atlases are lost."}\n',
  '.foundry/blackboard/audit/deep/notes.txt': 'Ask the porter.\n',
};

test('a store gives its index, facts, runbooks and artifacts', async () => {
  const { entries, problems } = await read(LIBRARY);
  expect(problems).toEqual([]);
  expect(entries.map(({ kind, name, load, status }) => [kind, name, load, status])).toEqual([
    ['memory-index', 'INDEX.md', 'always', undefined],
    ['fact', 'fact-0001', 'on-demand', 'superseded'],
    ['fact', 'fact-0002', 'on-demand', 'indexed'],
    ['fact', 'fact-0003', 'on-demand', 'expired'],
    ['runbook', 'stocktake', 'on-demand', undefined],
    ['artifact', 'audit/deep/notes.txt', 'on-demand', undefined],
    ['artifact', 'audit/shelves.json', 'on-demand', undefined],
  ]);
  expect(entries[2]).toMatchObject({
    file: fileOf(2),
    text: 'Loans last three weeks\nBody.',
    summary: '- **fact-0002** · decision · Loans last three weeks `loans`',
  });
  expect(textAt(LIBRARY[fileOf(2)], entries[2].nameRange)).toBe('title: Loans last three weeks');
});

test('the accounting counts active facts only, each rounded up on its own', async () => {
  expect(accountOf(await read(LIBRARY))).toEqual({
    index: 17,
    budget: 4000,
    facts: 7,
    factCount: 1,
    runbooks: 15,
    blackboard: 14,
    eager: 36,
    saving: 19,
    savingPercent: 53,
  });
});

test('an index that outweighs its corpus saves nothing, and its percentage is negative', async () => {
  const reading = await read({ [INDEX]: 'x'.repeat(40), ...fact(1, 'ab') });
  expect(accountOf(reading)).toMatchObject({ index: 10, eager: 2, saving: 0, savingPercent: -400 });
  expect(accountOf(await read({ [INDEX]: '# Index\n' })).savingPercent).toBe(0);
});

test('a fact is active on its last day, and an expired fact still supersedes', async () => {
  const { entries } = await read({
    [INDEX]: '',
    ...fact(1, 'Today', { expires: '2026-12-25' }),
    ...fact(2, 'Old'),
    ...fact(3, 'Gone', { expires: '2020-01-01', supersedes: 'fact-0002' }),
    ...fact(4, 'A list supersedes nothing', { supersedes: '[fact-0001]' }),
  });
  const statuses = entries.slice(1).map(({ status }) => status);
  expect(statuses).toEqual(['left-out', 'superseded', 'expired', 'left-out']);
});

test('files saved with a byte-order mark and CRLF read as clean ones', async () => {
  const saved = Object.entries(LIBRARY).map(([file, text]) => [
    file,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  const files = new DiskFiles(tempFolder(Object.fromEntries(saved)));
  const reading = foundryReader.read(
    new Source(INDEX, files.read(INDEX)),
    contextOf({}, { files }),
  );
  expect(reading.problems).toEqual([]);
  expect(reading.entries).toEqual((await read(LIBRARY)).entries);
});

test('a stale index is marked on its first wrong line, and the fix clears it', async () => {
  const texts = {
    ...LIBRARY,
    ...fact(2, 'Loans last a month', { supersedes: 'fact-0001' }),
    ...fact(4, 'New'),
  };
  const [problem] = (await read(texts)).problems;
  expect(problem).toMatchObject({ code: 'INDEX_STALE', range: { start: { line: 1 } } });
  expect(problem.message).toContain('(missing: fact-0004; changed: fact-0002)');
  expect(problem.fixes[0].title).toBe('Rebuild Memory Index');
  expect(codes(await read(withChanges(texts, problem.fixes[0].changes)))).toEqual([]);
});

test('a missing index is stale beside facts, and fine without any', () => {
  const [problem] = readDisk(tempFolder(fact(1, 'Alone'))).problems;
  expect(problem).toMatchObject({ code: 'INDEX_STALE', file: fileOf(1) });
  expect(withChanges({}, problem.fixes[0].changes)[INDEX]).toContain('· domain · Alone\n');
  expect(readDisk(tempFolder({ [CONFIG]: {} })).problems).toEqual([]);
});

test('an index passes at its budget and is refused one token over', async () => {
  const within = (indexTokenBudget) =>
    read({ ...LIBRARY, [CONFIG]: JSON.stringify({ indexTokenBudget }) });
  expect(codes(await within(17))).toEqual([]);
  expect(codes(await within(16))).toEqual(['INDEX_BUDGET_EXCEEDED']);
});

test('rebuilding an index that is over its budget leaves facts out', async () => {
  const facts = { [INDEX]: '', ...manyFacts(30) };
  const full = withChanges(facts, (await read(facts)).problems[0].fixes[0].changes);
  const tight = { ...full, [CONFIG]: '{"indexTokenBudget": 100}' };
  const [problem] = (await read(tight)).problems;
  expect(problem.code).toBe('INDEX_BUDGET_EXCEEDED');
  const after = await read(withChanges(tight, problem.fixes[0].changes));
  expect(after.problems).toEqual([]);
  expect(after.entries.filter(({ status }) => status === 'left-out')).toHaveLength(27);
});

test('a bad setting and a fact without an id are named', async () => {
  const texts = { ...LIBRARY, [CONFIG]: '{"indexTokenBudget": "9"}', [fileOf(9)]: 'Just prose.' };
  expect((await read(texts)).problems).toMatchObject([
    {
      code: 'CONFIG_INVALID',
      severity: 'warning',
      message: expect.stringContaining('so 4000 applies'),
    },
    { code: 'FRONTMATTER_INVALID', file: fileOf(9) },
  ]);
});

test('an oversized artifact is a warning, and links on the blackboard are not followed', () => {
  const root = tempFolder({
    '.foundry/blackboard/a/big.log': new Uint8Array(LIMITS.fileBytes + 1),
    '.foundry/blackboard/a/small.json': {},
  });
  symlinkSync(root, join(root, '.foundry/blackboard/loop'));
  const { entries, problems } = readDisk(root);
  expect(entries.map(({ name }) => name)).toEqual(['INDEX.md', 'a/small.json']);
  expect(problems).toMatchObject([{ code: 'LIMIT_EXCEEDED', severity: 'warning' }]);
});

test('a damaged store never throws, and one rebuild always makes its index current', async () => {
  const damage = fc.tuple(
    fc.constantFrom(...Object.keys(LIBRARY)),
    fc.nat(120),
    fc.nat(120),
    fc.oneof(fc.string(), fc.constantFrom('\n---\n', '\r', '**', '\n\n> 3\n', '\n__proto__: [')),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(damage, { maxLength: 4 }), async (cuts) => {
      const texts = { ...LIBRARY };
      for (const [file, start, length, inserted] of cuts) {
        texts[file] = texts[file].slice(0, start) + inserted + texts[file].slice(start + length);
      }
      const stale = (await read(texts)).problems.find(({ code }) => code === 'INDEX_STALE');
      const after = await read(withChanges(texts, stale?.fixes[0].changes ?? []));
      expect(codes(after)).not.toContain('INDEX_STALE');
    }),
    { numRuns: 500 },
  );
});

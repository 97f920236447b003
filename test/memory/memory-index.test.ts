import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initMemory } from '../../src/core/memory/init-memory';
import { foundryTokens } from '../../src/core/memory/layout';
import { rebuildIndex } from '../../src/core/memory/memory-index';
import { memoryFiles, withChanges } from '../support/reading';
import { CONFIG, fact, INDEX, manyFacts, TODAY } from './store';

const changesOf = (texts) => rebuildIndex(memoryFiles(texts), TODAY);
const rebuilt = (texts) => withChanges(texts, changesOf(texts))[INDEX];
const budget = (indexTokenBudget) => ({ [CONFIG]: JSON.stringify({ indexTokenBudget }) });

test('entries go by type and then id, with four tags, under the header that was there', () => {
  const index = rebuilt({
    [INDEX]: '# Ours\r\n\r\nAsk first.\r\n- **fact-0009** · risk · Gone\r\n',
    ...fact(1, 'Odd', { type: 'rumour' }),
    ...fact(2, 'Word', { type: 'glossary', tags: '\n  - one\n  - "two"' }),
    ...fact(3, 'Use #3: "fast"', { type: 'decision', tags: '[a, b, , c, d, e]' }),
    ...fact(4, "'Quoted'", { type: 'decision' }),
  });
  expect(index.split('\r\n')).toEqual([
    '# Ours',
    '',
    'Ask first.',
    '- **fact-0003** · decision · Use #3: "fast" `a` `b` `c` `d`',
    '- **fact-0004** · decision · Quoted',
    '- **fact-0002** · glossary · Word `one` `two`',
    '- **fact-0001** · rumour · Odd',
    '',
  ]);
});

test('a merge conflict is rebuilt away', () => {
  const conflict = '# Index\n<<<<<<< HEAD\n- **fact-0001** · domain · A\n=======\n>>>>>>> side\n';
  expect(rebuilt({ [INDEX]: conflict, ...fact(1, 'A') })).toBe(
    '# Index\n- **fact-0001** · domain · A\n',
  );
});

test('an index cut under a footer in other words is current until its count is wrong', () => {
  const footer = `> 9 omitted for the budget of 50. ${'Prune them. '.repeat(7)}Do.`;
  const index = `# Index\n- **fact-0001** · domain · Shelf 1 holds atlases\n\n${footer}\n`;
  expect(changesOf({ [INDEX]: index, ...budget(50), ...manyFacts(10) })).toEqual([]);
  expect(rebuilt({ [INDEX]: index, ...budget(50), ...manyFacts(11) })).toContain(
    '> 9 more did not fit',
  );
  expect(rebuilt({ [INDEX]: index, ...budget(500), ...manyFacts(10) })).not.toContain('>');
});

test('a rebuilt index fits, accounts for every fact, and needs no second rebuild', () => {
  fc.assert(
    fc.property(fc.nat(25), fc.integer({ min: 1, max: 400 }), (count, tokens) => {
      const texts = { ...manyFacts(count), ...budget(tokens) };
      const index = rebuilt(texts);
      const listed = index.match(/^- /gm)?.length ?? 0;
      expect(listed + Number(/^> (\d+)/m.exec(index)?.[1] ?? 0)).toBe(count);
      if (listed > 0) expect(foundryTokens(index)).toBeLessThanOrEqual(tokens);
      expect(changesOf({ ...texts, [INDEX]: index })).toEqual([]);
    }),
  );
});

test('init adds the layout and the missing ignore entries, once', () => {
  const before = { '.gitignore': 'dist\r\n/.foundry/metrics' };
  const after = withChanges(before, initMemory(memoryFiles(before), TODAY));
  expect(after['.gitignore']).toBe(
    'dist\r\n/.foundry/metrics\r\n.foundry/blackboard/\r\n.foundry/scratch/\r\n',
  );
  expect(JSON.parse(after[CONFIG]).indexTokenBudget).toBe(4000);
  expect(after[INDEX]).toMatch(/^# Project memory\n/);
  expect(initMemory(memoryFiles(after), TODAY)).toEqual([]);
});

test('init leaves a config that it cannot parse alone', () => {
  const changes = initMemory(
    memoryFiles({ [CONFIG]: '{ oops', '.gitignore': '.foundry/\n' }),
    TODAY,
  );
  expect(changes.map(({ file }) => file)).toEqual([INDEX]);
});

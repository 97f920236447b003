import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder';
import { footprint } from './cli';
import { EVENTS, fact, INDEX } from './store';

const STORE = {
  [INDEX]: '- **fact-0001** · domain · Loans\n',
  ...fact(1, 'Loans', { body: 'word '.repeat(31).trim() }),
  [EVENTS]: '{"kind":"subagent_return","agent":"scout","tokens":901}\n',
};

test('tokens prints the accounting, the events and the ranking', async () => {
  const output = await footprint(tempFolder(STORE), 'memory tokens --model foundry');
  const lines = output.split('\n').map((line) => line.trim().replace(/ {2,}/g, ' | '));
  expect(lines).toEqual(
    expect.arrayContaining([
      'Index, sent on every turn | 9',
      'Its size limit | 4,000',
      '1 fact, read on demand | 40',
      'Saving | 31 (78%)',
      'subagent_return | 1',
      'scout | 1 | 901 | 901 | 1',
      'Subagent replies: about 901 tokens a turn',
      'The floor of Claude Code: about 9 tokens a turn',
    ]),
  );
});

test('a store that is smaller than its index has no saving yet, and no negative share', async () => {
  const output = await footprint(tempFolder({ ...STORE, ...fact(1, 'Loans') }), 'memory tokens');
  expect(output).toMatch(/Saving +none yet +none yet\n.*starts to save/);
  expect(output).not.toContain('%');
});

test("the model's count stands beside Foundry's, and the agents' routing is counted", async () => {
  const agent = '---\nname: sorter\ndescription: Classify tickets.\nmodel: opus\n---\nSort.\n';
  const root = tempFolder({ ...STORE, '.claude/agents/sorter.md': agent });
  const { model, memory, foundry, costs } = await footprint(
    root,
    'memory tokens --model gpt-4o --json',
  );
  expect([model, foundry.facts, memory.facts]).toEqual(['gpt-4o', 40, 33]);
  expect(costs.at(-1).basis).toContain('1 agent: 1 without a model or an effort, 1 doing cheap');
});

test('it warns of a stale index, reads a MEMORY.md, and refuses a project without memory', async () => {
  const tokens = (files, flags = '') =>
    footprint(tempFolder(files), `memory tokens --model foundry${flags}`);
  expect(await tokens({ ...STORE, ...fact(2, 'New') })).toMatch(/^warning: .*missing: fact-0002/);
  const { memory } = await tokens(
    { 'MEMORY.md': '[A](a.md)\n', 'a.md': 'x'.repeat(40) },
    ' --json',
  );
  expect(memory).toMatchObject({ index: 3, facts: 10, factCount: 1 });
  await expect(tokens({})).rejects.toThrow('footprint memory init');
});

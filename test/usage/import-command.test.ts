import { expect, test } from 'vitest';
import { footprint } from '../servers/running';
import { tempFolder } from '../support/folder';
import { jsonl, turn } from './importing';

test('an import turns assumed frequencies into observed ones', async () => {
  const tools = ['hot', 'cold'].map((name) => ({
    name,
    description: 'Does.',
    inputSchema: { type: 'object' },
  }));
  const turns = Array.from({ length: 200 }, (_, at) =>
    at % 4 ? turn('c') : turn('c', 'mcp__app__hot'),
  );
  const root = tempFolder({ 'tools.json': { tools }, 'log.jsonl': `${jsonl(turns)}{"conv` });
  expect(await footprint(root, 'usage', 'import', 'log.jsonl')).toEqual({
    code: 0,
    stderr: '',
    stdout:
      'Read 1 log: 200 turns in 1 conversation.\n' +
      'Skipped 1 damaged line.\n' +
      'Available in those sessions: 2 of 2 items. Never called: 1.\n' +
      '.footprint/usage.json now has the counts of 200 turns.\n',
  });
  const { items } = JSON.parse((await footprint(root, 'report', '--json')).stdout);
  const observed = items.filter(({ frequencySource }) => frequencySource === 'observed');
  expect(Object.fromEntries(observed.map(({ name, frequency }) => [name, frequency]))).toEqual({
    hot: 0.25,
    cold: 0,
  });
  expect((await footprint(root, 'usage', 'import', 'log.jsonl')).stdout).toContain(
    'Nothing was new',
  );
});

test('a project with no logs is told how to name one', async () => {
  expect(await footprint(tempFolder(), 'usage', 'import')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('footprint usage import PATH'),
  });
});

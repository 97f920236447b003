import { expect, it } from 'vitest';
import { retrieve } from '../../src/core/memory/retrieve';
import { DiskFiles } from '../../src/node/disk-files';
import { fact, fileOf, INDEX, TODAY } from '../memory/store';
import { textOf } from '../support/cli';
import { startClient } from '../support/client';
import { tempFolder } from '../support/folder';

it('adds a first fact, and refuses a title that is too long as it is typed', async () => {
  const root = tempFolder({ 'CLAUDE.md': 'Be brief.' });
  const client = await startClient(root, { views: true });
  const [answers, said] = [['Loans last a month', 'Two weeks was too short.'], []];
  client.onRequest('footprint/input', async () => {
    said.push(await client.ask('footprint/validate', { text: 'x'.repeat(81) }));
    return answers.shift();
  });
  client.answerWith('decision');
  await client.run('footprint.addFact');
  expect(said).toEqual([{ isRefused: true, message: expect.stringContaining('has 81') }, null]);
  expect(textOf(root, fileOf(1))).toContain('Two weeks was too short.');
  expect(textOf(root, INDEX)).toContain('decision · Loans last a month');
  expect((await client.tree('memory')).slice(1)).toMatchObject([
    { label: expect.stringContaining('Facts'), description: 'read on demand' },
    { label: '0 · Saved by the index', description: 'nothing yet' },
  ]);
});

it('shows why a file is no fact, and the very text that a prompt would inject', async () => {
  const root = tempFolder({ ...fact(1, 'Loans', { body: 'A month.' }), [fileOf(2)]: 'Fines.' });
  const client = await startClient(root);
  expect(await client.tree('memory')).toContainEqual(
    expect.objectContaining({
      label: 'fact-0002.md',
      description: expect.stringContaining('no frontmatter'),
    }),
  );
  const prompt = 'How long are loans?';
  expect(await client.ask('footprint/retrieval', { prompt })).toMatchObject([
    { text: retrieve(new DiskFiles(root), prompt, TODAY).text },
    { label: 'Loans', detail: 'A month.' },
  ]);
});

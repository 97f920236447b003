import { describe, expect, it } from 'vitest';
import { footprint, textOf } from '../support/cli';
import { eventually, startClient } from '../support/client';
import { filesIn, tempFolder } from '../support/folder';
import { mcpTool } from '../support/samples';

/** Chooses "Type a model id…", and has `type` fill in the box. */
async function previewing(type, files = {}) {
  const root = tempFolder({ 'a.json': [mcpTool('one', 100)], ...files });
  const client = await startClient(root, { views: true });
  client.onRequest('footprint/pick', ({ options }) => [options.length - 1]);
  client.onRequest('footprint/input', (request) => type(client, request));
  await client.ask('footprint/previewModel', {});
  return { root, client };
}

it('judges a model id as it is typed, and names the nearest', async () => {
  const said = {};
  await previewing(async (client, { validates }) => {
    for (const text of validates ? ['claude-sonet-5', 'gtp-5.5', 'gpt-5.55', 'llama', 'opus'] : [])
      said[text] = await client.ask('footprint/validate', { text });
    return null;
  });
  const saying = (isRefused, text) => ({ isRefused, message: expect.stringContaining(text) });
  expect(said).toEqual({
    'claude-sonet-5': saying(true, 'nearest names are claude-sonnet-5,'),
    'gtp-5.5': saying(true, 'nearest names are gpt-5.5'),
    'gpt-5.55': saying(false, 'nearest names are gpt-5.5,'),
    llama: saying(true, 'Use a Claude id such as'),
    opus: null,
  });
});

describe('Set Budget during a preview', () => {
  it.each([
    ['Keep gpt-5.5', 'gpt-5.5'],
    ['End the Preview', 'claude-sonnet-5'],
  ])('asks the first time, and "%s" counts the budget for %s', async (answer, model) => {
    const { root, client } = await previewing(() => 'gpt-5.5');
    client.answerWith(answer);
    await client.run('footprint.pin');
    expect(client.messages[0]).toContain('You are previewing gpt-5.5');
    expect(JSON.parse(textOf(root, 'footprint.json')).model).toBe(model);
    expect(footprint(root, ['check']).code).toBe(0);
    await eventually(async () => expect((await client.status()).text).not.toContain('preview'));
  });

  it('writes nothing where the question is dismissed', async () => {
    const { root, client } = await previewing(() => 'gpt-5.5');
    await client.run('footprint.pin');
    expect(Object.keys(filesIn(root))).toEqual(['a.json']);
  });

  it('asks nothing once there is a budget, whose model stays', async () => {
    const config = { model: 'foundry', budgets: { surfaces: { 'library:root': 90 } } };
    const { root, client } = await previewing(() => 'gpt-5.5', { 'footprint.json': config });
    await client.run('footprint.pin');
    expect(client.messages).toEqual([
      expect.stringContaining('100 tokens a turn, counted for foundry'),
    ]);
    expect(JSON.parse(textOf(root, 'footprint.json')).model).toBe('foundry');
  });
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, startClient } from '../support/client';
import { app, rules } from './programs';

const PROGRAM = `import { readFileSync, writeFileSync } from 'node:fs';
import OpenAI from 'openai';
writeFileSync('ran', '');
export async function desk() {
  const instructions = Buffer.from(readFileSync('prompt.md')).toString();
  await new OpenAI().responses.create({ model: 'gpt-5', instructions, input: 'Hello' });
}
if (process.argv[2] === 'wait') setInterval(() => {}, 1000);
else await desk();
`;
const files = { 'agent.mjs': PROGRAM, 'prompt.md': `${rules('parcels', 5).join('\n')}\n` };

async function editorOn(root: string, typed: string, options = {}) {
  const client = await startClient(root, { views: true, ...options });
  const asked: { prompt: string }[] = [];
  client.onRequest('footprint/input', (request) => asked.push(request) && typed);
  await client.open('agent.mjs');
  const lenses = async (file: string) =>
    (await client.ask('textDocument/codeLens', { textDocument: { uri: client.uri(file) } })).map(
      ({ command }) => command,
    );
  const lens = await eventually(async () => {
    const found = (await lenses('agent.mjs')).find(({ title }) => title === 'Measure Agent');
    expect(found).toBeDefined();
    return found;
  });
  const titles = async (file: string) => (await lenses(file)).map(({ title }) => title).join('\n');
  return { client, asked, titles, click: () => client.ask('workspace/executeCommand', lens) };
}

test('a marked agent is measured from its lens, and its figure then follows unsaved text', async () => {
  const root = app(files);
  const { client, asked, titles, click } = await editorOn(root, `"${process.execPath}" agent.mjs`);
  expect(await titles('agent.mjs')).toContain('Floor ≥ 0');
  await click();
  expect(asked).toMatchObject([{ prompt: expect.stringContaining('runs for real') }]);
  expect(client.messages.at(-1)).toContain('Commit .footprint/agents/desk.json.');
  const floor = async () => Number(/Floor (\d+) tokens/.exec(await titles('agent.mjs'))?.[1]);
  const before = await floor();
  await client.open('prompt.md');
  await client.type('prompt.md', `${files['prompt.md']}Say less.\n`);
  expect(await floor()).toBe(before + 3);
  expect(await titles('prompt.md')).toContain(`${before + 3} tokens of prompt`);
});

test('nothing runs in a workspace that is not trusted', async () => {
  const root = app(files);
  const { client, asked, click } = await editorOn(root, 'node agent.mjs', { trusted: false });
  await click();
  expect([asked, client.messages]).toEqual([[], [expect.stringContaining('Trust this workspace')]]);
});

test('Cancel ends the command, and saves nothing', async () => {
  const root = app(files);
  const capabilities = { window: { workDoneProgress: true } };
  const { client, click } = await editorOn(root, `"${process.execPath}" agent.mjs wait`, {
    capabilities,
  });
  let token: unknown;
  client.onRequest('window/workDoneProgress/create', (request) => void (token = request.token));
  const running = click();
  await eventually(() => expect(existsSync(join(root, 'ran'))).toBe(true));
  await client.notify('window/workDoneProgress/cancel', { token });
  await running;
  expect(client.messages.at(-1)).toContain('was cancelled');
  expect(existsSync(join(root, '.footprint'))).toBe(false);
});

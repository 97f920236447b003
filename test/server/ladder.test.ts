import { expect, it } from 'vitest';
import { textOf } from '../support/cli';
import { startClient } from '../support/client';
import { tempFolder } from '../support/folder';
import { mcpTool } from '../support/samples';

/** Walks the ladder. An answer is a row's position or a text, and past the last one it gives up. */
async function climb(client, ...answers) {
  const asked = [];
  client.onRequest('footprint/pick', () => answers.splice(0, 1));
  client.onRequest('footprint/input', (request) => (asked.push(request), answers.shift() ?? null));
  await client.run('footprint.whichRung');
  return asked;
}

it('hands back a name that is taken, and scaffolds the skill', async () => {
  const root = tempFolder({ '.claude/skills/taken/SKILL.md': '---\nname: taken\n---\n' });
  const client = await startClient(root, { views: true });
  const asked = await climb(client, 1, 0, 'taken', 'close-ticket', 'Closes one.');
  expect(asked[1]).toMatchObject({ prompt: expect.stringContaining('exists'), value: 'taken' });
  expect(asked[2].value).toBeUndefined();
  expect(textOf(root, '.claude/skills/close-ticket/SKILL.md')).toContain('Closes one.');
  expect(client.messages.at(-1)).toContain('Best fit: a command with a skill');
});

it('says nothing where the user gives up, and asks again after it has deferred a tool', async () => {
  const root = tempFolder({ 'tools.json': { tools: [mcpTool('a', 300), mcpTool('b', 100)] } });
  const client = await startClient(root, { views: true });
  await climb(client, 1);
  expect(client.messages).toEqual([]);
  await climb(client, 1, 1, 0, 1);
  expect(client.messages.at(-1)).toContain('Best fit: a deferred tool');
  await climb(client, 0);
  expect(client.messages.at(-1)).toContain('Best fit: extend what exists');
});

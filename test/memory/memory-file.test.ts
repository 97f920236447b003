import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claudeProjectName } from '../../src/node/homes';
import { footprint } from '../support/cli';
import { startClient } from '../support/client';
import { filesIn, tempFolder, writeFiles } from '../support/folder';

const MEMORY = '- Loans last a month.\n';

function withOwnMemory(root) {
  const file = `projects/${claudeProjectName(root)}/memory/MEMORY.md`;
  writeFiles(process.env.CLAUDE_CONFIG_DIR, { [file]: MEMORY });
  return `~/.claude/${file}`;
}

const at =
  (file, more = {}) =>
  (root) => {
    writeFiles(root, { [file]: MEMORY, ...more });
    return file;
  };

describe.each([
  ['at the root', at('MEMORY.md')],
  ['in a package', at('apps/bot/notes/MEMORY.md')],
  ['that CLAUDE.md imports', at('memory/MEMORY.md', { 'CLAUDE.md': '@memory/MEMORY.md\n' })],
  ['of a subagent', at('.claude/agent-memory/scout/MEMORY.md')],
  ['that Git ignores', at('.memory/MEMORY.md', { '.gitignore': '.memory/\n' })],
  ["in the user's own Claude Code folder", withOwnMemory],
])('a MEMORY.md %s', (_, write) => {
  function project() {
    const root = tempFolder({ 'CLAUDE.md': 'Be brief.\n' });
    return { root, file: write(root), before: filesIn(root) };
  }

  it('is named by the editor, which starts no second memory unasked', async () => {
    const { root, file, before } = project();
    const client = await startClient(root, { views: true });
    for (const command of ['rebuildIndex', 'initMemory', 'addFact'])
      await client.run(`footprint.${command}`);
    const [row] = await client.ask('footprint/retrieval', { prompt: 'How long are loans?' });
    expect([...client.messages, row.label]).toEqual(Array(4).fill(expect.stringContaining(file)));
    expect((await client.ask('footprint/usable', {})).memory).toBe('file');
    expect(filesIn(root)).toEqual(before);
  });

  it('is named by the CLI, which writes nothing', () => {
    const { root, file, before } = project();
    const { code, err } = footprint(root, ['memory', 'index']);
    expect([code, err]).toEqual([2, expect.stringContaining(`memory is ${file}.`)]);
    expect(err).not.toContain('memory init');
    expect(filesIn(root)).toEqual(before);
  });
});

it('a second memory is started where the user asks for just that', async () => {
  const [inEditor, inTerminal] = [1, 2].map(() => tempFolder({ 'MEMORY.md': MEMORY }));
  const client = await startClient(inEditor, { views: true });
  client.answerWith('Start a Second Memory');
  await client.run('footprint.initMemory');
  expect(footprint(inTerminal, ['memory', 'init']).out).toContain('MEMORY.md stays as it is');
  for (const root of [inEditor, inTerminal]) expect(existsSync(join(root, '.foundry'))).toBe(true);
});

it('"memory tokens" says why a MEMORY.md is not counted', () => {
  const root = tempFolder({ 'MEMORY.md': MEMORY, '.gitignore': 'MEMORY.md\n' });
  expect(footprint(root, ['memory', 'tokens']).err).toMatch(/is MEMORY\.md.*under "include"/);
  writeFiles(root, { 'footprint.json': { include: ['MEMORY.md'] } });
  expect(footprint(root, ['memory', 'tokens']).out).toContain('Index, sent on every turn');
});

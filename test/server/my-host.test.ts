import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { reportIn } from '../support/cli';
import { startClient } from '../support/client';
import { installFakeHosts } from '../support/fake-hosts.mjs';
import { filesIn, tempFolder, writeFiles } from '../support/folder';

const labels = (nodes) => nodes.map(({ label }) => label.split(' · ')[1]);

let home;
beforeEach(() => {
  home = tempFolder();
  const PATH = [installFakeHosts(tempFolder()), '/usr/bin', '/bin'].join(delimiter);
  const variables = { HOME: home, CLAUDE_CONFIG_DIR: join(home, '.claude'), PATH };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  return () => vi.unstubAllEnvs();
});

describe('a folder with no agent files', () => {
  it('shows nothing where the user has no files either', async () => {
    const client = await startClient(tempFolder(), { views: true });
    expect([await client.status(), await client.tree('floor')]).toEqual([null, []]);
  });

  it('shows the total of each host that the user has files for, in three parts', async () => {
    writeFiles(home, { '.claude/CLAUDE.md': 'Be brief.', '.gemini/GEMINI.md': 'Be brief.' });
    const client = await startClient(tempFolder(), { views: true });
    const roots = await client.tree('floor');
    expect(labels(roots)).toEqual(['Claude Code', 'Gemini CLI']);
    const [total] = await client.tree('floor', roots[0]);
    const parts = labels(await client.tree('floor', total));
    expect(parts).toEqual(['This project', 'Your own files', 'Claude Code itself']);
    const { text, pin } = await client.status();
    expect(text).toMatch(/^Floor 0 tokens · Claude Code · ~\d\d,\d{3} tokens before you type$/);
    expect(pin).toBeUndefined();
  });
});

describe('Switch Coding Agent', () => {
  it("gives each host's total as the CLI does, also where its files are not here", async () => {
    writeFiles(home, { '.gemini/GEMINI.md': 'Be brief. '.repeat(90) });
    const root = tempFolder({ 'CLAUDE.md': 'Run the tests. '.repeat(70) });
    const client = await startClient(root, { views: true });
    let options;
    client.onRequest('footprint/pick', (request) => (options = request.options) && []);
    await client.run('footprint.switchHost');
    for (const host of ['claude-code', 'gemini', 'opencode']) {
      const { surfaces } = reportIn(root, '--user', '--host', host);
      const { title, total } = surfaces.find(({ name }) => name === host);
      const { description } = options.find(({ label }) => label === title);
      expect(description).toContain(`${total.toLocaleString('en')} tokens before you type`);
    }
  });
});

describe('Measure My Coding Agent', () => {
  it.each([
    ['until the user agrees', { trusted: true }, undefined, /starts "claude" here once/],
    ['in Restricted Mode', { trusted: false }, 'Start and measure', /trust/i],
  ])('starts nothing %s', async (_, options, choice, message) => {
    const client = await startClient(tempFolder({ 'CLAUDE.md': 'Hi' }), {
      views: true,
      ...options,
    });
    client.answerWith(choice);
    await client.run('footprint.measureHost', { surface: 'host:claude-code' });
    await vi.waitFor(() => expect(client.messages).toEqual([expect.stringMatching(message)]));
    expect(Object.keys(filesIn(home)).filter((file) => file.includes('hosts'))).toEqual([]);
  });
});

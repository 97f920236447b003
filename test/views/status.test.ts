import { describe, expect, it } from 'vitest';
import { actionsAt } from '../../src/core/views/actions';
import { statusOf } from '../../src/core/views/status';
import { floorTree } from '../../src/core/views/trees/floor';
import { pinned } from '../support/gate';
import { projectOf } from '../support/project';
import { FOUNDRY, lineOf, pythonServer, titlesIn, typed } from './support';

const FILES = {
  ...FOUNDRY,
  'big/server.py': pythonServer('big', ['first', 400], ['second', 400]),
  'small/server.py': pythonServer('small', ['only', 20]),
  'CLAUDE.md': 'One.\n\nTwo.\n',
};
const tokensOf = (project, id) => project.shown.surfaces.withId(id).tokens;

describe('the status bar', () => {
  it("names the active file's surface, and the largest for any other file", async () => {
    const project = await projectOf(FILES);
    const text = async (file) => (await statusOf(project, file)).text;
    expect(await text('small/server.py')).toBe(
      `Floor ~${tokensOf(project, 'server:small')} tokens · Server small`,
    );
    expect(await text('CLAUDE.md')).toBe('Floor ~3 tokens · Claude Code');
    expect(await text('notes.txt')).toContain('Server big');
    expect(await titlesIn(project, 'big/server.py')).toContainEqual(
      expect.stringContaining('50% of the floor'),
    );
  });

  it('says which other surface is over its budget, and offers to raise it', async () => {
    const project = await pinned(FILES);
    await typed(project, 'small/server.py', pythonServer('small', ['only', 60]));
    expect(await statusOf(project, 'CLAUDE.md')).toMatchObject({
      text: 'Floor ~3 tokens · Claude Code · another floor is over budget (Server small)',
      state: 'error',
      pin: { title: `Set Budget to ${tokensOf(project, 'server:small')}` },
    });
  });

  it("never sets a previewed model beside another model's budget", async () => {
    const project = await pinned(FILES);
    await typed(project, 'CLAUDE.md', 'One, two and three.\n');
    project.preview({ model: 'gpt-4o' });
    await project.settled();
    const { text } = await statusOf(project, 'CLAUDE.md');
    expect(text).toMatch(
      /^Floor 6 tokens · .* · another floor is over budget in foundry \(Claude Code\)$/,
    );
    const host = floorTree(project).find(({ label }) => label === 'Claude Code');
    expect(host.description).not.toContain('budget');
  });

  it('says so where an agent keeps its own model under a preview', async () => {
    const project = await projectOf({
      'app.py': 'from agents import Agent\nAgent(name="A", model="gpt-5", instructions="Sort.")',
    });
    project.preview({ model: 'foundry' });
    await project.settled();
    expect((await statusOf(project)).text).toMatch(/Agent A · no preview: it runs on gpt-5$/);
  });

  it('does not read a bad key as having no budget', async () => {
    const config = { model: 'foundry', budgets: { flor: 5 } };
    const project = await projectOf({ ...FILES, 'footprint.json': config });
    const status = await statusOf(project);
    expect(status).toMatchObject({ state: 'error', pin: undefined });
    expect(status.text).toContain('error in footprint.json');
    expect(status.tooltip).not.toContain('No budget');
    expect(await actionsAt(project, 'CLAUDE.md', lineOf(0))).toEqual([]);
  });

  it('offers no lower budget where text has only become unreadable', async () => {
    const project = await pinned(FILES);
    const hidden = pythonServer('big', ['first', 400]).concat(
      '\n\n@mcp.tool(description=fetch_text())\ndef second(id: str): ...',
    );
    await typed(project, 'big/server.py', hidden);
    const { text, state, pin } = await statusOf(project, 'big/server.py');
    expect([state, text]).toEqual(['error', expect.stringContaining('not checked')]);
    expect(pin.detail).not.toContain('down from');
  });
});

describe('the line just edited', () => {
  it('offers the one budget fix first, anywhere in a file of instructions', async () => {
    const project = await pinned(FILES);
    await typed(project, 'CLAUDE.md', 'One.\n\nTwo, and more.\n');
    const actions = await actionsAt(project, 'CLAUDE.md', lineOf(2));
    expect(actions[0]).toMatchObject({
      offer: { title: 'Set Budget to 6 for Claude Code (up from 3)', command: 'pin' },
      preferred: true,
    });
    expect(actions.filter(({ offer }) => offer.command === 'pin')).toHaveLength(1);
  });

  it("offers to keep a saving, but not another surface's", async () => {
    const project = await pinned(FILES);
    await typed(project, 'big/server.py', pythonServer('big', ['first', 400], ['second', 1]));
    const titles = async (file) =>
      (await actionsAt(project, file, lineOf(4))).map(({ offer }) => offer.title);
    expect((await titles('big/server.py'))[0]).toMatch(
      /^Set Budget .* Server big .* to keep the saving$/,
    );
    expect((await titles('small/server.py')).join()).not.toContain('budget');
  });
});

it("says so where an agent's own model is not known", async () => {
  const agent = (model) =>
    `from agents import Agent\nAgent(name="Desk", model="${model}", instructions="Help.")\n`;
  const tooltip = async (model) =>
    (await statusOf(await projectOf({ 'a.py': agent(model) }))).tooltip;
  expect(await tooltip('kimi-k2')).toContain('Its own model was not recognised');
  expect(await tooltip('gpt-5')).not.toContain('not recognised');
});

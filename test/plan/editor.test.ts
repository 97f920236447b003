import { setTimeout as pause } from 'node:timers/promises';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { reportIn, textOf } from '../support/cli';
import { startClient } from '../support/client';
import { tempFolder } from '../support/folder';
import { server, skill, tool } from '../support/project';
import { guide, prose } from './support';

const GUIDE = guide({
  Releases: prose('a', 40),
  Testing: `Tests are in \`test/\`. ${prose('b', 20)}`,
  Style: 'Tabs.',
});

/** A client whose answers to the server's own requests are given by `answers`, and recorded. */
async function editorWith(files, answers = {}, options = { views: true }) {
  const root = tempFolder(files);
  const client = await startClient(root, options);
  const asked = {};
  for (const [name, answer] of Object.entries(answers)) {
    client.onRequest(`footprint/${name}`, (request) =>
      typeof answer === 'function'
        ? answer((asked[name] = request))
        : ((asked[name] = request), answer),
    );
  }
  return { root, client, asked };
}
const tickedIn = ({ steps }) => steps.flatMap(({ ticked }, at) => (ticked ? [at] : []));

describe('Plan Savings', () => {
  const files = { 'CLAUDE.md': GUIDE, '.claude/skills/ship/SKILL.md': skill('ship') };

  it('shows how each section starts, totals what is ticked, and makes the previewed edit', async () => {
    const totals = [];
    const { root, client, asked } = await editorWith(files, {
      input: '40%',
      async steps() {
        for (const ticked of [[], [1], [0]])
          totals.push(await client.ask('footprint/total', { ticked }));
        return [0];
      },
      preview: true,
    });
    client.answerWith('Save');
    await client.run('footprint.planSavings');
    expect(tickedIn(asked.steps)).toEqual([]);
    expect(asked.steps.steps[0].detail).toMatch(/^saves ~\d+ tokens · Tests are in `test\/`/);
    expect(totals[1]).toMatch(/→.*target of [\d,]+ met/);
    expect(totals[2]).toMatch(/above the target/);
    for (const { file, after } of asked.preview.files) expect(client.text(file)).toBe(after);
    await client.ask('footprint/status', {});
    await expect.poll(() => textOf(root, 'CLAUDE.md')).not.toContain(prose('b', 20));
    const floor = reportIn(root).surfaces[0].tokens.toLocaleString('en');
    expect(totals[2]).toContain(`→ ~${floor} tokens`);
  });

  it('says that a target is out of reach, ticks nothing that drops, and can be cancelled', async () => {
    const { root, client, asked } = await editorWith(files, { steps: [0, 1], preview: false });
    await client.run('footprint.planSavings', { goal: '5' });
    expect(asked.steps.hint).toContain('Out of reach');
    const verbs = asked.steps.steps.map(({ label }) => label.split(' ')[0]);
    expect([verbs.slice(0, 4), tickedIn(asked.steps)]).toEqual([
      ['Move', 'Move', 'Make', 'Set'],
      [],
    ]);
    expect(asked.preview.outcome).toContain('out of reach');
    expect(client.text('CLAUDE.md')).toBe(GUIDE);
    expect(existsSync(join(root, '.claude/skills/testing-guide'))).toBe(false);
  });

  it('deletes a copy on the disk, from the plan or from its note, and reverts that', async () => {
    const copy = '.claude/rules/copy.md';
    const { root, client } = await editorWith(
      { ...files, [copy]: GUIDE },
      { steps: [0], preview: true },
    );
    await client.run('footprint.planSavings', { goal: '40%' });
    expect(existsSync(join(root, copy))).toBe(false);
    client.answerWith('Revert');
    await client.run('footprint.revert');
    client.answerWith(undefined);
    expect(textOf(root, copy)).toBe(GUIDE);
    await client.open(copy);
    await client.fix(copy, '# Shop', 'a copy of CLAUDE.md');
    expect(existsSync(join(root, copy))).toBe(false);
  });

  it('installs the skill for the agent with one command', async () => {
    const { root, client } = await editorWith(files);
    await client.run('footprint.installSkill');
    expect(textOf(root, '.claude/skills/lower-floor/SKILL.md')).toContain('check --base');
  });

  it('overwrites nothing that was typed during the preview', async () => {
    const { client } = await editorWith(files, {
      steps: [0],
      preview: () => client.type('CLAUDE.md', `New.\n${GUIDE}`).then(() => true),
    });
    await client.open('CLAUDE.md');
    await client.run('footprint.planSavings', { goal: '40%' });
    expect(client.text('CLAUDE.md')).toBe(`New.\n${GUIDE}`);
    expect(client.messages.at(-1)).toContain('CLAUDE.md');
  });

  it('is on the report page once it is asked for, and is planned again only after a change', async () => {
    const { client } = await editorWith(files);
    const savings = async () => (await client.ask('footprint/reportData', {})).pages[0].savings;
    const eventually = { timeout: 60_000 };
    await client.run('footprint.chooseSurface');
    expect(await savings()).toBeUndefined();
    await expect.poll(savings, eventually).toBeDefined();
    await pause(500);
    client.redraws.length = 0;
    await savings();
    await pause(1500);
    expect(client.redraws).not.toContain('views');
    expect((await savings()).steps.slice(0, 3).map(({ firstLines }) => firstLines?.length)).toEqual(
      [1, 1, undefined],
    );
    await client.open('CLAUDE.md', 'Short.');
    await expect.poll(async () => (await savings()).steps[0].id, eventually).toBe('manual:ship');
  });
});

describe('a section', () => {
  it('goes to a rule for the paths that the user accepts', async () => {
    const files = { 'CLAUDE.md': GUIDE, 'test/a.ts': '' };
    const { root, client } = await editorWith(files, { input: ({ value }) => value });
    await client.open('CLAUDE.md');
    await client.fix('CLAUDE.md', 'Tests are', 'to a rule');
    expect(textOf(root, '.claude/rules/testing.md')).toMatch(/^---\npaths:\n {2}- "test\/\*\*"/);
    expect(client.text('CLAUDE.md')).not.toContain('Tests are');
  });

  it('that was moved, undone and moved again does not come back once it is deleted', async () => {
    const { root, client } = await editorWith({ 'CLAUDE.md': GUIDE });
    const skill = join(root, '.claude/skills/testing-guide');
    await client.open('CLAUDE.md');
    await client.fix('CLAUDE.md', 'Tests are', 'to a skill');
    await client.type('CLAUDE.md', GUIDE);
    await expect.poll(() => existsSync(skill)).toBe(false);
    await client.fix('CLAUDE.md', 'Tests are', 'to a skill');
    rmSync(skill, { recursive: true });
    await client.open('notes.md', 'A');
    await client.type('notes.md', 'AB');
    await client.status();
    expect(existsSync(skill)).toBe(false);
  });

  it('is offered only a skill where nobody can be asked for paths', async () => {
    const { client } = await editorWith({ 'CLAUDE.md': GUIDE }, {}, {});
    await client.open('CLAUDE.md');
    const actions = await client.actions('CLAUDE.md', 'Tests are');
    expect(actions.map(({ title }) => title)).toEqual([
      expect.stringContaining('to a skill (saves'),
    ]);
  });
});

describe('Shorten this description', () => {
  const long = prose('a', 6);
  const answer = (text) => ({ outcome: 'answered', text, model: 'Small' });
  const python = `from fastmcp import FastMCP\nmcp = FastMCP("shop")\n\n@mcp.tool\ndef find(id: str) -> str:\n    """${long}"""\n`;
  const withParameter = tool('find');
  withParameter.input_schema.properties.id.description = long;

  it.each([
    ['tools.json', [tool('find', long)]],
    ['list.json', [withParameter]],
    ['server.ts', server('find', long)],
    ['server.py', python],
    ['.claude/skills/find/SKILL.md', skill('find', long)],
  ])('in %s shows the diff and the recount, then edits', async (file, content) => {
    const { client, asked } = await editorWith(
      { [file]: content },
      { askModel: answer('```\nFinds one: fast.\n```'), preview: true },
    );
    await client.open(file);
    await client.actions(file, long);
    expect(asked).toEqual({});
    await client.fix(file, long, 'Shorten');
    expect(asked.askModel.prompt).toContain(long);
    expect(asked.preview.outcome).toMatch(/^find: ~\d+ → ~\d+ tokens · .* → /);
    expect(asked.preview.files).toMatchObject([
      {
        before: expect.stringContaining(long),
        after: expect.stringMatching(/\nFinds one: fast\.\n$/),
      },
    ]);
    expect(client.text(file)).toContain('Finds one: fast.');
    expect(client.text(file)).not.toMatch(/Step 1|```/);
  });

  it.each([
    [{ outcome: 'no-model' }, /no language model.*tools.json, line 4/],
    [{ outcome: 'failed', message: 'Over quota' }, /Over quota/],
    [answer(`${long} And more.`), /no shorter text/],
    [answer('  '), /no shorter text/],
  ])('changes nothing after %j', async (askModel, message) => {
    const { client } = await editorWith({ 'tools.json': [tool('find', long)] }, { askModel });
    await client.open('tools.json');
    await client.fix('tools.json', long, 'Shorten');
    expect(client.messages.at(-1)).toMatch(message);
    expect(client.text('tools.json')).toContain(long);
  });
});

import { describe, expect, test } from 'vitest';
import { parseLock } from '../../src/core/config/lock';
import { pin } from '../../src/core/fixes/pin';
import { missingFromClone } from '../../src/core/project/clone-inputs';
import { textOf } from '../support/cli';
import { longText, pinned, refusals, repin, serverOf, told } from '../support/gate';
import { projectOf } from '../support/project';

const FILES = {
  'a/package.json': {},
  'a/index.ts': serverOf('a', ['find', longText(20)]),
  'b/package.json': {},
  'b/index.ts': serverOf('b', ['pay']),
};
const unreadable = (text) => serverOf('a', ['find', `${text}' + process.env.MORE + '`]);

describe('One pin gates every surface', () => {
  test('It passes at once, and a second pin changes nothing', async () => {
    const project = await pinned(FILES);
    const { budgets } = JSON.parse(textOf(project.root, 'footprint.json'));
    expect(Object.keys(budgets.surfaces)).toEqual(['server:a', 'server:b']);
    expect(refusals(project)).toEqual([]);
    expect((await pin(project)).changes.flatMap(({ edits }) => edits)).toEqual([]);
  });

  test('A cut in one surface hides no growth in another', async () => {
    const project = await pinned(FILES);
    await project.write({
      'a/index.ts': serverOf('a', ['find', longText(17)]),
      'b/index.ts': serverOf('b', ['pay', longText(2)]),
    });
    expect(told(project)).toEqual(['FLOOR_BUDGET_EXCEEDED b/index.ts']);
  });

  test('One growth gives one message, on the item, naming each surface', async () => {
    const project = await pinned({
      ...FILES,
      'footprint.json': { surfaces: { paying: { names: ['pay'] } } },
    });
    await project.write({ 'b/index.ts': serverOf('b', ['pay', longText(2)]) });
    const [only, ...others] = refusals(project);
    expect([only.file, others]).toEqual(['b/index.ts', []]);
    expect(only.message).toMatch(/^pay grew by .*paying.*Server b/);
  });

  test('A text that several tools share gives one message, and two edits give two', async () => {
    const source = (shared, ...own) =>
      serverOf('a', ...own.map((text, at) => [`tool${at}`, text]))
        .replaceAll('id: z.string()', 'id')
        .replace('export', `const id = z.string().describe('${shared}');\nexport`);
    const project = await pinned({ 'index.ts': source('The id.', 'A.', 'B.', 'C.') });
    const messages = () => refusals(project).map(({ message }) => message);
    await project.write({ 'index.ts': source(longText(1), 'A.', 'B.', 'C.') });
    expect(messages()).toEqual([expect.stringMatching(/^tool0 grew by .* 2 other tools/)]);
    await project.write({ 'index.ts': source('The id.', longText(1), longText(1), 'C.') });
    expect(messages().map((message) => message.slice(0, 10))).toEqual(['tool0 grew', 'tool1 grew']);
  });

  test('Tools that moved to another file are not blamed for the growth of one', async () => {
    const project = await pinned({ 'index.ts': serverOf('a', ['find'], ['pay']) });
    await project.remove('index.ts');
    await project.write({ 'main.ts': serverOf('a', ['find'], ['pay', longText(1)]) });
    expect(refusals(project).map(({ message }) => message)).toEqual([
      expect.stringMatching(/^pay grew by/),
    ]);
  });

  test('A part has a budget of its own, which a cut elsewhere does not make up for', async () => {
    const skill = (description) => `---\nname: s\ndescription: ${description}\n---\nDo it.`;
    const project = await pinned({
      ...FILES,
      'CLAUDE.md': longText(5),
      '.claude/skills/s/SKILL.md': skill('Sorts.'),
      'footprint.json': { budgets: { skills: 0 } },
    });
    await project.write({
      'CLAUDE.md': 'Hi.',
      '.claude/skills/s/SKILL.md': skill('Sorts the mail.'),
    });
    expect(told(project)).toEqual(['SKILLS_BUDGET_EXCEEDED .claude/skills/s/SKILL.md']);
    expect(refusals(await repin(project))).toEqual([]);
    expect(project.config.surfaceBudgets.get('host:claude-code')).toHaveProperty('skills');
    expect(project.config.surfaceBudgets.get('server:a')).not.toHaveProperty('skills');
  });

  test('A budget that names no surface is that of the only one, and is refused with several', async () => {
    const project = await pinned({ 'a/index.ts': FILES['a/index.ts'] });
    const config = JSON.parse(textOf(project.root, 'footprint.json'));
    config.budgets.descriptions = 1;
    await project.write({ 'footprint.json': config });
    expect(told(project)).toEqual(['DESC_BUDGET_EXCEEDED footprint.json']);
    await project.write(FILES);
    expect(told(project)).toEqual(['FLOOR_BUDGET_MISSING footprint.json']);
  });

  test('A new surface is refused, and one that has vanished is stale', async () => {
    const project = await pinned(FILES);
    await project.write({ 'b/index.ts': serverOf('renamed', ['pay']) });
    expect(told(project)).toEqual([
      'FLOOR_BUDGET_MISSING b/index.ts',
      'FLOOR_BUDGET_STALE footprint.json',
    ]);
    expect(refusals(await repin(project))).toEqual([]);
  });

  test('A saving passes where its rules are off', async () => {
    const rules = { FLOOR_BUDGET_STALE: 'off', DESC_BUDGET_STALE: 'off' };
    const project = await pinned({ ...FILES, 'footprint.json': { rules } });
    await project.write({ 'a/index.ts': serverOf('a', ['find']) });
    expect(refusals(project)).toEqual([]);
  });

  test("Pinning again keeps the comments beside a surface's budget", async () => {
    const project = await pinned(FILES);
    const noted = textOf(project.root, 'footprint.json').replace(
      '"server:b"',
      '// Ask first.\n      "server:b"',
    );
    await project.write({
      'footprint.json': noted,
      'b/index.ts': serverOf('b', ['pay', longText(2)]),
    });
    await repin(project);
    expect([textOf(project.root, 'footprint.json'), refusals(project)]).toEqual([
      expect.stringContaining('// Ask first.'),
      [],
    ]);
  });

  test('A selection that matches nothing is not pinned', async () => {
    const project = await projectOf({
      ...FILES,
      'footprint.json': { surfaces: { none: { tags: ['x'] } } },
    });
    await expect(pin(project)).rejects.toThrow(/"none" matches no tool/);
  });
});

describe('The gate never passes on what it did not see', () => {
  test('A new gap is refused with its expression, until it is pinned', async () => {
    const project = await pinned(FILES);
    await project.write({ 'a/index.ts': unreadable(longText(20)) });
    expect(refusals(project)).toMatchObject([
      {
        code: 'UNREAD_SINCE_PIN',
        file: 'a/index.ts',
        message: expect.stringContaining('process.env.MORE'),
      },
    ]);
    expect(refusals(await repin(project))).toEqual([]);
    expect([...parseLock(textOf(project.root, 'footprint.lock')).unread.keys()]).toEqual([
      'a/index.ts#find',
    ]);
  });

  test('Text that becomes unreadable is never called a saving', async () => {
    const project = await pinned(FILES);
    await project.write({ 'a/index.ts': unreadable('') });
    expect(refusals(project).map(({ code }) => code)).toEqual(['UNREAD_SINCE_PIN']);
  });

  test('Deleting the lock accepts no gap', async () => {
    const project = await pinned({ ...FILES, 'a/index.ts': unreadable('Finds.') });
    await project.remove('footprint.lock');
    expect(told(project)).toEqual(['UNREAD_SINCE_PIN a/index.ts']);
  });

  test('A configured server that is not measured makes its host a lower bound, and is refused when new', async () => {
    const project = await pinned({ 'CLAUDE.md': 'Be brief.' });
    await project.write({ '.mcp.json': { mcpServers: { wiki: { command: 'wiki' } } } });
    expect(project.ledger.surfaces.withId('host:claude-code').gaps).toMatchObject([
      { effect: 'lower-bound' },
    ]);
    expect(told(project)).toEqual(['UNREAD_SINCE_PIN .mcp.json']);
  });

  test('A new nested project is refused, and one that the pin knew is not', async () => {
    const project = await pinned(FILES);
    await project.write({ 'c/footprint.json': {}, 'c/index.ts': serverOf('c', ['more']) });
    expect(told(project)).toEqual(['PROJECT_UNCHECKED c/footprint.json']);
    expect(refusals(await repin(project))).toEqual([]);
  });
});

test('A pin names the counted files that a fresh clone lacks', async () => {
  const project = await projectOf({
    '.gitignore': 'notes/\nnode_modules\nCLAUDE.local.md',
    'CLAUDE.md': '@notes/me.md\n@docs/all.md',
    'CLAUDE.local.md': 'Mine.',
    'notes/me.md': 'Ignored.',
    'docs/all.md': 'Committed.',
    'package.json': { dependencies: { zod: '*' } },
    'node_modules/zod/package.json': { name: 'zod', version: '4.1.0' },
    'index.ts': serverOf('a', ['find']),
  });
  expect(missingFromClone(project)).toEqual(['node_modules/zod/package.json', 'notes/me.md']);
});

test('A clone that lacks an ignored file is told that this is no saving', async () => {
  const project = await pinned({
    '.gitignore': 'notes/',
    'CLAUDE.md': '@notes/me.md',
    'notes/me.md': longText(),
  });
  await project.remove('notes');
  expect(refusals(project)[0].message).toMatch(
    /notes\/me\.md, which Git ignores.*nothing was really saved/,
  );
});

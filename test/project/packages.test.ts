import { expect, test } from 'vitest';
import { reportOf } from '../../src/core/views/report';
import { statusOf } from '../../src/core/views/status';
import { agent, filesOf, floorOf, projectOf, projectOn, skill, tool } from '../support/project';

const MONOREPO = {
  'CLAUDE.md': 'Be kind.',
  'packages/api/package.json': {},
  'packages/api/src/tools.json': [tool('find'), tool('refund')],
  'packages/bot/pyproject.toml': '',
  'packages/bot/tools.json': [tool('find')],
};

const PLUGIN = {
  'plugins/p/.claude-plugin/plugin.json': { name: 'p' },
  'plugins/p/agents/a.md': agent('a'),
  'plugins/p/skills/s/SKILL.md': skill('s'),
};

const packagesOf = async (project) =>
  new Map((await reportOf(project, [])).packages.map((one) => [one.folder, one]));

const loadsOf = (project) => project.ledger.items().map(({ load }) => load);

test("Each package's subtotal is the floor that it would have as a project", async () => {
  const project = await projectOf(MONOREPO);
  const packages = await packagesOf(project);
  expect([...packages.keys()].sort()).toEqual(['', 'packages/api', 'packages/bot']);
  for (const at of ['packages/api', 'packages/bot']) {
    const alone = projectOn(project.root, { at });
    await alone.settled();
    expect(packages.get(at).floor).toBe(floorOf(alone));
  }
});

test("The status shows the active file's package", async () => {
  const project = await projectOf(MONOREPO);
  const { text } = await statusOf(project, 'packages/bot/tools.json');
  expect(text).toBe(
    `Floor ~${(await packagesOf(project)).get('packages/bot').floor} tokens · Tools in bot`,
  );
});

test('A footprint.json takes its folder out of the project around it, until it goes', async () => {
  const project = await projectOf(MONOREPO);
  const floor = floorOf(project);
  await project.write({ 'packages/api/footprint.json': {} });
  expect(project.nestedProjects).toEqual(['packages/api']);
  expect(filesOf(project)).toEqual(['CLAUDE.md', 'packages/bot/tools.json']);
  await project.remove('packages/api/footprint.json');
  expect([project.nestedProjects, floorOf(project)]).toEqual([[], floor]);
});

test('A project among the examples is not started, and "include" does not enter it', async () => {
  const project = await projectOf({
    'footprint.json': { include: ['examples'] },
    'examples/demo/footprint.json': {},
    'examples/demo/tools.json': [tool('find')],
  });
  expect([project.nestedProjects, filesOf(project)]).toEqual([[], []]);
});

test('Skills and agents count wherever they lie', async () => {
  const project = await projectOf({ 'lib/x/SKILL.md': skill('x'), 'lib/agents/a.md': agent('a') });
  expect(loadsOf(project)).toEqual(['always', 'always']);
});

test("A nested plugin's items are optional until the committed settings enable it", async () => {
  const enabled = { enabledPlugins: { 'p@market': true } };
  const project = await projectOf({ ...PLUGIN, '.claude/settings.local.json': enabled });
  expect(loadsOf(project)).toEqual(['optional', 'optional']);
  const { ifEnabled } = (await packagesOf(project)).get('plugins/p');
  expect(ifEnabled).toBeGreaterThan(0);

  await project.write({ '.claude/settings.json': enabled });
  // The host ends each of the two lines.
  expect([loadsOf(project), floorOf(project)]).toEqual([['always', 'always'], ifEnabled + 2]);
});

test('A plugin that only the marketplace names has a subtotal too', async () => {
  const project = await projectOf({
    '.claude-plugin/marketplace.json': { plugins: [{ name: 'q', source: './plugins/q' }] },
    'plugins/q/skills/s/SKILL.md': skill('s'),
    'plugins/q/skills/s/package.json': {},
  });
  expect([...(await packagesOf(project)).keys()]).toEqual(['plugins/q']);
});

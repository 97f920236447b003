import { describe, expect, test } from 'vitest';
import { itemsIn } from '../../src/core/project/queries';
import { agent, filesOf, floorOf, projectOf, skill, tool } from '../support/project';

const TOOLS = [tool('find')];
const listsAt = (...files) => Object.fromEntries(files.map((file) => [file, TOOLS]));
const counted = async (files, options = {}) => filesOf(await projectOf(files, options));

describe('What stays off the floor', () => {
  test.each([
    'node_modules/x/tools.json',
    'api/vendor/tools.json',
    '.venv/lib/tools.json',
    'dist/tools.json',
    'api/build/tools.json',
    'test/tools.json',
    'src/__tests__/tools.json',
    'fixtures/tools.json',
    'Examples/deep/tools.json',
    'src/tools.test.json',
    'tools.example.json',
    'skills/a/assets/tools.json',
    '.claude/worktrees/copy/tools.json',
    '.git/tools.json',
    '~/tools.json',
  ])('%s does', async (file) => {
    expect(await counted(listsAt(file, 'tools.json'))).toEqual(['tools.json']);
  });

  test('A name that only resembles one of these counts', async () => {
    const files = ['contest/tools.json', 'distance/tools.json', 'latest.json'];
    expect(await counted(listsAt(...files))).toEqual(files);
  });

  test('A Python environment does, whatever its name', async () => {
    expect(await counted({ 'py311/pyvenv.cfg': '', ...listsAt('py311/lib/t.json') })).toEqual([]);
  });

  test('An opened file gets its items, but the floor stays as it was', async () => {
    const project = await projectOf(listsAt('tools.json', 'test/tools.json'));
    const floor = floorOf(project);
    project.setText('test/tools.json', JSON.stringify([tool('a'), tool('b')]));
    project.setText('.untitled/1.json', JSON.stringify([tool('c')]), true);
    await project.settled();
    const names = (file) => itemsIn(project, file).map(({ entry }) => entry.name);
    expect([names('test/tools.json'), names('.untitled/1.json')]).toEqual([['a', 'b'], ['c']]);
    expect(floorOf(project)).toBe(floor);

    project.setText('test/tools.json', undefined);
    await project.settled();
    expect(names('test/tools.json')).toEqual([]);
  });
});

describe('.gitignore', () => {
  test('It hides files and folders, and a negation takes one back', async () => {
    const files = listsAt('a.gen.json', 'keep.gen.json', 'tmp/t.json', 'x/tmp/t.json');
    const rules = '\ufeff*.gen.json\r\n!keep.gen.json\r\n/tmp/\r\n';
    expect(await counted({ ...files, '.gitignore': rules })).toEqual([
      'keep.gen.json',
      'x/tmp/t.json',
    ]);
  });

  test('The nearest file decides, and only below its own folder', async () => {
    const files = listsAt('a/one.json', 'a/two.json', 'b/one.json', 'b/two.json');
    const rules = { '.gitignore': 'one.json', 'a/.gitignore': '!one.json\ntwo.json' };
    expect(await counted({ ...files, ...rules })).toEqual(['a/one.json', 'b/two.json']);
  });

  test('A folder that a nearer file takes back counts, less what is ignored by name', async () => {
    const files = listsAt('a/gen/t.json', 'a/gen/in/t.json', 'a/gen/old.json', 'b/gen/t.json');
    const rules = { '.gitignore': 'gen/\nold.json', 'a/.gitignore': '!gen/' };
    expect(await counted({ ...files, ...rules })).toEqual(['a/gen/in/t.json', 'a/gen/t.json']);
  });

  test('Nothing is taken back from inside an ignored folder', async () => {
    const rules = { '.gitignore': 'gen/\n!gen/t.json', 'gen/.gitignore': '!t.json' };
    expect(await counted({ ...listsAt('gen/t.json'), ...rules })).toEqual([]);
  });

  test("The workspace's rules apply to a nested project, unless they hide all of it", async () => {
    const files = listsAt('apps/web/t.json', 'apps/web/t.gen.json');
    const under = (rules) => counted({ ...files, '.gitignore': rules }, { at: 'apps/web' });
    expect(await under('apps/web/*.gen.json')).toEqual(['t.json']);
    expect(await under('apps/')).toEqual(['t.gen.json', 't.json']);
  });

  test('A folder that is asked for by name counts although it is ignored', async () => {
    const files = { ...listsAt('dist/t.json', 'other.json'), '.gitignore': 'dist/' };
    expect(await counted(files, { within: 'dist' })).toEqual(['dist/t.json']);
  });

  test('A change to it moves the floor', async () => {
    const project = await projectOf(listsAt('a/t.json', 'b/t.json'));
    await project.write({ 'a/.gitignore': '*.json' });
    expect(filesOf(project)).toEqual(['b/t.json']);
    await project.remove('a/.gitignore');
    expect(filesOf(project)).toEqual(['a/t.json', 'b/t.json']);
  });
});

describe('"include" and "exclude"', () => {
  const files = {
    ...listsAt('examples/a/t.json', 'gen/t.json', 'node_modules/x/t.json', 't.json'),
    '.gitignore': 'gen/',
  };
  test.each([
    [{ include: ['examples'] }, ['examples/a/t.json', 't.json']],
    [{ include: ['./gen/'] }, ['gen/t.json', 't.json']],
    [{ include: ['examples\\a\\*.json'] }, ['examples/a/t.json', 't.json']],
    [{ include: ['**/t.json'] }, ['examples/a/t.json', 'gen/t.json', 't.json']],
    [{ include: ['node_modules/x/*.json'] }, ['node_modules/x/t.json', 't.json']],
    [{ include: ['examples', 'gen'], exclude: ['examples/a'] }, ['gen/t.json', 't.json']],
    [{ exclude: ['*.json'] }, []],
  ])('%j counts %j', async (config, expected) => {
    expect(await counted({ ...files, 'footprint.json': config })).toEqual(expected);
  });

  test('They take effect while footprint.json is still unsaved', async () => {
    const project = await projectOf(files);
    project.setText('footprint.json', '{ "include": ["gen"], "exclude": ["t.json"] }');
    await project.settled();
    expect(filesOf(project)).toEqual(['gen/t.json']);
  });
});

describe("A host's own folders", () => {
  test('They are read whatever their name or ignore status', async () => {
    const files = {
      '.claude/agent-memory/test/MEMORY.md': 'Notes.',
      '.claude/agents/examples/a.md': agent('a'),
      '.claude/commands/build/all.md': 'Build it.',
      '.claude/rules/tests/style.md': 'Be brief.',
      '.claude/skills/test/SKILL.md': skill('test'),
      '.foundry/memory/INDEX.md': '# Index\n',
      '.mcp.json': { mcpServers: { docs: { command: 'docs' } } },
      'CLAUDE.md': 'Be kind.',
    };
    expect(await counted({ ...files, '.gitignore': '*' })).toEqual(Object.keys(files));
  });

  test('"exclude" still takes a file out of them', async () => {
    const files = { '.claude/skills/a/SKILL.md': skill('a'), 'CLAUDE.md': 'Be kind.' };
    const config = { exclude: ['.claude/skills/a'] };
    expect(await counted({ ...files, 'footprint.json': config })).toEqual(['CLAUDE.md']);
  });

  test('A plugin\'s skill or group of commands may be called "test"', async () => {
    const files = {
      'plugins/p/.claude-plugin/plugin.json': { name: 'p' },
      'plugins/p/commands/test/unit.md': 'Run the unit tests.',
      'plugins/p/skills/test/SKILL.md': skill('test'),
      'plugins/p/skills/test/tools.json': TOOLS,
      'plugins/p/test/skills/a/SKILL.md': skill('a'),
      'src/agents/test/a.md': agent('a'),
    };
    expect(await counted(files)).toEqual([
      'plugins/p/commands/test/unit.md',
      'plugins/p/skills/test/SKILL.md',
    ]);
  });
});

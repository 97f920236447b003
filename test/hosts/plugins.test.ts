import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { userSnapshotFiles } from '../../src/core/readers/servers/snapshot';
import { diagnose } from '../../src/core/rules/diagnose';
import { personalOptions } from '../../src/node/locate-project';
import { snapshotOf } from '../servers/support';
import { tempFolder } from '../support/folder';
import { agent, floorOf, projectOf, skill } from '../support/project';
import { codesOf, entryIn, on, ownNames, sentFiles, surfaceOf, itemTokens } from './support';

const MANIFEST = '.claude-plugin/plugin.json';
const MARKETPLACE = '.claude-plugin/marketplace.json';
const radio = { command: 'radio-server' };
const names = (project, id) =>
  surfaceOf(project, id)
    .rows.map(({ name }) => name)
    .sort();

describe('a marketplace whose entries share its folder', () => {
  const entry = (name, ...skills) => ({
    name,
    source: './',
    skills: skills.map((one) => `./skills/${one}`),
  });
  const shop = {
    [MARKETPLACE]: { plugins: [entry('paper', 'fold', 'cut'), entry('clay', 'glaze', 'cut')] },
    ...Object.fromEntries(
      ['fold', 'cut', 'glaze', 'spare'].map((name) => [`skills/${name}/SKILL.md`, skill(name)]),
    ),
  };

  test('gives each its own skills, under its own name', async () => {
    const project = await projectOf(shop);
    expect([names(project, 'plugin:paper'), names(project, 'plugin:clay')]).toEqual([
      ['cut', 'fold'],
      ['cut', 'glaze'],
    ]);
    const { plugins } = entryIn(project, 'skills/cut/SKILL.md');
    expect(plugins.map((plugin) => plugin.entry.listedName)).toEqual(['paper:cut', 'clay:cut']);
    expect(plugins[0].range).not.toEqual(plugins[1].range);
  });

  test('has the host send the enabled one, and what each adds stays the same', async () => {
    const enabledPlugins = { 'paper@town': true, 'clay@town': false };
    const project = await projectOf({ ...shop, '.claude/settings.json': { enabledPlugins } });
    expect(names(project)).toEqual(['cut', 'fold']);
    expect(entryIn(project, 'skills/glaze/SKILL.md').notLoaded).toContain('"clay" is not enabled');
    expect(itemTokens(project)).toBe(surfaceOf(project, 'plugin:paper').tokens);
    expect(surfaceOf(project, 'plugin:clay').tokens).toBe(
      surfaceOf(await projectOf(shop), 'plugin:clay').tokens,
    );
  });
});

describe.each(['', 'plugins/a/'])('a plugin in %j', (folder) => {
  const plugin = (manifest, files) =>
    Object.fromEntries(
      Object.entries({ [MANIFEST]: { name: 'a', ...manifest }, ...files }).map(([file, text]) => [
        folder + file,
        text,
      ]),
    );
  const shop = folder ? { [MARKETPLACE]: { plugins: [{ name: 'a', source: `./${folder}` }] } } : {};

  test('brings what its manifest names in place of the usual folders', async () => {
    const files = {
      'crew/x.md': agent('x'),
      'agents/old.md': agent('old'),
      'do/go.md': 'Go.',
      'skills/s/SKILL.md': skill('s'),
      'more/t/SKILL.md': skill('t'),
      'skills/deep/er/SKILL.md': skill('er'),
    };
    const project = await projectOf(
      plugin({ agents: ['./crew/x.md'], commands: './do/', skills: './more' }, files),
    );
    expect(names(project, 'plugin:a')).toEqual(['go', 's', 't', 'x']);
    expect(entryIn(project, `${folder}agents/old.md`).load).toBe('optional');
    expect(sentFiles(project)).toEqual([]);
  });

  test.each([
    [{}, { '.mcp.json': { radio } }],
    [{ mcpServers: { radio } }, {}],
    [{ mcpServers: './config/s.json' }, { 'config/s.json': { mcpServers: { radio } } }],
  ])('with %j and %j is a lower bound until its server is measured', async (manifest, files) => {
    const project = await projectOf({ ...shop, ...plugin(manifest, files) });
    expect(surfaceOf(project, 'plugin:a').gaps).toMatchObject([{ effect: 'lower-bound' }]);
    await project.write({ '.footprint/servers/radio.json': snapshotOf(['play'], { from: radio }) });
    expect(surfaceOf(project, 'plugin:a').gaps).toEqual([]);
    expect(names(project, 'plugin:a')).toEqual(['mcp__plugin_a_radio__play', 'radio']);
  });

  test('counts the file that its hook prints', async () => {
    const hooks = {
      SessionStart: [{ hooks: [{ command: 'cat ${CLAUDE_PLUGIN_ROOT}/hello.txt' }] }],
    };
    const project = await projectOf(
      plugin({}, { 'hooks/hooks.json': { hooks }, 'hello.txt': 'Hello there.' }),
    );
    expect(surfaceOf(project, 'plugin:a').tokens).toBe(
      project.ledger.pricer.text('Hello there.').tokens,
    );
  });

  test('reads nothing outside itself, and takes any value in its manifest', async () => {
    const odd = {
      agents: ['../../../x.md', '/x.md', '~/x.md', 3],
      skills: null,
      hooks: [[]],
      mcpServers: 1,
    };
    const project = await projectOf({ 'x.md': agent('x'), ...plugin(odd, {}) });
    expect([project.ledger.items(), codesOf(project)]).toEqual([[], []]);
  });
});

test("a manifest that names the project's own captured server leaves it the project's", async () => {
  const own = { '.footprint/servers/radio.json': snapshotOf(['play'], { from: null }) };
  const project = await projectOf({ ...own, [MANIFEST]: { name: 'a', mcpServers: { radio } } });
  expect([floorOf(project), codesOf(project)]).toEqual([floorOf(await projectOf(own)), []]);
});

test('a Gemini extension costs the same whichever host is chosen', async () => {
  const files = {
    'gemini-extension.json': { name: 'sail', contextFileName: 'sail.md', mcpServers: { radio } },
    'sail.md': 'Reef early. @more.md',
    'more.md': 'And often.',
    'skills/knot/SKILL.md': skill('knot'),
  };
  const [gemini, claude] = [await on('gemini', files), await projectOf(files)];
  expect(sentFiles(claude, 'plugin:sail')).toEqual(['more.md', 'sail.md', 'skills/knot/SKILL.md']);
  const { tokens, model } = surfaceOf(gemini, 'plugin:sail');
  expect(surfaceOf(claude, 'plugin:sail')).toMatchObject({ tokens, model: { id: model.id } });
  expect([model.id, floorOf(gemini)]).toEqual([expect.stringContaining('gemini'), tokens]);
});

describe("the user's own", () => {
  test('servers are sent beside the floor, those for this project only here', async () => {
    const local = { command: 'local-server' };
    const home = tempFolder({
      '.claude.json': {
        mcpServers: { radio, off: radio },
        projects: {
          '/here': { mcpServers: { local }, disabledMcpServers: ['off'] },
          '/there': { mcpServers: { other: radio } },
        },
      },
      [userSnapshotFiles('radio', radio)[0]]: snapshotOf(['play'], { from: radio }),
      [userSnapshotFiles('off', radio)[0]]: snapshotOf(['play'], { from: radio }),
      [userSnapshotFiles('local', local)[0]]: snapshotOf(['find'], { from: local }),
    });
    const project = await projectOf(
      {},
      { home, personal: { memory: '~/none', projectPath: '/here' } },
    );
    expect(ownNames(project)).toEqual(['mcp__local__find', 'mcp__radio__play']);
    expect([floorOf(project), surfaceOf(project).tokens, surfaceOf(project).gaps]).toEqual([
      0,
      0,
      [],
    ]);
  });

  test('plugins count once installed and enabled, with or without a manifest', async () => {
    const cache = (name) => `.claude/plugins/cache/town/${name}/1.0`;
    const install = (name) => [
      `${name}@town`,
      [
        { scope: 'user', installPath: `C:\\Users\\me\\${cache(name).replaceAll('/', '\\')}` },
        { scope: 'project', projectPath: '/other', installPath: `/me/${cache('c')}` },
      ],
    ];
    const home = tempFolder({
      '.claude/settings.json': {
        enabledPlugins: { 'a@town': true, 'b@town': true, 'c@town': true },
      },
      '.claude/plugins/installed_plugins.json': {
        version: 2,
        plugins: Object.fromEntries(['a', 'b', 'c'].map(install)),
      },
      [`.claude/plugins/marketplaces/town/${MARKETPLACE}`]: {
        plugins: [{ name: 'b', source: './', skills: ['./skills/two'] }],
      },
      [`${cache('a')}/${MANIFEST}`]: { name: 'a' },
      [`${cache('a')}/agents/one.md`]: agent('one'),
      [`${cache('b')}/skills/two/SKILL.md`]: skill('two'),
      [`${cache('b')}/skills/unlisted/SKILL.md`]: skill('unlisted'),
      [`${cache('c')}/skills/three/SKILL.md`]: skill('three'),
    });
    const project = await projectOf(
      { '.claude/settings.local.json': { enabledPlugins: { 'c@town': false } } },
      { home },
    );
    expect(ownNames(project)).toEqual(['one', 'two']);
    expect(project.ledger.surfaces.all()).toMatchObject([{ kind: 'host', tokens: 0 }]);
  });

  test('extensions are sent by Gemini CLI', async () => {
    const home = tempFolder({
      '.gemini/extensions/e/gemini-extension.json': { name: 'e' },
      '.gemini/extensions/e/GEMINI.md': 'Hi.',
    });
    expect(ownNames(await on('gemini', {}, { home }))).toEqual(['GEMINI.md']);
  });

  test('hooks in settings.local.json leave the floor whole', async () => {
    const hooks = { SessionStart: [{ hooks: [{ command: './mine.sh' }] }] };
    const { gaps, personal } = surfaceOf(
      await projectOf({ '.claude/settings.local.json': { hooks } }),
    );
    expect([gaps, personal.length]).toEqual([[], 1]);
  });

  test("memory is shared by a repository's worktrees", () => {
    const main = tempFolder({ '.git/HEAD': '' });
    const worktree = join(
      tempFolder({ 'w/.git': `gitdir: ${join(main, '.git/worktrees/w')}\n` }),
      'w',
    );
    expect(personalOptions(worktree).memory).toBe(personalOptions(main).memory);
  });
});

test.each([MANIFEST, MARKETPLACE, '.claude/settings.json'])(
  'a half-typed %s gets one warning',
  async (file) => {
    const project = await projectOf({ [file]: '{\n  "name": "a",\n  "mcpServers": { "b"' });
    expect(diagnose(project)).toMatchObject([{ code: 'SYNTAX_ERROR', severity: 'warning', file }]);
  },
);

import { describe, expect, test } from 'vitest';
import { windowOf } from '../../src/core/hosts/window';
import { overheadOf } from '../../src/core/ledger/parts';
import { resolveModel } from '../../src/core/pricing/models';
import { reportOf } from '../../src/core/views/report';
import { docs, DOCS, snapshotOf } from '../servers/support';
import { tempFolder } from '../support/folder';
import { projectOf, skill } from '../support/project';
import { memoryFiles } from '../support/reading';
import { codesOf, entryIn, itemTokens, on, sentFiles, surfaceOf } from './support';

const TEXT = 'Run the tests before each commit. '.repeat(20);
const names = (count) => Array.from({ length: count }, (_, at) => `find${at}`);

describe('Copilot CLI', () => {
  test('sends a copy of an instruction file once, and an imported one twice', async () => {
    const once = itemTokens(await on('copilot-cli', { 'AGENTS.md': TEXT }));
    const beside = async (files) =>
      itemTokens(await on('copilot-cli', { 'AGENTS.md': TEXT, ...files })) / once;
    expect(await beside({ 'CLAUDE.md': TEXT, 'GEMINI.md': TEXT })).toBe(1);
    expect(await beside({ 'CLAUDE.md': '@AGENTS.md' })).toBeCloseTo(2, 0);
    expect(await beside({ 'GEMINI.md': '@AGENTS.md' })).toBeCloseTo(1, 0);
  });

  test('lists no command in a subfolder', async () => {
    const files = { '.claude/commands/a.md': 'Do a.', '.claude/commands/team/b.md': 'Do b.' };
    expect(sentFiles(await on('copilot-cli', files))).toEqual(['.claude/commands/a.md']);
  });

  test.each([
    [6, 'always'],
    [7, 'deferred'],
  ])('has 7 tools and %i of another server %s', async (count, load) => {
    const project = await on('copilot-cli', {
      '.mcp.json': { mcpServers: { docs, more: docs } },
      [DOCS]: snapshotOf(names(7)),
      '.footprint/servers/more.json': snapshotOf(names(count)),
    });
    const tools = surfaceOf(project).rows.filter(({ definition }) => definition);
    expect(tools.map((row) => row.load)).toEqual(Array(7 + count).fill(load));
  });
});

test("Codex lists a skill's description only where its config asks", async () => {
  const file = '.agents/skills/a/SKILL.md';
  const project = await on('codex', { [file]: skill('a', 'Mends.') });
  expect(entryIn(project, file).listing).toBe('- a: (file: r1/a/SKILL.md)');
  await project.write({ '.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' });
  expect(entryIn(project, file).listing).toBe('- a: Mends. (file: r1/a/SKILL.md)');
});

test('Gemini CLI loads the context of included folders, and draws the tree outside the floor', async () => {
  const context = { includeDirectories: ['./lib'], loadMemoryFromIncludeDirectories: true };
  const project = await on('gemini', {
    '.gemini/settings.json': { context },
    'lib/GEMINI.md': TEXT,
  });
  expect(sentFiles(project)).toEqual(['lib/GEMINI.md']);
  const before = surfaceOf(project);
  await project.write(Object.fromEntries(names(300).map((name) => [`${name}.txt`, ''])));
  expect(surfaceOf(project).tokens).toBe(before.tokens);
  expect(surfaceOf(project).total - before.total).toBeGreaterThan(1000);
});

test('opencode adds its tools for resources once', async () => {
  const framing = async (hasResources) => {
    const mcp = { docs: { type: 'local', command: ['docs'] } };
    const files = { 'opencode.json': { mcp }, [DOCS]: snapshotOf(['a'], { hasResources }) };
    return overheadOf(surfaceOf(await on('opencode', files)), 'framing');
  };
  expect([await framing(false), await framing(true)]).toEqual([0, 475]);
});

describe('Claude Code', () => {
  test.each([
    ['claude-opus-4-6', {}, 200_000],
    ['claude-opus-4-6[1m]', {}, 1_000_000],
    ['claude-sonnet-5', { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, 200_000],
  ])('gives %s with %j a window of %i', (model, env, size) => {
    const files = memoryFiles({ '.claude/settings.json': JSON.stringify({ env }) });
    expect(windowOf('claude-code', resolveModel(model), files)).toBe(size);
  });

  test("follows the user's own model and settings in the total alone", async () => {
    const settings = JSON.stringify({ model: 'opus', autoMemoryEnabled: false });
    const home = tempFolder({ '.claude/settings.json': settings });
    const [own, plain] = [
      await projectOf({ 'CLAUDE.md': TEXT }, { home }),
      await projectOf({ 'CLAUDE.md': TEXT }),
    ];
    expect(surfaceOf(own).builtIn.tokens).toBe(16_559);
    expect(surfaceOf(own).tokens).toBe(surfaceOf(plain).tokens);
  });

  test('counts only the text itself in a model that it does not run', async () => {
    const files = { 'CLAUDE.md': TEXT, '.claude/skills/a/SKILL.md': skill('a', TEXT) };
    const project = await projectOf({ ...files, 'footprint.json': { model: 'gpt-4o' } });
    expect(surfaceOf(project)).toMatchObject({ overhead: [], notes: [], approximate: false });
  });

  test('starts a subagent with the skills that it names', async () => {
    const agent = (skills) => `---\nname: a\ndescription: A.\nskills: [${skills}]\n---\nLook.`;
    const project = await projectOf({
      '.claude/agents/a.md': agent('mend'),
      '.claude/agents/b.md': agent('elsewhere'),
      '.claude/skills/mend/SKILL.md': skill('mend', 'Mends.', TEXT),
    });
    const { items } = await reportOf(project, []);
    const [a, b] = ['a', 'b'].map((name) => items.find(({ file }) => file.endsWith(`/${name}.md`)));
    expect(a.tokens - b.tokens).toBeGreaterThan(140);
    expect([a.partial, b.partial]).toEqual([false, true]);
  });
});

test('two configs that start different servers under one name each have their tools', async () => {
  const other = { command: 'other' };
  const project = await projectOf({
    '.mcp.json': { mcpServers: { docs } },
    '.gemini/settings.json': { mcpServers: { docs: other } },
    [DOCS]: snapshotOf(['a']),
    '.footprint/servers/docs@gemini-settings.json': snapshotOf(['b', 'c'], { from: other }),
  });
  const toolsOn = (id) =>
    surfaceOf(project, id).rows.flatMap((row) => (row.definition ? row.name : []));
  expect(toolsOn('host:claude-code')).toEqual(['mcp__docs__a']);
  expect(toolsOn('host:gemini').sort()).toEqual(['mcp_docs_b', 'mcp_docs_c']);
  expect([surfaceOf(project, 'host:gemini').gaps, codesOf(project)]).toEqual([[], []]);
});

test('a floor that is too short for the prompt cache gets no cached price', async () => {
  const priceOf = async (description) => {
    const tools = [{ name: 'a', description, input_schema: { type: 'object' } }];
    const project = await projectOf({
      'footprint.json': { model: 'claude-haiku-4-5' },
      'tools.json': tools,
    });
    const { uncached, cached } = (await reportOf(project, [])).floor.costPer1000Turns;
    return cached && cached / uncached;
  };
  expect(await priceOf(TEXT.repeat(10))).toBeNull();
  expect(await priceOf(TEXT.repeat(40))).toBeCloseTo(0.1);
});

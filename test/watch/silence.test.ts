import { describe, expect, it } from 'vitest';
import { pinned, serverOf, told } from '../support/gate';
import { projectOf, put, skill, tool } from '../support/project';

/** Each surface that sends or may send anything, with its mark. */
async function marksOf(files) {
  const surfaces = (await projectOf(files)).ledger.surfaces.all();
  return Object.fromEntries(
    surfaces
      .filter(({ tokens, gaps }) => tokens + gaps.length > 0)
      .map(({ id, gaps }) => [id, gaps[0]?.effect ?? 'whole']),
  );
}

const npm = (dependencies, more = {}) => ({ name: 'harbour', dependencies, ...more });
const AGENT = `import { generateText } from 'ai';
export const title = (prompt) => generateText({ model: 'x', system: 'Give it a title.', prompt });`;

describe('a package in which nothing was found', () => {
  it.each([
    ['package.json', npm({ openai: '6' }), 'agent'],
    ['package.json', npm({ '@modelcontextprotocol/sdk': '1' }), 'server'],
    ['harbour/requirements.txt', 'flask\r\nanthropic==0.76  # the model\r\n', 'agent'],
    ['pyproject.toml', '[project]\nname = "harbour"\ndependencies = [\n  "mcp[cli]",\n]', 'server'],
    ['go.mod', 'module x.io/harbour\nrequire github.com/openai/openai-go/v3 v3.1.0', 'agent'],
    ['Cargo.toml', '[package]\nname = "harbour"\n[dependencies]\nrig-core = "0.2"', 'agent'],
    ['harbour.csproj', '<PackageReference Include="ModelContextProtocol" />', 'server'],
    ['harbour/build.gradle', "implementation 'com.anthropic:anthropic-java:2.0'", 'agent'],
  ])('is a lower bound where %s depends on an SDK', async (file, text, kind) => {
    expect(await marksOf({ [file]: text })).toEqual({ [`${kind}:harbour`]: 'lower-bound' });
  });

  it.each([
    ['package.json', npm({ 'openai-tokens': '1' }, { devDependencies: { ai: '6' } })],
    ['pyproject.toml', '[project]\nname = "mcp"\nkeywords = ["openai"]\n# "anthropic"'],
    ['go.mod', 'module x.io/harbour\nrequire github.com/openai/openai-go v1.0.0 // indirect'],
  ])('is nothing where %s only mentions one', async (file, text) => {
    expect(await marksOf({ [file]: text })).toEqual({});
  });

  it('gives way to an agent, unless a system message belongs to none', async () => {
    const files = { 'package.json': npm({ ai: '6' }), 'title.ts': AGENT };
    expect(await marksOf(files)).toEqual({ 'agent:title': 'whole' });
    const own = "export const first = { role: 'system', content: 'You run a harbour.' };";
    expect(await marksOf({ ...files, 'desk.ts': own })).toHaveProperty(['agent:harbour']);
  });

  it('is refused once it has text, except after the pin of an earlier release', async () => {
    const project = await pinned({ 'CLAUDE.md': 'Be brief.' });
    const change = async (files) => {
      put(project.root, files);
      project.diskChanged(Object.keys(files));
      await project.settled();
      await project.watch();
      return told(project);
    };
    expect(await change({ 'package.json': npm({ openai: '6' }) })).toEqual([]);
    const rules = {
      'rules.js': `export const SYSTEM_PROMPT = '${'You run a harbour. '.repeat(20)}';`,
    };
    expect(await change(rules)).toEqual(['UNREAD_TEXT_GREW rules.js']);
    const lock = JSON.parse(project.source('footprint.lock').text);
    expect(await change({ 'footprint.lock': { ...lock, gatesScopes: undefined } })).toEqual([]);
  });
});

describe('what is a surface', () => {
  it('leaves out tests, translations and an entry of a Docker catalog', async () => {
    const { name, description, input_schema: parameters } = tool('moor');
    const entry = `about:\n  title: Harbour\ntools: ${JSON.stringify([{ name, description, parameters }])}`;
    expect(await marksOf({ 'other.yaml': entry })).toHaveProperty(['library:root']);
    const copies = {
      'server.yaml': entry,
      'packages/api-tests/server.ts': serverOf('stub', ['moor']),
      'docs/ja/skills/moor/SKILL.md': skill('moor'),
      'zh-CN/skills/moor/SKILL.md': skill('moor'),
    };
    expect(await marksOf(copies)).toEqual({});
  });

  it("takes a workspace's package that is named like build output", async () => {
    const files = {
      'packages/out/package.json': { name: 'out' },
      'packages/out/index.ts': serverOf('out', ['moor']),
    };
    expect(await marksOf(files)).toEqual({});
    const declared = { ...files, 'pnpm-workspace.yaml': 'packages:\n  - packages/*\n' };
    expect(await marksOf(declared)).toHaveProperty(['server:out']);
  });
});

describe('a choice', () => {
  it.each([
    [
      'desk.ts',
      `import { generateText } from 'ai';
export const ask = (calm) => generateText({ model: 'x', system: calm ? 'Moor.' : 'Moor, and mind the tide.' });`,
    ],
    [
      'desk.py',
      `import anthropic
def ask(client, calm):
    return client.messages.create(model="x", system="Moor." if calm else "Moor, and mind the tide.", messages=[])`,
    ],
  ])('of two texts counts the longer in %s', async (file, text) => {
    const [agent] = (await projectOf({ [file]: text })).ledger.surfaces.all();
    expect(agent.rows[0].item.entry).toMatchObject({
      text: 'Moor, and mind the tide.',
      gaps: [{ effect: 'may-differ' }],
    });
  });

  it('of tools by the environment may go either way', async () => {
    const marks = await marksOf({
      'server.ts': serverOf('harbour') + 'load(process.env.HARBOUR_TOOLS);',
      'moor.ts': `import { z } from 'zod';
export const add = (server) => server.registerTool('moor', { description: 'Moors.', inputSchema: { id: z.string() } }, () => {});`,
    });
    expect(marks).toEqual({ 'server:harbour': 'may-differ' });
  });
});

describe('a file that is named only by a common name', () => {
  const READER = `import { readFileSync } from 'node:fs';
export const systemPrompt = (folder, name) => readFileSync(join(folder, name, 'SKILL.md'), 'utf8');`;

  it.each([
    ['apps/desk/', 'apps/desk/skills/moor/SKILL.md', true],
    ['apps/desk/', 'skills/moor/SKILL.md', false],
    ['apps/desk/', 'apps/quay/skills/moor/SKILL.md', false],
    ['apps/desk/', 'apps/desk/prompts/moor.md', true],
    ['apps/desk/', 'apps/quay/prompts/moor.md', false],
    ['', 'skills/moor/SKILL.md', true],
    ['', '.claude/skills/moor/SKILL.md', false],
  ])('for an agent in "%s", growth of %s is refused: %s', async (folder, file, isRefused) => {
    const text = '---\nname: moor\ndescription: Moors a boat.\n---\nTie it up.\n';
    const project = await pinned({
      [`${folder}package.json`]: npm({ openai: '6' }),
      [`${folder}desk.js`]: READER,
      'CLAUDE.md': 'Be brief.',
      'apps/quay/package.json': { name: 'quay' },
      [file]: text,
    });
    put(project.root, { [file]: text + 'Check every line twice. '.repeat(40) });
    project.diskChanged([file]);
    await project.settled();
    await project.watch();
    expect(await told(project)).toEqual(isRefused ? [`UNREAD_TEXT_GREW ${file}`] : []);
  });
});

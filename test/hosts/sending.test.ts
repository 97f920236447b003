import { describe, expect, test } from 'vitest';
import { fitListing } from '../../src/core/hosts/listing';
import { toolOnHost } from '../../src/core/hosts/mcp';
import { windowOf } from '../../src/core/hosts/window';
import { resolveModel } from '../../src/core/pricing/models';
import { diagnose } from '../../src/core/rules/diagnose';
import { completionsAt } from '../../src/core/views/completion';
import { referencesOf } from '../../src/core/readers/markdown/skill-files';
import { docs, DOCS, snapshotOf } from '../servers/support';
import { projectOf, skill } from '../support/project';
import { memoryFiles } from '../support/reading';
import { itemTokens, surfaceOf } from './support';

const sent = (host, definition, server = 'my.docs') =>
  toolOnHost(
    host,
    server,
    { definition: { name: 'find', description: '', inputSchema: {}, ...definition } },
    memoryFiles({}),
  ).sent;
const text = { type: 'string' };

describe('an MCP tool', () => {
  test.each([
    ['claude-code', 'mcp__my_docs__find'],
    ['codex', 'find'],
    ['copilot', 'mcp_my_docs_find'],
    ['copilot-cli', 'my_docs-find'],
    ['gemini', 'mcp_my.docs_find'],
    ['opencode', 'my_docs_find'],
  ])('is named by %s as %s', (host, name) => {
    expect(sent(host, {}).name).toBe(name);
  });

  test('is cut where its host cuts it', () => {
    const long = { name: `${'n'.repeat(70)}end`, description: 'd'.repeat(5000) };
    expect(sent('gemini', long).name).toMatch(/^mcp_.{26}\.\.\.n{27}end$/);
    expect(sent('copilot', long).name).toHaveLength(64);
    expect(['claude-code', 'codex'].map((host) => sent(host, long).description.length)).toEqual([
      4096, 5000,
    ]);
  });

  test('has its root combinators flattened or removed, and gains what its host adds', () => {
    const inputSchema = {
      type: 'object',
      properties: { a: text },
      anyOf: [{ properties: { b: text }, required: ['b'] }],
    };
    expect(sent('claude-code', { inputSchema }).inputSchema).toEqual({
      type: 'object',
      properties: { a: text, b: text },
    });
    expect(sent('copilot', { inputSchema }).inputSchema).toEqual({
      type: 'object',
      properties: { a: text },
    });
    expect(Object.keys(sent('gemini', { inputSchema }).inputSchema.properties)).toEqual([
      'a',
      'wait_for_previous',
    ]);
  });

  test('loses under Codex its unused definitions and, past 5,000 bytes, only as much as it must', () => {
    const $defs = { A: { items: { $ref: '#/$defs/B' } }, B: text };
    const schema = (length) => ({
      properties: { description: { $ref: '#/$defs/A', description: 'x'.repeat(length) } },
      $defs,
    });
    const withUnused = { ...schema(10), $defs: { ...$defs, C: text } };
    expect(sent('codex', { inputSchema: withUnused }).inputSchema).toEqual(schema(10));
    expect(sent('codex', { inputSchema: schema(5000) }).inputSchema).toEqual({
      properties: { description: { $ref: '#/$defs/A' } },
      $defs,
    });
    const raised = {
      name: 's',
      file: '',
      document: {},
      settings: { tool_input_schema_max_bytes: 9000 },
    };
    expect(sent('codex', { inputSchema: schema(5000) }, raised).inputSchema).toEqual(schema(5000));
  });

  test.each([
    ['claude-sonnet-4-5', 'deferred'],
    ['claude-sonnet-4', 'always'],
  ])('on %s is %s, and priced under its full name', async (model, load) => {
    const project = await projectOf({
      'footprint.json': { model },
      '.mcp.json': { mcpServers: { docs } },
      [DOCS]: snapshotOf(['find']),
    });
    const row = surfaceOf(project).rows.find(({ definition }) => definition);
    const { pricer } = project.ledger;
    const full = { name: 'mcp__docs__find', description: '', inputSchema: {} };
    const { tokens } = load === 'always' ? pricer.tool(full) : pricer.residue(full, 'name');
    expect(row).toMatchObject({ name: full.name, load, tokens });
  });
});

test.each([
  ['claude-code', 'claude-sonnet-4-6', undefined, 200_000],
  ['claude-code', 'claude-sonnet-4-6[1m]', undefined, 1_000_000],
  ['codex', 'gpt-5.4', undefined, 272_000],
  ['codex', 'gpt-6.1-sol', undefined, 500_000],
  ['codex', 'gpt-4o', undefined, 128_000],
  ['codex', 'fak', 64_000, 64_000],
  ['cursor', 'fak', undefined, undefined],
])('the window of %s with %s, set to %s, is %s', (host, model, configured, window) => {
  expect(windowOf(host, resolveModel(model), memoryFiles({}), configured)).toBe(window);
});

describe('a listing over its budget', () => {
  const entries = [10, 40, 60].map((length, index) => {
    const [name, description] = [`s${index}`, 'x'.repeat(length)];
    return {
      kind: 'skill',
      load: 'always',
      file: name,
      name,
      description,
      listing: `- ${name}: ${description}`,
    };
  });
  const lengths = (size, overflow) => {
    const { cut } = fitListing(entries, { size, unit: 'characters', overflow });
    return entries.map((entry) => (cut.get(entry) ?? entry).listing.length);
  };

  test('is cut as its host cuts it, and not at the budget itself', () => {
    expect(
      fitListing(entries, { size: 130, unit: 'characters', overflow: 'shortens-evenly' }),
    ).toBeUndefined();
    expect(lengths(129, 'drops-descriptions')).toEqual([16, 46, 4]);
    expect(lengths(90, 'shortens-evenly')).toEqual([16, 36, 36]);
    expect(lengths(9, 'shortens-evenly')).toEqual([4, 4, 0]);
    expect(lengths(20, { names: 4 })).toEqual([16, 3, 0]);
  });

  test("lowers the host's floor to what is sent, says what is lost, and follows the settings", async () => {
    const skills = ['a', 'b', 'c'].map((name) => [
      `.claude/skills/${name}/SKILL.md`,
      skill(name, 'Word. '.repeat(50)),
    ]);
    const project = await projectOf({
      'footprint.json': { contextWindow: 230_000 },
      ...Object.fromEntries(skills),
    });
    const [tokens, { notes }] = [itemTokens(project), surfaceOf(project)];
    const whole = project.ledger.items().reduce((sum, { listing }) => sum + listing.tokens, 0);
    expect(notes[0]).toContain(`About ${whole - tokens} tokens don't fit`);
    expect(diagnose(project)[0].message).toContain('drops the descriptions of about 2 skills');
    await project.write({ '.claude/settings.json': { skillListingBudgetFraction: 0.5 } });
    expect([itemTokens(project), surfaceOf(project).notes]).toEqual([whole, []]);
  });
});

test("a skill's documents count from every folder of its own", () => {
  const counted = ['s/forms.md', 's/python/api.md', 's/references/a.json', 's/themes/dark.txt'];
  const others = [
    's/SKILL.md',
    's/LICENSE.txt',
    's/scripts/run.py',
    's/inner/SKILL.md',
    's/inner/a.md',
    'other.md',
  ];
  const files = memoryFiles(Object.fromEntries([...counted, ...others].map((file) => [file, ''])));
  expect(referencesOf('s/SKILL.md', files)).toEqual(counted);
});

test.each([
  ['.claude/agents/a.md', 'effort'],
  ['.github/agents/a.agent.md', 'reasoning-effort'],
  ['.claude/skills/a/SKILL.md', 'disable-model-invocation'],
])('in the frontmatter of %s, the key %s completes', async (file, key) => {
  const project = await projectOf({ [file]: '---\nname: a\ndescription: D\neff\n---\n\n' });
  const at = (line, character) => completionsAt(project, file, { line, character });
  expect(at(3, 3).map(({ textEdit }) => textEdit.newText)).toContain(`${key}: `);
  expect(at(3, 3).map(({ label }) => label)).not.toContain('name');
  expect(at(5, 0)).toEqual([]);
});

test("a host that can't run the configured model is priced in one that it runs", async () => {
  const project = await projectOf({ 'CLAUDE.md': 'Hello.\n', 'GEMINI.md': 'Hello.\n' });
  const modelOf = (host) => surfaceOf(project, `host:${host}`).model.id;
  expect([modelOf('claude-code'), modelOf('gemini')]).toEqual([
    project.config.model,
    expect.stringMatching(/^gemini/),
  ]);
  const { tokens } = surfaceOf(project, 'host:gemini');
  project.preview({ host: 'gemini' });
  await project.settled();
  expect([modelOf('gemini'), surfaceOf(project).tokens]).toEqual([
    expect.stringMatching(/^gemini/),
    tokens,
  ]);
});

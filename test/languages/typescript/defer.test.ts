import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { listedBySdk, manifest, MCP, read, toolsOf, withDeferred } from './support';

const META = "_meta: { 'anthropic/alwaysLoad': false }";
const SCHEMA = "{ type: 'object' }";
const BM25 = "name: 'tool_search_tool_bm25', type: 'tool_search_tool_bm25_20251119'";

/** Defers, checks the text and the reading, and checks that loading again restores the text. */
async function expectRoundTrip(before, names, after, others = {}) {
  expect(await withDeferred(before, names, true, others)).toBe(after);
  const { entries, searchTools } = await read(after, others);
  const deferred = entries.filter(({ load }) => load === 'deferred');
  expect(deferred.map(({ name }) => name)).toEqual(names);
  const promised = (await toolsOf(before, others)).find(
    ({ name }) => name === names[0],
  ).deferSwitch;
  expect([deferred[0].deferSwitch, searchTools]).toEqual([
    promised,
    promised.search ? [promised.search] : [],
  ]);
  expect(await withDeferred(after, names, false, others)).toBe(before);
}

describe('deferring an MCP tool', () => {
  it.each([
    ["{ description: 'A.' }", `{ description: 'A.', ${META} }`],
    [
      "{ _meta: { x: 1 }, description: 'A.' }",
      "{ _meta: { x: 1, 'anthropic/alwaysLoad': false }, description: 'A.' }",
    ],
    [
      "{\r\n\tdescription: 'A.', // why\r\n}",
      `{\r\n\tdescription: 'A.', // why\r\n\t${META},\r\n}`,
    ],
    ["{\n  description: 'A.' // why\n}", `{\n  description: 'A.', // why\n  ${META}\n}`],
  ])('sets _meta in %j', async (before, after) => {
    const file = (config) =>
      `${MCP}server.registerTool('a', ${config}, run);`.replace(
        /(?<!\r)\n/g,
        before.includes('\r') ? '\r\n' : '\n',
      );
    await expectRoundTrip(file(before), ['a'], file(after));
  });

  const CALLS = `const run = async () => ({ content: [] });
    server.tool('a', 'A.', { q: z.string() }, { readOnlyHint: true }, run);
    server.tool('b', run);
    server.tool('c', /* why */ { q: z.number() }, run);
    server.tool('d', 'D.', { title: 'D' }, run);
    server.registerTool('e', { description: 'E.' }, run);`;
  const NAMES = ['a', 'b', 'c', 'd', 'e'];

  it('changes nothing but _meta in what the real SDK lists', async () => {
    const after = (await withDeferred(MCP + CALLS, NAMES)).slice(MCP.length);
    const _meta = { 'anthropic/alwaysLoad': false };
    expect(await listedBySdk(after, z)).toEqual(
      (await listedBySdk(CALLS, z)).map((tool) => ({ ...tool, _meta })),
    );
  });

  it('still compiles against the real SDK', async () => {
    const text = await withDeferred(MCP + CALLS, NAMES);
    const path = fileURLToPath(new URL('deferred.ts', import.meta.url)).replaceAll('\\', '/');
    const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
    const host = ts.createCompilerHost(options);
    const { readFile } = host;
    host.readFile = (file) => (file === path ? text : readFile(file));
    const program = ts.createProgram([path], options, host);
    expect(
      program
        .getSemanticDiagnostics(program.getSourceFile(path))
        .map(({ messageText }) => messageText),
    ).toEqual([]);
  }, 120_000);
});

describe('deferring a tool of an API', () => {
  const anthropic = (name, more = '') =>
    `{ name: '${name}', description: '${name}.', input_schema: ${SCHEMA}${more} }`;
  const CACHE = ", cache_control: { type: 'ephemeral' }";
  const ON = ', defer_loading: true';

  it("adds Anthropic's search tool once for many tools", async () => {
    await expectRoundTrip(
      `send({ tools: [\n  ${anthropic('a')},\n  ${anthropic('b')}\n] });`,
      ['a', 'b'],
      `send({ tools: [\n  ${anthropic('a', ON)},\n  ${anthropic('b', ON)},\n  { ${BM25} }\n] });`,
    );
  });

  it('moves cache_control to the search tool', async () => {
    expect(
      await withDeferred(`const tools = [${anthropic('a')}, ${anthropic('b', CACHE)}];`, ['b']),
    ).toBe(
      `const tools = [${anthropic('a')}, ${anthropic('b', ON)}, { ${BM25}${CACHE} } as const];`,
    );
  });

  it('moves cache_control back with the last deferred tool', async () => {
    await expectRoundTrip(
      `send([${anthropic('a', CACHE)}]);`,
      ['a'],
      `send([${anthropic('a', ON)}, { ${BM25}${CACHE} }]);`,
    );
  });

  it("widens the list's type to take the search tool", async () => {
    const text = `import Anthropic from '@anthropic-ai/sdk'; const tools: Anthropic.Tool[] = [${anthropic('a')}];`;
    expect(await withDeferred(text, ['a'])).toContain(
      `const tools: Anthropic.ToolUnion[] = [${anthropic('a', ON)}, { ${BM25} }]`,
    );
  });

  it('adds the search tool to the outer list only', async () => {
    const text = `const one = [${anthropic('a')}], two = [${anthropic('b')}]; send([...one, ...two]);`;
    const after = await withDeferred(text, ['a', 'b']);
    expect(after).toBe(
      `const one = [${anthropic('a', ON)}], two = [${anthropic('b', ON)}]; send([...one, ...two, { ${BM25} }]);`,
    );
    expect(await withDeferred(after, ['a', 'b'], false)).toBe(text);
  });

  it('uses the search tool that is there, and keeps it while another tool needs it', async () => {
    const list = (more) =>
      `send([{ type: 'tool_search_tool_regex_20251119' }, ${anthropic('a', more)}, ${anthropic('b', ON)}]);`;
    expect((await toolsOf(list('')))[0].deferSwitch.search).toBe('anthropic-regex');
    expect(await withDeferred(list(''), ['a'])).toBe(list(ON));
    expect(await withDeferred(list(ON), ['a'], false)).toBe(list(''));
  });

  it("adds OpenAI's search tool", async () => {
    const tool = (more) =>
      `{ type: "function", name: "a", description: "A.", parameters: {}${more} }`;
    await expectRoundTrip(
      `send([${tool('')}]);`,
      ['a'],
      `send([${tool(ON)}, { type: "tool_search" }]);`,
    );
  });
});

describe('deferring a tool of an agent SDK', () => {
  const file = (imports, more, search) =>
    `${imports}\ngo({ tools: { a: tool({ description: 'A.', inputSchema: z.object({})${more} })${search} } });`;

  it('uses deferLoading and toolSearch() of AI SDK 7', async () => {
    await expectRoundTrip(
      file("import { tool } from 'ai';", '', ''),
      ['a'],
      file(
        "import { tool, toolSearch } from 'ai';",
        ', deferLoading: true',
        ', toolSearch: toolSearch()',
      ),
      manifest({ ai: '^7.1.5' }),
    );
  });

  it("uses the provider's option before that", async () => {
    const imports = "import { tool } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';";
    await expectRoundTrip(
      file(imports, '', ''),
      ['a'],
      file(
        imports,
        ', providerOptions: { anthropic: { deferLoading: true } }',
        ', toolSearch: anthropic.tools.toolSearchBm25_20251119()',
      ),
      manifest({ ai: '^6.0.0' }),
    );
  });

  it('uses toolSearchTool() of the OpenAI Agents SDK', async () => {
    const agent = (names, more, search) => `import { Agent, tool${names} } from '@openai/agents';
      const a = tool({ name: 'a', description: 'A.', parameters: z.object({}), execute${more} });
      new Agent({ name: 'x', tools: [a${search}] });`;
    await expectRoundTrip(
      agent('', '', ''),
      ['a'],
      agent(', toolSearchTool', ', deferLoading: true', ', toolSearchTool()'),
    );
  });
});

describe('where no edit is safe', () => {
  const ANTHROPIC = `{ name: 'a', description: 'A.', input_schema: ${SCHEMA} }`;

  it.each([
    [
      'The same code makes several tools',
      `${MCP}for (const n of ['a', 'b']) server.registerTool(n, { description: n }, run);`,
    ],
    [
      'Part of its options comes from elsewhere',
      `${MCP}server.registerTool('a', { description: 'A.', _meta: shared }, run);`,
    ],
    [
      'may not have registerTool()',
      "export const add = (server) => server.tool('a', 'A.', () => {});",
    ],
    [
      'needs @modelcontextprotocol/sdk 1.18',
      `${MCP}server.tool('a', () => {});`,
      manifest({ '@modelcontextprotocol/sdk': '1.12.0' }),
    ],
    ['this file has no list for one', `export const a = ${ANTHROPIC};`],
    ['Its type, Mine[], may not allow', `const tools: Mine[] = [${ANTHROPIC}];`],
    ['Other code goes through its list', `const tools = [${ANTHROPIC}]; tools.forEach(check);`],
    [
      'needs ai 7.',
      "import { tool } from 'ai'; go({ tools: { a: tool({ description: 'A.', inputSchema: z.object({}) }) } });",
      manifest({ ai: '5.0.0' }),
    ],
  ])('the switch is blocked: %s', async (reason, text, others = {}) => {
    expect((await toolsOf(text, others))[0].deferSwitch.blocked).toContain(reason);
    await expect(withDeferred(text, ['a'], true, others)).rejects.toThrow(reason);
  });

  it('a format with no switch has none', async () => {
    const text = `const tools = [{ type: 'function', function: { name: 'a', description: 'A.', parameters: ${SCHEMA} } }];`;
    expect((await toolsOf(text))[0]).not.toHaveProperty('deferSwitch');
  });

  it('a switch that other code sets is not turned off', async () => {
    const text = `${MCP}const cold = { ${META} }; server.registerTool('a', { ...cold, description: 'A.' }, run);`;
    await expect(withDeferred(text, ['a'], false)).rejects.toThrow('set by other code');
  });
});

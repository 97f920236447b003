import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/rules/diagnose';
import { projectOf } from '../support/project';
import { DOCS, docs, snapshotOf } from './support';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const TRAITS = {
  plain: { name: 'a'.repeat(50), description: 'x'.repeat(4096) },
  text: { name: 'a', description: 'x'.repeat(4097) },
  name: { name: 'a'.repeat(65) },
  anyOf: { name: 'a', inputSchema: object({}, { anyOf: [{ required: ['b'] }] }) },
  array: {
    name: 'a',
    inputSchema: object({ b: object({ tags: { anyOf: [{ type: 'array' }] } }) }),
  },
};

async function warnings(files) {
  return diagnose(await projectOf(files)).filter(({ code }) =>
    /^TOOL_(TEXT|NAME|SCHEMA)|^TOO_MANY/.test(code),
  );
}

async function traitsWarned(filesFor) {
  const warned = [];
  for (const [trait, tool] of Object.entries(TRAITS)) {
    const whole = { description: 'Does it.', inputSchema: object({}), ...tool };
    if ((await warnings(filesFor(whole))).length > 0) warned.push(trait);
  }
  return warned;
}

test.each([
  ['claude-code', ['text', 'name', 'anyOf']],
  ['copilot', ['name', 'anyOf', 'array']],
  ['gemini', ['name']],
  ['cursor', []],
])('an MCP tool for %s is warned of %j', async (host, expected) => {
  const filesFor = (tool) => ({ 'footprint.json': { host }, 'tools.json': { tools: [tool] } });
  expect(await traitsWarned(filesFor)).toEqual(expected);
});

const chat = ({ inputSchema, ...tool }) => ({
  type: 'function',
  function: { ...tool, parameters: inputSchema },
});

test.each([
  [({ inputSchema, ...tool }) => ({ ...tool, input_schema: inputSchema }), ['anyOf']],
  [chat, ['name', 'anyOf', 'array']],
])("a tool for an API is judged by that API's limits alone (%#)", async (format, expected) => {
  expect(await traitsWarned((tool) => ({ 'tools.json': [format(tool)] }))).toEqual(expected);
});

test("a configured server's tools are named together at its entry, unless they are off", async () => {
  const tools = ['b', 'c', 'd'].map((letter) => letter.repeat(54));
  const files = {
    '.mcp.json': { mcpServers: { docs } },
    '.claude/settings.json': { permissions: { deny: [`mcp__docs__${tools[2]}`] } },
    [DOCS]: snapshotOf(['a'.repeat(53), ...tools], { instructions: 'x'.repeat(5000) }),
  };
  expect((await warnings(files)).map(({ file, message }) => `${file}: ${message}`)).toEqual([
    expect.stringMatching(/^.mcp.json: b+ of docs .* of 65 characters\. .* goes for c+\.$/),
    '.mcp.json: The instructions of docs have 5,000 characters. Claude Code cuts them at 4,096. Shorten them, or put what matters first.',
  ]);
  files['.claude/settings.json'] = { disabledMcpjsonServers: ['docs'] };
  expect(await warnings(files)).toEqual([]);
});

test("the instructions of the project's own server are judged, and CLAUDE.md is not", async () => {
  const long = 'word '.repeat(900);
  const files = {
    'CLAUDE.md': long,
    [DOCS]: snapshotOf(['a'], { from: null, instructions: long }),
  };
  expect(await warnings(files)).toMatchObject([{ code: 'TOOL_TEXT_TRUNCATED', file: DOCS }]);
});

const numbered = (count) => Array.from({ length: count }, (_, at) => `t${at}`);

test.each([
  ['copilot', '.vscode/mcp.json', 'servers', 29, 1],
  ['copilot', '.vscode/mcp.json', 'servers', 28, 0],
  ['cursor', '.cursor/mcp.json', 'mcpServers', 29, 0],
])(
  "%s's servers in %s under %s, with 100 and %i tools, get %i warnings",
  async (host, file, key, more, count) => {
    const found = await warnings({
      'footprint.json': { host },
      [file]: { [key]: { few: docs, docs } },
      [DOCS]: snapshotOf(numbered(100)),
      '.footprint/servers/few.json': snapshotOf(numbered(more)),
    });
    expect(found.map(({ code }) => code)).toEqual(Array(count).fill('TOO_MANY_TOOLS'));
  },
);

test('a name is a duplicate only within one server', async () => {
  const sdk = "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\n";
  const create = (name) =>
    `export const server = new McpServer({ name: '${name}', version: '1' });\n`;
  const register = (text) =>
    `server.registerTool('stock', { description: '${text}' }, () => {});\n`;
  const first = { 'a.ts': sdk + create('shop') + register('Counts the shop.') };
  const together = `${sdk}import { server } from './a';\n${register('Counts the store.')}`;
  expect(await warnings({ ...first, 'b.ts': together })).toMatchObject([
    { code: 'TOOL_NAME_DUPLICATE', file: 'a.ts', message: expect.stringContaining('b.ts:3') },
    { code: 'TOOL_NAME_DUPLICATE', file: 'b.ts' },
  ]);
  const neverCalled = `${sdk}export function add(server: McpServer) {\n${register('Unused.')}}`;
  expect(await warnings({ ...first, 'b.ts': neverCalled })).toEqual([]);
  const apart = sdk + create('store') + register('Counts the store.');
  expect(await warnings({ ...first, 'b.ts': apart })).toEqual([]);
});

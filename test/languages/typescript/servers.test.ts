import { describe, expect, it } from 'vitest';
import { Source } from '../../../src/core/base/text/source';
import { typescriptReader } from '../../../src/core/languages/typescript/reader';
import { contextOf } from '../../support/reading';
import { manifest, surfacesIn } from './support';

const IMPORTS =
  "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { z } from 'zod';\n";
const server = (name, more = '') => `new McpServer({ name: '${name}', version: '1' }${more})`;
const add = (name, on = 'server') =>
  `${on}.registerTool('${name}', { description: 'Does ${name}.' }, run);`;
const literal = (name) =>
  `{ name: '${name}', description: 'Does ${name}.', inputSchema: { type: 'object' } }`;
const lowLevel = (tools) => `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
  import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
  const server = new Server({ name: 'shop' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: ${tools} }));`;

describe('a server', () => {
  it.each([
    ['in one file', { 'a.ts': `${IMPORTS}const server = ${server('shop')}; ${add('a')}` }],
    ['with a handler', { 'a.ts': lowLevel(`[${literal('a')}]`) }],
    [
      'of its own class',
      {
        'a.ts': `${IMPORTS}export class Shop extends McpServer { constructor() { super({ name: 'shop' }); ${add('a', 'this')} } }`,
      },
    ],
    [
      'of FastMCP',
      {
        'a.ts':
          "import { FastMCP } from 'fastmcp'; const server = new FastMCP({ name: 'shop' }); server.addTool({ name: 'a', description: 'A.', execute });",
      },
    ],
    [
      'that is named by its package',
      {
        'package.json': '{ "name": "shop" }',
        'a.ts': `${IMPORTS}const server = new McpServer(await info()); ${add('a')}`,
      },
    ],
    [
      'in compiled code',
      {
        'a.js': `const sdk_1 = require('@modelcontextprotocol/sdk/server/mcp.js'); const server = new sdk_1.McpServer({ name: 'shop' }); ${add('a')}`,
      },
    ],
  ])('is found %s', async (_, files) => {
    expect(await surfacesIn(files)).toEqual({ 'server:shop': { rows: ['a'], gaps: [] } });
  });

  it('has its own tools from any file, beside another server', async () => {
    const surfaces = await surfacesIn({
      'shop.ts': `${IMPORTS}import { addA } from './a'; export const server = ${server('shop')}; addA(server);`,
      'a.ts': `export function addA(server) { ${add('a')} }`,
      'b.ts': `import { server } from './shop'; ${add('b')}`,
      'make.ts': `${IMPORTS}export const make = () => ${server('desk')};`,
      'desk.ts': `import { make } from './make'; import { addA } from './a'; const desk = make(); addA(desk); ${add('c', 'desk')}`,
    });
    expect(surfaces).toEqual({
      'server:shop': { rows: ['a', 'b'], gaps: [] },
      'server:desk': { rows: ['a', 'c'], gaps: [] },
    });
  });

  it("takes the definitions of its package's own form that it can't be seen to register", async () => {
    const surfaces = await surfacesIn({
      ...manifest({ zod: '3.25.0' }),
      'a.ts':
        "import { z } from 'zod'; export const tool = { name: 'a', description: 'A.', schema: z.object({}), run() {} };",
      'shop.ts': `${IMPORTS}import * as all from './a'; const server = ${server('shop')}; container.start(server, all);`,
    });
    expect(surfaces).toEqual({ 'server:shop': { rows: ['a'], gaps: [] } });
  });

  it('sends its instructions, from a file too', async () => {
    const read = "readFileSync(new URL('./guide.txt', import.meta.url), 'utf8')";
    const text = `${IMPORTS}import { readFileSync } from 'node:fs'; const server = ${server('shop', `, { instructions: ${read} }`)};`;
    expect(await surfacesIn({ 'a.ts': text, 'guide.txt': 'Ask first.' })).toEqual({
      'server:shop': {
        rows: ['Ask first.'],
        gaps: [expect.stringContaining('the tools of the server')],
      },
    });
  });

  it.each([
    [
      'process.env.WRITE',
      `${IMPORTS}const server = ${server('shop')}; if (process.env.WRITE) ${add('a')}`,
    ],
    [
      'a.disable()',
      `${IMPORTS}const server = ${server('shop')}; const a = ${add('a')} a.disable();`,
    ],
    ['allowed.has(name)', lowLevel(`[${literal('a')}].filter(({ name }) => allowed.has(name))`)],
  ])('says that %s chooses its tools', async (cause, text) => {
    const { rows, gaps } = (await surfacesIn({ 'a.ts': text }))['server:shop'];
    expect([rows, gaps]).toEqual([
      ['a'],
      [expect.stringMatching(/^may-differ.*declare a surface/)],
    ]);
    expect(gaps[0]).toContain(cause);
  });

  it.each([
    ["import { addAll } from 'kit'; addAll(server);", 'addAll'],
    ['for (const plugin of await load()) plugin.install(server.server);', 'install'],
    [
      "import { wrapWithTracing } from 'kit'; wrapWithTracing(server); console.log(server);",
      undefined,
    ],
  ])('is a lower bound only where unread code may add tools: %s', async (code, callee) => {
    const text = `${IMPORTS}const server = ${server('shop')}; ${add('a')} ${code}`;
    expect((await surfacesIn({ 'a.ts': text }))['server:shop'].gaps).toEqual(
      callee ? [`lower-bound the tools that ${callee}(…) may add`] : [],
    );
  });

  it('is not doubted for a condition that it is itself made under', async () => {
    const text = `${IMPORTS}export function main() { if (!process.env.KEY) return; const server = ${server('shop')}; ${add('a')} }`;
    expect((await surfacesIn({ 'a.ts': text }))['server:shop'].gaps).toEqual([]);
  });

  it('is a lower bound where its list is loaded at run time', async () => {
    expect(
      (await surfacesIn({ 'a.ts': lowLevel(`[${literal('a')}, ...(await load())]`) }))[
        'server:shop'
      ].gaps,
    ).toEqual(['lower-bound load()']);
  });

  it('has configurations, by tag and by an exported list', async () => {
    const tagged = (name, more) =>
      `server.registerTool('${name}', { description: 'A.', ${more} }, run);`;
    const surfaces = await surfacesIn({
      'a.ts': `${IMPORTS}const server = ${server('shop')}; ${tagged('a', 'annotations: { readOnlyHint: true }')}
        ${tagged('b', "group: ['mail']")} server.tool('c', 'C.', { q: z.string() }, { readOnlyHint: true }, run);`,
      'names.ts': "const MORE = ['c']; export const LISTED = ['b', ...MORE] as const;",
      'footprint.json': {
        surfaces: {
          read: { tags: ['readOnly'] },
          mail: { tags: ['group:mail'] },
          listed: { names: 'names.ts#LISTED' },
        },
      },
    });
    expect([surfaces.read.rows, surfaces.mail.rows, surfaces.listed.rows]).toEqual([
      ['a', 'c'],
      ['b'],
      ['b', 'c'],
    ]);
  });
});

it.each([
  ["export const ALL = new Set(['a', 'b']);", ['a', 'b']],
  ["export enum ALL { A = 'a', B = 'b' }", ['a', 'b']],
  ["import { rows } from './rows'; export const ALL = rows.map(({ id }) => id);", ['a']],
  ["exports.ALL = ['a'];", ['a']],
  ["export const ALL = ['a', ...more()];", undefined],
  ["export const ALL = ['a']; if (process.env.B) ALL.push('b');", undefined],
  ["export const ALL = ['a' 'b'];", undefined],
  ["const ALL = ['a'];", undefined],
])('reads the names in %s', async (text, names) => {
  const context = contextOf({ 'rows.ts': "export const rows = [{ id: 'a' }];" });
  expect(await typescriptReader.readNames(new Source('names.ts', text), 'ALL', context)).toEqual(
    names,
  );
});

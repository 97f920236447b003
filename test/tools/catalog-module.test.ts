import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { McpServer as SecondServer } from '@modelcontextprotocol/server';
import ts from 'typescript';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { CATALOG_TOOLS } from '../../src/core/tools/catalog';
import { catalogModule } from '../../src/core/tools/catalog-module';
import { tempFolder } from '../support/folder';

const INFO = { name: 'shop', version: '1' };
const said = (text) => ({ content: [{ type: 'text', text }] });

async function loadModule(dialect = 'module', file = 'catalog.mjs') {
  const root = tempFolder({ [file]: catalogModule(dialect) });
  return (await import(/* @vite-ignore */ pathToFileURL(join(root, file)).href)).withCatalog;
}

async function clientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(INFO);
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

const found = async (client, query) =>
  JSON.parse(
    (await client.callTool({ name: 'search_tools', arguments: { query } })).content[0].text,
  );

describe.each([
  ['the first SDK', () => new McpServer(INFO)],
  ['the second SDK', () => new SecondServer(INFO)],
  [
    'the second SDK, with its handlers set early',
    () => new SecondServer(INFO, { capabilities: { tools: {} } }),
  ],
])('under %s', (_, create) => {
  async function shop(moved) {
    const server = moved ? (await loadModule())(create(), moved) : create();
    const inputSchema = z.object({ id: z.number(), reason: z.string().default('none') });
    const outputSchema = z.object({ id: z.number() });
    server.registerTool('find', { description: 'Finds an order.' }, () => said('found'));
    server.registerTool(
      'refund',
      { description: 'Pays an order back.', inputSchema, outputSchema },
      ({ id, reason }) => {
        if (id < 0) throw new Error('No such order.');
        return { ...said(reason), structuredContent: { id } };
      },
    );
    server.registerTool('secret', {}, () => said('told')).disable();
    return clientOf(server);
  }

  test('it lists what we price, and search finds the rest', async () => {
    const [client, plain] = [await shop(['refund', 'secret']), await shop()];
    const [find, refund] = (await plain.listTools()).tools;
    const [first, ...added] = (await client.listTools()).tools;
    expect(first).toEqual(find);
    expect(added.map((tool) => ({ ...tool, annotations: undefined }))).toEqual(
      CATALOG_TOOLS.module,
    );
    expect(await found(client, 'pay back')).toEqual({ tools: [refund], others: [] });
    expect(await found(client, '')).toEqual({ tools: [], others: ['refund'] });
  });

  test('results, defaults, validation and errors pass through call_tool', async () => {
    const [client, plain] = [await shop(['refund']), await shop()];
    const outcomes = [];
    for (const input of [{ id: 7 }, { id: 'seven' }, { id: -1 }]) {
      const call = { name: 'refund', arguments: input };
      const result = await client.callTool({ name: 'call_tool', arguments: call });
      expect(result).toEqual(await plain.callTool(call));
      outcomes.push(result.isError ?? result.content[0].text);
    }
    expect(outcomes).toEqual(['none', true, true]);
  });

  test('call_tool reaches no listed tool, and takes only an object', async () => {
    const client = await shop(['refund']);
    for (const call of [{ name: 'find' }, { name: 'refund', arguments: '{}' }, {}])
      expect((await client.callTool({ name: 'call_tool', arguments: call })).isError).toBe(true);
    expect(await client.callTool({ name: 'find' })).toEqual(said('found'));
  });
});

test('a low-level server in CommonJS keeps its pages and its protocol errors', async () => {
  const withCatalog = await loadModule('commonjs', 'catalog.cjs');
  const server = withCatalog(new Server(INFO, { capabilities: { tools: {} } }), ['b']);
  const tool = (name) => ({ name, inputSchema: { type: 'object' } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor ? { tools: [tool('b'), tool('c')] } : { tools: [tool('a')], nextCursor: '2' },
  );
  server.setRequestHandler(CallToolRequestSchema, () =>
    Promise.reject(new McpError(-32001, 'Late.')),
  );
  const client = await clientOf(server);
  const names = async (cursor) =>
    (await client.listTools({ cursor })).tools.map(({ name }) => name);
  expect([await names(), await names('2')]).toEqual([['a', 'search_tools', 'call_tool'], ['c']]);
  expect((await found(client, 'b')).tools).toEqual([tool('b')]);
  const call = client.callTool({ name: 'call_tool', arguments: { name: 'b' } });
  await expect(call).rejects.toMatchObject({ code: -32001 });
});

test('its TypeScript compiles under the strictest options', () => {
  const file = join(tempFolder({ 'catalog.ts': catalogModule('typescript') }), 'catalog.ts');
  const program = ts.createProgram([file], {
    strict: true,
    noUnusedLocals: true,
    noImplicitReturns: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    noPropertyAccessFromIndexSignature: true,
    target: ts.ScriptTarget.ES2020,
    lib: ['lib.es2020.d.ts'],
    types: [],
  });
  const errors = ts.getPreEmitDiagnostics(program);
  expect(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' ')),
  ).toEqual([]);
});

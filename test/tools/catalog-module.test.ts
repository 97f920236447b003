import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  Client as SecondClient,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as newest from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, McpServer as SecondServer } from '@modelcontextprotocol/server';
import { Server as OldestServer } from 'mcp-sdk-oldest/server/index.js';
import * as oldest from 'mcp-sdk-oldest/types.js';
import { McpServer as OldestSecondServer } from 'mcp-server-oldest';
import ts from 'typescript';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { catalogTools } from '../../src/core/tools/catalog';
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

/** Revision 2026-07-28 over HTTP, where each request gets a new server. */
async function statelessClientOf(create) {
  const handler = createMcpHandler(create, { legacy: 'reject' });
  const client = new SecondClient(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const fetch = (url, init) => handler.fetch(new Request(url, init));
  await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/'), { fetch }));
  onTestFinished(() => client.close());
  return client;
}

/** With these options, the newer SDKs set their handlers in the constructor. */
const EARLY = { capabilities: { tools: {} } };

const found = async (client, query) =>
  JSON.parse(
    (await client.callTool({ name: 'search_tools', arguments: { query } })).content[0].text,
  );

describe.each([
  ['the newest SDK 1', () => new McpServer(INFO)],
  ['the newest SDK 1, with its handlers set early', () => new McpServer(INFO, EARLY)],
  ['the oldest SDK 2', () => new OldestSecondServer(INFO, EARLY)],
  ['the newest SDK 2', () => new SecondServer(INFO, EARLY)],
  ['the newest SDK 2, stateless', () => new SecondServer(INFO), statelessClientOf],
])('under %s', (_, create, connect = (make) => clientOf(make())) => {
  async function shop(moved) {
    const withCatalog = await loadModule();
    return connect(() => stocked(moved ? withCatalog(create(), moved) : create()));
  }

  function stocked(server) {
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
    server.registerTool(
      'sweep',
      { inputSchema: z.object({ only: z.string().optional() }) },
      (input) => said(JSON.stringify(input)),
    );
    return server;
  }

  test('it lists what we price, and search finds the rest', async () => {
    const [client, plain] = [await shop(['refund', 'secret', 'sweep']), await shop()];
    const [find, refund] = (await plain.listTools()).tools;
    const [first, ...added] = (await client.listTools()).tools;
    expect(first).toEqual(find);
    expect(added.map((tool) => ({ ...tool, annotations: undefined }))).toEqual(
      catalogTools({ form: 'module', moved: ['refund', 'secret', 'sweep'] }),
    );
    const { name, description, inputSchema } = refund;
    expect(await found(client, 'pay back')).toEqual({
      tools: [{ name, description, inputSchema }],
      others: ['sweep'],
    });
    expect(await found(client, '')).toEqual({ tools: [], others: ['refund', 'sweep'] });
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

  test('call_tool reaches no listed or hidden tool, and refuses misplaced arguments', async () => {
    const client = await shop(['sweep', 'secret']);
    const call = (input) => client.callTool({ name: 'call_tool', arguments: input });
    const sweeps = [
      { only: 'old' },
      { input: { only: 'old' } },
      { arguments: {}, only: 'old' },
      { arguments: { arguments: { only: 'old' } } },
      { arguments: '{"only":"old"}' },
      { arguments: ['old'] },
    ].map((rest) => ({ name: 'sweep', ...rest }));
    for (const input of [
      { name: 'find' },
      { name: 'secret' },
      { name: 'call_tool' },
      {},
      ...sweeps,
    ])
      expect((await call(input)).isError).toBe(true);
    expect(await call({ name: 'sweep' })).toMatchObject(said('{}'));
    expect(await client.callTool({ name: 'find' })).toMatchObject(said('found'));
  });
});

test('a check on the transport sees the name of the tool that call_tool runs', async () => {
  const server = (await loadModule())(new McpServer(INFO), ['open', 'shut']);
  for (const name of ['open', 'shut']) server.registerTool(name, {}, () => said(name));
  const client = await clientOf(server);
  const { transport } = server.server;
  const { onmessage } = transport;
  transport.onmessage = (message, extra) =>
    message.params?.name === 'shut'
      ? transport.send({
          jsonrpc: '2.0',
          id: message.id,
          error: { code: 1, message: 'Staff only.' },
        })
      : onmessage(message, extra);
  const call = (name) => client.callTool({ name: 'call_tool', arguments: { name } });
  const [open, shut] = await Promise.allSettled([call('open'), call('shut')]);
  expect(open).toMatchObject({ value: said('open') });
  expect(shut).toMatchObject({ reason: { code: 1 } });
});

test('a tool that asks for a prompt on every call stays listed, though it is named', async () => {
  const server = (await loadModule())(new McpServer(INFO), ['pay']);
  server.registerTool('pay', { _meta: { 'anthropic/requiresUserInteraction': true } }, () =>
    said(''),
  );
  const client = await clientOf(server);
  expect((await client.listTools()).tools[0].name).toBe('pay');
  expect((await client.callTool({ name: 'call_tool', arguments: { name: 'pay' } })).isError).toBe(
    true,
  );
});

test.each([
  ['oldest', OldestServer, oldest],
  ['newest', Server, newest],
])(
  'a low-level server of the %s SDK keeps its pages and errors, in CommonJS',
  async (_, Class, types) => {
    const { CallToolRequestSchema, ListToolsRequestSchema, McpError } = types;
    const withCatalog = await loadModule('commonjs', 'catalog.cjs');
    const server = withCatalog(new Class(INFO, EARLY), ['b']);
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
  },
);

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

import { once } from 'node:events';
import { createServer } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { captureIn, projectWith, snapshotIn } from './capturing';

async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

function docsServer(instructions) {
  const server = new McpServer({ name: 'docs', version: '1' }, { instructions });
  server.registerTool('search', { description: 'Finds pages.' }, () => ({ content: [] }));
  return server;
}

async function streamable(request, response) {
  if (request.headers.authorization !== 'Bearer hunter2') return response.writeHead(401).end();
  const transport = new StreamableHTTPServerTransport({});
  await docsServer('You are hunter2.').connect(transport);
  await transport.handleRequest(request, response);
}

test('an HTTP server gets its headers, and the snapshot gets none of them', async () => {
  const headers = { Authorization: 'Bearer ${HELD}' };
  const root = projectWith({ type: 'http', url: await listen(streamable), headers });
  await captureIn(root, { env: { HELD: 'hunter2' } });
  expect(snapshotIn(root)).toMatchObject({
    instructions: 'You are ***.',
    tools: [{ name: 'search', description: 'Finds pages.' }],
  });
});

test('a refusal says what to do', async () => {
  const root = projectWith({ url: await listen(streamable) });
  await expect(captureIn(root)).rejects.toThrow('HTTP 401. Give it a token in a header');
});

test.each(['sse', undefined])('an SSE server is captured with the type %s', async (type) => {
  let transport;
  const url = await listen(async (request, response) => {
    if (request.url.startsWith('/post')) return transport.handlePostMessage(request, response);
    if (request.method !== 'GET') return response.writeHead(405).end();
    await docsServer().connect((transport = new SSEServerTransport('/post', response)));
  });
  expect((await captureIn(projectWith({ type, url }))).tools).toBe(1);
});

test.each(['http', 'sse'])('an %s server that never answers is left at the limit', async (type) => {
  const root = projectWith({ type, url: await listen(() => {}) });
  await expect(captureIn(root, { timeoutMs: 100 })).rejects.toThrow('after 0.1 s');
});

import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

export function adder(instructions = 'Add with care.') {
  const server = new McpServer({ name: 'adder', version: '1' }, { instructions });
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  server.registerTool(
    'add',
    { description: 'Adds two numbers.', inputSchema, annotations: { readOnlyHint: true } },
    ({ a, b }) => ({ content: [{ type: 'text', text: String(a + b) }] }),
  );
  return server;
}

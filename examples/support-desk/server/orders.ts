import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'orders', version: '1.0.0' });

const orderId = z.string().describe('The order number on the receipt, such as B-10482.');

const address = z.object({
  name: z.string(),
  street: z.string().describe('With the house number.'),
  postcode: z.string(),
  city: z.string(),
  country: z.enum(['AT', 'BE', 'DE', 'FR', 'NL']),
});

server.registerTool(
  'track_order',
  {
    description: 'Get the items of an order, and the latest scan of each parcel.',
    inputSchema: { orderId },
    annotations: { readOnlyHint: true },
  },
  ({ orderId }) => shop(`/orders/${encodeURIComponent(orderId)}`),
);

server.registerTool(
  'get_invoice',
  {
    description: 'Get a link to the invoice of an order, as a PDF.',
    inputSchema: { orderId },
    annotations: { readOnlyHint: true },
  },
  ({ orderId }) => shop(`/orders/${encodeURIComponent(orderId)}/invoice`),
);

server.registerTool(
  'change_delivery',
  {
    description: 'Send an order to another address or on a later day. Fails once it has shipped.',
    inputSchema: {
      orderId,
      address: address.optional(),
      notBefore: z.string().optional().describe('The earliest day to deliver, as YYYY-MM-DD.'),
    },
  },
  ({ orderId, ...change }) =>
    shop(`/orders/${encodeURIComponent(orderId)}`, { method: 'PATCH', body: JSON.stringify(change) }),
);

async function shop(path: string, request?: RequestInit) {
  const response = await fetch(new URL(path, process.env.SHOP_API), request);
  return { content: [{ type: 'text' as const, text: await response.text() }], isError: !response.ok };
}

await server.connect(new StdioServerTransport());

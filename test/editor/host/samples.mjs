export const tool = (name, description) => ({
  name,
  description,
  input_schema: {
    type: 'object',
    properties: { order_id: { type: 'string', description: 'The number on the receipt.' } },
    required: ['order_id'],
  },
});

export const LIGHT = tool('find_order', 'Look an order up.');
/** Heavy enough that deferring it pays for the search tool. */
export const HEAVY = tool('export_orders', 'Write every matching order to a file. '.repeat(120));
export const TOOLS = [LIGHT, HEAVY];

export const frontmatter = (keys, body = 'Do the work.\n') =>
  `---\n${keys.join('\n')}\n---\n${body}`;

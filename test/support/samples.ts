/** Under the `foundry` estimator a tool costs a quarter of its name, description and schema. */
const SCHEMA = { type: 'object' };

/** A description that makes a tool cost exactly `tokens` under `foundry`. */
function filler(name, tokens) {
  const room = tokens * 4 - name.length - JSON.stringify(SCHEMA).length;
  return 'word '.repeat(tokens).slice(0, room);
}

export const anthropicTool = (name, tokens = 100) => ({
  name,
  description: filler(name, tokens),
  input_schema: SCHEMA,
});

export const mcpTool = (name, tokens = 100) => ({
  name,
  description: filler(name, tokens),
  inputSchema: SCHEMA,
});

export const chatTool = (name, tokens = 100) => ({
  type: 'function',
  function: { name, description: filler(name, tokens), parameters: SCHEMA },
});

export function frontmatter(fields, body = 'Do the work.\n') {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}`);
  return ['---', ...lines, '---', body].join('\n');
}

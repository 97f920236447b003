import { describe, expect, it } from 'vitest';
import { manifest, MCP, toolsOf } from './support';

const TOOL = `import { z } from 'zod';
export const tool = { name: 'a', description: 'A.', schema: z.object({ q: z.string() }), run() {} };`;

async function definedBeside(registering, file = 'src/server.ts') {
  const others = { ...manifest({ zod: '4.6.0' }), [file]: MCP + registering };
  return (await toolsOf(TOOL, others, 'src/tools/a.ts'))[0];
}

const register = (config) =>
  `for (const tool of tools) server.registerTool(tool.name, ${config}, tool.run);`;
const list = (schema) =>
  `server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map((tool) => ({ ...tool, inputSchema: ${schema} })) }));`;

describe('a definition that another file registers', () => {
  it.each([
    [register('{ inputSchema: tool.schema }'), undefined],
    [register('{ inputSchema: { ...tool.schema.shape } }'), undefined],
    [list('z.toJSONSchema(tool.schema)'), false],
    [list("z.toJSONSchema(tool.schema, { io: 'input' })"), undefined],
  ])('is converted as in %s', async (code, additionalProperties) => {
    const { definition, unresolved } = await definedBeside(code);
    expect([definition.inputSchema.additionalProperties, unresolved]).toEqual([
      additionalProperties,
      [],
    ]);
  });

  it.each([
    ['{ inputSchema: { ...tool.schema.shape, page: z.number() } }', '...tool.schema.shape'],
    ['{ inputSchema: { page: z.number(), ...tool.schema.shape } }', '...tool.schema.shape'],
    ['{ inputSchema: tool.schema.extend(paging) }', '.schema.extend('],
    ["{ description: tool.description + ' Slow.' }", 'description: tool.description +'],
    ['{ description: withNotice(tool.description) }', 'withNotice(tool.description)'],
    ['{ inputSchema: { params: tool.schema } }', '{ params: tool.schema'],
  ])('is partial where that file adds to it: %s', async (config, cause) => {
    const { unresolved } = await definedBeside(register(config), 'src/mcp/index.ts');
    expect(unresolved).toEqual([`${cause} (index.ts), which may add to it`]);
  });

  it('is partial where that file spells out a tool of its name', async () => {
    const { unresolved } = await definedBeside("server.tool('a', { r: z.number() }, () => {});");
    expect(unresolved).toEqual(['its registration in server.ts']);
  });

  describe('and adds to', () => {
    const adding = (more) =>
      `${MCP}import { tool } from './tools/a'; const tools = [tool];
      ${register(`{ description: tool.description, inputSchema: { ...tool.schema.shape, ${more} } }`)}`;
    const inServer = (more, others) =>
      toolsOf(adding(more), { 'src/tools/a.ts': TOOL, ...others }, 'src/server.ts');

    it('is read in full there', async () => {
      const [tool] = await inServer('page: z.number()');
      expect([Object.keys(tool.definition.inputSchema.properties), tool.unresolved]).toEqual([
        ['q', 'page'],
        [],
      ]);
    });

    it('is not read twice where it would be partial there too', async () => {
      expect(await inServer('...paging')).toEqual([]);
    });

    it('is left to its own file where two files add to it', async () => {
      const other = { 'src/http-server.ts': adding('key: z.string()') };
      expect(await inServer('page: z.number()', other)).toEqual([]);
    });
  });

  it('stays partial where the package shows both converters', async () => {
    const { unresolved } = await definedBeside(
      register('tool') + list('z.toJSONSchema(tool.schema)'),
    );
    expect(unresolved).toEqual([expect.stringContaining('the code that converts its schema')]);
  });
});

describe('a converter that is not followed', () => {
  it('leaves the bare schema as the lower bound', async () => {
    const [tool] = await toolsOf(`${MCP}import { toJsonSchema } from 'kit';
      export const tools = [{ name: 'a', description: 'A.', inputSchema: toJsonSchema(z.object({ q: z.string() })) }];`);
    expect(tool.definition.inputSchema).toEqual({
      type: 'object',
      properties: { q: { type: 'string' } },
      required: ['q'],
    });
    expect(tool.unresolved).toEqual(['toJsonSchema(z.object({ q: z.string() }))']);
  });
});

describe('a description that is chosen by a test', () => {
  it.each([
    ["/[.!?]$/.test('Ends.')", 'Yes.'],
    ["new Set(['a']).has('b')", 'No.'],
    ['[1, 2].some((n) => n > 1)', 'Yes.'],
    ['[1, 2].every((n) => n > 1)', 'No.'],
  ])('follows %s', async (test, description) => {
    const tools = await toolsOf(`${MCP}server.tool('a', ${test} ? 'Yes.' : 'No.', () => {});`);
    expect(tools).toMatchObject([{ definition: { description }, unresolved: [] }]);
  });
});

describe('anthropic/alwaysLoad', () => {
  it.each([
    [true, true],
    [false, undefined],
  ])('is read where it is %s', async (value, alwaysLoad) => {
    const meta = `description: 'A.', _meta: { 'anthropic/alwaysLoad': ${value} }`;
    const tools = await toolsOf(`${MCP}server.registerTool('a', { ${meta} }, run);
      const tools = [{ name: 'b', inputSchema: { type: 'object' }, ${meta} }];`);
    expect(tools.map((tool) => tool.alwaysLoad)).toEqual([alwaysLoad, alwaysLoad]);
  });
});

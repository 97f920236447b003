import { describe, expect, it } from 'vitest';
import { pinned, told } from '../support/gate';
import { projectOf, put } from '../support/project';

const LONG = 'Find nodes by keyword.';
const LIST = `[{ "name": "find", "description": "${LONG}", "inputSchema": { "type": "object", "properties": { "q": {} } } }]`;

const typescript = (change, all = `const all = ${LIST};`) => ({
  'server.ts': `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
${all}
const shorten = (tools) => tools.map((tool) => ({ ...tool, description: 'Find.' }));
const lengthen = (tools) => tools.map((tool) => ({ ...tool, description: tool.description + '!' }));
const server = new Server({ name: 's', version: '1' });
server.setRequestHandler(ListToolsRequestSchema, async (x) => {
  let tools = [...all];
  ${change}
  return { tools };
});`,
});

const python = (change) => ({
  'server.py': `from mcp.server import Server
from mcp.types import Tool
from lib import x
server = Server("s")
ALL = ${LIST}
def shorten(tools):
    return [{**tool, "description": "Find."} for tool in tools]
@server.list_tools()
async def list_tools():
    tools = ALL
    ${change}
    return tools`,
});

/** The description of each tool that the server lists, with its mark. */
async function listed(files) {
  const server = (await projectOf(files)).ledger.surfaces.all().find((it) => it.kind === 'server');
  const rows = server.rows.filter(({ definition }) => definition);
  return rows.map(({ definition, item }) => [definition.description, item.entry.gaps?.[0].effect]);
}

describe('a tool that a condition gives different definitions', () => {
  it.each([
    ['if (x) tools = shorten(tools);', LONG],
    ['if (x) tools = lengthen(tools);', `${LONG}!`],
    ['tools = x ? shorten(tools) : tools;', LONG],
    ['if (x) return { tools: shorten(tools) };', LONG],
    ['if (x) tools = shorten(tools); tools = lengthen(tools);', `${LONG}!`],
    ["tools = tools.map((tool) => (x ? { ...tool, description: 'Find.' } : tool));", LONG],
    ['const kept = { tools }; if (x) kept.tools = shorten(tools); tools = kept.tools;', LONG],
    ['tools[0].description = x ? tools[0].description : undefined;', LONG],
    ['tools[0].inputSchema = x ? tools[0].inputSchema : { properties: {} };', LONG],
    ["tools.at(x).description += '!';", LONG],
    ['delete tools[x].description;', LONG],
    ['delete tools[0].inputSchema.properties[x];', LONG],
  ])('counts the larger and may differ after %s', async (change, description) => {
    expect(await listed(typescript(change))).toEqual([[description, 'may-differ']]);
  });

  it('is marked where another file defines it', async () => {
    const server = typescript('if (x) tools = shorten(tools);', "import { all } from './all';");
    const files = { ...server, 'all.ts': `export const all = ${LIST};` };
    expect(await listed(files)).toEqual([[LONG, 'may-differ']]);
  });

  it.each([
    ['tools = shorten(tools);', 'Find.'],
    ['if (x) tools = tools.map((tool) => ({ ...tool }));', LONG],
    ['if (x) tools = tools.filter((tool) => tool.name !== x);', LONG],
    ["tools.at(-1).description += '!';", `${LONG}!`],
  ])('is not what %s makes', async (change, description) => {
    expect(await listed(typescript(change))).toEqual([[description, undefined]]);
  });

  it.each([
    ['if x: tools = shorten(tools)', LONG],
    ['tools = shorten(tools) if x else tools', LONG],
    ['if x: return shorten(tools)', LONG],
    ['if x: tools = [{**t, "description": t["description"] + "!"} for t in tools]', `${LONG}!`],
    ['if x: tools = [Tool(**t).model_copy(update=x) for t in tools]', LONG],
    ['tools = [{**ALL[0], "description": "Find."} if x else ALL[0]]', LONG],
  ])('counts the larger and may differ after %s in Python', async (change, description) => {
    expect(await listed(python(change))).toEqual([[description, 'may-differ']]);
  });

  it('is not one that Python only leaves out or adds to', async () => {
    expect(await listed(python('if x: tools = [*tools, x]'))).toEqual([[LONG, undefined]]);
  });

  it('is marked where Python registers it in two branches', async () => {
    const branch = (text) => `    @mcp.tool()\n    def find(): "${text}"`;
    const text = `from fastmcp import FastMCP\nmcp = FastMCP("s")\nif x:\n${branch('Find.')}\nelse:\n${branch(LONG)}`;
    expect(await listed({ 'server.py': text })).toEqual([[LONG, 'may-differ']]);
  });

  it('passes a gate that was set before it was marked', async () => {
    const project = await pinned(typescript('if (x) tools = shorten(tools);'));
    const lock = JSON.parse(project.source('footprint.lock').text);
    const { unread } = lock.surfaces['server:s'];
    expect(unread['server.ts#find']).toHaveLength(1);
    delete unread['server.ts#find'];
    put(project.root, { 'footprint.lock': lock });
    project.diskChanged(['footprint.lock']);
    await project.settled();
    await project.watch();
    expect(told(project)).toEqual([]);
  });
});

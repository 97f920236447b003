import { Ajv2020 } from 'ajv/dist/2020';
import { expect, test } from 'vitest';
import { catalogFix } from '../../src/core/fixes/catalog';
import { asOneFix, planFor, stepsNamed, takeSteps } from '../../src/core/fixes/plan/plan';
import { projectOf } from './languages';
import { countedBy, lacksPython, listedBy, started } from './running';

const typescript = (imports, zod) => `${imports}
import { z } from '${zod}';

const server = new McpServer({ name: 'ferry', version: '1' });
const inputSchema = z.object({
  title: z.string(),
  seats: z.number().int().min(1).nullable().default(null),
  deck: z.enum(['upper', 'lower']).nullable().optional(),
  pets: z.array(z.object({ kind: z.string().nullable() })).optional(),
});
server.registerTool('book', { description: 'Books a crossing.', inputSchema }, ({ title }) => ({
  content: [{ type: 'text', text: title }],
}));
const pair = z.object({ at: z.tuple([z.number(), z.number()]) });
server.registerTool('locate', { description: 'Finds a pier.', inputSchema: pair }, () => ({}));
await server.connect(new StdioServerTransport());
`;

const python = (from, run) => `from typing import Literal

from ${from} import FastMCP
from pydantic import BaseModel, Field


class Pet(BaseModel):
    kind: str | None = None


mcp = FastMCP("ferry")


@mcp.tool()
def book(
    title: str,
    seats: int | None = Field(None, ge=1),
    deck: Literal["upper", "lower"] | None = None,
    pets: list[Pet] | None = None,
    guide: Pet | None = None,
):
    """Books a crossing.

    It is paid on board.
    """
    return title


@mcp.tool()
def locate(name: str | None = Field(None, title="The pier's sign")):
    """Finds a pier."""


mcp.run(${run})
`;

const LOW_LEVEL = `from typing import Literal

import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.types import TextContent, Tool
from pydantic import BaseModel, Field


class Book(BaseModel):
    title: str
    seats: int | None = Field(None, ge=1)
    deck: Literal["upper", "lower"] | None = None


async def serve():
    server = Server("ferry")

    @server.list_tools()
    async def list_tools() -> list[Tool]:
        return [Tool(name="book", description="Books.", inputSchema=Book.model_json_schema())]

    @server.call_tool()
    async def call_tool(name: str, arguments: dict):
        return [TextContent(type="text", text=arguments["title"])]

    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


anyio.run(serve)
`;

const FIRST_SDK = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';`;
const SECOND_SDK = `import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';`;

const SERVERS = {
  'TypeScript SDK 1': ['server.mjs', typescript(FIRST_SDK, 'zod')],
  'TypeScript SDK 2': ['server.mjs', typescript(SECOND_SDK, 'zod')],
  'Python SDK': ['server.py', python('mcp.server.fastmcp', '')],
  'low-level Python SDK': ['server.py', LOW_LEVEL],
  FastMCP: ['server.py', python('fastmcp', 'show_banner=False')],
};
const VERSIONS = {
  'requirements.txt': 'fastmcp==3.1.0\nmcp==1.28.1\n',
  '.python-version': '3.12\n',
  'package.json': '{ "dependencies": { "zod": "4.6.7" } }',
};

const ARGUMENTS = [
  ...[null, 0, 2, 2.5, 'two'].map((seats) => ({ seats })),
  ...[null, 'upper', 'keel'].map((deck) => ({ deck })),
  ...[null, [], [{ kind: null }], [{ kind: 3 }], 'cat'].map((pets) => ({ pets })),
  { title: null },
].map((rest) => ({ title: 'Dr', ...rest }));

const serverOf = (project) => project.ledger.surfaces.all().find(({ kind }) => kind === 'server');

async function shortened(project) {
  const plan = await planFor(serverOf(project), project);
  const { steps, after } = await takeSteps(plan, stepsNamed(plan, ['short-schemas']));
  const edited = await project.after(asOneFix(steps, project));
  expect(serverOf(edited).tokens).toBe(after);
  const book = edited.tool('book');
  expect(book.tokens).toBe(serverOf(edited).rowOf(book.id).tokens);
  return edited;
}

test.for(Object.keys(SERVERS))(
  'a server of the %s lists less, just as we count it, and takes the same arguments',
  { timeout: 120_000 },
  async (sdk, { skip }) => {
    const [file, text] = SERVERS[sdk];
    skip(file.endsWith('.py') && lacksPython);
    const before = await projectOf({ ...VERSIONS, [file]: text });
    const after = await shortened(before);
    expect(serverOf(after).tokens).toBeLessThan(serverOf(before).tokens);
    const clients = await Promise.all([before, after].map(({ texts }) => started(texts, file)));
    const [long, short] = await Promise.all(clients.map(listedBy));
    expect(short).toEqual(countedBy(after));
    expect(JSON.stringify(short.book)).not.toMatch(/\$schema|"title":"|9007199254740991/);

    const verdicts = ({ book }) => {
      const ajv = new Ajv2020({ strict: false, validateSchema: false });
      return ARGUMENTS.map((input) => ajv.validate(book.inputSchema, input));
    };
    expect(verdicts(short)).toEqual(verdicts(long));
    expect(new Set(verdicts(short)).size).toBe(2);
    for (const input of ARGUMENTS) {
      const call = { name: 'book', arguments: input };
      const [was, is] = await Promise.all(clients.map((client) => client.callTool(call)));
      // The low-level server words its refusal from the schema that it lists.
      if (text === LOW_LEVEL && was.isError) expect(is.isError).toBe(true);
      else expect(is).toEqual(was);
    }
  },
);

test.for(['TypeScript SDK 1', 'FastMCP'])(
  'it works beside a catalog, in the %s',
  { timeout: 120_000 },
  async (sdk, { skip }) => {
    const [file, text] = SERVERS[sdk];
    skip(file.endsWith('.py') && lacksPython);
    const short = await shortened(await projectOf({ ...VERSIONS, [file]: text }));
    const both = await short.after(await catalogFix(short, [short.tool('locate')]));
    expect(await listedBy(await started(both.texts, file))).toEqual(countedBy(both));
  },
);

test('a server is read back where its tools are in other files', async () => {
  const [head, tools] = SERVERS['Python SDK'][1].split('mcp = FastMCP("ferry")');
  const before = await projectOf({
    ...VERSIONS,
    'app.py': 'from mcp.server.fastmcp import FastMCP\n\nmcp = FastMCP("ferry")\n',
    'tools.py': `${head}from app import mcp${tools}`,
  });
  expect(JSON.stringify(countedBy(await shortened(before)).book)).not.toContain('"title":"');
});

test('a test that mocks the class of the server is named', async () => {
  const mock = '@patch("mcp.server.fastmcp.FastMCP")\ndef test_start(made): ...\n';
  const files = { ...VERSIONS, 'server.py': SERVERS['Python SDK'][1], 'tests/test_a.py': mock };
  const project = await projectOf(files);
  const [step] = stepsNamed(await planFor(serverOf(project), project), ['short-schemas']);
  expect(step.edit.notes).toEqual([expect.stringContaining('tests/test_a.py mocks')]);
});

test.each([
  ['TypeScript SDK 1', 'short-schemas.mjs', '"enum", '],
  ['Python SDK', 'server.py', '"enum", '],
])('the figure is in doubt once that code is edited, in the %s', async (sdk, edited, words) => {
  const [file, text] = SERVERS[sdk];
  const { texts } = await shortened(await projectOf({ ...VERSIONS, [file]: text }));
  const project = await projectOf({ ...texts, [edited]: texts[edited].replace(words, '') });
  expect(serverOf(project).gaps).toMatchObject([{ effect: 'may-differ' }]);
});

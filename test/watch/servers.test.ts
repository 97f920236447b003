import { describe, expect, it } from 'vitest';
import { capture, entriesOf, replace } from '../languages/measured/support';
import { footprint } from '../support/cli';
import { eventually, startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { repin, told } from '../support/gate';
import { projectOf } from '../support/project';

const MOOR = { name: 'moor_boat', description: 'Moors a boat at a free berth.', inputSchema: {} };

describe('a measured Go server', () => {
  const files = {
    'go.mod': 'module x.io/harbour\nrequire github.com/mark3labs/mcp-go v0.30.0\n',
    'main.go': `package main
import "github.com/mark3labs/mcp-go/server"
func main() {
	s := server.NewMCPServer("harbour", "1", server.WithInstructions("Keeps the harbour."))
	s.AddTool(mcp.NewTool("moor_boat", mcp.WithDescription("${MOOR.description}")), moor)
	// MORE
}
func moor() string { return "It is moored." }
func addDredging(s *server.MCPServer) { s.AddTool(dredging(), moor) }
func dredging() mcp.Tool { return mcp.NewTool("dredge", mcp.WithDescription("Dredges one basin.")) }
`,
  };
  const GREW = ['UNREAD_TEXT_GREW main.go'];

  it.each([
    ['registers a tool that was written before', '// MORE', 'addDredging(s)', GREW],
    ['lengthens its instructions', 'Keeps the harbour.', 'Keeps the harbour, and its keys.', GREW],
    ['changes a handler', 'It is moored.', 'It is moored, and all is well.', []],
  ])('that %s', async (_, from, to, refusals) => {
    const project = await repin(await capture(await projectOf(files), [MOOR]));
    await replace(project, 'main.go', from, to);
    await project.watch();
    expect(told(project)).toEqual(refusals);
  });
});

it('ties a C# method whose attribute names no tool', async () => {
  const project = await projectOf({
    'Berths.cs': `[McpServerToolType] class Berths {
  [McpServerTool, Description("${MOOR.description}")] public static string MoorBoat() => "";
}`,
  });
  expect(entriesOf(await capture(project, [MOOR]))).toMatchObject([{ file: 'Berths.cs' }]);
});

it('marks a measured list that was cut short', async () => {
  const snapshot = { schema: 'footprint-server/1', cursorRepeated: true, tools: [MOOR] };
  const project = await projectOf({ '.footprint/servers/harbour.json': snapshot });
  expect(project.ledger.surfaces.withId('server:harbour').gaps).toMatchObject([
    { effect: 'lower-bound' },
  ]);
});

it('keeps a tool that is read in part apart from its smaller namesake', async () => {
  const project = await projectOf({
    'server.ts': `import { FastMCP } from 'fastmcp';
const server = new FastMCP({ name: 'harbour', version: '1' });
server.addTool({ name: 'moor', description: 'Moors a boat, at a price.', parameters: priced() });
export const forGuests = (other) => other.addTool({ name: 'moor', description: 'Moors a boat.', parameters: {} });`,
  });
  expect(entriesOf(project)).toHaveLength(2);
  expect(project.ledger.surfaces.withId('server:harbour').rows).toMatchObject([
    { definition: { description: 'Moors a boat, at a price.' } },
  ]);
});

it('marks a server with two tools of one name, until a capture shows which it lists', async () => {
  const project = await projectOf({
    'server.ts': `import { FastMCP } from 'fastmcp';
const server = new FastMCP({ name: 'harbour', version: '1' });
server.addTool({ name: 'moor_boat', description: '${MOOR.description}' });
server.addTool({ name: 'moor_boat', description: 'Lets guests tie up.' });`,
  });
  const server = (one) => one.ledger.surfaces.withId('server:harbour');
  expect(server(project).gaps).toMatchObject([{ effect: 'may-differ' }]);
  expect(server(await capture(project, [MOOR]))).toMatchObject({
    gaps: [],
    rows: [{ definition: { description: MOOR.description } }],
  });
});

it('refuses in `check` and in the editor, and leaves `report` alone', async () => {
  const text = (more) => `SYSTEM_PROMPT = "You run a harbour.${more}"\n`;
  const root = tempFolder({ 'requirements.txt': 'openai\n', 'desk.py': text('') });
  expect(footprint(root, ['pin']).code).toBe(0);
  expect(footprint(root, ['check']).code).toBe(0);

  const client = await startClient(root);
  await client.open('desk.py', text(' Mind the tide.'));
  await eventually(() => expect(client.codes('desk.py')).toEqual(['UNREAD_TEXT_GREW']));
  const titles = (await client.actions('desk.py', '"You run')).map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(['Measure Agent', 'Set Budget']));

  writeFiles(root, { 'desk.py': text(' Mind the tide.') });
  expect(footprint(root, ['check'])).toMatchObject({
    code: 1,
    out: expect.stringContaining('SYSTEM_PROMPT in desk.py'),
  });
  expect(footprint(root, ['report']).out).not.toContain('UNREAD_TEXT_GREW');
});

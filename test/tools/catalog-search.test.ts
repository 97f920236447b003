import { expect, test } from 'vitest';
import { catalogFix } from '../../src/core/fixes/catalog';
import { mostUsed } from '../../src/core/fixes/most-used';
import { projectOf } from './languages';
import { countedBy, lacksPython, listedBy, started } from './running';

const TOOLS = Object.entries({
  listLoans: 'Lists the loans of a reader, with the day on which each is due.',
  renewLoan: 'Extends a loan by four weeks.',
  removeReader: 'Closes the account of a reader, and keeps a note of any fines.',
  findBranch: 'Gives the address of a branch, and the hours in which it is open.',
  reserve_room: 'Holds a study room in a branch for an afternoon.',
  pay_fine: '支付逾期的罚款，并打印收据。',
  order_copy: '他の図書館から資料を取り寄せます。',
  lost_card: 'แจ้งบัตรสมาชิกหาย',
  shelf_report: `Counts what is on each shelf. ${'It takes a while. '.repeat(300)}`,
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((at) => [`stock_${at}`, `Takes stock. ${'In one wing. '.repeat(110)}`]),
  ),
});

const SERVERS = {
  'server.mjs': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
const server = new McpServer({ name: 'library', version: '1' });
${TOOLS.map(([name, text]) => `server.registerTool('${name}', { description: '${text}' }, () => ({}));`).join('\n')}
await server.connect(new StdioServerTransport());
`,
  'server.py': `from fastmcp import FastMCP
mcp = FastMCP("library")
${TOOLS.map(([name, text]) => `@mcp.tool\ndef ${name}():\n    "${text}"`).join('\n')}
mcp.run(show_banner=False)
`,
};

test.for(Object.keys(SERVERS))(
  'the catalog in %s finds the tool, in a short reply',
  { timeout: 90_000 },
  async (file, { skip }) => {
    skip(file.endsWith('.py') && lacksPython);
    const before = await projectOf({ [file]: SERVERS[file], 'requirements.txt': 'fastmcp==3.1.0' });
    const tools = TOOLS.map(([name]) => before.tool(name));
    const moved = await before.after(await catalogFix(before, tools));
    const client = await started(moved.texts, file);
    const listed = await listedBy(client);
    expect(listed).toEqual(countedBy(moved));
    expect(listed.search_tools.description).toMatch(/Areas: loans, renew, reader, branch, .*shelf/);

    const reply = async (query) =>
      (await client.callTool({ name: 'search_tools', arguments: { query } })).content[0].text;
    const found = async (query) => JSON.parse(await reply(query)).tools;
    for (const [query, name] of [
      ['show me the loans that I have', 'listLoans'],
      ['renewing my loan', 'renewLoan'],
      ['delete a reader', 'removeReader'],
      ['When do branches open?', 'findBranch'],
      ['我要交罚款', 'pay_fine'],
      ['資料を取り寄せたい', 'order_copy'],
      ['บัตรหาย', 'lost_card'],
    ])
      expect.soft((await found(query))[0], query).toMatchObject({ name, inputSchema: {} });
    for (const query of ['get the tide times in a harbour', 'four apple pies', '查询天气', '', '?'])
      expect.soft(await found(query), query).toEqual([]);
    expect(JSON.parse(await reply('')).others).toHaveLength(TOOLS.length);

    for (const query of ['stock', 'shelf', 'shelf_report'])
      expect((await reply(query)).length).toBeLessThanOrEqual(4000);
    const inFull = (await found('stock')).map((tool) => 'inputSchema' in tool);
    expect(inFull).toEqual([true, true, false, false, false]);
    expect(await found('shelf')).toMatchObject([{ name: 'shelf_report', note: /name/ }]);
    const [[first], [last]] = [await found('shelf_report'), await found('shelf_report#2')];
    expect([first.note, last.note]).toEqual([
      expect.stringContaining('shelf_report#2'),
      expect.stringContaining('last'),
    ]);
    expect(JSON.parse(first.piece + last.piece)).toMatchObject({ inputSchema: { type: 'object' } });
    expect(await found('stock_1')).toMatchObject([{ inputSchema: { type: 'object' } }]);
  },
);

test('with no logs, a read-only tool that a description points to stays listed', async () => {
  const tools = ['list_rooms', 'get_room', 'list_keys', 'get_key', 'peek_door'].map((name, at) => {
    const description = `${at === 0 ? 'Then use peek_door. ' : ''}${'It takes a while. '.repeat(60)}`;
    const options = JSON.stringify({ description, annotations: { readOnlyHint: true } });
    return `server.registerTool('inn_${name}', ${options}, () => ({}));`;
  });
  const [head] = SERVERS['server.mjs'].split('server.registerTool');
  const project = await projectOf({ 'server.mjs': head + tools.join('\n') });
  const kept = mostUsed(project.ledger.surfaces.all()[0], project);
  expect([...kept].map(({ entry }) => entry.name)).toEqual(['inn_peek_door']);
});

import { expect, test } from 'vitest';
import { catalogFix } from '../../src/core/fixes/catalog';
import { projectOf } from './languages';
import { countedBy, lacksPython, listedBy, started } from './running';

const SHOP = `from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.middleware import Middleware


class StaffOnly(Middleware):
    async def on_call_tool(self, context, call_next):
        if context.message.name == "payroll":
            raise ToolError("Staff only.")
        return await call_next(context)


# The server.
mcp = FastMCP("shop", middleware=[StaffOnly()])


@mcp.tool
def wipe() -> str:
    """Deletes every order."""
    return "wiped"


@mcp.tool
def sweep(only: str = "all") -> str:
    """Archives orders."""
    return only


@mcp.tool
def payroll() -> str:
    """Shows the wages."""
    return "wages"


mcp.run(show_banner=False)
`;

test(
  'a FastMCP server lists what we count, and runs only its moved tools through call_tool',
  { timeout: 90_000 },
  async ({ skip }) => {
    skip(lacksPython);
    const before = await projectOf({ 'shop.py': SHOP, 'requirements.txt': 'fastmcp==3.1.0\n' });
    const moved = await before.after(
      await catalogFix(before, ['sweep', 'payroll'].map(before.tool)),
    );
    const client = await started(moved.texts, 'shop.py');
    const sent = await listedBy(client);
    expect(Object.keys(sent)).toEqual(['wipe', 'search_tools', 'call_tool']);
    expect(countedBy(moved)).toEqual(sent);

    const search = await client.callTool({ name: 'search_tools', arguments: { query: 'orders' } });
    expect(JSON.parse(search.content[0].text).tools).toMatchObject([{ name: 'sweep' }]);
    const call = (input) => client.callTool({ name: 'call_tool', arguments: input });
    expect(await call({ name: 'sweep', arguments: { only: 'old' } })).toEqual(
      await client.callTool({ name: 'sweep', arguments: { only: 'old' } }),
    );
    for (const [input, reason] of [
      [{ name: 'wipe' }, 'no tool named wipe'],
      [{ name: 'payroll' }, 'Staff only.'],
      [{ name: 'sweep', only: 'old' }, 'Unexpected'],
      [{ name: 'sweep', arguments: { arguments: { only: 'old' } } }, 'Unexpected'],
    ] as const) {
      const content = [{ text: expect.stringContaining(reason) }];
      expect(await call(input)).toMatchObject({ isError: true, content });
    }
  },
);

test('ASGI middleware that reads the name of a call keeps every tool listed', async () => {
  const gate = 'def allows(body):\n    return body.get("params", {}).get("name") in OPEN\n';
  const project = await projectOf({ 'shop.py': SHOP, 'web/gate.py': gate });
  await expect(catalogFix(project, [project.tool('sweep')])).rejects.toThrow('web/gate.py');
});

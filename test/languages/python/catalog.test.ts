import { describe, expect, it } from 'vitest';
import { Source } from '../../../src/core/base/text/source';
import { CATALOG_CODE } from '../../../src/core/sdks/mcp/catalog-class';
import { python } from '../../../src/core/languages/python/language';
import { contextOf, withChanges } from '../../support/reading';
import { FASTMCP, locked, MCP } from './support';

const IMPORT = 'from fastmcp.server.transforms.search import BM25SearchTransform\n';
const TOOLS = '\n\n@mcp.tool\ndef a(): ...\n';

function withServer(text, use, others = {}) {
  const context = contextOf({ ...others, 'server.py': text });
  return python.read(new Source('server.py', text), context, (facts) => use(facts.sets[0], facts));
}

async function withCatalog(text, moved, listed, others = {}) {
  const edit = (server, facts) => facts.edit([{ kind: 'catalog', server, moved, listed }]);
  return withChanges({ 'server.py': text }, await withServer(text, edit, others))['server.py'];
}

describe("FastMCP's catalog", () => {
  const file = (imports, line) =>
    `"""Doc."""\nimport os\nfrom fastmcp import FastMCP\n${imports}\nmcp = FastMCP("s")  # ours\n${line}${TOOLS}`;
  const CLASS = `${IMPORT}\n\n${CATALOG_CODE.text}\n\n`;
  const transform = (names) => `mcp.add_transform(ToolCatalog(mcp, moved=[${names}]))\n`;

  it.each(['\n', '\r\n'])(
    'is added, read back, changed and removed again, with %j',
    async (eol) => {
      const [plain, two, one] = [
        file('', ''),
        file(CLASS, transform('"a", "b"')),
        file(CLASS, transform('"b"')),
      ].map((text) => text.replaceAll('\n', eol));
      expect(await withCatalog(plain, ['a', 'b'], ['c'])).toBe(two);
      expect(await withServer(two, ({ catalog, gaps }) => [catalog, gaps])).toMatchObject([
        { form: 'class', moved: ['a', 'b'] },
        [],
      ]);
      expect(await withCatalog(two, ['b'], ['a', 'c'])).toBe(one);
      expect(await withCatalog(one, [], ['a', 'b', 'c'])).toBe(plain);
    },
  );

  it("takes the place of FastMCP's own transform, whose call_tool runs every tool", async () => {
    const stock = file(IMPORT, 'mcp.add_transform(BM25SearchTransform(always_visible=["a"]))\n');
    expect(await withServer(stock, ({ catalog }) => catalog)).toMatchObject({ listed: ['a'] });
    expect(await withCatalog(stock, ['a', 'b'], [])).toBe(file(CLASS, transform('"a", "b"')));
  });

  it('gives each name a line where they would not fit on one', async () => {
    const plain = 'from fastmcp import FastMCP\ndef make():\n    app = FastMCP()\n    return app\n';
    const names = ['list_the_open_issues', 'list_the_closed_issues'];
    const text = await withCatalog(plain, names, []);
    expect(text).toContain(`    app.add_transform(
        ToolCatalog(
            app,
            moved=[
                "list_the_open_issues",
                "list_the_closed_issues",
            ],
        ),
    )
    return app`);
    expect(await withCatalog(text, [], names)).toBe(plain);
    expect(await withCatalog(plain, [...names, 'a_third_and_longer_name'], [])).toContain(
      '\n                "a_third_and_longer_name",\n            ],\n',
    );
  });

  it("is read and edited in the user's own spelling", async () => {
    const own = (names) => `from fastmcp import FastMCP
from fastmcp.server.transforms.search import RegexSearchTransform
PINNED = [${names}]
mcp = FastMCP('s', transforms=[RegexSearchTransform(max_results=3, always_visible=PINNED)])`;
    expect(await withServer(own("'a'"), ({ catalog }) => catalog)).toMatchObject({
      form: 'fastmcp-regex',
      listed: ['a'],
    });
    expect(await withCatalog(own("'a'"), ['c'], ['a', 'b'])).toBe(own("'a', 'b'"));
  });

  it.each([
    [`from shop import ToolCatalog\n${FASTMCP}`, {}, 'needs the name ToolCatalog'],
    [MCP, {}, 'The mcp package has no search tool'],
    [FASTMCP, locked('fastmcp', '3.0.2'), 'fastmcp 3.1 or later'],
    [`${FASTMCP}mcp.enable(tags={"a"}, only=True)`, {}, 'changes its list'],
    [
      'from fastmcp import FastMCP\nclass OwnMCP(FastMCP):\n    async def _call_tool_mcp(self, key): ...\nmcp = OwnMCP()',
      {},
      'a search tool would get around it',
    ],
  ])('is refused for %j', async (text, others, reason) => {
    await expect(withCatalog(text, ['a'], [], others)).rejects.toThrow(reason);
  });
});

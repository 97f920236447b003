import { expect, test } from 'vitest';
import { catalogFix, forBulkMove } from '../../src/core/fixes/catalog';
import { deferFix, loadFix } from '../../src/core/fixes/defer';
import { deferralGain } from '../../src/core/ledger/deferral';
import { itemsIn } from '../../src/core/project/queries';
import { actionsAt } from '../../src/core/views/actions';
import { projectOf } from './languages';

const WORDS = 'Looks at an order. '.repeat(60);

const fastMcpTool = (name, options = '') =>
  `\n\n@mcp.tool${options}\ndef ${name}(id: str) -> str:\n    """${WORDS}"""\n`;
const FAST_MCP = 'from fastmcp import FastMCP\n\nmcp = FastMCP("shop")\n';
const fastMcp = (model, files) =>
  projectOf({
    'requirements.txt': 'fastmcp==3.1.0\n',
    'footprint.json': `{"model":"${model}"}`,
    ...files,
  });

const floorOf = (project) => project.ledger.surfaces.withId('server:shop').tokens;

async function titlesAt(project, name) {
  const { file, nameRange } = project.tool(name).entry;
  return (await actionsAt(project, file, nameRange)).map(({ offer }) => offer.title);
}

test.each(['claude-sonnet-5', 'gpt-4.1', 'fak'])(
  'in %s, each move to a catalog saves what its lens said',
  async (model) => {
    const first = await fastMcp(model, {
      'server.py': FAST_MCP + ['a', 'b', 'c'].map((name) => fastMcpTool(name)).join(''),
    });
    let project = first;
    for (const name of ['a', 'b']) {
      const gain = deferralGain(project.tool(name), project.ledger);
      const fix = await catalogFix(project, [project.tool(name)]);
      const next = await project.after(fix);
      expect(floorOf(project) - floorOf(next)).toBe(gain.tokens);
      expect(fix.title).toContain(`saves ${gain.tokens} tokens`);
      expect(fix.warning).toContain('permission prompt');
      project = next;
    }
    const again = await project.after(
      await loadFix(project, [project.tool('a'), project.tool('b')]),
    );
    expect(again.texts).toEqual(first.texts);
  },
);

test("moving another file's tool lowers its server", async () => {
  const before = await fastMcp('gpt-5', {
    'server.py': `from stock import mcp as stock\n${FAST_MCP}mcp.mount(stock)\n`,
    'stock.py': FAST_MCP.replace('shop', 'stock') + fastMcpTool('a') + fastMcpTool('b'),
  });
  const moved = await before.after(await catalogFix(before, [before.tool('a')]));
  expect(floorOf(moved)).toBeLessThan(floorOf(before));
  expect(await titlesAt(moved, 'a')).toContain('Load Always');
  expect((await moved.after(await loadFix(moved, [moved.tool('a')]))).texts).toEqual(before.texts);
});

test('a tool that is not marked as read-only moves only by name, and with a warning', async () => {
  const marked = fastMcpTool('a', '(annotations={"readOnlyHint": True})');
  const project = await fastMcp('gpt-5', { 'server.py': FAST_MCP + marked + fastMcpTool('wipe') });
  const [wipe, a] = [project.tool('wipe'), project.tool('a')];
  expect(forBulkMove([wipe, a], project)).toEqual([a]);
  expect((await catalogFix(project, [wipe])).warning).toContain('read-only: wipe');
});

test('a server that has a call_tool of its own gets no catalog', async () => {
  const project = await fastMcp('gpt-5', {
    'server.py': FAST_MCP + fastMcpTool('call_tool') + fastMcpTool('a'),
  });
  expect(deferralGain(project.tool('a'), project.ledger)).toBeUndefined();
  await expect(catalogFix(project, [project.tool('a')])).rejects.toThrow(
    'needs the name call_tool',
  );
});

test('the menu claims a saving only for a request that gets smaller', async () => {
  const parameters = { type: 'object', properties: {} };
  const project = await fastMcp('gpt-5', {
    'server.py': FAST_MCP + fastMcpTool('a'),
    'chat.json': JSON.stringify([
      { type: 'function', function: { name: 'b', description: WORDS, parameters } },
    ]),
  });
  const deferrals = async (name) =>
    (await titlesAt(project, name)).filter((title) => /^Defer/.test(title));
  expect(await deferrals('a')).toEqual([
    expect.stringMatching(
      /^Defer this tool \(saves \d+ tokens a turn, even though it adds a \d+-token search tool\)$/,
    ),
    expect.stringMatching(/in Claude Code only \(other clients/),
  ]);
  expect(await deferrals('b')).toEqual([expect.stringMatching(/\(changes no request\)$/)]);
});

test.each([
  ['is read whole', ''],
  ['is only partly read', ' + os.environ["MORE"]'],
])('where the source of a generated list %s, the source is edited', async (_, more) => {
  const tool = { name: 'a', description: WORDS, inputSchema: { type: 'object' } };
  const project = await projectOf({
    'tools.py': `import os\nTOOLS = [{"name": "a", "description": "${WORDS}"${more}, "inputSchema": {"type": "object"}}]\n`,
    'generated.json': JSON.stringify([tool]),
  });
  const { changes } = await deferFix(project, itemsIn(project, 'generated.json'));
  expect(changes.map(({ file }) => file)).toEqual(['tools.py']);
});

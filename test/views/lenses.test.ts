import { describe, expect, it } from 'vitest';
import { lowerBound, mayDiffer } from '../../src/core/base/entries';
import { figure } from '../../src/core/ledger/figures';
import { hoverAt } from '../../src/core/views/hover';
import { inlayHintsIn } from '../../src/core/views/inlay-hints';
import { lensesFor } from '../../src/core/views/lenses/lenses';
import { statusOf } from '../../src/core/views/status';
import { pinned, serverOf } from '../support/gate';
import { projectOf, skill } from '../support/project';
import { anthropicTool, chatTool } from '../support/samples';
import { FOUNDRY, plugin, pythonServer, titlesIn, typed } from './support';

const EVERYWHERE = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
const hoverText = async (project, file, line) =>
  (await hoverAt(project, file, { line, character: 5 })).replaceAll('\\', '');

it('A figure has one mark, that of its greatest doubt', () => {
  const [more, either] = [lowerBound('a'), mayDiffer('b')];
  expect([
    figure(1050, false),
    figure(1050, true),
    figure(1050, true, [more]),
    figure(1050, true, [more, either]),
  ]).toEqual(['1,050', '~1,050', '≥ 1,050', '≈ 1,050']);
});

describe('lenses', () => {
  it('give an agent its floor in its own model, and its prompt a share of that', async () => {
    const project = await projectOf({
      'app.py':
        'from agents import Agent\ntriage = Agent(\n  name="Triage",\n  model="gpt-5",\n  instructions="Sort each ticket.",\n)',
    });
    expect(await titlesIn(project, 'app.py')).toEqual([
      '4 tokens of prompt · 100% of the floor',
      'Floor 4 tokens on every turn · Agent Triage',
    ]);
  });

  it('give a plugin what enabling it costs, and its skill a share of that', async () => {
    const project = await pinned({ ...FOUNDRY, ...plugin('ship') });
    expect(await titlesIn(project, 'plugins/ship/.claude-plugin/plugin.json')).toEqual([
      'Floor ~10 tokens on every turn, once enabled · within its budget of 10 · Plugin ship',
    ]);
    expect((await titlesIn(project, 'plugins/ship/skills/use-ship/SKILL.md'))[0]).toBe(
      '~10 tokens on every turn · 100% of the floor of Plugin ship',
    );
  });

  it('say why a file will not load, and where it would', async () => {
    const file = '.claude/skills/team/deep/SKILL.md';
    const [title] = await titlesIn(await projectOf({ [file]: skill('deep') }), file);
    expect(title).toMatch(/^Not loaded by Claude Code: .*\.claude\/skills/);
  });

  it('offer Defer only where a request gets smaller', async () => {
    const project = await projectOf({
      'a.json': [anthropicTool('light', 20), anthropicTool('heavy', 900)],
      'b.json': [chatTool('chatty', 900)],
      'examples/c.json': [anthropicTool('example', 900)],
    });
    await typed(project, 'examples/c.json', project.source('examples/c.json').text);
    const offers = async (file) =>
      (await titlesIn(project, file)).filter((title) => title.startsWith('Defer')).length;
    expect(await Promise.all(['a.json', 'b.json', 'examples/c.json'].map(offers))).toEqual([
      1, 0, 0,
    ]);
  });

  it('keep the last figure while the file is broken, and say so', async () => {
    const text = pythonServer('shop', ['find', 40]);
    const project = await projectOf({ ...FOUNDRY, 'server.py': text });
    await typed(project, 'server.py', text);
    const [count] = (await titlesIn(project, 'server.py'))[1].split(' · ');
    await typed(project, 'server.py', text.replace('(id: str)', '(id: "str'));
    expect((await titlesIn(project, 'server.py'))[1]).toMatch(`${count} · waiting`);
    expect((await statusOf(project, 'server.py')).text).toContain('waiting');
    expect(await hoverText(project, 'server.py', 4)).toContain('syntax error');
  });

  it('fit one line of the screen together, and keep their figures', async () => {
    const tools = [anthropicTool('find', 12_000), anthropicTool('send', 900)];
    const file = `${'long-name-'.repeat(12)}.json`;
    const project = await pinned({
      'footprint.json': { frequency: { find: 0.001 } },
      [file]: { model: 'claude-sonnet-5', system: 'Be brief.', tools },
    });
    const lines = new Map();
    for (const { range, title } of await lensesFor(project, file))
      lines.set(range.start.line, [...(lines.get(range.start.line) ?? []), title]);
    for (const titles of lines.values()) expect(titles.join(' | ').length).toBeLessThanOrEqual(120);
    expect(lines.get(0).join()).toMatch(/Defer Rarely Used Tools.*Floor ~[\d,]+ tokens/);
  });
});

describe('text that tools share', () => {
  const tool = (name) => `@mcp.tool(description=ABOUT)\ndef ${name}(): ...`;
  const FILES = {
    ...FOUNDRY,
    'texts.py': `ABOUT = "${'x'.repeat(80)}"\n`,
    'server.py': [
      pythonServer('shop'),
      'from texts import ABOUT',
      ...['a', 'b', 'c'].map(tool),
    ].join('\n'),
  };

  it('has a lens and a hint at its one definition, in a file with no tools', async () => {
    const project = await projectOf(FILES);
    expect(await titlesIn(project, 'texts.py')).toEqual([
      'Shared by 3 tools: ~60 tokens in all · about 20 each',
    ]);
    expect(inlayHintsIn(project, 'texts.py', EVERYWHERE)).toEqual([
      {
        position: { line: 0, character: 8 },
        label: '~20 tokens × 3 uses',
        tooltip: expect.stringContaining('~ marks an estimate'),
        leads: true,
      },
    ]);
    expect((await statusOf(project, 'texts.py')).text).toContain('Server shop');
  });

  it("counts a parameter's description, also where the parameter may be null", async () => {
    const schema = (text) =>
      `import { z } from 'zod';\nexport const region = z.string().describe('${text}');`;
    const use = (name, type) =>
      `server.registerTool('${name}', { description: 'Runs.', inputSchema: { region: ${type} } }, run);`;
    const project = await projectOf({
      'footprint.json': { model: 'fak' },
      'schema.ts': schema('x'.repeat(450)),
      'server.ts': [
        serverOf('shop'),
        "import { region } from './schema';",
        use('a', 'region'),
        use('b', 'region.nullable()'),
      ].join('\n'),
    });
    const [title] = await titlesIn(project, 'schema.ts');
    expect(title).toMatch(/^Shared by 2 tools: ~20\d tokens in all/);
  });
});

describe('the hover', () => {
  it('says each cause of a gap once', async () => {
    const field = 'Field(description=load_help())';
    const project = await projectOf({
      'server.py': `${pythonServer('shop')}\nfrom pydantic import Field\n@mcp.tool\ndef find(a: str = ${field}, b: str = ${field}): ...`,
    });
    expect((await hoverText(project, 'server.py', 4)).match(/load_help/g)).toHaveLength(1);
  });

  it('says how many turns the logs still lack', async () => {
    const row = { kind: 'tool', name: 'find', turns: 40, calls: 2, loadedTurns: 9 };
    const project = await projectOf({
      'tools.json': [anthropicTool('find')],
      '.footprint/usage.json': { schema: 'footprint-usage/1', items: [row] },
    });
    expect(await hoverText(project, 'tools.json', 2)).toContain('40 of the 100 turns needed');
  });
});

describe('in a project of several agents', () => {
  const FILES = {
    'tools.py': `from agents import function_tool
@function_tool
def refund(order: str): """Refunds an order."""
@function_tool
def track(order: str): """Tracks an order."""
`,
    'desk.py': `from agents import Agent
from tools import refund, track
billing = Agent(name="Billing", instructions="Settle bills.", tools=[refund])
shipping = Agent(name="Shipping", instructions="Find parcels.", tools=[track])
desk = Agent(
    name="Desk",
    handoffs=[billing, shipping],
)
`,
  };

  it('gives a list of handoffs one lens', async () => {
    const titles = await titlesIn(await projectOf(FILES), 'desk.py');
    expect(titles.filter((title) => title.includes('handoff'))).toEqual([
      expect.stringMatching(/^~\d+ tokens in 2 handoffs · /),
    ]);
  });

  it("gives no one agent's share for a file of tools that several send", async () => {
    const [total] = await titlesIn(await projectOf(FILES), 'tools.py');
    expect(total).toMatch(/^2 tools · ~\d+ tokens$/);
  });
});

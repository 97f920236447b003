import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { statusOf } from '../../src/core/views/status';
import { pinned, serverOf, told } from '../support/gate';
import { floorOf, projectOn, skill } from '../support/project';

const example = (file) =>
  readFileSync(new URL(`../../examples/support-desk/${file}`, import.meta.url), 'utf8');
const ORDERS = example('server/orders.ts');
const REFUNDS = example('billing/refunds.py');
const AGENT = `from agents import Agent, function_tool

@function_tool
def find(title: str) -> str:
    """Finds a book by its title."""

clerk = Agent(
    name="Clerk",
    instructions="Help the members of the library.",
    tools=[find],
)
`;
/** A package's only server would get every tool whose own server can't be told. */
const OTHER_SERVER = { 'other.ts': serverOf('other', ['ping']) };
const SKILL = '.claude/skills/renew/SKILL.md';

async function type(project, file, text) {
  project.setText(file, text);
  await project.settled();
}

/** What the user would see jump or turn red. */
async function shown(project, file) {
  const { state, pin } = await statusOf(project, file);
  const floors = project.ledger.surfaces.all().map(({ id, tokens, gaps }) => [id, tokens, gaps]);
  return { state, pin, floors, errors: told(project) };
}

/** The file after each key of a new line above `below`, with brackets closed as an editor does. */
function keystrokes(text, below, line) {
  const start = text.lastIndexOf('\n', text.indexOf(below)) + 1;
  const [indent] = /^ */.exec(text.slice(start));
  return [...line, ''].map((_, length) => {
    const typed = line.slice(0, length);
    const open = typed.split('(').length - typed.split(')').length;
    return `${text.slice(0, start)}${indent}${typed}${')'.repeat(open)}\n${text.slice(start)}`;
  });
}

describe.each([
  ['a.ts', ORDERS, 'server.registerTool(', 'console.log(order)'],
  ['a.ts', ORDERS, 'server.registerTool(', 'if (isOpen)'],
  ['a.ts', ORDERS, 'server.registerTool(', 'server.registerTool(name'],
  ['a.ts', ORDERS, 'const orderId', 'export const limit = max +'],
  ['a.ts', ORDERS, 'address: address', 'note: z.string'],
  ['a.ts', ORDERS, '    },\n  },\n  ({ orderId, ...', 'note: z.strin'],
  ['a.ts', ORDERS, 'postcode:', '...more'],
  ['a.py', REFUNDS, '    cents:', 'note: st'],
  ['a.py', REFUNDS, ') -> str', 'note: st'],
  ['a.py', REFUNDS, '@mcp.tool', 'logger.info(mcp)'],
  ['a.py', REFUNDS, '"""Refund', 'logger.info'],
  ['a.py', REFUNDS, 'def refund', '@traced'],
  ['a.py', AGENT, '    tools=', 'handoffs=others'],
  [SKILL, skill('renew'), 'description', 'allowed-tools:'],
  [SKILL, skill('renew'), '---\nDo', 'allowed-tools'],
  ['footprint.json', undefined, '"budgets"', '"model": "claude-op'],
])('A half-typed line in %s, number %#', (file, written, below, line) => {
  const start = async () => {
    const project = await pinned({ ...OTHER_SERVER, ...(written && { [file]: written }) });
    const { text } = project.source(file);
    await type(project, file, text);
    return { project, keys: keystrokes(text, below, line), before: await shown(project, file) };
  };

  test(`moves nothing at any key of "${line}", or on the way back`, async () => {
    const { project, keys, before } = await start();
    for (const text of [...keys, ...keys.toReversed()]) {
      await type(project, file, text);
      expect(await shown(project, file), text).toEqual(before);
    }
    expect(project.isHalfTyped(file)).toBe(false);
  });

  test('counts as it stands once typing has ended', async () => {
    const { project, keys } = await start();
    for (const text of keys) await type(project, file, text);
    project.finishTyping();
    await project.settled();
    const errors = told(project);
    await project.write({ [file]: keys.at(-1) });
    const saved = projectOn(project.root);
    await saved.settled();
    // In an open file, a syntax error keeps the figures, and so is the only error.
    const syntax = told(saved).filter((error) => error.startsWith('SYNTAX_ERROR'));
    expect(errors).toEqual(syntax.length > 0 ? syntax : told(saved));
  });
});

describe('A change that arrives whole', () => {
  const after = async (from, to) => {
    const project = await pinned({ ...OTHER_SERVER, 'a.ts': ORDERS });
    await type(project, 'a.ts', ORDERS);
    const before = floorOf(project);
    await type(project, 'a.ts', ORDERS.replace(from, to));
    return { change: floorOf(project) - before, errors: told(project) };
  };

  test.each([
    ['server.registerTool(', 'console.\n$&'],
    ['      address: address', '      note:\n$&'],
    ["YYYY-MM-DD.'),\n", '$&      note: z.str\n'],
  ])('waits where it is an unfinished line: %j to %j', async (from, to) => {
    expect(await after(from, to)).toEqual({ change: 0, errors: [] });
  });

  test('counts at once where it deletes a tool', async () => {
    const { change } = await after(/server\.registerTool\(\n {2}'get_invoice'[^]*?\n\);\n/, '');
    expect(change).toBeLessThan(0);
  });

  test.each([
    ["'Get a link to the invoice of an order, as a PDF.'", 'process.env.TEXT'],
    ['      address: address', '      note: await noteSchema(),\n$&'],
  ])('is refused at once where it is finished and unreadable: %j to %j', async (from, to) => {
    expect((await after(from, to)).errors).toContain('UNREAD_SINCE_PIN a.ts');
  });
});

test('The comma that ends a line ends the wait', async () => {
  const project = await pinned({ 'a.ts': ORDERS });
  await type(project, 'a.ts', ORDERS);
  for (const text of keystrokes(ORDERS, 'address: address', 'note: mystery(),')) {
    expect(told(project)).toEqual([]);
    await type(project, 'a.ts', text);
  }
  expect(told(project)).toEqual(['FLOOR_BUDGET_EXCEEDED a.ts', 'UNREAD_SINCE_PIN a.ts']);
});

test('A half-typed line in an imported file moves no figure', async () => {
  const shared = `import { z } from 'zod';\nexport const shape = {\n  title: z.string(),\n};\n`;
  const server = `import { shape } from './shared';\n${ORDERS.replace('{ orderId }', 'shape')}`;
  const project = await pinned({ 'shared.ts': shared, 'a.ts': server });
  await type(project, 'shared.ts', shared);
  const before = await shown(project, 'shared.ts');
  for (const text of keystrokes(shared, '};', 'year: z.num')) {
    await type(project, 'shared.ts', text);
    expect(await shown(project, 'shared.ts'), text).toEqual(before);
  }
});

describe('Nothing waits for', () => {
  const isWaiting = (project) => project.ledger.items().some(({ entry }) => entry.waiting);
  const opened = async (files, file) => {
    const project = await pinned(files);
    await type(project, file, files[file]);
    return project;
  };

  test('a paste into a line that always ended in a colon', async () => {
    const project = await opened({ 'a.py': AGENT }, 'a.py');
    await type(project, 'a.py', AGENT.replace('title: str', 'title: str, shelf: vendor.Shelf'));
    expect(isWaiting(project)).toBe(false);
    expect(told(project)).toContain('UNREAD_SINCE_PIN a.py');
  });

  test('a file that the editor has loaded again from the disk', async () => {
    const project = await opened({ 'a.py': AGENT }, 'a.py');
    const text = AGENT.replace('title: str', 'title: st');
    await project.write({ 'a.py': text });
    await type(project, 'a.py', text);
    expect(isWaiting(project)).toBe(false);
    expect(told(project)).toContain('UNREAD_SINCE_PIN a.py');
  });

  test('a harmless key, when an imported file changes on the disk afterwards', async () => {
    const text = `from words import HELP\n${AGENT.replace(/"Help.*"/, 'HELP')}`;
    const project = await opened({ 'a.py': text, 'words.py': 'HELP = "Help them."' }, 'a.py');
    await type(project, 'a.py', text.replace('a book', 'a books'));
    await project.write({ 'words.py': 'import os\nHELP = os.environ["HELP"]' });
    expect(isWaiting(project)).toBe(false);
    expect(told(project)).toContain('UNREAD_SINCE_PIN a.py');
  });
});

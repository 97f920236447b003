import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TextDocumentSaveReason } from 'vscode-languageserver-protocol';
import { WAITING_BRIEFLY } from '../../src/core/views/wording';
import { eventually, startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { serverOf } from '../support/gate';
import { skill } from '../support/project';

const SHOP = serverOf('shop', ['find'], ['pay']);
const FIND = SHOP.split('\n').findIndex((line) => line.includes("'find'"));

async function editing(file, text, others = {}) {
  const root = tempFolder();
  writeFiles(root, { ...others, [file]: text });
  const client = await startClient(root);
  await client.open(file);
  await eventually(() => expect(client.diagnostics(file)).toBeDefined());
  return client;
}

describe('a half-typed line that is valid code', () => {
  const orders = readFileSync(
    new URL('../../examples/support-desk/server/orders.ts', import.meta.url),
    'utf8',
  );
  const withKey = orders.replace('{ orderId },', '{ orderId, n},');
  const dangling = orders.replace('server.registerTool', 'console.\n$&');
  const line = orders.split('\n').findIndex((one) => one.includes('{ orderId },'));
  const typed = async (text) => {
    const client = await editing('a.ts', orders, { 'shop.ts': SHOP });
    const [floor] = (await client.status('a.ts', line)).text.split(' · ');
    if (text === withKey) await client.type('a.ts', withKey.replace(', n},', ', },'));
    await client.type('a.ts', text);
    const waits = async (at) =>
      (await client.status('a.ts', at)).text.startsWith(`${floor} · Server orders`);
    expect(await waits(line)).toBe(true);
    return { client, waits };
  };

  test('waits through an auto-save, and counts when the user saves', async () => {
    const { client, waits } = await typed(withKey);
    await client.save('a.ts', TextDocumentSaveReason.AfterDelay);
    expect(await waits(line)).toBe(true);
    await client.save('a.ts');
    expect(await waits(line)).toBe(false);
  });

  test('counts when the cursor leaves it, unless it runs on into the next line', async () => {
    expect(await (await typed(withKey)).waits(0)).toBe(false);
    expect(await (await typed(dangling)).waits(0)).toBe(true);
  });

  test('counts before a command acts on the figure', async () => {
    const { client, waits } = await typed(dangling);
    await client.run('footprint.revert', { uri: client.uri('a.ts') });
    expect(await waits(line)).toBe(false);
  });
});

test('A sentence that ends in a full stop counts when the cursor leaves it', async () => {
  const file = '.claude/skills/renew/SKILL.md';
  const client = await editing(file, skill('renew', 'Use'));
  const waits = async (line) => {
    await client.status(file, line);
    return (await client.titles(file)).join().includes(WAITING_BRIEFLY);
  };
  await client.type(file, skill('renew', 'Use\nwhen a loan ends.'));
  expect(await waits(3)).toBe(true);
  expect(await waits(0)).toBe(false);
});

describe('a syntax error', () => {
  const broken = SHOP.replace("find.',", "find.'");

  test('is named in place of the offer of a budget, once it is saved', async () => {
    const client = await editing('a.ts', SHOP);
    await client.status('a.ts');
    await client.type('a.ts', broken);
    expect(await client.status('a.ts')).toMatchObject({ state: 'fine', pin: {} });
    await client.save('a.ts');
    const status = await client.status('a.ts');
    expect(status.text).toMatch(new RegExp(`^Floor .* · syntax error in a.ts:${FIND + 1}$`));
    expect([status.state, status.pin]).toEqual(['error', undefined]);
  });

  test('is named where it hides all that the project sends', async () => {
    const client = await editing(
      'tools.json',
      '[{"name": "find", "description": "Finds "it.", "input_schema": {"type": "object"}}]',
    );
    expect((await client.status('tools.json')).text).toMatch(
      /^Floor unknown · syntax error in tools.json:1$/,
    );
  });
});

test('In a file of several agents, the status bar follows the cursor', async () => {
  const text = `from agents import Agent, function_tool

@function_tool
def refund(order: str) -> str:
    """Refunds an order."""
    return order

@function_tool
def track(order: str) -> str:
    """Tracks an order, with each parcel's latest scan and the day on which it is due."""
    return order

billing = Agent(
    name="Billing",
    instructions="Settle bills.",
    tools=[refund],
)

shipping = Agent(
    name="Shipping",
    instructions="Find parcels.",
    tools=[track],
)
`;
  const client = await editing('agents_app.py', text);
  const agentAt = async (needle) => {
    const line = text.split('\n').findIndex((one) => one.includes(needle));
    return /Agent (\w+)/.exec((await client.status('agents_app.py', line)).text)[1];
  };
  for (const needle of ['billing =', 'Settle', 'def refund'])
    expect(await agentAt(needle)).toBe('Billing');
  for (const needle of ['shipping =', '[track]', 'Tracks'])
    expect(await agentAt(needle)).toBe('Shipping');
});

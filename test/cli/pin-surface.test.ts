import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { longText, serverOf } from '../support/gate';

const servers = (shop, desk) => ({
  'shop/server.ts': serverOf('shop', ['buy', longText(shop)]),
  'desk/server.ts': serverOf('desk', ['ask', longText(desk)]),
});
const budgetsOf = (root) =>
  Object.fromEntries(
    Object.entries(JSON.parse(textOf(root, 'footprint.json')).budgets.surfaces).map(
      ([id, { floor }]) => [id, floor],
    ),
  );
const floorOf = (root, id) => reportIn(root).surfaces.find((one) => one.id === id).tokens;

function pinnedThen(shop, desk) {
  const root = tempFolder(servers(30, 30));
  footprint(root, ['pin']);
  writeFiles(root, servers(shop, desk));
  return { root, pinned: budgetsOf(root) };
}

test("keeping one surface's saving accepts no other's growth", () => {
  const { root, pinned } = pinnedThen(1, 35);
  const now = floorOf(root, 'server:shop');
  expect(footprint(root, ['check']).out).toContain('footprint pin --surface server:shop');
  expect(footprint(root, ['pin', '--surface', 'shop']).out).toContain(
    `(server:shop) to ${now} tokens a turn, down from ${pinned['server:shop'].toLocaleString('en')}`,
  );
  expect(budgetsOf(root)).toEqual({ ...pinned, 'server:shop': now });
  expect(footprint(root, ['check'])).toMatchObject({
    code: 1,
    out: expect.stringMatching(/ask grew by/),
  });
  writeFiles(root, servers(1, 30));
  expect(footprint(root, ['check']).code).toBe(0);
});

test('pinning each surface in turn is a full pin', () => {
  const { root } = pinnedThen(40, 2);
  for (const id of ['server:desk', 'server:shop']) footprint(root, ['pin', '--surface', id]);
  expect(footprint(root, ['pin']).out).toContain('Nothing changed.');
});

test('a surface that is gone loses its budget, and an unknown one is refused', () => {
  const { root } = pinnedThen(30, 30);
  rmSync(join(root, 'desk'), { recursive: true });
  expect(footprint(root, ['pin', '--surface', 'nope']).code).toBe(2);
  expect(footprint(root, ['pin', '--surface', 'server:desk']).out).toContain('Removed the budget');
  expect([Object.keys(budgetsOf(root)), footprint(root, ['check']).code]).toEqual([
    ['server:shop'],
    0,
  ]);
});

test("the editor's Set Budget changes that budget alone", async () => {
  const { root, pinned } = pinnedThen(1, 35);
  const client = await startClient(root);
  await client.open('shop/server.ts');
  expect((await client.status('shop/server.ts')).pin.surface).toBeDefined();
  await client.fix('shop/server.ts', 'buy', 'to keep the saving');
  expect(budgetsOf(root)).toEqual({ ...pinned, 'server:shop': floorOf(root, 'server:shop') });
  expect(client.messages).toEqual([
    expect.stringMatching(/^Set .*shop.* to \d+ .* down from [\d,]+/),
  ]);
});

test.skipIf(!existsSync('/dev/full'))('output that cannot be written is exit 2', () => {
  const full = openSync('/dev/full', 'w');
  const { root } = pinnedThen(30, 30);
  const run = footprint(root, ['check'], { stdio: ['ignore', full, 'pipe'] });
  closeSync(full);
  expect(run).toMatchObject({
    code: 2,
    err: expect.stringMatching(/^The output could not be written/),
  });
});

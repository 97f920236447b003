import { expect, it } from 'vitest';
import { contributes } from '../../package.json';
import { eventually, startClient } from '../support/client';
import { tempFolder } from '../support/folder';
import { mcpTool } from '../support/samples';

const usableIn = (client) => client.ask('footprint/usable', {});

const expectUsable = (client, names) =>
  eventually(async () => {
    const { commands } = await usableIn(client);
    const usable = Object.keys(commands).filter((name) => commands[name]);
    expect(usable.toSorted()).toEqual(names.toSorted());
  });

const ON_A_FLOOR = ['pin', 'planSavings', 'chooseSurface', 'installSkill'];
const ON_A_STORE = [...ON_A_FLOOR, 'revert', 'addFact', 'rebuildIndex', 'previewRetrieval'];

it("offers memory's commands only with a store, and of the hooks' only the one that would change something", async () => {
  const client = await startClient(tempFolder({ 'CLAUDE.md': 'Be brief.' }), { views: true });
  await expectUsable(client, [...ON_A_FLOOR, 'initMemory']);
  expect((await usableIn(client)).memory).toBe('none');
  await client.run('footprint.initMemory');
  await expectUsable(client, [...ON_A_STORE, 'installHooks']);
  await client.run('footprint.installHooks');
  await expectUsable(client, [...ON_A_STORE, 'uninstallHooks']);
  await client.run('footprint.uninstallHooks');
  await expectUsable(client, [...ON_A_STORE, 'installHooks']);
});

it('offers to defer only where there are tools, and no budget where nothing is sent', async () => {
  await expectUsable(await startClient(tempFolder()), ['initMemory']);
  const client = await startClient(tempFolder({ 'a.json': [mcpTool('one', 100)] }));
  await expectUsable(client, [...ON_A_FLOOR, 'initMemory', 'defer', 'deferCold']);
});

it('the palette hides each command that the server may call unusable, and no other by such a key', async () => {
  const { commands } = await usableIn(await startClient(tempFolder()));
  const keyed = contributes.menus.commandPalette.filter(({ when }) => when.endsWith('.usable'));
  expect(keyed.map(({ command, when }) => [command, when]).toSorted()).toEqual(
    Object.keys(commands)
      .map((name) => [`footprint.${name}`, `footprint.${name}.usable`])
      .toSorted(),
  );
});

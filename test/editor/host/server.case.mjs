import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { commands, workspace } from 'vscode';
import { eventually } from '../cases.mjs';
import * as editor from './editor.mjs';
import { LIGHT, TOOLS } from './samples.mjs';

/** Only a fix can run these, so the palette does not list them. */
const OF_FIXES = ['applyFix', 'chooseTools', 'sectionToRule', 'shorten'].map(
  (name) => `footprint.${name}`,
);

/** Unsaved text must reach the new server, and so must changes on disk. */
async function survives(interrupt) {
  editor.write({ 'tools.json': TOOLS });
  const saved = (await editor.settle()).floor.tokens;
  const document = await editor.open('tools.json');
  await editor.typeAfter(document, 'order up.', ' Give the date of its delivery too.');
  const tokens = await editor.tokensAbove(document, 'find_order');
  await eventually(() => assert.ok(editor.floor() > saved));
  const unsaved = editor.floor();

  const { server } = editor.api();
  const { pid } = server;
  await interrupt(pid);
  await eventually(() => assert.notEqual(server.pid, pid));
  await eventually(() => assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' }));
  await eventually(async () =>
    assert.equal(await editor.tokensAbove(document, 'find_order'), tokens),
  );
  await editor.untilFloor(unsaved);

  await editor.untilNoticed(async () => {
    const rows = await editor.api().trees.floor.getChildren();
    assert.ok(rows.some(({ label }) => label.endsWith(' · Claude Code')));
  });
}

export default {
  'The server comes back after a crash': () => survives((pid) => process.kill(pid, 'SIGKILL')),

  '"Restart Language Server" replaces the server': () =>
    survives(() => commands.executeCommand('footprint.restartServer')),

  async 'Every command of the manifest is registered, and no other but those of fixes'() {
    const ours = (await commands.getCommands()).filter((id) => /^footprint\.\w+$/.test(id));
    const declared = editor.extension().packageJSON.contributes.commands;
    assert.deepEqual(ours.sort(), [...declared.map(({ command }) => command), ...OF_FIXES].sort());
  },

  async "The status bar follows the active file from one workspace folder to another's"() {
    mkdirSync(editor.pathOf('../second/.git'), { recursive: true });
    editor.write({ 'tools.json': TOOLS, '../second/tools.json': [LIGHT] });
    const first = (await editor.settle()).floor.tokens;
    const second = (await editor.cliReport('../second')).floor.tokens;

    workspace.updateWorkspaceFolders(1, 0, { uri: editor.uriOf('../second') });
    try {
      await editor.open('../second/tools.json');
      await editor.untilFloor(second);
      await editor.open('tools.json');
      await editor.untilFloor(first);
    } finally {
      await eventually(() => assert.ok(workspace.updateWorkspaceFolders(1, 1)));
    }
  },
};

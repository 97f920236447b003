// Checks a fix that spans files against the disk, as a user who changes their mind would meet it.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { commands, window, workspace } from 'vscode';
import { eventually } from '../cases.mjs';
import { open, pathOf, read } from './editor.mjs';

/** Every file of the workspace, with its text. */
export function disk() {
  const files = readdirSync(pathOf('.'), { recursive: true }).filter(
    (file) => !/^\.git\b/.test(file) && statSync(pathOf(file)).isFile(),
  );
  return Object.fromEntries(files.sort().map((file) => [file, read(file)]));
}

export async function closeWithoutSaving() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
}

/**
 * `applyFix(document)` takes the text `moved` out of `file`. Edit, undo and close must give back
 * the disk as it was. Edit, undo, redo, save, undo and close must leave the text in some file.
 */
export async function assertNothingLost({ file, moved, applyFix }) {
  const original = disk();
  const assertOnDisk = () =>
    assert.ok(Object.values(disk()).join('\n').includes(moved), `No file holds "${moved}".`);
  const step = async (document, act, holdsText) => {
    await window.showTextDocument(document);
    await act();
    await eventually(() => assert.equal(document.getText().includes(moved), holdsText));
    await eventually(assertOnDisk, 5000);
  };
  const run = (command) => () => commands.executeCommand(command);

  let document = await open(file);
  await step(document, () => applyFix(document), false);
  await step(document, run('undo'), true);
  await eventually(() => assert.deepEqual(disk(), original));
  await closeWithoutSaving();
  assert.deepEqual(disk(), original);

  document = await open(file);
  await step(document, () => applyFix(document), false);
  await step(document, run('undo'), true);
  await eventually(() => assert.deepEqual(disk(), original));
  await step(document, run('redo'), false);
  await step(document, () => workspace.saveAll(), false);
  await step(document, run('undo'), true);
  await closeWithoutSaving();
  assertOnDisk();
}

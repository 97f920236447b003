import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { commands, window } from 'vscode';
import { eventually, withinLimit } from '../cases.mjs';
import * as editor from './editor.mjs';
import { assertNothingLost, closeWithoutSaving, disk } from './undo.mjs';

const moved = 'Run the suite in `test/` before a merge, and read its log. '.repeat(20).trim();
const INSTRUCTIONS = { 'CLAUDE.md': `## Style\n\nTabs.\n\n## Testing\n\n${moved}\n` };

const ENTER = 'workbench.action.acceptSelectedQuickOpenItem';

/** Runs `accept` until the work is done, as a user who agrees to each question. */
async function accepting(accept, work) {
  let isDone = false;
  const done = withinLimit(work, 90_000).finally(() => (isDone = true));
  done.catch(() => undefined);
  for (await pause(500); !isDone; await pause(500)) await commands.executeCommand(accept);
  await done;
}

async function assertSectionKept(applyFix) {
  editor.write({ ...INSTRUCTIONS, 'test/readme.txt': 'Tests.' });
  await editor.settle();
  await assertNothingLost({ file: 'CLAUDE.md', moved, applyFix });
}

const fixing = (title, text) => (document) =>
  editor.applyFix(document, editor.rangeOf(document, text), title);

export default {
  'Nothing is lost when a move of a section to a skill is undone': () =>
    assertSectionKept(fixing(/to a skill/, moved)),

  'Nothing is lost when a move of a section to a rule is undone': () =>
    assertSectionKept((document) => accepting(ENTER, fixing(/to a rule/, moved)(document))),

  async 'Nothing is lost when putting a server behind a skill is undone'() {
    const file = 'opencode.json';
    const path = `${editor.extension().extensionPath}/node_modules/@modelcontextprotocol/server-memory/dist/index.js`;
    editor.write({
      'footprint.json': { host: 'opencode' },
      [file]: { mcp: { docs: { type: 'local', command: ['node', path] } } },
    });
    await editor.cli(['capture', 'docs']);
    await editor.settle();
    const original = disk();
    const document = await editor.open(file);
    await commands.executeCommand('notifications.clearAll');
    await accepting(ENTER, fixing(/behind a skill/, 'docs')(document));
    await eventually(() => assert.match(document.getText(), /"enabled": false/));
    assert.ok(Object.keys(disk()).some((name) => name.endsWith('SKILL.md')));
    await window.showTextDocument(document);
    await commands.executeCommand('undo');
    await eventually(() => assert.deepEqual(disk(), original));
    await closeWithoutSaving();
  },
};

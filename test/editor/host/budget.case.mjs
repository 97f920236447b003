import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { commands, workspace } from 'vscode';
import { eventually } from '../cases.mjs';
import * as editor from './editor.mjs';
import { HEAVY, LIGHT, TOOLS } from './samples.mjs';

const untilColour = (id) =>
  eventually(() => assert.equal(editor.api().statusBar.item.backgroundColor?.id, id));

const untilBudget = (tokens) => eventually(() => assert.equal(editor.pinnedFloor(), tokens));

async function pin() {
  const tokens = editor.floor();
  await commands.executeCommand('footprint.pin');
  await untilBudget(tokens);
  await eventually(() => assert.equal(editor.api().statusBar.status.pin, undefined));
}

async function untilLower(tokens) {
  await eventually(() => assert.ok(editor.floor() < tokens, `${editor.floor()} ≥ ${tokens}`));
}

/** A Claude Code transcript of this project, in the suite's temporary home. */
function writeTranscript(turns, name) {
  const cwd = editor.pathOf('.');
  const folder = join(process.env.CLAUDE_CONFIG_DIR, 'projects', cwd.replace(/[^a-z0-9]/gi, '-'));
  const lines = Array.from({ length: turns }, (_, turn) => {
    const content = [{ type: 'tool_use', id: `call-${turn}`, name, input: {} }];
    const message = { id: `message-${turn}`, role: 'assistant', content };
    return `${JSON.stringify({ type: 'assistant', sessionId: 'monday', cwd, message })}\n`;
  });
  editor.write({ [relative(cwd, join(folder, 'monday.jsonl'))]: lines.join('') });
}

export default {
  async '"Defer this tool" lowers the floor, and one undo puts everything back'() {
    editor.write({ 'tools.json': TOOLS });
    const before = (await editor.settle()).floor.tokens;
    const document = await editor.open('tools.json');

    await editor.applyFix(document, editor.rangeOf(document, HEAVY.name), /^Defer this tool/);
    await untilLower(before);
    const tools = JSON.parse(document.getText());
    assert.equal(tools.find(({ name }) => name === HEAVY.name).defer_loading, true);
    assert.ok(tools.some(({ type }) => type?.startsWith('tool_search')));

    await commands.executeCommand('undo');
    await eventually(() => assert.equal(document.getText(), editor.read('tools.json')));
    await editor.untilFloor(before);
  },

  async 'The lens defers a tool, and then loads it again'() {
    editor.write({ 'tools.json': TOOLS });
    const before = (await editor.settle()).floor.tokens;
    const document = await editor.open('tools.json');
    const lens = async (id) =>
      (await editor.lensesAbove(document, HEAVY.name)).find(({ command }) => command === id);

    await editor.click(await lens('footprint.defer'));
    await untilLower(before);
    await editor.click(await lens('footprint.load'));
    await eventually(() => assert.doesNotMatch(document.getText(), /"defer_loading": true/));
  },

  async 'The status bar offers to pin a budget, and turns red when typing goes over it'() {
    editor.write({ 'tools.json': TOOLS });
    await editor.settle();
    const { item } = editor.api().statusBar;
    assert.match(item.tooltip.value, /Set Budget\]\(<command:footprint\.pin\?/);

    await pin();
    assert.ok(existsSync(editor.pathOf('footprint.lock')));
    assert.doesNotMatch(item.tooltip.value, /command:footprint\.pin/);
    await untilColour(undefined);

    await editor.typeAfter(await editor.open('tools.json'), 'order up.', ' Or several at once.');
    await untilColour('statusBarItem.errorBackground');
    await eventually(() => {
      assert.ok(editor.codesOf('tools.json').includes('FLOOR_BUDGET_EXCEEDED'));
    });
    assert.match(item.tooltip.value, /Set Budget to [\d,]+\]\(<command:footprint\.pin\?.*surface/);
  },

  async 'Importing usage finds a cold tool, deferring it lowers the floor, and the budget follows'() {
    editor.write({ 'tools.json': TOOLS });
    const before = (await editor.settle()).floor.tokens;
    await editor.open('tools.json');
    await pin();
    assert.ok(!editor.codesOf('tools.json').includes('COLD_TOOL'));

    writeTranscript(150, LIGHT.name);
    await commands.executeCommand('footprint.importUsage');
    await eventually(() => assert.ok(editor.codesOf('tools.json').includes('COLD_TOOL')));

    await commands.executeCommand('footprint.deferCold');
    await untilLower(before);
    await untilColour('statusBarItem.warningBackground');
    await workspace.saveAll();
    const after = (await editor.settle()).floor.tokens;

    const config = await editor.open('footprint.json');
    await eventually(() =>
      assert.ok(editor.codesOf('footprint.json').includes('FLOOR_BUDGET_STALE')),
    );
    await editor.applyFix(
      config,
      editor.rangeOf(config, String(before)),
      /^Set Budget to .*down from/,
    );
    await untilColour(undefined);
    await workspace.saveAll();
    await untilBudget(after);
  },
};

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { commands } from 'vscode';
import { eventually } from '../cases.mjs';
import * as editor from './editor.mjs';
import { HEAVY, TOOLS } from './samples.mjs';

const untilColour = (id) =>
  eventually(() => assert.equal(editor.api().statusBar.item.backgroundColor?.id, id));

const untilBudget = (tokens) =>
  eventually(() => assert.equal(JSON.parse(editor.read('footprint.json')).budgets.floor, tokens));

async function pin() {
  const tokens = editor.floor();
  await commands.executeCommand('footprint.pin');
  await untilBudget(tokens);
  await eventually(() => assert.equal(editor.api().statusBar.status.offerPin, false));
}

async function untilLower(tokens) {
  await eventually(() => assert.ok(editor.floor() < tokens, `${editor.floor()} ≥ ${tokens}`));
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
    assert.match(item.tooltip.value, /Pin budget\]\(command:footprint\.pin\)/);

    await pin();
    assert.ok(existsSync(editor.pathOf('footprint.lock')));
    assert.doesNotMatch(item.tooltip.value, /command:footprint\.pin/);
    await untilColour(undefined);

    await editor.typeAfter(await editor.open('tools.json'), 'order up.', ' Or several at once.');
    await untilColour('statusBarItem.errorBackground');
    await eventually(() => {
      assert.ok(editor.codesOf('footprint.json').includes('FLOOR_BUDGET_EXCEEDED'));
    });
  },
};

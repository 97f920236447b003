import assert from 'node:assert/strict';
import { commands, window } from 'vscode';
import { eventually, firstNumber } from '../cases.mjs';
import * as editor from './editor.mjs';
import { frontmatter, HEAVY, LIGHT, tool, TOOLS } from './samples.mjs';

async function drawn(view, label) {
  const nodes = await editor.nodesOf(view);
  const found = nodes.find(({ item }) => label.test(item.label));
  assert.ok(found, `No ${label} among: ${nodes.map(({ item }) => item.label).join('; ')}`);
  return found;
}

export default {
  async 'The Floor tree lists tools heaviest first, and a click goes to the definition'() {
    editor.write({ 'tools.json': TOOLS });
    const { items } = await editor.settle();
    const labels = (await editor.nodesOf('floor')).map(({ item }) => item.label.split(' · ')[1]);
    const names = [HEAVY.name, LIGHT.name];
    assert.deepEqual(
      labels.filter((label) => names.includes(label)),
      names,
    );

    const { item } = await drawn('floor', / · export_orders$/);
    assert.equal(firstNumber(item.label), items[0].floorTokens);
    await editor.click(item.command);
    await eventually(() => {
      assert.equal(window.activeTextEditor.document.uri.fsPath, editor.uriOf('tools.json').fsPath);
      assert.equal(window.activeTextEditor.selection.start.line + 1, items[0].line);
    });
  },

  async "A row's own button defers its tool"() {
    editor.write({ 'tools.json': TOOLS });
    const before = (await editor.settle()).floor.tokens;
    const { node, item } = await drawn('floor', / · export_orders$/);
    assert.equal(item.contextValue, 'defer');
    await commands.executeCommand('footprint.defer', node);
    await eventually(() => assert.ok(editor.floor() < before));
    assert.equal((await drawn('floor', / · export_orders$/)).item.contextValue, 'load');
  },

  async 'The Memory tree gives the figures of the report'() {
    const keys = ['id: fact-0001', 'type: decision', 'title: Refunds go to the card'];
    editor.write({
      'footprint.json': { model: 'foundry' },
      '.foundry/memory/INDEX.md': '# Index\n- **fact-0001** · decision · Refunds go to the card\n',
      '.foundry/memory/facts/fact-0001.md': frontmatter(keys, 'Never to a voucher. '.repeat(20)),
    });
    const { memory } = await editor.settle();
    await eventually(async () => {
      assert.equal(firstNumber((await drawn('memory', /index/i)).item.label), memory.index);
      assert.equal(firstNumber((await drawn('memory', /facts/i)).item.label), memory.facts);
    });
  },

  async 'Both trees are empty in an empty workspace, so that they show their advice'() {
    assert.deepEqual([await editor.nodesOf('floor'), await editor.nodesOf('memory')], [[], []]);
  },

  async "A tool's name draws no icon and runs no command"() {
    editor.write({ 'tools.json': [tool('$(bug)[x](command:footprint.pin)', 'Odd.')] });
    await editor.settle();
    const { item } = await drawn('floor', /bug/);
    assert.doesNotMatch(item.label, /\$\(bug\)/);
    assert.ok(!item.tooltip?.isTrusted);
  },
};

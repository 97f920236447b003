import assert from 'node:assert/strict';
import { commands, DiagnosticSeverity, languages } from 'vscode';
import { eventually } from '../cases.mjs';
import * as editor from './editor.mjs';
import { frontmatter } from './samples.mjs';

const AGENT = '.claude/agents/reviewer.md';
const agent = (...keys) =>
  frontmatter(['name: reviewer', 'description: Reviews refunds.', ...keys]);

async function completionsAfter(document, text) {
  const { end } = editor.rangeOf(document, text);
  const request = ['vscode.executeCompletionItemProvider', document.uri, end];
  return (await commands.executeCommand(...request)).items.map(({ label }) => label.label ?? label);
}

export default {
  async 'A file that was never opened gets its diagnostic, until it is mended on disk'() {
    // One level deep: on Linux the editor never watches folders that were made several at once.
    const file = 'long/SKILL.md';
    const keys = ['name: long', 'description: Goes on.'];
    editor.write({ [file]: frontmatter(keys, 'Step.\n'.repeat(501)) });
    await eventually(() => assert.deepEqual(editor.codesOf(file), ['SKILL_TOO_LONG']));
    assert.equal(editor.diagnosticsOf(file)[0].severity, DiagnosticSeverity.Warning);

    editor.write({ [file]: frontmatter(keys) });
    await eventually(() => assert.deepEqual(editor.codesOf(file), []));
  },

  async 'A wrong model is marked on its value'() {
    editor.write({ [AGENT]: agent('model: sonet', 'effort: low') });
    const document = await editor.open(AGENT);
    await eventually(() => assert.deepEqual(editor.codesOf(AGENT), ['MODEL_INVALID']));
    assert.equal(document.getText(editor.diagnosticsOf(AGENT)[0].range), 'sonet');
  },

  async 'A quick-fix adds the missing model and effort'() {
    editor.write({ [AGENT]: agent() });
    const document = await editor.open(AGENT);
    await eventually(() => assert.ok(editor.codesOf(AGENT).includes('MODEL_MISSING')));
    await editor.applyFix(document, editor.diagnosticsOf(AGENT)[0].range, /haiku/);
    await eventually(() => assert.equal(document.getText(), agent('model: haiku', 'effort: low')));
    await eventually(() => assert.deepEqual(editor.codesOf(AGENT), []));
  },

  async 'Completion offers models and efforts'() {
    editor.write({ [AGENT]: agent('model: ', 'effort: ') });
    const document = await editor.open(AGENT);
    const models = await completionsAfter(document, 'model: ');
    for (const model of ['haiku', 'sonnet', 'opus']) assert.ok(models.includes(model), `${models}`);
    assert.ok((await completionsAfter(document, 'effort: ')).includes('xhigh'));
  },

  async 'footprint.json takes comments, and completes from its schema'() {
    editor.write({ 'footprint.json': '{\n  // Ours.\n  "budgets": {  }\n}\n' });
    const document = await editor.open('footprint.json');
    assert.equal(document.languageId, 'jsonc');
    await eventually(async () => {
      assert.ok((await completionsAfter(document, '"budgets": { ')).includes('descriptions'));
    });
    const onComment = ({ range }) => range.start.line === 1;
    assert.deepEqual(languages.getDiagnostics(document.uri).filter(onComment), []);
  },
};

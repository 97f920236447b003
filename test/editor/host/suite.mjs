import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { commands } from 'vscode';
import { eventually, runCases } from '../cases.mjs';
import { api, extension, pathOf, untilNoticed } from './editor.mjs';
import { closeWithoutSaving } from './undo.mjs';

const { FOOTPRINT_RESULTS, FOOTPRINT_FILTER } = process.env;
const report = (result) => appendFileSync(FOOTPRINT_RESULTS, `${JSON.stringify(result)}\n`);

/** Every case starts with no editor, no file and no item. */
async function reset() {
  await closeWithoutSaving();
  await commands.executeCommand('notifications.clearAll');
  for (const name of readdirSync(pathOf('.'))) {
    if (name !== '.git') rmSync(pathOf(name), { recursive: true });
  }
  await eventually(() => assert.equal(api().statusBar.status, null));
}

export async function runSuite(cases) {
  const title = 'The extension starts and sees a new file';
  try {
    await extension().activate();
    await untilNoticed(() => assert.ok(api().statusBar.status));
    // For the benchmark: no test judges a time.
    report({ title, activationMs: api().activationMs });
    await runCases(cases, FOOTPRINT_FILTER, report, (body) => reset().then(body));
  } catch (error) {
    report({ title, error: error.stack });
  }
  report(null);
}

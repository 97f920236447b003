import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, firstNumber } from '../cases.mjs';

async function openWalkthrough(workbench) {
  const { page } = workbench;
  await workbench.runCommand('Welcome: Open Walkthrough');
  await page.getByPlaceholder('walkthrough').fill('Footprint Lens');
  // By keyboard, since the row's own tooltip covers it.
  await page.locator('.quick-input-list .focused', { hasText: 'Footprint Lens' }).waitFor();
  await page.keyboard.press('Enter');
}

/** Clicks the button of one step. A new editor may put its own walkthrough in place of ours. */
function take(workbench, step, button) {
  const row = workbench.page.locator('.getting-started-step', { hasText: step });
  const soon = { timeout: 20_000 };
  return eventually(async () => {
    if (!(await row.isVisible())) await openWalkthrough(workbench);
    await row.locator('.step-title').click(soon);
    await row.getByText(button, { exact: true }).click(soon);
  });
}

export default {
  'In an empty folder, every step of the walkthrough works, and it ends in a saving': ({
    workspace,
    open,
  }) => {
    for (const name of readdirSync(workspace)) rmSync(join(workspace, name), { recursive: true });
    return open({}, async (workbench) => {
      const { page, statusBar } = workbench;
      await page.getByRole('tab', { name: 'Footprint Lens' }).waitFor();
      await take(workbench, 'See what a tool costs', 'Open Sample Tools');
      await workbench.lenses.filter({ hasText: '2 tools' }).waitFor();
      await take(workbench, 'Find the largest items', 'Show the Floor');
      await workbench.rows.filter({ hasText: 'book_flight' }).waitFor();
      await take(workbench, 'See what memory costs', 'Show Memory');
      await take(workbench, 'Set a budget', 'Set Budget');
      await statusBar.filter({ hasText: 'within its budget' }).waitFor();
      const before = firstNumber(await statusBar.innerText());

      await take(workbench, 'Save tokens on every turn', 'Defer');
      await workbench.pick('book_flight');
      await page.locator('.statusbar-item', { hasText: 'Set Budget' }).click();
      await eventually(async () => {
        const text = await statusBar.innerText();
        assert.ok(text.includes('within') && firstNumber(text) < before - 250, text);
      });
      assert.equal(await page.locator('.notification-toast .codicon-error').count(), 0);
    });
  },
};

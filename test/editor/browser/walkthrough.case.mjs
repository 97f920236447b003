import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, firstNumber } from '../cases.mjs';

/** Clicks the button of one step, with the walkthrough opened first where it is not in view. */
async function take(workbench, step, button) {
  const { page } = workbench;
  const row = page.locator('.getting-started-step', { hasText: step });
  if (!(await row.isVisible())) {
    await workbench.runCommand('Welcome: Open Walkthrough');
    await page.locator('.quick-input-box input').fill('Footprint Lens');
    await workbench.pick('Get Started with Footprint Lens');
  }
  await row.locator('.step-title').click();
  await row.getByText(button, { exact: true }).click();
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
      await take(workbench, 'Find the heaviest items', 'Show the Floor');
      await workbench.rows.filter({ hasText: 'book_flight' }).waitFor();
      await take(workbench, 'See what memory costs', 'Show Memory');
      await take(workbench, 'Pin a budget', 'Pin Budget');
      await statusBar.filter({ hasText: 'within its budget' }).waitFor();
      const before = firstNumber(await statusBar.innerText());

      await take(workbench, 'Save tokens on every turn', 'Defer a Tool');
      await workbench.pick('book_flight');
      await page.locator('.statusbar-item', { hasText: 'Lower budget' }).click();
      await eventually(async () => {
        const text = await statusBar.innerText();
        assert.ok(text.includes('within') && firstNumber(text) < before - 250, text);
      });
      assert.equal(await page.locator('.notification-toast .codicon-error').count(), 0);
    });
  },
};

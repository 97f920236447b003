import assert from 'node:assert/strict';
import { eventually, firstNumber } from '../cases.mjs';

const FILE = 'tools/support-tools.json';

const figure = async (locator) => firstNumber(await locator.innerText());

/** Lenses are in no order in the page, so the one that is wanted is found by its place. */
async function lensAbove({ page, lenses }, text) {
  const line = await page.locator('.view-line', { hasText: text }).first().boundingBox();
  const gaps = await lenses.evaluateAll(
    (all, top) => all.map((lens) => top - lens.getBoundingClientRect().top),
    line.y,
  );
  return lenses.nth(gaps.indexOf(Math.min(...gaps.filter((gap) => gap > 0))));
}

export default {
  'With the .vsix installed, typing raises the lens and the floor, and deferring lowers it': ({
    open,
  }) =>
    open({ file: FILE }, async (workbench) => {
      const { page, statusBar, lenses } = workbench;
      const tokens = async () => figure(await lensAbove(workbench, '"get_ticket"'));
      await lenses.filter({ hasText: 'Defer' }).first().waitFor();
      // An ellipsis says that the first scan is still running.
      await statusBar.filter({ hasNotText: '…' }).click();
      await workbench.rows.filter({ hasText: 'search_tickets' }).waitFor();
      const before = { lens: await tokens(), floor: await figure(statusBar) };

      await page.getByText('Read one ticket').click();
      for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
      await page.keyboard.type(' Attachments come as links that last for a day.');
      await page.getByText('last for a day.').waitFor();
      const raised = await eventually(async () => {
        const growth = (await tokens()) - before.lens;
        assert.ok(growth >= 10, `The lens rose by ${growth}.`);
        assert.equal(await figure(statusBar), before.floor + growth);
        return before.floor + growth;
      });

      await page.getByText('"export_report"').click();
      await page.keyboard.press('Control+.');
      const fix = page.locator('.action-widget .monaco-list-row', { hasText: 'Defer this tool' });
      await fix.waitFor();
      // The menu ignores a mouse that has not moved since it opened.
      await page.mouse.move(0, 0);
      await fix.click();
      await eventually(async () => assert.ok((await figure(statusBar)) < raised - 300));
      await lenses.filter({ hasText: 'deferred: loads on demand' }).waitFor();
    }),
};

import assert from 'node:assert/strict';
import { eventually, firstNumber } from '../cases.mjs';

const figure = async (locator) => firstNumber(await locator.innerText());

export default {
  'The report takes the theme, goes to the source, and follows typing without taking the keyboard':
    ({ open }) =>
      open(
        {
          file: 'CLAUDE.md',
          settings: { 'workbench.colorTheme': 'Default Light Modern' },
        },
        async (workbench) => {
          const { page, statusBar } = workbench;
          await workbench.lenses.first().waitFor();
          await workbench.runCommand('Footprint Lens: Show Report');
          const report = page.frameLocator('iframe.webview').frameLocator('#active-frame');
          const floor = report.locator('.big').first();
          await eventually(async () => assert.equal(await figure(floor), await figure(statusBar)));
          const background = (locator) =>
            locator.first().evaluate((element) => getComputedStyle(element).backgroundColor);
          assert.equal(
            await background(report.locator('body')),
            await background(page.locator('.monaco-editor-background')),
          );

          await report.getByRole('button', { name: 'Agent support-tools' }).click();
          await report.locator('.tile[data-key$="#get_ticket"]').waitFor();
          const before = await figure(floor);
          await report.locator('.tile[data-key$="#get_ticket"]').press('Enter');
          await page.locator('.view-line', { hasText: 'Read one ticket' }).click();
          for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
          await page.keyboard.type(' Attachments come as links.');
          await eventually(async () => assert.ok((await figure(floor)) > before));
          await page.keyboard.type(' They last for a day.');
          await eventually(async () =>
            assert.match(
              await page.locator('.view-lines').first().innerText(),
              /They\s+last\s+for\s+a\s+day/,
            ),
          );
          await eventually(async () => assert.equal(await figure(floor), await figure(statusBar)));
        },
      ),

  // With no file, since an address that opens one restores no tabs.
  'The report comes back after a reload, on the surface that was chosen': ({ open }) =>
    open({}, async (workbench) => {
      const { page, statusBar } = workbench;
      await statusBar.filter({ hasNotText: '…' }).waitFor();
      await workbench.runCommand('Footprint Lens: Show Report');
      const report = page.frameLocator('iframe.webview').frameLocator('#active-frame');
      const tile = report.locator('.tile[data-key$="#refund_order"]');
      await report.getByRole('button', { name: 'Server billing' }).click();
      await tile.waitFor();
      await statusBar.click();
      const reloaded = page.waitForEvent('load');
      await workbench.runCommand('Developer: Reload Window');
      await reloaded;
      await tile.waitFor();
    }),
};

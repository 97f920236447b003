import assert from 'node:assert/strict';
import { eventually, firstNumber } from '../cases.mjs';

const figure = async (locator) => firstNumber(await locator.innerText());

export default {
  'The report takes the theme, goes to the source, follows typing without taking the keyboard, and survives a reload':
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

          await workbench.runCommand('Developer: Reload Window');
          await page.waitForEvent('load');
          await report.locator('.tile[data-key$="#get_ticket"]').waitFor();
        },
      ),
};

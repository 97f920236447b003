import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const AGENTS = `from agents import Agent

billing = Agent(name="Billing", instructions="Settle bills.")

shipping = Agent(name="Shipping", instructions="Find parcels.")
`;

export default {
  'A half-typed line moves no figure, and a saved syntax error is named': ({ open }) =>
    open({ file: 'server/orders.ts' }, async ({ page, statusBar }) => {
      await statusBar.filter({ hasText: /Server orders · within/ }).waitFor();
      const before = (await statusBar.innerText()).trim();
      await page.getByText("'AT'").click();
      for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
      await page.keyboard.type('console.', { delay: 200 });
      // Nothing is to happen, so there is nothing to wait for but the time that it would take.
      await page.waitForTimeout(1500);
      assert.ok((await statusBar.innerText()).includes(before));

      await page.keyboard.type('*');
      await page.keyboard.press('Control+S');
      await statusBar.filter({ hasText: 'syntax error in orders.ts:16' }).waitFor();
      assert.equal(await page.locator('.statusbar-item', { hasText: 'Set Budget' }).count(), 0);
    }),

  'In a file of two agents, the status bar follows the cursor': ({ workspace, open }) => {
    writeFileSync(join(workspace, 'desk.py'), AGENTS);
    return open({ file: 'desk.py' }, async ({ page, statusBar }) => {
      for (const [text, name] of [
        ['Find parcels.', 'Shipping'],
        ['Settle bills.', 'Billing'],
      ]) {
        await page.getByText(text).click();
        await statusBar.filter({ hasText: new RegExp(`tokens · Agent ${name}`) }).waitFor();
      }
    });
  },
};

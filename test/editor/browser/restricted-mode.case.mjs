import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../cases.mjs';

export default {
  'In Restricted Mode counting works, and a server starts only once the folder is trusted': ({
    workspace,
    open,
  }) => {
    const mark = join(workspace, 'started');
    const args = ['-e', 'require("fs").writeFileSync(process.argv[1], "")', mark];
    const mcpServers = { orders: { command: process.execPath, args } };
    writeFileSync(join(workspace, '.mcp.json'), JSON.stringify({ mcpServers }, null, 2));

    return open({ file: '.mcp.json', trusted: false }, async (workbench) => {
      const { page, statusBar, lenses } = workbench;
      const measure = () => lenses.getByText('Measure MCP Server', { exact: true }).click();
      await page.getByRole('button', { name: "No, I don't trust" }).click();
      await statusBar.filter({ hasText: /Floor ≥ \d/ }).waitFor();

      // The lenses are drawn again when the scan ends, and a click at that moment can be lost.
      await eventually(async () => {
        await measure();
        await page.locator('.notification-toast', { hasText: /trust/i }).waitFor({ timeout: 5000 });
      });
      assert.equal(existsSync(mark), false);

      await workbench.runCommand('Workspaces: Manage Workspace Trust');
      await page
        .getByRole('button', { name: /^Trust\b/ })
        .first()
        .click();
      await page.locator('[id="status.workspaceTrust"]').waitFor({ state: 'hidden' });
      await page.locator('.monaco-modal-editor-block .codicon-close').first().click();

      await measure();
      const question = page.locator('.notification-toast', { hasText: process.execPath });
      await question.waitFor();
      assert.equal(existsSync(mark), false);
      await question.locator('.monaco-button').first().click();
      await eventually(() => assert.ok(existsSync(mark)));
    });
  },
};

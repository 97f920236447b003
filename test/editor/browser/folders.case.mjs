import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export default {
  'In a folder, the status bar follows its instructions, and the lens their change': ({
    open,
    sandbox,
  }) => {
    const workspace = sandbox.workspace('monorepo');
    const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: workspace });
    for (const folder of ['', 'web', 'worker']) {
      mkdirSync(join(workspace, folder), { recursive: true });
      writeFileSync(join(workspace, folder, 'CLAUDE.md'), 'Run the tests first.\n'.repeat(20));
    }
    for (const args of [
      ['init', '-b', 'main'],
      ['add', '.'],
      ['commit', '-m', 'First'],
    ])
      git(...args);
    return open({ workspace }, async (workbench) => {
      const { page, statusBar, rows } = workbench;
      await statusBar.filter({ hasText: /Floor.*Claude Code/ }).click();
      await rows.filter({ hasText: 'Folders and rules' }).click();
      await rows.filter({ hasText: 'Claude Code in worker' }).waitFor();
      await page.keyboard.press('Control+P');
      await page.keyboard.type('web/CLAUDE.md');
      await workbench.pick(/CLAUDE.md\s*web/);
      await statusBar.filter({ hasText: 'Claude Code in web' }).waitFor();
      await page.keyboard.type('Keep every component small. ');
      await page.locator('.codelens-decoration', { hasText: /\+\d+\ssince/ }).waitFor();
    });
  },
};

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../cases.mjs';

const FILES = {
  'CLAUDE.md': 'Be brief.\n',
  'MEMORY.md': '- Loans last a month.\n',
  '.gitignore': 'MEMORY.md\n',
};

const toast = ({ page }, hasText) => page.locator('.notification-toast', { hasText });

/** Waits until these are all the commands that the palette offers for memory. */
function paletteHas({ page }, titles) {
  const rows = page.locator('.quick-input-list .label-name', {
    hasText: /^Footprint Lens.*Memory/,
  });
  return eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('F1');
    await page.locator('.quick-input-box input').fill('>Footprint Lens Memory');
    await rows.first().waitFor({ timeout: 5000 });
    const offered = (await rows.allInnerTexts()).map((text) => text.replace(/^.*?: /, ''));
    assert.deepEqual(offered.filter((title) => !title.startsWith('Focus')).toSorted(), titles);
  });
}

async function setBudgetDuringPreview(workbench, workspace) {
  const { page } = workbench;
  const input = page.locator('.quick-input-box input');
  await workbench.runCommand('Footprint Lens: Preview Another Model');
  await page.getByPlaceholder('to end a preview').fill('no such row');
  await workbench.pick('Type a model id');
  await page.locator('.quick-input-message', { hasText: 'Model id' }).waitFor();
  await input.fill('gtp-5.5');
  await page.locator('.quick-input-message', { hasText: 'nearest names are gpt-5.5' }).waitFor();
  await input.fill('gpt-5.5');
  await page.keyboard.press('Enter');
  await workbench.statusBar.filter({ hasText: 'gpt-5.5' }).waitFor();

  await workbench.runCommand('Footprint Lens: Set Budget');
  await toast(workbench, 'You are previewing').getByText('End the Preview').click();
  await toast(workbench, 'Set the budget').waitFor();
  assert.match(readFileSync(join(workspace, 'footprint.json'), 'utf8'), /"claude-sonnet-5"/);
}

export default {
  'Beside a MEMORY.md the palette offers only what can act, and a first budget asks about a preview':
    ({ workspace, open }) => {
      for (const name of readdirSync(workspace)) rmSync(join(workspace, name), { recursive: true });
      for (const [file, text] of Object.entries(FILES)) writeFileSync(join(workspace, file), text);
      return open({ file: 'CLAUDE.md' }, async (workbench) => {
        const { page } = workbench;
        await workbench.lenses.first().waitFor();
        await workbench.runCommand('Focus on Memory View');
        await page.getByText('This project has a MEMORY.md').waitFor();
        await setBudgetDuringPreview(workbench, workspace);

        await paletteHas(workbench, ['Set Up Project Memory']);
        await workbench.pick('Set Up Project Memory');
        const question = toast(workbench, 'already has a memory, in MEMORY.md');
        await question.waitFor();
        assert.equal(existsSync(join(workspace, '.foundry')), false);
        await question.getByText('Start a Second Memory').click();
        await paletteHas(workbench, [
          'Add a Fact to Memory…',
          'Install Hooks That Load Memory into Claude Code',
          'Preview What a Prompt Loads from Memory…',
          'Rebuild Memory Index',
        ]);
      });
    },
};

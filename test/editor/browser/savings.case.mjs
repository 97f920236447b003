import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/lib/project.mjs';
import { eventually } from '../cases.mjs';

const prose = (topic, length) =>
  Array.from({ length }, (_, at) => `Step ${at} of ${topic} is done by whoever is on call.`).join(
    '\n',
  );

const picture = ({ page }, name) =>
  page.screenshot({ path: join(ROOT, '.cache/editor', `savings-${name}.png`) });

async function shortenAt({ page }) {
  await page.locator('.view-line', { hasText: 'Finds' }).getByText('Finds').click();
  await eventually(async () => {
    await page.keyboard.press('Control+.');
    const row = page.locator('.action-widget .monaco-list-row', { hasText: 'Shorten' });
    await row.click({ timeout: 3000, force: true });
    await row.waitFor({ state: 'hidden', timeout: 3000 });
  });
}

export default {
  'Savings: steps are ticked toward a target, previewed once, and applied'({ workspace, open }) {
    const sections = { Releases: 60, Testing: 40, Migrations: 30, 'Do not': 20 };
    const text = Object.entries(sections).map(
      ([title, n]) => `## ${title}\n\n${prose(title, n)}\n`,
    );
    writeFileSync(join(workspace, 'CLAUDE.md'), text.join('\n'));
    const skill = (name) => existsSync(join(workspace, `.claude/skills/${name}-guide/SKILL.md`));

    return open({ file: 'CLAUDE.md' }, async (workbench) => {
      const { page } = workbench;
      const title = (hasText) => page.locator('.quick-input-title', { hasText }).waitFor();
      await workbench.lenses.first().waitFor();
      await workbench.runCommand('Footprint Lens: Show Menu');
      await workbench.pick('Plan Savings');
      await title('What is your target?');
      await page.locator('.quick-input-box input').fill('40%');
      await page.keyboard.press('Enter');
      await title('above the target');
      await page.locator('.quick-input-list', { hasText: 'Step 0 of Releases' }).waitFor();
      await workbench.pick('"Releases"');
      await workbench.pick('"Migrations"');
      await title(/target of [\d,]+ met/);
      await picture(workbench, 'steps');
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await title('Take 2 steps');
      await page.locator('.multiDiffEntry .view-line', { hasText: 'Step' }).first().waitFor();
      await picture(workbench, 'preview');
      assert.ok(!skill('releases'));
      await workbench.pick('Apply');
      await page.locator('.notification-toast', { hasText: 'Take 2 steps' }).waitFor();
      assert.deepEqual(['releases', 'testing', 'migrations'].map(skill), [true, false, true]);
      await page.locator('.tab', { hasText: 'Preview' }).waitFor({ state: 'hidden' });

      await page.locator('.view-line', { hasText: 'its skill' }).first().click();
      await workbench.lenses
        .filter({ hasText: /Section: ~\d\d tokens/ })
        .first()
        .waitFor();
      await workbench.runCommand('Footprint Lens: Show Report');
      const report = page.frameLocator('iframe.webview').frameLocator('iframe#active-frame');
      await report.locator('blockquote', { hasText: 'Step 0 of Testing' }).waitFor();
      await report.getByText('Choose steps').scrollIntoViewIfNeeded();
      await picture(workbench, 'report');
      await report.getByText('Choose steps').click();
      await title('What is your target?');
    });
  },

  "Savings: Shorten asks the editor's language model, and opens the text without one"({
    workspace,
    open,
  }) {
    const description = `Finds an order by its id. ${prose('finding', 5).replaceAll('\n', ' ')}`;
    const tools = [{ name: 'find', description, input_schema: { type: 'object' } }];
    writeFileSync(join(workspace, 'find.json'), JSON.stringify(tools, null, 2));
    const extensions = [join(ROOT, 'test/editor/model-extension')];

    return open({ file: 'find.json', extensions }, async (workbench) => {
      const { page } = workbench;
      const toast = (hasText) => page.locator('.notification-toast', { hasText }).waitFor();
      await workbench.lenses.first().waitFor();
      await shortenAt(workbench);
      await toast('no language model');
      await picture(workbench, 'no-model');

      await workbench.runCommand('Start the Test Model');
      await toast('The test model is there');
      assert.ok(!existsSync(join(workspace, 'prompts.log')));
      await shortenAt(workbench);
      await page.locator('.quick-input-title', { hasText: 'First Sentence shortened' }).waitFor();
      await page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
      await page.locator('.quick-input-list', { hasText: /\d+ → ~\d+ tokens/ }).waitFor();
      await picture(workbench, 'shorten');
      assert.equal(await page.locator('.tab.dirty').count(), 0);
      await workbench.pick('Apply');
      await page.locator('.tab.dirty.active', { hasText: 'find.json' }).waitFor();
      await workbench.runCommand('File: Save All');
      const saved = () => JSON.parse(readFileSync(join(workspace, 'find.json'), 'utf8'));
      await eventually(() => assert.equal(saved()[0].description, 'Finds an order by its id.'));
      assert.ok(readFileSync(join(workspace, 'prompts.log'), 'utf8').includes(description));
    });
  },
};

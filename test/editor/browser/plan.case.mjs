import assert from 'node:assert/strict';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/lib/project.mjs';
import { eventually } from '../cases.mjs';

const tool = (name) => `
server.registerTool('${name}', {
  description: '${`Lists each ${name} that the shop has, the newest first. `.repeat(20)}',
  annotations: { readOnlyHint: true },
}, async () => ({ content: [] }));
`;
const SERVER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const server = new McpServer({ name: 'shop', version: '1' });
${['order', 'refund', 'invoice', 'parcel', 'coupon', 'review', 'basket', 'voucher'].map(tool).join('')}`;

export default {
  'A plan says what is out of reach, warns in its preview, and installs the skill'({
    workspace,
    open,
  }) {
    mkdirSync(join(workspace, 'src'), { recursive: true });
    writeFileSync(join(workspace, 'src/shop.ts'), SERVER);
    return open({ file: 'src/shop.ts' }, async (workbench) => {
      const { page } = workbench;
      const widget = page.locator('.quick-input-widget');
      const row = (hasText) => widget.locator('.monaco-list-row', { hasText }).first().waitFor();
      const shoot = (name) => page.screenshot({ path: join(ROOT, '.cache/editor', name) });
      const plan = async () => {
        await workbench.runCommand('Footprint Lens: Plan Savings');
        await page.locator('.quick-input-title', { hasText: 'What is your target?' }).waitFor();
        await page.keyboard.type('99%');
        await page.keyboard.press('Enter');
        await row('Defer');
      };
      await workbench.lenses.first().waitFor();
      await plan();
      await row('Shorten');
      await shoot('plan-out-of-reach.png');
      await widget.getByRole('button', { name: /^Install the Skill/ }).click();
      const skill = join(workspace, '.claude/skills/lower-floor/SKILL.md');
      await eventually(() => assert.ok(existsSync(skill)));

      await plan();
      await widget.getByRole('button', { name: 'OK' }).click();
      await row('Nothing has changed yet');
      await row('permission');
      await shoot('plan-warning.png');
      await workbench.pick('Apply');
      await page.locator('.notification-toast', { hasText: 'Wrote src/' }).waitFor();
    });
  },
};

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually } from '../cases.mjs';

const SDK = fileURLToPath(new URL('../../../node_modules/openai', import.meta.url));
const PROGRAM = `import { readFileSync } from 'node:fs';
import OpenAI from 'openai';

export async function desk() {
  const instructions = Buffer.from(readFileSync('prompt.md')).toString();
  await new OpenAI().responses.create({ model: 'gpt-5', instructions, input: 'Hello' });
}
await desk();
`;

export default {
  'Two clicks and a typed command measure an agent, and its figure is then live': ({
    workspace,
    open,
  }) => {
    mkdirSync(join(workspace, 'node_modules'), { recursive: true });
    symlinkSync(SDK, join(workspace, 'node_modules/openai'), 'junction');
    writeFileSync(join(workspace, 'desk.mjs'), PROGRAM);
    writeFileSync(
      join(workspace, 'prompt.md'),
      'You work at a parcel desk. Look each parcel up first.',
    );

    return open({ file: 'desk.mjs' }, async (workbench) => {
      const { page, lenses } = workbench;
      await lenses.getByText(/Floor ≥ 0/).waitFor();
      const notice = page.locator('.quick-input-message', { hasText: 'runs for real' });
      // The lenses are drawn again when the scan ends, and a click at that moment can be lost.
      await eventually(async () => {
        await lenses.getByText('Measure Agent', { exact: true }).click();
        await notice.waitFor({ timeout: 5000 });
      });
      await page.locator('.quick-input-box input').fill(`"${process.execPath}" desk.mjs`);
      await page.keyboard.press('Enter');
      await lenses.getByText('Floor 13 tokens').waitFor();

      await workbench.runCommand('Go to File...');
      await page.locator('.quick-input-box input').fill('prompt.md');
      await workbench.pick('prompt.md');
      await lenses.getByText('13 tokens of prompt').waitFor();
      await page.keyboard.press('End');
      await page.keyboard.type(' Be brief.');
      await lenses.getByText('16 tokens of prompt').waitFor();
    });
  },
};

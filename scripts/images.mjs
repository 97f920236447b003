// Draws media/icon.png from its SVG, and takes the README's screenshot in a real editor.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage } from './lib/browser.mjs';
import { findChromium, findCodeServer } from './lib/editors.mjs';
import { EXAMPLE, ROOT } from './lib/project.mjs';
import { createSandbox } from './lib/sandbox.mjs';
import { packageVsix } from './lib/vsix.mjs';
import { withWorkbench } from './lib/workbench.mjs';

const editors = { codeServer: findCodeServer(), chromium: findChromium() };
if (!editors.codeServer || !editors.chromium) {
  console.error('This needs code-server and chromium. .ci/run shows how to install them.');
  process.exit(2);
}

async function drawIcon(sandbox) {
  const viewport = { width: 256, height: 256 };
  const { browser, page } = await openPage(editors.chromium, sandbox.env, { viewport });
  const svg = readFileSync(join(ROOT, 'media/icon.svg'), 'utf8');
  await page.setContent(`<body style="margin: 0">${svg}</body>`);
  await page.screenshot({ path: join(ROOT, 'media/icon.png'), omitBackground: true });
  await browser.close();
}

async function takeScreenshot(sandbox) {
  const workspace = sandbox.workspace('support-desk');
  cpSync(EXAMPLE, workspace, { recursive: true });
  const scene = {
    file: 'tools/support-tools.json',
    settings: {
      'workbench.colorTheme': 'Dark Modern',
      'window.autoDetectColorScheme': false,
      'editor.wordWrap': 'on',
    },
    page: { viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 },
  };
  await withWorkbench({ ...editors, sandbox, workspace, ...scene }, async (workbench) => {
    await workbench.statusBar.filter({ hasNotText: '…' }).click();
    await workbench.rows.filter({ hasText: 'Server billing' }).waitFor();
    await workbench.lenses.filter({ hasText: 'Defer' }).first().waitFor();
    await workbench.page.screenshot({ path: join(ROOT, 'media/screenshot.png') });
  });
}

const sandbox = createSandbox();
try {
  await drawIcon(sandbox);
  packageVsix();
  await takeScreenshot(sandbox);
} finally {
  sandbox.remove();
}

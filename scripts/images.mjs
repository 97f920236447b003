// Draws media/icon.png from its SVG, and makes the README's recording in a real editor.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage } from './lib/browser.mjs';
import { findChromium, findCodeServer } from './lib/editors.mjs';
import { EXAMPLE, onPath, ROOT, run } from './lib/project.mjs';
import { createSandbox } from './lib/sandbox.mjs';
import { packageVsix } from './lib/vsix.mjs';
import { withWorkbench } from './lib/workbench.mjs';

const TYPED = ' Always call this first when a customer asks where a parcel is.';
const SETTLE_MS = 1500;

const editors = {
  codeServer: findCodeServer(),
  chromium: findChromium(),
  magick: onPath('magick'),
};
if (!Object.values(editors).every(Boolean)) {
  console.error('This needs ImageMagick 7, and code-server and chromium as .ci/run installs them.');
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

/** Lengthens a description, word by word, so that its server goes over its budget. */
async function record(sandbox) {
  const workspace = sandbox.workspace('support-desk');
  cpSync(EXAMPLE, workspace, { recursive: true });
  const scene = {
    file: 'server/orders.ts',
    settings: {
      'workbench.colorTheme': 'Dark Modern',
      'window.autoDetectColorScheme': false,
      'editor.wordWrap': 'on',
      'editor.cursorBlinking': 'solid',
      'editor.stickyScroll.enabled': false,
      'breadcrumbs.enabled': false,
      'typescript.validate.enable': false,
    },
    page: { viewport: { width: 1200, height: 600 } },
  };
  const frames = [];
  await withWorkbench({ ...editors, sandbox, workspace, ...scene }, async (workbench) => {
    const { page, statusBar, lenses } = workbench;
    const hold = async (hundredths) => {
      await page.waitForTimeout(SETTLE_MS);
      const path = join(sandbox.folder('frames'), `${frames.length}.png`);
      await page.screenshot({ path, caret: 'initial' });
      frames.push('-delay', String(hundredths), path);
    };
    await statusBar.filter({ hasText: 'Server orders', hasNotText: '…' }).waitFor();
    await page.keyboard.press('Control+B');
    await lenses.first().waitFor();
    await page.mouse.move(500, 300);
    await page.mouse.wheel(0, 250);
    await page.getByText('Get the items of an order').click();
    await page.mouse.move(0, 0);
    for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    await hold(200);
    for (const word of TYPED.split(/(?= )/)) {
      await page.keyboard.type(word);
      await hold(35);
    }
    await hold(300);
  });
  run(editors.magick, [
    ...frames,
    '-loop',
    '0',
    '+dither',
    '-layers',
    'Optimize',
    'media/walkthrough/lens.gif',
  ]);
}

const sandbox = createSandbox();
try {
  await drawIcon(sandbox);
  packageVsix();
  await record(sandbox);
} finally {
  sandbox.remove();
}

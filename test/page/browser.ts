import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../scripts/lib/editors.mjs';

const executablePath = findChromium();
const skipped = !executablePath && process.env.CI !== 'true';
if (skipped)
  console.error('\n!!! THE REPORT PAGE WAS NOT TESTED: there is no chromium on PATH. !!!\n');

export const browserTest = test.skipIf(skipped);

let browser;
beforeAll(async () => {
  if (skipped) return;
  if (!executablePath) throw new Error('CI needs chromium on PATH.');
  const args = ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  browser = await chromium.launch({ executablePath, args });
});
afterAll(() => browser?.close());

/** Opens a file. The test fails if the page logs an error or asks for more than local files. */
export async function openFile(path, { script, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...options });
  page.setDefaultTimeout(100_000);
  const faults = [];
  await page.context().route(
    (url) => url.protocol !== 'file:',
    (route) => (faults.push(route.request().url()), route.abort()),
  );
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  if (script) await page.addInitScript(script);
  await page.goto(pathToFileURL(path).href);
  // The treemap is drawn again a frame after the first layout has given it its width.
  for (let frame = 0; frame < 3; frame++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
  return { page, faults };
}

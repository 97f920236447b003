import { chromium } from 'playwright-core';

/** A page that can reach nothing but the loopback interface. Close it with `browser.close()`. */
export async function openPage(executablePath, env, options = {}) {
  const args = ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({ executablePath, env, args });
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, ...options });
  await page.context().route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  // Generous on purpose: it only stops a hang.
  page.setDefaultTimeout(120_000);
  return { browser, page };
}

// Runs the editor suite on the last build. An argument keeps only the cases whose title holds it.
import { findChromium, findCodeServer, downloadDesktop } from '../../scripts/lib/editors.mjs';
import { packageVsix } from '../../scripts/lib/vsix.mjs';
import { runInBrowser } from './in-browser.mjs';
import { runInCodeServer, runInDesktop } from './in-host.mjs';
import { runPackageCases } from './package.mjs';

const filter = process.argv[2] ?? '';
const results = [];

function report(result) {
  results.push(result);
  console.log(`${result.error ? '✗' : '✓'} ${result.title}`);
  if (result.error) console.log(result.error.replace(/^/gm, '    '));
}

function skip(what) {
  const rule = '!'.repeat(80);
  const advice = 'Install code-server and chromium, as .ci/run does.';
  console.error(`\n${rule}\n${what} DID NOT RUN: no editor was found for it.\n${advice}\n${rule}`);
  if (process.env.CI === 'true') process.exitCode = 1;
}

packageVsix();
await runPackageCases(filter, report);

const editors = { codeServer: findCodeServer(), chromium: findChromium() };
if (editors.codeServer && editors.chromium) {
  await runInCodeServer(editors, filter, report);
  await runInBrowser(editors, filter, report);
} else {
  const desktop = await downloadDesktop();
  if (desktop) await runInDesktop(desktop, filter, report);
  skip(desktop ? 'THE BROWSER SUITE' : 'THE EDITOR SUITE');
}

const failures = results.filter(({ error }) => error).length;
console.log(`\n${results.length - failures} passed, ${failures} failed.`);
if (failures > 0 || results.length === 0) process.exitCode = 1;

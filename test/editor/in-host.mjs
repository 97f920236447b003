// Bundles host/*.case.mjs and runs them inside a real extension host.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { openPage } from '../../scripts/lib/browser.mjs';
import { CodeServer } from '../../scripts/lib/code-server.mjs';
import { createProfile, profileFlags } from '../../scripts/lib/profile.mjs';
import { ROOT } from '../../scripts/lib/project.mjs';
import { createSandbox } from '../../scripts/lib/sandbox.mjs';

const HOST = join(ROOT, 'test/editor/host');
// Inside the extension's folder, so that the host gives the suite the extension's own `vscode`.
const SUITE = join(ROOT, '.cache/editor/suite.cjs');
const PATHS = { extensionDevelopmentPath: ROOT, extensionTestsPath: SUITE };
const SILENCE_MS = 400_000;

async function bundleSuite() {
  const files = readdirSync(HOST).filter((file) => file.endsWith('.case.mjs'));
  const contents = `
    import { runSuite } from './suite.mjs';
    ${files.map((file, index) => `import cases${index} from './${file}';`).join('\n')}
    export const run = () => runSuite({ ${files.map((_, index) => `...cases${index}`)} });`;
  await build({
    stdin: { contents, resolveDir: HOST },
    outfile: SUITE,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
}

/** Passes on the lines that the suite appends, up to the `null` with which it ends. */
async function relay(file, report, ended) {
  let seen = 0;
  for (let heard = Date.now(); Date.now() - heard < SILENCE_MS; await pause(200)) {
    const over = ended();
    for (const line of readFileSync(file, 'utf8').split('\n').slice(seen, -1)) {
      if (line === 'null') return;
      report(JSON.parse(line));
      seen += 1;
      heard = Date.now();
    }
    if (over) break;
  }
  report({ title: 'The extension host runs the suite to its end', error: 'It stopped early.' });
}

async function inSandbox(filter, launch) {
  await bundleSuite();
  const sandbox = createSandbox();
  const results = join(sandbox.root, 'results.jsonl');
  writeFileSync(results, '');
  // A workspace file, so that a case can add a second folder without restarting the host.
  const workspace = join(sandbox.root, 'suite.code-workspace');
  writeFileSync(workspace, JSON.stringify({ folders: [{ path: sandbox.workspace('first') }] }));
  const env = { ...sandbox.env, FOOTPRINT_RESULTS: results, FOOTPRINT_FILTER: filter };
  try {
    await launch({ workspace, profile: createProfile(sandbox.folder('profile')), env, results });
  } finally {
    sandbox.remove();
  }
}

export function runInCodeServer({ codeServer, chromium }, filter, report) {
  return inSandbox(filter, async ({ workspace, profile, env, results }) => {
    const server = new CodeServer(codeServer, profile, env);
    const { browser, page } = await openPage(chromium, env);
    try {
      await server.start(['--disable-workspace-trust']);
      await page.goto(server.url(workspace, PATHS));
      await relay(results, report, () => page.isClosed());
    } finally {
      await browser.close();
      await server.stop();
    }
  });
}

export function runInDesktop(vscodeExecutablePath, filter, report) {
  return inSandbox(filter, async ({ workspace, profile, env, results }) => {
    const launchArgs = [workspace, ...profileFlags(profile)];
    let ended = false;
    const editor = runTests({ ...PATHS, vscodeExecutablePath, launchArgs, extensionTestsEnv: env })
      .catch((error) => report({ title: 'Desktop VS Code ends cleanly', error: String(error) }))
      .finally(() => (ended = true));
    await Promise.all([editor, relay(results, report, () => ended)]);
  });
}

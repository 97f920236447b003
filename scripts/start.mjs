// Opens the extension on the example workspace, in the best editor that can be had.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { CodeServer } from './lib/code-server.mjs';
import { downloadDesktop, findCodeServer } from './lib/editors.mjs';
import { createProfile, profileFlags } from './lib/profile.mjs';
import { build, CLI, EXAMPLE, node, onPath, ROOT, run, VSIX } from './lib/project.mjs';
import { packageVsix } from './lib/vsix.mjs';

const FIRST_FILE = join(EXAMPLE, 'tools/support-tools.json');
const PROFILE = join(ROOT, '.cache/start');
const DESKTOP_ARGS = [`--extensionDevelopmentPath=${ROOT}`, EXAMPLE, FIRST_FILE];

function inCode() {
  const code = onPath('code');
  if (!code) return false;
  run(code, ['--new-window', ...DESKTOP_ARGS]);
  return true;
}

async function inCodeServer() {
  const program = findCodeServer();
  if (!program) return false;
  const server = new CodeServer(program, createProfile(PROFILE));
  await server.start(['--disable-workspace-trust']);
  const url = server.url(EXAMPLE, { extensionDevelopmentPath: ROOT, openFile: FIRST_FILE });
  console.log(`Footprint Lens is running. Open this address, and stop with Ctrl+C:\n\n${url}\n`);
  const opener = onPath(process.platform === 'darwin' ? 'open' : 'xdg-open');
  if (opener && process.stdout.isTTY) spawn(opener, [url], { stdio: 'ignore' }).unref();
  return true;
}

async function inDownloadedCode() {
  const desktop = await downloadDesktop();
  if (!desktop) return false;
  const own = profileFlags(createProfile(PROFILE));
  run(desktop, [...own, '--disable-workspace-trust', ...DESKTOP_ARGS]);
  return true;
}

function inTerminal() {
  packageVsix();
  console.log("\nNo editor was found, so here is the example workspace's report.\n");
  node([CLI, 'report', EXAMPLE]);
  console.log(`\nTo see it live, install the extension:\n\n  code --install-extension "${VSIX}"\n`);
  console.log('Or run "Extensions: Install from VSIX…" in VS Code, Cursor or VSCodium.');
}

build();
if (!(inCode() || (await inCodeServer()) || (await inDownloadedCode()))) inTerminal();

// Runs windows/*.case.mjs on the last build with Windows' own Node: under Wine, or on Windows itself.
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { findWindowsNode, skipStage } from '../../scripts/lib/platforms.mjs';
import { CLI, EXAMPLE, node as localNode, onPath, ROOT } from '../../scripts/lib/project.mjs';
import { createSandbox } from '../../scripts/lib/sandbox.mjs';

const NATIVE = process.platform === 'win32';
const PRODUCT = 'Footprint Lens';
const HANG_MS = 600_000;

const node = NATIVE ? process.execPath : onPath('wine') && findWindowsNode();
if (!node) skipStage('THE WINDOWS SUITE', "Wine and Windows' Node");

const sandbox = createSandbox();
const log = join(sandbox.root, 'output.txt');
const env = {
  ...sandbox.env,
  WINEPREFIX: join(sandbox.root, 'wine'),
  WINEDEBUG: '-all',
  // No .NET or browser engine to download, and no entries in the desktop's menus.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=d',
  // Wine names files in the locale's encoding.
  LC_ALL: 'C.UTF-8',
};

/** Under Wine, Node's standard streams must be files. */
function run(command, args, cwd) {
  const file = openSync(log, 'a+');
  const { status } = spawnSync(command, args, {
    cwd,
    env,
    stdio: [file, file, file],
    timeout: HANG_MS,
  });
  closeSync(file);
  return status;
}

async function install(folder) {
  cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
  const example = sandbox.workspace('example');
  cpSync(EXAMPLE, example, { recursive: true });
  // Pinned by this machine's Node, for Windows' to agree with.
  localNode([CLI, 'pin'], { cwd: example, env, stdio: 'pipe' });
  cpSync(example, join(folder, 'example'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  const entryPoints = [join(ROOT, 'test/platforms/windows/suite.mjs')];
  await build({ entryPoints, outfile: join(folder, 'suite.cjs'), bundle: true, platform: 'node' });
}

try {
  const folder = join(NATIVE ? sandbox.root : join(env.WINEPREFIX, 'drive_c'), PRODUCT);
  const args = ['suite.cjs', process.argv[2] ?? ''];
  if (!NATIVE) {
    run('wineboot', ['--init']);
    run('wine', ['winecfg', '-v', 'win10']);
    // Wine offers the whole of this machine as Z:.
    rmSync(join(env.WINEPREFIX, 'dosdevices/z:'), { force: true });
    cpSync(node, join(folder, 'node.exe'));
  }
  await install(folder);
  writeFileSync(log, '');
  const status = NATIVE ? run(node, args, folder) : run('wine', ['node.exe', ...args], folder);
  console.log(readFileSync(log, 'utf8'));
  process.exitCode = status === 0 ? 0 : 1;
} finally {
  // It ends the processes of this prefix alone.
  if (!NATIVE) run('wineserver', ['--kill']);
  sandbox.remove();
}

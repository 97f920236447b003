// Finds the editors and the browser that `npm start` and the editor suite can use.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isProgram, onPath, ROOT } from './project.mjs';

/** The words that start code-server: FOOTPRINT_CODE_SERVER, the copy of `.ci/run`, or PATH's. */
export function findCodeServer() {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const program = [
    process.env.FOOTPRINT_CODE_SERVER,
    join(cache, 'footprint-lens/code-server/bin/code-server'),
    onPath('code-server'),
  ].find((file) => file && isProgram(file));
  if (!program) return undefined;

  // conda-forge's wrapper takes `node` from PATH, and an older Node kills the extension host.
  const prefix = dirname(dirname(realpathSync(program)));
  const direct = [join(prefix, 'bin/node'), join(prefix, 'share/code-server/out/node/entry.js')];
  return direct.every((file) => existsSync(file)) ? direct : [program];
}

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  return process.env.FOOTPRINT_CHROMIUM || names.map(onPath).find(Boolean);
}

/** Desktop VS Code, downloaded once into .vscode-test. Undefined where it can't be had. */
export async function downloadDesktop() {
  const headless = process.platform === 'linux' && !process.env.DISPLAY;
  if (headless && !process.env.WAYLAND_DISPLAY) {
    console.log('Desktop VS Code needs a display, and there is none.');
    return undefined;
  }
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  try {
    return await downloadAndUnzipVSCode({ cachePath: join(ROOT, '.vscode-test') });
  } catch (error) {
    console.log(`Desktop VS Code could not be downloaded: ${error.message}`);
    return undefined;
  }
}

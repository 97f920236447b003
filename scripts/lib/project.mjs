// Only Node's own modules here: this runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');
export const VSIX = join(ROOT, 'footprint-lens.vsix');
export const EXAMPLE = join(ROOT, 'examples/support-desk');

const WINDOWS = process.platform === 'win32';

export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Runs a program in the project's folder, and throws if it fails. */
export function run(command, args, options = {}) {
  // Windows starts a .cmd file only through its shell.
  const shell = WINDOWS && /\.cmd$/i.test(command);
  const [file, ...rest] = [command, ...args].map((word) => (shell ? `"${word}"` : word));
  const settings = { cwd: ROOT, stdio: 'inherit', encoding: 'utf8', shell, ...options };
  const { status, signal, error, stdout } = spawnSync(file, rest, settings);
  if (error) throw error;
  if (status !== 0) throw new Error(`${[command, ...args].join(' ')} failed (${status ?? signal})`);
  return stdout;
}

export const node = (args, options) => run(process.execPath, args, options);

export const npm = (args, options) => run(onPath('npm') ?? 'npm', args, options);

/** Runs a program of an installed package. */
export function tool(name, args, bin = name) {
  const manifest = join(ROOT, 'node_modules', name, 'package.json');
  const bins = readJson(manifest).bin;
  node([join(dirname(manifest), bins[bin] ?? bins), ...args]);
}

export function onPath(name) {
  const names = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(isProgram);
}

export function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** `npm install --global` from git passes its own mode on to `prepare`, so ours is spelled out. */
export function npmIn(folder) {
  const here = ['--global=false', '--prefix', folder, '--include=dev', '--dry-run=false'];
  return [...here, '--ignore-scripts', '--no-audit', '--no-fund'];
}

export function installMissing() {
  const wanted = Object.keys(readJson(join(ROOT, 'package.json')).devDependencies);
  if (wanted.every((name) => existsSync(join(ROOT, 'node_modules', name, 'package.json')))) return;
  console.log('Installing dependencies…');
  npm(['install', ...npmIn(ROOT), '--no-save']);
}

export function build() {
  installMissing();
  node(['esbuild.mjs']);
}

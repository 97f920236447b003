// Starts the GitHub Action. A clone has no dist/, so it is first built in a temporary folder,
// where npm sees nothing of the repository that is checked.
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installForBuild } from './lib/build-packages.mjs';
import { node, ROOT } from './lib/project.mjs';

const BUNDLE = 'dist/action.js';
const NOT_BUILT = ['.git', '.cache', 'node_modules', 'test'].map((name) => join(ROOT, name));

function build() {
  const cwd = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'footprint-lens-'));
  cpSync(ROOT, cwd, { recursive: true, filter: (path) => !NOT_BUILT.includes(path) });
  installForBuild(cwd);
  node(['esbuild.mjs'], { cwd });
  return cwd;
}

const folder = existsSync(join(ROOT, BUNDLE)) ? ROOT : build();
await import(pathToFileURL(join(folder, BUNDLE)).href);

// Starts the GitHub Action. A clone has no dist/, so it is first built in a temporary folder,
// where npm sees nothing of the repository that is checked.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { node, npm, readJson, ROOT } from './lib/project.mjs';

const BUNDLE = 'dist/action.js';
const SOURCES = ['src', 'scripts/lib', 'docs', 'esbuild.mjs', 'tsconfig.json'];
const NAMED_PACKAGE = /(?:from '|import\('|node_modules\/)((?:@[\w.-]+\/)?[\w.-]+)/g;

/** The packages that the build names. Those of the tests would take much longer to install. */
function neededPackages({ devDependencies }) {
  const code = readdirSync(join(ROOT, 'src'), { recursive: true })
    .flatMap((file) => (file.endsWith('.ts') ? join('src', file) : []))
    .concat('esbuild.mjs')
    .map((file) => readFileSync(join(ROOT, file), 'utf8'));
  const names = new Set([...code.join('\n').matchAll(NAMED_PACKAGE)].map(([, name]) => name));
  return Object.fromEntries(Object.entries(devDependencies).filter(([name]) => names.has(name)));
}

function build() {
  const cwd = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'footprint-lens-'));
  for (const path of [...SOURCES, 'package-lock.json'])
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  const manifest = readJson(join(ROOT, 'package.json'));
  manifest.devDependencies = neededPackages(manifest);
  writeFileSync(join(cwd, 'package.json'), JSON.stringify(manifest));
  const quietly = ['--no-audit', '--no-fund', '--loglevel=error'];
  npm(['ci', '--include=dev', '--ignore-scripts', ...quietly], { cwd });
  node(['esbuild.mjs'], { cwd });
  return cwd;
}

const folder = existsSync(join(ROOT, BUNDLE)) ? ROOT : build();
await import(pathToFileURL(join(folder, BUNDLE)).href);

// Installs the CLI as a user would, and checks that it prices the example as the checkout does.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { NOTICES } from './lib/notices.mjs';
import { CLI, EXAMPLE, node, npm, ROOT, run } from './lib/project.mjs';
import { createSandbox } from './lib/sandbox.mjs';

const sandbox = createSandbox();
const workspace = sandbox.workspace('workspace');
const captured = { cwd: workspace, env: sandbox.env, stdio: ['ignore', 'pipe', 'inherit'] };

function tarball() {
  const folder = sandbox.folder('packed');
  npm(['pack', '--loglevel', 'warn', '--pack-destination', folder]);
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the files as they are now, committed or not. */
function gitUrl() {
  const folder = sandbox.folder('repository');
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of run('git', list, { stdio: 'pipe' }).split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const git = (...args) => run('git', args, { ...captured, cwd: folder });
  git('-c', 'init.defaultBranch=main', 'init');
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test');
  return `git+${pathToFileURL(folder)}`;
}

function check(title, source) {
  const prefix = sandbox.folder(title);
  npm(['install', '--prefix', prefix, '--no-audit', '--no-fund', source], { cwd: prefix });
  const bin = process.platform === 'win32' ? 'footprint.cmd' : 'footprint';
  const report = run(join(prefix, 'node_modules/.bin', bin), ['report', '--json'], captured);
  const expected = JSON.parse(node([CLI, 'report', '--json'], captured));

  assert.deepEqual(JSON.parse(report), expected);
  // Only a source file shows that the grammars were packed.
  assert.ok(expected.items.some(({ file }) => file.endsWith('.py')));
  assert.ok(existsSync(join(prefix, 'node_modules/footprint-lens', NOTICES)));
  assert.ok(existsSync(join(prefix, 'node_modules/footprint-lens/skills/lower-floor/SKILL.md')));
  console.log(`✓ Installed from the ${title}, the CLI gives the checkout's report.`);
}

try {
  cpSync(EXAMPLE, workspace, { recursive: true });
  check('tarball', tarball());
  check('git URL', gitUrl());
} finally {
  sandbox.remove();
}

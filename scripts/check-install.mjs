// Installs the CLI as a user would, and checks that it prices the example as the checkout does.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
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
function cleanClone() {
  const folder = sandbox.folder('repository');
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of run('git', list, { stdio: 'pipe' }).split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const git = (...args) => run('git', args, { ...captured, cwd: folder });
  git('-c', 'init.defaultBranch=main', 'init');
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test');
  return folder;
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

/** The Action has to build itself there, and then sees an uncommitted change. */
function checkAction(clone) {
  const temporary = sandbox.folder('runner');
  const summary = join(temporary, 'summary.md');
  writeFileSync(summary, '');
  writeFileSync(join(clone, 'examples/support-desk/CLAUDE.md'), 'Be brief.\n');
  const inputs = { INPUT_BASE: 'HEAD', INPUT_DIRECTORY: 'examples/support-desk' };
  const runner = { RUNNER_TEMP: temporary, GITHUB_WORKSPACE: clone, GITHUB_STEP_SUMMARY: summary };
  const env = { ...process.env, ...inputs, ...runner };
  spawnSync(process.execPath, ['scripts/action.mjs'], { cwd: clone, env, stdio: 'pipe' });
  assert.match(readFileSync(summary, 'utf8'), /CLAUDE\.md/);
  console.log('✓ From a clean clone, the Action builds itself and writes its summary.');
}

try {
  cpSync(EXAMPLE, workspace, { recursive: true });
  check('tarball', tarball());
  const clone = cleanClone();
  check('git URL', `git+${pathToFileURL(clone)}`);
  checkAction(clone);
} finally {
  sandbox.remove();
}

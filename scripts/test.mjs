// `npm test` runs the CHECKS. Name stages, or `quick`, to run others. `install` needs the registry.
import { build, CLI, EXAMPLE, node, tool } from './lib/project.mjs';

const CHECKS = {
  lint: () => tool('eslint', ['.']),
  format: () => tool('prettier', ['--check', '--log-level', 'warn', '.']),
  types: () => tool('typescript', [], 'tsc'),
  gate: () => ['.', EXAMPLE].forEach((folder) => node([CLI, 'check', folder])),
  unit: () => tool('vitest', ['run']),
  editor: () => node(['test/editor/run.mjs']),
  neovim: () => node(['test/platforms/neovim.mjs']),
  windows: () => node(['test/platforms/windows.mjs']),
};

// Most tests in these folders start a process or a browser, and these files try many inputs.
const SLOW = [
  '{action,agents,cli,server,servers,page,plan,languages/measured,tools,usage,hook}/**',
  '**/{fuzz,robustness,typing,differential}.test.ts',
  'project/{cache,fixes,live}.test.ts',
].map((glob) => `--exclude=test/${glob}`);
const STAGES = {
  ...CHECKS,
  core: () => tool('vitest', ['run', ...SLOW]),
  install: () => node(['scripts/check-install.mjs']),
};
const QUICK = ['types', 'gate', 'core'];

const asked = process.argv.slice(2).flatMap((name) => (name === 'quick' ? QUICK : name));
const names = asked.length > 0 ? asked : Object.keys(CHECKS);
const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) {
  console.error(`No stage is named "${unknown}". The stages: ${Object.keys(STAGES).join(', ')}.`);
  process.exit(2);
}

// Most stages run what is in dist/.
build();

const failed = [];
for (const name of names) {
  console.log(`\n== ${name}`);
  try {
    STAGES[name]();
  } catch (error) {
    console.error(error.message);
    failed.push(name);
  }
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(', ')}.`);
  process.exitCode = 1;
}

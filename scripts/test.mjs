// `npm test` runs every stage but `install`, which needs the registry. Name stages to run fewer.
import { build, CLI, EXAMPLE, node, tool } from './lib/project.mjs';

const CHECKS = {
  lint: () => tool('eslint', ['.']),
  format: () => tool('prettier', ['--check', '--log-level', 'warn', '.']),
  types: () => tool('typescript', [], 'tsc'),
  gate: () => ['.', EXAMPLE].forEach((folder) => node([CLI, 'check', folder])),
  unit: () => tool('vitest', ['run']),
  editor: () => node(['test/editor/run.mjs']),
};
const STAGES = { ...CHECKS, install: () => node(['scripts/check-install.mjs']) };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) {
  console.error(`No stage is named "${unknown}". The stages: ${Object.keys(STAGES).join(', ')}.`);
  process.exit(2);
}

// The gate, unit and editor stages run what is in dist/.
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

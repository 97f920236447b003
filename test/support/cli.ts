import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Runs the built CLI as a user would. */
export function footprint(cwd, args, options = {}) {
  const run = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...options,
  });
  return { code: run.status, out: run.stdout, err: run.stderr };
}

export function reportIn(cwd, ...args) {
  const { code, out, err } = footprint(cwd, ['report', '--json', ...args]);
  if (code !== 0) throw new Error(err);
  return JSON.parse(out);
}

export const textOf = (root, file) => readFileSync(join(root, file), 'utf8');

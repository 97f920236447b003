import { run } from '../../src/cli/run';

/** Runs the CLI in this process. */
export async function footprint(root, ...args) {
  const result = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => (result[name] += text) });
  const fake = {
    argv: ['node', 'footprint', ...args],
    cwd: () => root,
    env: process.env,
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  };
  return Object.assign(result, { code: await run(fake, new URL('../../dist/', import.meta.url)) });
}

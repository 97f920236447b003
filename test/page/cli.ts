import { Readable } from 'node:stream';
import { run } from '../../src/cli/run';

/** Runs the CLI in this process, with the assets of the last build. */
export async function footprint(cwd, ...args) {
  const output = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => (output[name] += text) });
  const code = await run(
    {
      argv: ['node', 'footprint', ...args],
      cwd: () => cwd,
      env: process.env,
      stdin: Readable.from([]),
      stdout: stream('stdout'),
      stderr: stream('stderr'),
    },
    new URL('../../dist/', import.meta.url),
  );
  return { code, ...output };
}

/** An Anthropic tool whose description is `words` words long. */
export const tool = (name, words, more = {}) => ({
  name,
  description: 'word '.repeat(words).trim(),
  input_schema: { type: 'object', properties: {} },
  ...more,
});

/** What `report --html` puts in the page. */
export async function pageData(root, ...args) {
  const { stdout } = await footprint(root, 'report', ...args, '--html');
  return JSON.parse(/id="data">(.*?)<\/script>/.exec(stdout)[1]);
}

export const skill = (name) => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Use it to ${name} a release of the product.\n---\nSteps.\n`,
});

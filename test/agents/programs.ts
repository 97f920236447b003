import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../src/cli/run';
import { textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { NODE_MODULES } from '../support/stand-in';
import { CACHE } from '../tools/running';

export const PYTHON = join(CACHE, 'footprint-lens/model-sdks/bin/python');

/** Distinct sentences, about 20 tokens each. */
export const rules = (topic: string, count: number): string[] =>
  Array.from(
    { length: count },
    (_, at) =>
      `Rule ${at + 1} on ${topic}: look the parcel up first, and tell the sender what comes next.`,
  );

/** Runs the CLI in this process, which spares each of the many runs its start. */
export async function footprint(cwd: string, args: string[], env = {}) {
  const written = { out: '', err: '' };
  const stream = (name: 'out' | 'err') => ({ write: (text: string) => (written[name] += text) });
  const streams = { stdin: process.stdin, stdout: stream('out'), stderr: stream('err') };
  const own = {
    argv: ['node', 'footprint', ...args],
    cwd: () => cwd,
    env: { ...process.env, ...env },
  };
  const code = await run({ ...own, ...streams } as never, new URL('../../dist/', import.meta.url));
  return { code, ...written };
}

export const reportIn = async (root: string) =>
  JSON.parse((await footprint(root, ['report', '--json'])).out);

/** A repository in which the real SDKs are installed. */
export function app(files: Record<string, unknown>): string {
  const root = tempFolder({ '.gitignore': 'node_modules\n.env\nprivate/\n', ...files });
  symlinkSync(NODE_MODULES, join(root, 'node_modules'), 'junction');
  return root;
}

export const capture = (root: string, command = [process.execPath, 'agent.mjs'], env = {}) =>
  footprint(root, ['capture', '--agent', 'desk', '--', ...command], env);

export const agentsIn = async (root: string) =>
  (await reportIn(root)).surfaces.filter(({ kind }) => kind === 'agent');

export function edit(root: string, file: string, from: string | RegExp, to: string): void {
  const text = textOf(root, file);
  if (text.replace(from, to) === text) throw new Error(`${file} has no ${from}`);
  writeFiles(root, { [file]: text.replace(from, to) });
}

/** Posts a body as a home-made client would, so that no reader knows the agent. */
export const ASK = `const ask = (body) => fetch(process.env.OPENAI_BASE_URL + '/responses', {
  method: 'POST', body: JSON.stringify(Object.fromEntries([['model', 'gpt-5'], ['input', 'Hello'], ...body])) });
`;

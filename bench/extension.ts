import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Row } from './figures';

const ACTIVATION = fileURLToPath(new URL('activation.mjs', import.meta.url));
const BUNDLED = new URL('../.cache/meta/extension.ts.json', import.meta.url);

export const activate: Row = async () => {
  const output = execFileSync(process.execPath, [ACTIVATION], { encoding: 'utf8' });
  const ms = /"activationMs":([\d.]+)/.exec(output)?.[1];
  if (!ms) throw new Error(`No editor started the extension; .ci/run installs one.\n${output}`);
  const { inputs } = JSON.parse(readFileSync(BUNDLED, 'utf8')) as { inputs: object };
  const counting = Object.keys(inputs).filter((file) => /tiktoken|tokenizer/.test(file));
  return [
    { what: 'activate() in the extension host', value: Number(ms), unit: 'ms', atMost: 50 },
    { what: "Tokenizer files in the host's bundle", value: counting.length, unit: '', atMost: 0 },
  ];
};

import { readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { ReadAsset } from '../core/base/files';
import { plainLines } from '../core/base/text/escape';

/** What a command gets of the process, so that a test can stand in for it. */
export interface Terminal {
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdin: Readable & { isTTY?: boolean };
  /** The folder of the files that ship with the product. */
  assets: URL;
  readAsset: ReadAsset;
  /** Both add a line end, and make control characters in the text visible. */
  print(text: string): void;
  warn(text: string): void;
  /** Text that a program may read on. Only on a terminal are control characters made visible. */
  printData(text: string): void;
  printJson(value: unknown): void;
  /** 0 fine, 1 the gate refused or a tool failed. For 2, throw a UserError. */
  exitCode: number;
}

export type Process = Pick<NodeJS.Process, 'argv' | 'cwd' | 'env' | 'stdin' | 'stdout' | 'stderr'>;

export function terminalOf(process: Process, assets: URL): Terminal {
  return {
    cwd: process.cwd(),
    env: process.env,
    get stdin() {
      return process.stdin;
    },
    assets,
    readAsset: (name) => readFileSync(new URL(name, assets)),
    print: (text) => void process.stdout.write(`${plainLines(text)}\n`),
    warn: (text) => void process.stderr.write(`${plainLines(text)}\n`),
    printData(text) {
      const shown = process.stdout.isTTY ? text.split('\t').map(plainLines).join('\t') : text;
      process.stdout.write(`${shown}\n`);
    },
    // JSON leaves C1 controls as they are; escaping them again changes no value.
    printJson: (value) =>
      void process.stdout.write(`${plainLines(JSON.stringify(value, null, 2))}\n`),
    exitCode: 0,
  };
}

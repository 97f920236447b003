import { dirname, resolve } from 'node:path';
import { Option } from 'commander';
import { UserError } from '../core/base/errors/user-error';
import { PERCENTAGE } from '../core/config/config';
import type { Amount } from '../core/config/config';
import { DiskFiles } from '../node/disk-files';

export const modelOption = (): Option =>
  new Option(
    '--model <id>',
    'the model to count for; "foundry" and "fak" estimate from the length of the text',
  );

export const jsonOption = (): Option => new Option('--json', 'print JSON');

/** Parses the value of `option` as a whole number of at least `least`. */
export function countFor(option: string, least = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new UserError('notACount', option, text, least);
  };
}

export function growthArgument(text: string): Amount {
  if (PERCENTAGE.test(text)) return text as Amount;
  if (/^\d+$/.test(text)) return Number(text);
  throw new UserError('notAGrowth', text);
}

export const timeoutOption = (description: string, seconds: number): Option =>
  new Option('--timeout <seconds>', description).default(seconds).argParser((text) => {
    const value = Number(text);
    if (value > 0 && value <= 86_400) return value;
    throw new UserError('notSeconds', text);
  });

/** Its error leaves the value out, since that may be a secret. */
export const inputOption = (): Option =>
  new Option('--input <id=value>', 'the value of ${input:id}; repeat it for more').argParser(
    (text, earlier?: Map<string, string>) => {
      const sign = text.indexOf('=');
      if (sign < 1) throw new UserError('inputInvalid');
      return new Map(earlier).set(text.slice(0, sign), text.slice(sign + 1));
    },
  );

/** The text of a file that an argument names. */
export function fileArgument(cwd: string, name: string): string {
  const path = resolve(cwd, name);
  const text = new DiskFiles(dirname(path)).read(path);
  if (text === undefined) throw new UserError('fileMissing', name);
  return text;
}

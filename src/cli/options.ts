import { Option } from 'commander';
import { UserError } from '../core/base/errors/user-error';

export const modelOption = (): Option =>
  new Option('--model <id>', 'a model id or alias, or the estimator "foundry" or "fak"');

export const jsonOption = (): Option => new Option('--json', 'print JSON');

/** Parses the value of `option` as a whole number of at least `least`. */
export function countFor(option: string, least = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new UserError('notACount', option, text, least);
  };
}

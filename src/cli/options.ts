import { InvalidArgumentError, Option } from 'commander';

export const modelOption = (): Option =>
  new Option('--model <id>', 'a model id or alias, or the estimator "foundry" or "fak"');

export const jsonOption = (): Option => new Option('--json', 'print JSON');

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

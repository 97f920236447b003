import type { CommandFix, Problem } from '../../base/problem';
import { TITLES } from '../../base/titles';
import { TIES_FILE } from '../../languages/measured/inputs';
import { lensAt } from './lens';
import type { LensProvider } from './lens';

type MeasureOffer = CommandFix & { command: 'measureServer' };

export function measureOffer({ proposal }: Problem): MeasureOffer {
  return { title: TITLES.measureServer, command: 'measureServer', proposal };
}

/** Over a server whose tools were not read, and over a change that has to be measured. */
export const measureLenses: LensProvider = (file, _items, { readings }) =>
  (readings.files.get(TIES_FILE)?.problems ?? [])
    .filter((problem) => problem.file === file && problem.proposal)
    .map((problem) => ({ ...lensAt(problem.range), ...measureOffer(problem) }));

import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { FILE_START } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import { percent } from '../../ledger/figures';
import { joined } from '../wording';

export interface Lens {
  range: Range;
  title: string;
  command?: 'defer' | 'load' | 'deferCold' | 'measureServer' | 'rebuildIndex';
  ids?: string[];
}

/** The lenses of one kind of file. `items` are that file's, in the shown model. */
export type LensProvider = (file: string, items: Item[], project: ProjectView) => Lens[];

export function lensAt({ start }: Range, ...parts: (string | false | undefined)[]): Lens {
  return { range: { start, end: start }, title: joined(...parts) };
}

export function lensAtTop(...parts: (string | false | undefined)[]): Lens {
  return lensAt(FILE_START, ...parts);
}

/** Where tokens that an item sends on every turn are booked. */
export function shareOf(item: Item, project: ProjectView, tokens = item.floorTokens): string {
  if (item.account === 'personal') return 'personal, never gated';
  if (project.backlog !== undefined) return 'adding up the floor…';
  if (!project.shown.counts(item)) {
    const counted = project.readings.files.get(item.placed.owner)?.counted;
    return counted ? 'counted once, in another file' : 'not on the floor';
  }
  if (item.account === 'servers') return 'beside the floor';
  return `${percent(tokens, project.shown.tally.floor)} of floor`;
}

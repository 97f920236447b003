import { FILE_START } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import { HOSTS } from '../../hosts/hosts';
import { percent } from '../../ledger/figures';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { Pricer } from '../../pricing/pricer';
import type { ProjectView } from '../../project/view';
import { placementOf, surfaceOfFile } from '../surfaces/choose';
import { joined, abbreviated } from '../wording';
import type { Optional } from '../wording';
import type { CommandFix } from '../../base/problem';

/** It leaves room for a tool's bill and its Defer. */
const LONGEST_TITLE = 28;

export interface Lens extends Pick<CommandFix, 'title' | 'ids' | 'surface' | 'proposal'> {
  range: Range;
  command?:
    | 'defer'
    | 'load'
    | 'deferCold'
    | 'measureServer'
    | 'measureAgent'
    | 'measureHooks'
    | 'rebuildIndex'
    | 'showReport';
  catalog?: boolean;
  /** The item whose size the title starts with, and the pricer of that figure. */
  counts?: { item: Item; pricer?: Pricer };
}

/**
 * The lenses of one kind of file. `items` are that file's, in the shown model, and `surface` is the
 * one that the status bar names for it.
 */
export type LensProvider = (
  file: string,
  items: Item[],
  project: ProjectView,
  surface: Surface | undefined,
) => Lens[];

export function lensAt({ start }: Range, ...parts: Optional[]): Lens {
  return { range: { start, end: start }, title: joined(...parts) };
}

export function counting(item: Item, pricer: Pricer | undefined, lens: Lens): Lens {
  return Object.assign(lens, { counts: { item, pricer } });
}

export function lensAtTop(...parts: Optional[]): Lens {
  return lensAt(FILE_START, ...parts);
}

export function titleOf({ title }: Surface): string {
  return abbreviated(title, LONGEST_TITLE);
}

/** How much of its surface an item's tokens are, or why it is on none. */
export function shareOf(
  item: Item,
  project: ProjectView,
  surface = surfaceOfFile(project, item.entry.file),
  tokens?: number,
): string {
  if (item.entry.waiting) return 'waiting for a syntax error to be fixed';
  if (item.account === 'personal') return 'your own, in no budget';
  if (project.backlog !== undefined) return 'adding up the floor…';
  const placement = placementOf(item, project, surface);
  if (placement) {
    const { surface: holder, row } = placement;
    return `${percent(tokens ?? row.tokens, holder.tokens)} of ${titleOf(holder)}`;
  }
  const isCopy =
    !project.shown.counts(item) && project.readings.files.get(item.placed.owner)?.counted;
  return isCopy ? 'counted once, in another file' : 'not on any floor';
}

/** Says that the shown host leaves a file out, why, and who does send it. */
export function notLoadedLens(item: Item, project: ProjectView): Lens[] {
  const { notLoaded } = item.entry;
  if (item.load !== 'optional' && notLoaded === undefined) return [];
  const { title } = HOSTS[project.config.host];
  return [lensAtTop(`Not loaded by ${title}${notLoaded === undefined ? '' : `: ${notLoaded}`}`)];
}

import { oncePer } from '../../base/cache';
import { groupBy } from '../../base/maps';
import { whereText } from '../../base/reach';
import type { Reach } from '../../base/reach';
import { FILE_START } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import { TITLES } from '../../base/titles';
import { HOSTS } from '../../hosts/hosts';
import { percent } from '../../ledger/figures';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { Pricer } from '../../pricing/pricer';
import type { ProjectView } from '../../project/view';
import type { RatesByModel } from '../money';
import { placementOf, surfaceOfFile } from '../surfaces/choose';
import { floorOf, joined, WAITING_BRIEFLY } from '../wording';
import type { Optional } from '../wording';
import type { CommandFix } from '../../base/problem';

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
 * one that the status bar names for it. Only a file of tools gets `rates`.
 */
export type LensProvider = (
  file: string,
  items: Item[],
  project: ProjectView,
  surface: Surface | undefined,
  rates?: RatesByModel,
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

/** A lens that runs a command, under that command's name. */
export function commandLens(range: Range, command: NonNullable<Lens['command']>): Lens {
  return { ...lensAt(range, TITLES[command]), command };
}

export function inScope(reach: Reach): string {
  return `on every turn, once the agent works ${whereText(reach)}`;
}

const bySiteFile = oncePer((all: readonly Surface[]) => groupBy(all, ({ site }) => site?.file));

/** A file of tools has one floor as a rule, which the status bar names. */
function floorName(holder: Surface, ofFile: Surface | undefined, { shown }: ProjectView): string {
  const { kind, site } = holder;
  const isOneOfSeveral = site && bySiteFile(shown.surfaces.all()).get(site.file)?.[1];
  const isClear = holder === ofFile && kind !== 'host' && kind !== 'plugin' && !isOneOfSeveral;
  return isClear ? 'the floor' : floorOf(holder);
}

/** How much of its surface an item's tokens are, or why it is on none. */
export function shareOf(
  item: Item,
  project: ProjectView,
  surface = surfaceOfFile(project, item.entry.file),
  tokens?: number,
): Optional {
  if (item.entry.waiting) return WAITING_BRIEFLY;
  if (item.account === 'personal') return "yours alone, so outside the project's budget";
  if (project.backlog !== undefined) return 'adding up the floor…';
  const placement = placementOf(item, project, surface);
  if (placement) {
    const { surface: holder, row } = placement;
    const part = tokens ?? row.tokens;
    return part > 0 && `${percent(part, holder.tokens)} of ${floorName(holder, surface, project)}`;
  }
  const isCopy =
    !project.shown.counts(item) && project.readings.files.get(item.placed.owner)?.counted;
  return isCopy ? 'a copy, counted in another file' : 'not counted in any floor';
}

/** Says that the shown host leaves a file out, why, and who does send it. */
export function notLoadedLens(item: Item, project: ProjectView): Lens[] {
  const { notLoaded } = item.entry;
  if (item.load !== 'optional' && notLoaded === undefined) return [];
  const { title } = HOSTS[project.config.host];
  return [lensAtTop(`Not loaded by ${title}${notLoaded === undefined ? '' : `: ${notLoaded}`}`)];
}

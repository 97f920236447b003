import { SLICES } from '../../config/config';
import { frequencyOf, subjectOf } from '../../ledger/frequency';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { plainLine } from '../../base/text/escape';
import { plural } from '../../base/text/format';
import { figure, frequencyText, gapsOf, percent } from '../../ledger/figures';
import { overheadText } from '../wording';
import type { Group, HrefOf, Link, Part, Row } from './types';

/** An item under this share of the floor would be a speck, so it shares a tile with its like. */
const LEAST_SHARE = 1 / 2000;
const ALWAYS_DRAWN = 12;

export interface Page {
  project: ProjectView;
  hrefOf: HrefOf;
  /** What sends something on every turn, heaviest first. */
  rows: Map<Item, Row>;
}

export function linkTo(hrefOf: HrefOf, file: string, line: number): Link | undefined {
  const href = hrefOf(file, line);
  return href === undefined ? undefined : { href, line };
}

export function rowOf(item: Item, project: ProjectView, hrefOf: HrefOf, floor: number): Row {
  const { file, name, range } = item.entry;
  return {
    id: item.id,
    name: plainLine(name),
    group: item.account as Group,
    tokens: item.floorTokens,
    figure: figure(item.floorTokens, item.resident.approximate, gapsOf(item)),
    share: percent(item.floorTokens, floor),
    where: plainLine(`${file}:${range.start.line + 1}`),
    frequency: subjectOf(item) && frequencyText(frequencyOf(item, project)),
    link: linkTo(hrefOf, file, range.start.line),
  };
}

/** The slices of the floor, heaviest first, and its overhead. */
export function partsOf({ project, rows }: Page): Part[] {
  const { floor, overhead } = project.shown.tally;
  const total = (items: Item[]): Pick<Row, 'tokens' | 'figure' | 'share'> => {
    const tokens = items.reduce((sum, item) => sum + item.floorTokens, 0);
    const approximate = items.some(({ resident }) => resident.approximate);
    const partial = items.flatMap(gapsOf);
    return { tokens, figure: figure(tokens, approximate, partial), share: percent(tokens, floor) };
  };
  const slices = SLICES.map((group): Part => {
    const items = [...rows.keys()].filter(({ account }) => account === group);
    const rest = items.slice(ALWAYS_DRAWN).filter((item) => item.floorTokens < floor * LEAST_SHARE);
    const tiles = items
      .slice(0, items.length - rest.length)
      .flatMap((item) => rows.get(item) ?? []);
    if (rest.length > 0) {
      const name = plural(rest.length, 'smaller item');
      tiles.push({ id: group, name, group, where: 'listed in the table below', ...total(rest) });
    }
    return { group, tiles, ...total(items) };
  });
  const once = {
    group: 'overhead' as const,
    tokens: overhead.tokens,
    figure: figure(overhead.tokens, project.shown.model.estimated),
    share: percent(overhead.tokens, floor),
  };
  const tile = { ...once, id: 'overhead', name: 'Overhead', where: overheadText(overhead) };
  return [...slices.sort((a, b) => b.tokens - a.tokens), { ...once, tiles: [tile] }].filter(
    ({ tokens }) => tokens > 0,
  );
}

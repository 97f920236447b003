import { oncePer } from '../../base/cache';
import { groupBy } from '../../base/maps';
import { plainLine } from '../../base/text/escape';
import { plural } from '../../base/text/format';
import { figure, frequencyText, percent, rowsFigure } from '../../ledger/figures';
import { frequencyOf, subjectOf } from '../../ledger/frequency';
import type { Slice } from '../../ledger/item';
import { overheadOf, tokensOf } from '../../ledger/parts';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { measuredGroups } from '../surfaces/before-you-type';
import { groupedBy, groupOf, GROUPS, heaviestRows } from '../surfaces/contents';
import { overheadCause } from '../surfaces/summary';
import type { LinkTo, Part, Row, Sized } from './types';

/** An item under this share of the floor would be a speck, so it shares a tile with its like. */
const LEAST_SHARE = 1 / 2000;
const ALWAYS_DRAWN = 12;

/** One surface, as the page's sections need it. */
export interface Page {
  project: ProjectView;
  linkTo: LinkTo;
  surface: Surface;
  /** What sends something on every turn, heaviest first. */
  sent: SurfaceRow[];
  reword: (message: string) => string;
}

const rowsByItem = oncePer((sent: SurfaceRow[]) => groupBy(sent, ({ item }) => item.id));

export function rowOf(row: SurfaceRow, { project, linkTo, surface, sent }: Page): Row {
  const { item, name } = row;
  const { file, range } = item.entry;
  // The page tells rows apart by id, and a tool that is mounted twice has two.
  const copy = rowsByItem(sent).get(item.id)?.indexOf(row) ?? 0;
  return {
    id: copy > 0 ? `${item.id} ${copy + 1}` : item.id,
    name: plainLine(name),
    ...sizeOf(groupOf(row), [row], surface),
    where: plainLine(`${file}:${range.start.line + 1}`),
    frequency: subjectOf(item) && frequencyText(frequencyOf(item, project)),
    link: linkTo(file, range.start.line),
  };
}

function sizeOf(group: Slice, rows: SurfaceRow[], surface: Surface): Sized {
  const [kind, tokens] = [GROUPS[group].label, tokensOf(rows)];
  return { group, kind, tokens, figure: rowsFigure(rows), share: percent(tokens, surface.tokens) };
}

/** The parts of the floor, heaviest first, and its overhead. Each one's tiles add up to it. */
export function partsOf(page: Page): Part[] {
  const { surface, sent } = page;
  const parts = groupedBy(sent, groupOf).map(({ key: group, rows }) => {
    const rest = rows
      .slice(ALWAYS_DRAWN)
      .filter((row) => row.tokens < surface.tokens * LEAST_SHARE);
    const tiles = rows.slice(0, rows.length - rest.length).map((row) => rowOf(row, page));
    if (rest.length > 0) {
      const [name, where] = [plural(rest.length, 'smaller item'), 'listed in the table below'];
      tiles.push({ id: group, name, where, ...sizeOf(group, rest, surface) });
    }
    return { tiles, ...sizeOf(group, rows, surface) };
  });
  return [...parts, overheadPart(page)].filter(({ tokens }) => tokens > 0);
}

/** The same for all that a host sends before the user types. */
export function totalPartsOf(page: Page): Part[] {
  const { title, rows, personal, builtIn, total, model, scope } = page.surface;
  if (!builtIn || scope || (personal.length === 0 && !builtIn.capture)) return [];
  const unsent = new Set(builtIn.capture?.unsent);
  const sent = heaviestRows([...rows, ...personal]).filter(
    ({ item, tokens }) => tokens > 0 && !unsent.has(item.id),
  );
  const whole = { name: 'prompt and tools', tokens: builtIn.tokens ?? 0 };
  const groups = builtIn.capture
    ? measuredGroups(page.surface)
    : [{ ...whole, label: whole.name, group: 'overhead' as const, parts: [whole] }];
  const ofHost = groups.map(({ label, group, tokens, parts }): Part => {
    const kind = `${title}: ${label.toLowerCase()}`;
    const sized = (size: number): Sized => {
      const share = percent(size, total);
      return { group, kind, tokens: size, figure: figure(size, model.estimated), share };
    };
    const tiles = parts
      .filter((part) => part.tokens > 0)
      .map(({ name, tokens: size }) => {
        const where = plainLine(builtIn.note);
        return { ...sized(size), id: `${kind} ${name}`, name: plainLine(name), where };
      });
    return { ...sized(tokens), tiles };
  });
  const ofFiles = partsOf({ ...page, sent, surface: { ...page.surface, tokens: total } });
  return [...ofHost, ...ofFiles]
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens);
}

function overheadPart({ surface, linkTo }: Page): Part {
  const sized = (tokens: number): Sized => ({
    group: 'overhead',
    kind: 'Added automatically',
    tokens,
    figure: figure(tokens, surface.model.estimated),
    share: percent(tokens, surface.tokens),
  });
  const tiles = surface.overhead.map((row): Row => ({
    ...sized(row.tokens),
    id: `overhead ${row.label}`,
    name: plainLine(row.label),
    where: plainLine(overheadCause(row)),
    link: row.file === undefined ? undefined : linkTo(row.file, 0),
  }));
  return { ...sized(overheadOf(surface)), tiles };
}

import { lowerBound } from '../base/entries';
import type { Gap } from '../base/entries';
import { plural, whole } from '../base/text/format';
import type { Cost } from '../pricing/pricer';
import type { Frequency } from './frequency';
import type { Item } from './item';
import type { Surface, SurfaceRow } from './surface';

type Gaps = readonly Pick<Gap, 'effect'>[];

export type Mark = '' | '~' | '≥' | '≈';

/** The one mark of a figure. It shows the greatest doubt, which takes in the lesser ones. */
export function markOf(approximate: boolean, gaps: Gaps = []): Mark {
  if (gaps.some(({ effect }) => effect === 'may-differ')) return '≈';
  if (gaps.length > 0) return '≥';
  return approximate ? '~' : '';
}

/** A count as we show it. */
export function figure(tokens: number, approximate: boolean, gaps: Gaps = []): string {
  const mark = markOf(approximate && tokens > 0, gaps);
  return `${mark}${gaps.length > 0 ? ' ' : ''}${whole(tokens)}`;
}

export function costFigure({ tokens, approximate }: Cost): string {
  return figure(tokens, approximate);
}

export function gapsOf({ entry }: Item): Gap[] {
  const unmeasured = entry.kind === 'server' && entry.state === 'unmeasured';
  return unmeasured ? [lowerBound(`the server ${entry.name} is not measured`)] : (entry.gaps ?? []);
}

export function itemFigure(item: Item, tokens = item.tokens): string {
  return figure(tokens, item.resident.approximate || item.body.approximate, gapsOf(item));
}

export function sumFigure(items: Item[], pick: (item: Item) => number): string {
  const total = items.reduce((sum, item) => sum + pick(item), 0);
  const paying = items.filter((item) => pick(item) > 0 || item.tokens === 0);
  const approximate = paying.some((item) => item.resident.approximate || item.body.approximate);
  return figure(total, approximate, paying.flatMap(gapsOf));
}

/** What some rows of a surface send together. A gap counts only where its text is sent. */
export function rowsFigure(rows: readonly SurfaceRow[]): string {
  return figure(
    rows.reduce((sum, { tokens }) => sum + tokens, 0),
    rows.some(({ approximate }) => approximate),
    rows.flatMap(({ gaps, load }) => (load === 'always' ? gaps : [])),
  );
}

export function surfaceFigure(surface: Surface, tokens = surface.tokens): string {
  return figure(tokens, surface.approximate, surface.gaps);
}

/** What may be missing from a surface's `total`. */
export function totalGaps(surface: Surface): Gap[] {
  const layers = [surface, ...(surface.scope?.above() ?? [])];
  const sent = layers.flatMap((layer) => [layer, ...layer.personal]);
  const answered = new Set(surface.builtIn?.capture?.answered);
  const open = sent.flatMap(({ gaps }) => gaps).filter(({ cause }) => !answered.has(cause));
  return [...open, ...(surface.builtIn?.gaps ?? [])];
}

export function totalFigure(surface: Surface): string {
  const { total, approximate, builtIn } = surface;
  return figure(total, approximate || builtIn !== undefined, totalGaps(surface));
}

export function percent(part: number, total: number): string {
  const share = total > 0 ? (part / total) * 100 : 0;
  return share > 0 && share < 0.05 ? '<0.1%' : `${share.toFixed(share < 9.95 ? 1 : 0)}%`;
}

/** Calls per turn, to two significant digits. */
export function rate(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(Number(value.toPrecision(2)));
}

export function frequencyText({ value, source }: Frequency): string {
  if (source === 'assumed' || source === 'deferred') return 'no usage data';
  if (value === 0) return 'never called';
  if (value === 1) return '1 call a turn';
  return value > 0.2 ? `${rate(value)} calls a turn` : `1 call in ${plural(1 / value, 'turn')}`;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? 'under $0.01' : `$${amount.toFixed(2)}`;
}

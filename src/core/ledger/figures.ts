import type { Frequency } from './frequency';
import type { Item } from './item';
import type { Tally } from './tally';
import type { Cost } from '../pricing/pricer';
import { whole } from '../base/text/format';

/** A count as we show it: `≥` before a lower bound, `~` before an estimate. */
export function figure(tokens: number, approximate: boolean, partial = false): string {
  return `${partial ? '≥ ' : ''}${approximate && tokens > 0 ? '~' : ''}${whole(tokens)}`;
}

export function costFigure({ tokens, approximate }: Cost): string {
  return figure(tokens, approximate);
}

export function itemFigure(item: Item, tokens = item.tokens): string {
  return figure(tokens, item.resident.approximate || item.body.approximate, item.partial);
}

export function sumFigure(items: Item[], pick: (item: Item) => number): string {
  const total = items.reduce((sum, item) => sum + pick(item), 0);
  const paying = items.filter((item) => pick(item) > 0);
  const approximate = paying.some((item) => item.resident.approximate || item.body.approximate);
  return figure(
    total,
    approximate,
    paying.some((item) => item.partial),
  );
}

export function floorFigure(tally: Tally): string {
  return figure(tally.floor, tally.approximate > 0, tally.partial > 0);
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
  return `${rate(value)}/turn, ${source}`;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? 'under $0.01' : `$${amount.toFixed(2)}`;
}

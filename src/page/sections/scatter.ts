import type { Point, Scatter } from '../../core/views/page/types';
import { navigable } from '../chart';
import { card, control, describe, el, placed } from '../dom';
import type { Child } from '../dom';

// Fractions of the width. A log scale has no place for "never", nor any for "not known".
const LANES = { never: 0.04, from: 0.17, to: 0.74, divide: 0.8, unknown: 0.9, spread: 0.15 };
const LABELS = { most: 4, height: 0.07, width: 0.3 };
/** Its multiples fill a lane evenly, with no randomness. */
const GOLDEN = 0.618034;

interface Scale {
  at(value: number): number;
  ticks: number[];
}

/** A log scale over the values, with at most four powers of ten as ticks. */
function logScale(values: number[], from: number, to: number): Scale {
  const [low, high] = [Math.log10(Math.min(...values)), Math.log10(Math.max(...values))];
  const [first, last] = [Math.ceil(low), Math.floor(high)];
  const step = Math.ceil((last - first + 1) / 4);
  const count = Math.floor((last - first) / step) + 1;
  return {
    at: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
    ticks: Array.from({ length: count }, (_, index) => 10 ** (last - index * step)),
  };
}

interface Spot {
  left: number;
  top: number;
  name?: string;
}

/** Names the heaviest cold tools, each on a side of its dot that is free. */
function labelsOf(spots: Spot[]): HTMLElement[] {
  const taken = spots.map(({ left, top }) => ({ from: left, to: left, top }));
  const named = spots.filter(({ name }) => name !== undefined).slice(0, LABELS.most);
  return named.flatMap(({ left, top, name }) => {
    const sides = [left, left - LABELS.width].map((from) => ({
      from,
      to: from + LABELS.width,
      top,
    }));
    const side = sides.find(
      ({ from, to }) =>
        from > -0.02 &&
        !taken.some(
          (other) =>
            Math.abs(other.top - top) < LABELS.height &&
            other.from < to - 1e-6 &&
            other.to > from + 1e-6,
        ),
    );
    if (!side) return [];
    taken.push(side);
    return placed(el('span', side.from < left ? 'label before' : 'label', name), { left, top });
  });
}

const number = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function drawScatter(scatter: Scatter | undefined): Child {
  if (!scatter) return undefined;
  const { points, cold, note } = scatter;
  const rates = [0.001, 1, cold.frequency, ...points.map(({ frequency = 0 }) => frequency)];
  const costs = [100, Math.max(1, cold.tokens), ...points.map(({ row }) => row.tokens)];
  const x = logScale(
    rates.filter((rate) => rate > 0),
    LANES.from,
    LANES.to,
  );
  const y = logScale([Math.min(...costs) / 1.5, Math.max(1000, Math.max(...costs) * 2.5)], 1, 0);
  const leftOf = ({ frequency }: Point, index: number): number => {
    if (frequency) return x.at(frequency);
    const offset = ((0.5 + index * GOLDEN) % 1) - 0.5;
    return frequency === 0
      ? LANES.never + offset * LANES.never
      : LANES.unknown + offset * LANES.spread;
  };

  const marks = new Map<HTMLElement, string>();

  const spots: Spot[] = [];
  points.forEach((point, index) => {
    const { row } = point;
    const kind = point.cold ? 'cold' : point.frequency === undefined ? 'unknown' : '';
    const place = { left: leftOf(point, index), top: y.at(row.tokens) };
    const dot = control(row.id, row.link, `dot ${row.group} ${kind}`);
    marks.set(placed(dot, place), describe(row) + (point.cold ? ' · cold' : ''));
    spots.push({ ...place, name: point.cold ? row.name : undefined });
  });

  const tick = (text: string, left: number): HTMLElement =>
    placed(el('span', 'tick across', text), { left });
  const corner = {
    width: cold.frequency > 0 ? x.at(cold.frequency) : LANES.never * 2,
    height: y.at(Math.max(1, cold.tokens)),
  };
  const backdrop = el(
    'div',
    'backdrop',
    ...y.ticks.map((value) =>
      placed(el('span', 'rule', el('span', 'tick up', number(value))), { top: y.at(value) }),
    ),
    placed(el('span', 'corner', el('span', '', 'Large and rarely called')), corner),
    placed(el('span', 'lane'), { left: LANES.divide }),
    tick('0', LANES.never),
    ...x.ticks.map((value) => tick(number(value), x.at(value))),
    tick('unknown', LANES.unknown),
    ...labelsOf(spots),
  );
  backdrop.ariaHidden = 'true';
  const chart = el('div', 'plot', backdrop, ...marks.keys());
  return card(
    'Size against use',
    note,
    el('p', 'axis', 'Tokens on every turn'),
    chart,
    el('p', 'axis centred', 'Calls per turn'),
    navigable('Size against use', chart, marks),
  );
}

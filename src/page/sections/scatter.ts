import { h } from 'preact';
import type { SurfacePage } from '../../core/views/page/types';
import { Chart } from '../chart';
import { card, describe, el, placed } from '../dom';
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

function span(className: string, place: Record<string, number>, text?: Child): Child {
  return h('span', { class: className, style: placed(place) }, text);
}

/** Names the heaviest cold tools, each on a side of its dot that is free. */
function labelsOf(spots: { left: number; top: number; name: string | false }[]): Child[] {
  const taken = spots.map(({ left, top }) => ({ from: left, to: left, top }));
  const isFree = (from: number, top: number): boolean =>
    taken
      .filter((other) => Math.abs(other.top - top) < LABELS.height)
      .every((other) => other.from >= from + LABELS.width - 1e-6 || other.to <= from + 1e-6);
  const named = spots.filter(({ name }) => name).slice(0, LABELS.most);
  return named.flatMap(({ left, top, name }) => {
    const from = [left, left - LABELS.width].find((side) => side > -0.02 && isFree(side, top));
    if (from === undefined) return [];
    taken.push({ from, to: from + LABELS.width, top });
    return span(from < left ? 'label before' : 'label', { left, top }, name);
  });
}

const number = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function drawScatter({ scatter }: SurfacePage): Child {
  if (!scatter) return undefined;
  const { points, cold, note } = scatter;
  const rates = [0.001, 1, cold.frequency, ...points.map(({ frequency = 0 }) => frequency)];
  const costs = [100, Math.max(1, cold.tokens), ...points.map(({ row }) => row.tokens)];
  const x = logScale(rates.filter(Boolean), LANES.from, LANES.to);
  const y = logScale([Math.min(...costs) / 1.5, Math.max(1000, Math.max(...costs) * 2.5)], 1, 0);
  const leftOf = (frequency: number | undefined, index: number): number => {
    if (frequency) return x.at(frequency);
    const offset = ((0.5 + index * GOLDEN) % 1) - 0.5;
    return frequency === 0
      ? LANES.never + offset * LANES.never
      : LANES.unknown + offset * LANES.spread;
  };

  const spots = points.map((point, index) => {
    const { row } = point;
    const kind = point.cold ? 'cold' : point.frequency === undefined ? 'unknown' : '';
    const place = { left: leftOf(point.frequency, index), top: y.at(row.tokens) };
    const title = describe(row) + (point.cold ? ' · rarely used' : '');
    const mark = { row, title, class: `dot ${row.group} ${kind}`, style: placed(place) };
    return { ...place, mark, name: point.cold && row.name };
  });

  const tick = (text: string, left: number): Child => span('tick across muted', { left }, text);
  const corner = {
    width: cold.frequency > 0 ? x.at(cold.frequency) : LANES.never * 2,
    height: y.at(Math.max(1, cold.tokens)),
  };
  const backdrop = h(
    'div',
    { class: 'backdrop', 'aria-hidden': true },
    ...y.ticks.map((value) =>
      span('rule', { top: y.at(value) }, el('span', 'tick up muted', number(value))),
    ),
    span('corner', corner, 'Large and rarely used'),
    span('lane', { left: LANES.divide }),
    tick('0', LANES.never),
    ...x.ticks.map((value) => tick(number(value), x.at(value))),
    tick('no data', LANES.unknown),
    ...labelsOf(spots),
  );
  const marks = spots.map(({ mark }) => mark);
  const caption = el('p', 'axis centred muted', 'Calls per turn');
  return card(
    'Size and usage',
    note,
    el('p', 'axis muted', 'Tokens on every turn'),
    h(Chart, { 'aria-label': 'Size and usage', class: 'plot', marks, caption }, backdrop),
  );
}

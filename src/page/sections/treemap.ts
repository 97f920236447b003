import { h } from 'preact';
import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import type { Part, Row, SurfacePage } from '../../core/views/page/types';
import { Chart } from '../chart';
import type { Mark } from '../chart';
import { card, describe, el, groupLabel, placed } from '../dom';
import type { Child } from '../dom';

interface Branch {
  row?: Row;
  children?: Branch[];
}

/** In pixels: the narrowest tile with a label, a line of it, and the space around it. */
const LABEL = { width: 56, line: 14, margin: 6 };

export function drawTreemaps({ parts, totalParts }: SurfacePage, width: number): Child {
  return [
    drawTreemap(parts, width, 'What makes up the floor', 'the floor'),
    drawTreemap(totalParts, width, 'All that is sent before you type', 'the total'),
  ];
}

function drawTreemap(parts: Part[], width: number, title: string, subject: string): Child {
  if (parts.length === 0) return undefined;
  const count = parts.reduce((sum, { tiles }) => sum + tiles.length, 0);
  const height = count < 4 ? 140 : count < 40 ? 340 : 460;
  const branches = parts.map(({ tiles }) => ({ children: tiles.map((row) => ({ row })) }));
  const root = hierarchy<Branch>({ children: branches }).sum(({ row }) => row?.tokens ?? 0);
  const layout = treemap<Branch>()
    .tile(treemapSquarify.ratio(1))
    .size([width / 2, height]);

  // Laid out at half the width and stretched, so that tiles are wide like their labels.
  const tiles = layout(root).leaves();
  const marks = tiles.flatMap(({ data: { row }, x0, x1, y0, y1 }): Mark | [] => {
    if (!row) return [];
    const [across, down] = [(x1 - x0) * 2, y1 - y0];
    const lines = across < LABEL.width ? 0 : Math.floor((down - LABEL.margin) / LABEL.line);
    const children = [
      lines > 2 && el('span', 'name wrapped', ...breakable(row.name)),
      lines > 0 && lines <= 2 && el('span', 'name', row.name),
      lines > 1 && el('strong', '', row.figure),
    ];
    const style = {
      ...placed({ left: (x0 * 2) / width, width: across / width }),
      ...placed({ top: y0 / height, height: down / height }),
      '--lines': String(lines - 1),
    };
    return { row, title: describe(row), class: `tile ${row.group}`, style, children };
  });
  const legend = parts.map((part) =>
    el('li', '', ...groupLabel(part), ' ', el('span', 'muted', `${part.figure} · ${part.share}`)),
  );
  return card(
    title,
    'Area is tokens sent on every turn.',
    el('ul', 'legend', ...legend),
    h(Chart, { 'aria-label': `Treemap of ${subject}`, class: 'treemap', style: { height }, marks }),
  );
}

/** Lets a snake_case name wrap between its words. */
function breakable(name: string): Child[] {
  return name
    .slice(0, 200)
    .split(/(?<=_)/)
    .flatMap((word) => [word, el('wbr', '')]);
}

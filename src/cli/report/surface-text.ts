import { plainLine } from '../../core/base/text/escape';
import { figure, frequencyText, itemFigure, percent, rowsFigure } from '../../core/ledger/figures';
import { frequencyOf } from '../../core/ledger/frequency';
import type { Surface, SurfaceRow } from '../../core/ledger/surface';
import type { ProjectView } from '../../core/project/view';
import { surfaceOption } from '../../core/rules/gate/wording';
import { capped } from '../../core/views/lists';
import { heaviestRows, LOAD_TEXT, nounOf } from '../../core/views/surfaces/contents';
import { windowText } from '../../core/views/surfaces/hosts';
import { subtotalsOf } from '../../core/views/surfaces/subtotals';
import type { Subtotal, Subtotals } from '../../core/views/surfaces/subtotals';
import { floorText, overheadCause } from '../../core/views/surfaces/summary';
import { sentences } from '../../core/views/wording';
import { block, headedTable, moreLine } from '../table';

const HEADER = ['tokens', 'share', 'once loaded', 'size × calls a turn', 'kind', 'item'];

/** One surface: its heaviest rows, its overhead and its subtotals, as blocks of lines. */
export function surfaceBlocks(surface: Surface, project: ProjectView, most: number): string[][] {
  const { tokens, rows, personal, model } = surface;
  const inFull = surfaceOption(surface.id);
  const itemTable = (
    all: readonly SurfaceRow[],
    floor?: number,
    last: string[][] = [],
  ): string[] => {
    const shown = heaviestRows(all).slice(0, most);
    const cells = [...shown.map((row) => cellsOf(row, project, floor)), ...last];
    return [...headedTable(HEADER, cells, 'rrrlll'), ...moreLine(all.length - most, inFull)];
  };
  const overhead = surface.overhead.map((row) => [
    figure(row.tokens, model.estimated),
    percent(row.tokens, tokens),
    ...['', '', 'overhead'],
    `${row.label}: ${overheadCause(row)}`,
  ]);
  const heading = sentences(floorText(surface), !surface.builtIn && windowText(surface, project));
  return [
    [plainLine(heading.join(', ')), ...itemTable(rows, tokens, overhead)],
    ...subtotalsOf(surface, project).map((subtotals) => subtotalsBlock(subtotals, surface, most)),
    personal.length > 0 ? ['Your own, in no budget', ...itemTable(personal)] : [],
  ];
}

export function subtotalsBlock(subtotals: Subtotals, { id }: Surface, most: number): string[] {
  const { key, title, lead, lines } = subtotals;
  const cells = (line: Subtotal, indent = ''): string[][] => [
    [line.figure, indent + line.label, line.note ?? ''],
    ...capped(line.lines ?? [], most, (rest) => ({
      label: `and ${rest.length} more`,
      figure: '',
    })).flatMap((inner) => cells(inner, `${indent}· `)),
  ];
  const all = lines().flatMap((line) => cells(line));
  const shown = key === 'total' || key === 'hosts' ? all : all.slice(0, most);
  const more = moreLine(all.length - shown.length, surfaceOption(id));
  return [...block(`${title}. ${plainLine(lead)}`, shown, 'rll'), ...more];
}

function cellsOf(row: SurfaceRow, project: ProjectView, floor?: number): string[] {
  const { item, load, tokens } = row;
  if (item.entry.kind === 'server' && item.entry.state === 'unmeasured')
    return ['?', '', '', '', 'server, not measured', item.id];
  const frequency = frequencyOf(item, project);
  const isKnown = frequency.source === 'declared' || frequency.source === 'observed';
  const isWhole = load === 'always' && item.listing.tokens === 0;
  const size = isWhole ? tokens : item.tokens;
  return [
    rowsFigure([row]),
    floor === undefined ? '' : percent(tokens, floor),
    isWhole ? '' : itemFigure(item),
    isKnown
      ? `${figure(size * frequency.value, row.approximate || item.body.approximate, row.gaps)} at ${frequencyText(frequency)}`
      : '',
    sentences(nounOf(row), LOAD_TEXT[load]).join(', '),
    item.id,
  ];
}

import { plainLine } from '../core/base/text/escape';

/** Lines of aligned columns. `align` has an `l` or an `r` for each. */
export function table(rows: string[][], align: string): string[] {
  const cells = rows.map((row) => row.map(plainLine));
  const widths = [...align].map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  const pad = (cell: string, at: number): string =>
    align[at] === 'r' ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

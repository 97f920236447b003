import widthOf from 'fast-string-width';
import { plainLine } from '../core/base/text/escape';
import { whole } from '../core/base/text/format';

/** Lines of aligned columns. `align` has an `l` or an `r` for each. */
export function table(rows: string[][], align: string): string[] {
  const cells = rows.map((row) => row.map(plainLine));
  const widths = [...align].map((_, at) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 0),
  );
  const pad = (cell: string, at: number): string => {
    const gap = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
    return align[at] === 'r' ? gap + cell : cell + gap;
  };
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** A table under a header. A column that is empty in every row is left out. */
export function headedTable(header: string[], rows: string[][], align: string): string[] {
  const filled = header.map((_, at) => rows.some((row) => row[at]));
  const kept = (cells: string[]): string[] => cells.filter((_, at) => filled[at]);
  return rows.length > 0 ? table([header, ...rows].map(kept), kept([...align]).join('')) : [];
}

/** Says how many rows were left out, and which option shows them. */
export function moreLine(hidden: number, option: string): string[] {
  return hidden > 0 ? [plainLine(`  … and ${whole(hidden)} more: ${option} lists all`)] : [];
}

/** A table under its title, or nothing where it has no rows. */
export function block(title: string, rows: string[][], align: string): string[] {
  return rows.length > 0 ? [title, ...table(rows, align)] : [];
}

/** Blocks of lines, with an empty line between them. */
export function joinBlocks(blocks: string[][]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

/** Lines under a title. Nothing where there are none. */
export function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${plainLine(line)}`)] : [];
}

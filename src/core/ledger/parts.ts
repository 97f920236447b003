import type { BudgetName } from '../config/config';
import { SPARE_PER_TOKEN } from '../pricing/pricer';
import type { Cost } from '../pricing/pricer';
import { FREE, sliceOf } from './item';
import type { OverheadRow, Surface, SurfaceRow } from './surface';

// The parts that a surface's floor is made of.

export function tokensOf(rows: readonly { tokens: number }[]): number {
  return rows.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** What a surface pays once: all of it, or that of one role. */
export function overheadOf({ overhead }: Surface, role?: OverheadRow['role']): number {
  return tokensOf(overhead.filter((row) => role === undefined || row.role === role));
}

/** What a row adds to the floor, or to one part of it. */
export function shareIn(name: BudgetName, row: SurfaceRow): Cost {
  if (name === 'descriptions') return row.description;
  return name === 'floor' || name === sliceOf(row.item.entry) ? row : FREE;
}

/** The figure that a budget of this name limits. */
export function measure(surface: Surface, name: BudgetName): number {
  if (name === 'floor') return surface.tokens;
  const shares = surface.rows.map((row) => shareIn(name, row));
  const spare = shares.reduce((sum, share) => sum + share.spare, 0);
  return tokensOf(shares) + Math.floor(spare / SPARE_PER_TOKEN);
}

/** The configured server that a row is, or that lists it. */
export function serverOf({ item: { entry } }: SurfaceRow): string | undefined {
  if (entry.kind === 'server') return entry.name;
  return entry.kind === 'tool' && entry.external ? entry.server : undefined;
}

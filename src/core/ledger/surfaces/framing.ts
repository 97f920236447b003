import { oncePer } from '../../base/cache';
import type { Host } from '../../hosts/host';
import type { Item } from '../item';
import type { OverheadRow, SurfaceRow } from '../surface';

const framingOf = oncePer((host: Host) =>
  oncePer(({ entry, load, pricer, resident }: Item) => {
    // An estimator, or a model that the host can't run, counts the project's own text alone.
    const { id, contextWindow } = pricer.model;
    const isModel = contextWindow !== undefined && (host.models?.runs.test(id) ?? true);
    const isSent = load !== 'on-demand' || resident.tokens > 0;
    const framing = isModel && isSent ? host.framing?.(entry, load, id) : undefined;
    const { text, tokens = 0, once = 0 } = framing ?? {};
    return { tokens: tokens + (text ? pricer.text(text).tokens : 0), once };
  }),
);

/** What a host sends around each row, where it has sent the rows `before` already. */
function framings(
  host: Host,
  rows: readonly SurfaceRow[],
  before: readonly SurfaceRow[],
): number[] {
  const paid = new Map<string, number>();
  const each = [...before, ...rows].map(({ item }) => {
    const { tokens, once } = framingOf(host)(item);
    const earlier = paid.get(item.entry.kind) ?? 0;
    paid.set(item.entry.kind, Math.max(once, earlier));
    return tokens + Math.max(0, once - earlier);
  });
  return each.slice(before.length);
}

/** The headings, paths and line ends around these rows. What comes once is not a scope's to pay. */
export function framingRow(host: Host, rows: readonly SurfaceRow[], isScope = false): OverheadRow {
  const tokens = framings(host, rows, isScope ? rows : []).reduce((sum, one) => sum + one, 0);
  return { role: 'framing', label: 'Added headings and file paths', tokens };
}

/** The user's own rows have no overhead row, so each takes in its heading. */
export function withHeadings(host: Host, own: SurfaceRow[], before: SurfaceRow[]): SurfaceRow[] {
  if (own.length === 0) return own;
  const headings = framings(host, own, before);
  return own.map((row, at) => {
    // A server that isn't measured stays at nothing.
    const added = row.gaps.length > 0 ? 0 : headings[at];
    return added ? { ...row, tokens: row.tokens + added, approximate: true } : row;
  });
}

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

/** The headings, paths and line ends that a host sends around these rows. A scope's are `added`. */
export function framingRow(host: Host, rows: readonly SurfaceRow[], added = false): OverheadRow {
  const byKind = new Map<string, number>();
  let tokens = 0;
  for (const { item } of rows) {
    const framing = framingOf(host)(item);
    tokens += framing.tokens;
    byKind.set(item.entry.kind, Math.max(framing.once, byKind.get(item.entry.kind) ?? 0));
  }
  // What comes once is on the host's own floor.
  if (!added) for (const once of byKind.values()) tokens += once;
  return { role: 'framing', label: 'headings and paths', tokens };
}

import { oncePer } from '../../base/cache';
import type { Host } from '../../hosts/host';
import type { Item } from '../item';
import type { OverheadRow, SurfaceRow } from '../surface';

const framingOf = oncePer((host: Host) =>
  oncePer(({ entry, load, pricer, resident }: Item) => {
    // The estimators reproduce other tools' figures, which have none of this.
    const isModel = pricer.model.contextWindow !== undefined;
    const isSent = load !== 'on-demand' || resident.tokens > 0;
    const framing = isModel && isSent ? host.framing?.(entry, load, pricer.model.id) : undefined;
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

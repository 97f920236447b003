import { compareText } from '../base/text/format';
import type { HostPart } from '../hosts/capture';
import { totalGaps } from '../ledger/figures';
import { overheadOf } from '../ledger/parts';
import type { Gate } from '../ledger/ratchet';
import type { Surface, SurfaceRow } from '../ledger/surface';

type ReportRow = { id: string } & Pick<SurfaceRow, 'name' | 'tokens' | 'load'>;

/** A surface in `report --json`. Its items and its overhead add up to `tokens`. */
export interface ReportSurface extends Pick<Surface, 'id' | 'kind' | 'name' | 'title' | 'tokens'> {
  model: string;
  overhead: number;
  overheadParts: Surface['overhead'];
  partial: boolean;
  /** Its figure rests on a capture. */
  captured: boolean;
  approximate: boolean;
  gaps: Surface['gaps'];
  /** Of its floor. Both null where that is not judged. */
  budget: number | null;
  verdict: Gate['verdict'] | null;
  /** Heaviest first. */
  items: ReportRow[];
  /** On a host: its own prompt and tools, or null where they are not measured. */
  builtIn?: number | null;
  builtInNote?: string;
  /** With `--user`, on a host that the user has measured: they add up to `builtIn`. */
  builtInParts?: Omit<HostPart, 'fills'>[];
  /** On a host: all that is sent before you type, and what may be missing from that. */
  total?: number;
  totalGaps?: Surface['gaps'];
  /** With `--user`, on a host: the user's own, which are no part of `tokens`. */
  user?: ReportRow[];
}

export function surfaceOf(surface: Surface, gates: Gate[], withUser: boolean): ReportSurface {
  const { id, kind, name, title, tokens, overhead, approximate, gaps, builtIn } = surface;
  const parts = builtIn?.capture?.parts.map(({ kind, name, tokens }) => ({ kind, name, tokens }));
  const gate = gates.find((one) => one.id === id && one.name === 'floor');
  return {
    id,
    kind,
    name,
    title,
    model: surface.model.id,
    tokens,
    overhead: overheadOf(surface),
    overheadParts: overhead,
    partial: gaps.length > 0,
    captured: surface.captured === true || surface.rows.some(isCaptured),
    approximate,
    gaps,
    budget: gate?.budget ?? null,
    verdict: gate?.verdict ?? null,
    items: rowsOf(surface.rows),
    ...(builtIn && { builtIn: builtIn.tokens ?? null, builtInNote: builtIn.note }),
    ...(builtIn && { total: surface.total, totalGaps: totalGaps(surface) }),
    ...(parts && { captured: true, builtInParts: parts }),
    ...(withUser && kind === 'host' && { user: rowsOf(surface.personal) }),
  };
}

function isCaptured({ item: { entry } }: SurfaceRow): boolean {
  return entry.captured === true || (entry.kind === 'tool' && entry.origin === 'snapshot');
}

function rowsOf(rows: readonly SurfaceRow[]): ReportRow[] {
  return rows
    .map(({ item, name, tokens, load }) => ({ id: item.id, name, tokens, load }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.id, b.id) || compareText(a.name, b.name));
}

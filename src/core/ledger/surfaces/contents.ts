import type { Gap, SearchTool } from '../../base/entries';
import { compareText } from '../../base/text/format';
import { SPARE_PER_TOKEN } from '../../pricing/pricer';
import type { Pricer } from '../../pricing/pricer';
import type { OverheadRow, Surface, SurfaceRow } from '../surface';

/** A surface but for its id, which depends on the other surfaces. */
export type Contents = Omit<Surface, 'id'> & Pick<Parts, 'path' | 'captured' | 'toolsFrom'>;

/** What a builder gathers. The totals follow from it. */
export interface Parts extends Pick<
  Surface,
  'kind' | 'name' | 'title' | 'host' | 'site' | 'model'
> {
  /** Goes into its id where two surfaces have one name. */
  path: string;
  /** A server as it answered, not as its source reads. */
  captured?: boolean;
  /** Where all its tools are written in a list, or are copies of tools that count elsewhere. */
  toolsFrom?: 'list' | 'copies';
  rows: readonly SurfaceRow[];
  overhead?: readonly OverheadRow[];
  ownGaps?: readonly Gap[];
  personal?: readonly SurfaceRow[];
  notes?: readonly string[];
}

export function contentsOf(parts: Parts): Contents {
  const { rows, overhead = [], ownGaps = [], personal = [], notes = [], ...head } = parts;
  const gaps = new Map(ownGaps.map((gap) => [gap.cause, gap]));
  let [tokens, spare, approximate, waiting] = [0, 0, false, false];
  for (const row of rows) {
    tokens += row.tokens;
    spare += row.spare;
    approximate ||= row.approximate;
    waiting ||= row.item.entry.waiting === true;
    for (const gap of row.gaps) gaps.set(gap.cause, gap);
  }
  const rounding: OverheadRow = {
    role: 'rounding',
    label: 'rounding',
    tokens: Math.floor(spare / SPARE_PER_TOKEN),
  };
  const paid = [...overhead.filter(({ role }) => role !== 'rounding'), rounding].filter(
    (row) => row.tokens !== 0,
  );
  let byId: Map<string, SurfaceRow> | undefined;
  return {
    ...head,
    tokens: paid.reduce((sum, row) => sum + row.tokens, tokens),
    rows,
    overhead: paid,
    gaps: [...gaps.values()].sort((a, b) => compareText(a.cause, b.cause)),
    ownGaps,
    approximate,
    waiting,
    personal,
    notes,
    rowOf: (id) => (byId ??= new Map(rows.map((row) => [row.item.id, row]))).get(id),
  };
}

/** What a request pays once for having tools, and for searching them. */
export function toolOverhead(
  rows: readonly SurfaceRow[],
  pricer: Pricer,
  chatCompletions: boolean,
  searches: { kind: SearchTool; file: string }[],
): OverheadRow[] {
  let first: string | undefined;
  for (const { definition, item } of rows) {
    if (definition && (first === undefined || item.entry.file < first)) first = item.entry.file;
  }
  if (first === undefined) return [];
  const preamble = chatCompletions ? pricer.chatPreamble : pricer.preamble;
  const [search] = searches
    .map(({ kind, file }) => ({ tokens: pricer.searchTool(kind), file }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.file, b.file));
  return [
    { role: 'preamble', label: 'tool preamble', tokens: preamble, file: first },
    ...(search ? [{ role: 'search' as const, label: 'search tool', ...search }] : []),
  ];
}

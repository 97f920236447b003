import type { SearchTool } from '../../base/entries';
import { compareText } from '../../base/text/format';
import { SPARE_PER_TOKEN } from '../../pricing/pricer';
import type { Pricer } from '../../pricing/pricer';
import { tokensOf } from '../parts';
import type { OverheadRow, Surface, SurfaceRow } from '../surface';

/** What a builder gathers. The totals follow from it. */
export type Parts = Pick<Surface, 'kind' | 'name' | 'title' | 'path' | 'model' | 'rows'> &
  Partial<Surface>;

export function surfaceOf(parts: Parts): Surface {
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
  // It stands in for paths that differ from checkout to checkout.
  approximate ||= overhead.some(({ role, tokens }) => role === 'framing' && tokens > 0);
  const rounding = Math.floor(spare / SPARE_PER_TOKEN);
  const paid = overhead.filter(({ role, tokens }) => role !== 'rounding' && tokens !== 0);
  if (rounding !== 0) paid.push({ role: 'rounding', label: 'Rounding', tokens: rounding });
  const floor = paid.reduce((sum, row) => sum + row.tokens, tokens);
  let byId: Map<string, SurfaceRow> | undefined;
  return {
    id: `${head.kind}:${head.name}`,
    ...head,
    tokens: floor,
    // A scope looks these up when asked, so that an edit further up doesn't add it up again.
    get builtIn() {
      return head.builtIn ?? head.scope?.above()[0]?.builtIn;
    },
    get total() {
      const layers = [this, ...(head.scope?.above() ?? [])];
      const sent = layers.flatMap((layer) => [layer, ...layer.personal]);
      const { unsent = 0, model = 0 } = this.builtIn?.corrections ?? {};
      return tokensOf(sent) + (this.builtIn?.tokens ?? 0) + unsent + model;
    },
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
    { role: 'preamble', label: "API's own instructions for tools", tokens: preamble, file: first },
    ...(search
      ? [{ role: 'search' as const, label: 'Search tool for deferred tools', ...search }]
      : []),
  ];
}

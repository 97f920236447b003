import { lowerBound } from '../../base/entries';
import type { Gap } from '../../base/entries';
import type { Pricer } from '../../pricing/pricer';
import type { Ledger } from '../ledger';
import type { Surface, SurfaceRow } from '../surface';
import { surfaceOf, toolOverhead } from './contents';
import { sentRow } from './rows';

// A measured agent sends what is read of it in the source, the texts that only the capture found,
// and the difference that was left then. So an edit to either moves its floor.

/** An agent in source and its capture are one surface. */
export function joinAgents(all: Surface[], ledger: Ledger): Surface[] {
  const joined = new Set<Surface | undefined>();
  const merged = all.map((one) => {
    if (!one.set?.capture) return one;
    const source = sourceOf(
      one,
      all.filter((other) => !joined.has(other)),
    );
    joined.add(source);
    return join(one, source, ledger);
  });
  return merged.filter((one) => !joined.has(one));
}

/** Of one file and name, in the order that they are written. */
export function agentsNamed(name: string, file: string, all: readonly Surface[]): Surface[] {
  return all
    .filter((one) => isInSource(one) && one.name === name && one.path === file)
    .sort((a, b) => (a.site?.range.start.line ?? 0) - (b.site?.range.start.line ?? 0));
}

export function isInSource({ kind, captured, set }: Surface): boolean {
  return kind === 'agent' && !captured && set !== undefined && !set.silent;
}

/** What a capture calls a row: its tool's name, else its role. */
export function partNameOf({ definition, item: { entry } }: SurfaceRow): string {
  return definition?.name ?? (entry.kind === 'prompt' ? entry.role : entry.name);
}

/** The source may not say which model gets it. */
export function repriced(row: SurfaceRow, pricer: Pricer): SurfaceRow {
  if (row.load !== 'always') return row;
  const sent = { definition: row.definition, load: row.load };
  return { ...sentRow(row.item, pricer, sent), sender: row.sender };
}

/** Where it was, or else the one agent of its name, or the one new name in its file. */
function sourceOf({ name, set }: Surface, all: Surface[]): Surface | undefined {
  const source = set?.capture?.source;
  const only = (test: (one: Surface) => boolean): Surface | undefined => {
    const found = all.filter((one) => isInSource(one) && test(one));
    return found.length === 1 ? found[0] : undefined;
  };
  return (
    source &&
    (agentsNamed(name, source.file, all)[source.index] ??
      only((one) => one.name === name) ??
      only((one) => one.path === source.file && !source.others?.includes(one.name)))
  );
}

function join(measured: Surface, source: Surface | undefined, ledger: Ledger): Surface {
  const { set } = measured;
  if (!set?.capture) return measured;
  const then = set.capture.source;
  const read = new Map(set.capture.read);
  const pricer = ledger.pricerFor(set.model ?? source?.set?.model);
  // Gaps are told apart by their number, so that renaming a variable opens none.
  const newGaps = (gaps: readonly Gap[], known = 0): readonly Gap[] =>
    gaps.length > known ? gaps : [];
  const listed = (source?.rows ?? []).filter((row) => !then?.unsent.includes(partNameOf(row)));
  const textOf = ({ item: { entry } }: SurfaceRow): string =>
    (entry.kind === 'prompt' && entry.text) || '';
  // An edit may put a text where the source is read, which then counts it.
  const isRead = (one: SurfaceRow, row: SurfaceRow): boolean =>
    row.item === one.item || (textOf(one) !== '' && textOf(row).includes(textOf(one)));
  const others = measured.rows.filter((one) => !listed.some((row) => isRead(one, row)));
  const rows = [...listed, ...others].map((given) => {
    const row = repriced(given, pricer);
    const known = row.item.entry.captured ? undefined : read.get(partNameOf(row));
    if (!known) return row;
    read.delete(partNameOf(row));
    const tokens = row.load === 'always' ? Math.max(0, row.tokens + known.tokens) : row.tokens;
    return { ...row, tokens, gaps: newGaps(row.gaps, known.gaps) };
  });
  const kinds = [...(set.searchTools ?? []), ...(source?.set?.searchTools ?? [])];
  const searches = kinds.map((kind) => ({ kind, file: (source ?? measured).path }));
  const lost =
    then && !source && lowerBound(`its source, which is no longer found in ${then.file}`);
  return surfaceOf({
    ...(source ?? measured),
    set: { ...set, isUnstable: set.isUnstable || source?.set?.isUnstable },
    captured: true,
    model: pricer.model,
    rows,
    overhead: toolOverhead(rows, pricer, set.chatCompletions ?? false, searches),
    ownGaps: [...measured.ownGaps, ...(lost ? [lost] : newGaps(source?.ownGaps ?? [], then?.gaps))],
    notes: measured.notes,
  });
}

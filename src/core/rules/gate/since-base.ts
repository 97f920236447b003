import { isListed } from '../../base/entries';
import type { Amount } from '../../config/config';
import { tokensOf } from '../../ledger/parts';
import { budgetsBySurface, gatesOf } from '../../ledger/ratchet';
import type { Gate } from '../../ledger/ratchet';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { namesakesOn } from '../../ledger/surfaces/measured-servers';
import { compareWith } from '../../project/changes/comparison';
import type { Comparison } from '../../project/changes/comparison';
import type { ProjectView } from '../../project/view';
import { charactersIn } from '../../project/watch/watched';
import { DEFAULT_GROWTH, unreadGrowth } from './watched';
import type { UnreadGrowth } from './watched';

export interface Judged extends Comparison {
  /** The growth that it is allowed. Absent where it has a budget, is new or is gone. */
  limit?: number;
  /** An estimate of how the text behind its unread parts changed, in tokens. */
  unread: number;
  /** Where that text grew, for one that has a `limit`. */
  grown?: UnreadGrowth;
  isOver: boolean;
}

/** The commit that a branch started from, and how the branch differs. */
export interface Base {
  project: ProjectView;
  comparisons: Judged[];
}

export async function judgeAgainst(
  base: ProjectView,
  project: ProjectView,
  maxGrowth?: Amount,
): Promise<Base> {
  await project.watch();
  await base.watch();
  const budgets = budgetsBySurface(project.ledger.surfaces.all(), project.pinned.config);
  const comparisons = compareWith(base, project).map((one): Judged => {
    const { id, surface, earlier } = one;
    if (!surface || !earlier) return { ...one, unread: 0, isOver: false };
    const grown = unreadGrowth(project, surface, charactersIn(base.watched?.get(earlier.id)));
    // What has become readable was sent all along.
    const revealed =
      earlier.gaps.length > surface.gaps.length &&
      unreadGrowth(base, earlier, charactersIn(project.watched?.get(id)));
    const unread = grown?.tokens ?? (revealed ? -revealed.tokens : 0);
    if (budgets.get(id)?.floor !== undefined) return { ...one, unread, isOver: false };
    const allowed = limitOf(earlier.tokens, maxGrowth ?? project.config.maxGrowth);
    const unsent = Math.max(0, namesakesIn(surface) - namesakesIn(earlier));
    const limit = allowed + unsent + (one.growth ? movedFromAbove(surface, earlier) : 0);
    const isOver = realGrowth(one, surface, earlier) + unread > limit;
    return { ...one, unread, grown, limit, isOver };
  });
  return { project: base, comparisons };
}

/** A first capture shows what was sent all along, so then only files that are sent as written count. */
function realGrowth({ growth = 0, items }: Comparison, surface: Surface, earlier: Surface): number {
  const wasMeasured = ({ item: { id, entry } }: SurfaceRow): boolean => {
    const now = surface.rowOf(id)?.item.entry;
    const isUnmeasured = entry.kind === 'server' && entry.state === 'unmeasured';
    return isUnmeasured && now?.kind === 'server' && now.state !== 'unmeasured';
  };
  if (!(surface.captured && !earlier.captured) && !earlier.rows.some(wasMeasured)) return growth;
  const written = items.filter(({ id }) => {
    const entry = (surface.rowOf(id) ?? earlier.rowOf(id))?.item.entry;
    return entry && (isListed(entry) || (entry.kind === 'instructions' && !entry.embedded));
  });
  return written.reduce((sum, item) => sum + item.growth, 0);
}

/** A server lists one tool of each name. These are the tokens of all but the largest of them. */
function namesakesIn(surface: Surface): number {
  const groups = surface.kind === 'server' ? namesakesOn(surface) : [];
  return tokensOf(groups.flatMap((same) => same.toSorted((a, b) => b.tokens - a.tokens).slice(1)));
}

/** The tokens of the lines that a scope took over from what loads above it: nobody pays more for them. */
function movedFromAbove(scope: Surface, earlier: Surface): number {
  const linesOf = ({ item: { entry }, tokens }: SurfaceRow): string[] => {
    const text = isListed(entry) ? entry.description : 'text' in entry ? entry.text : '';
    return tokens > 0 ? text.split('\n').flatMap((line) => line.trim() || []) : [];
  };
  const allOf = (surfaces: Surface[] = []): Set<string> =>
    new Set(surfaces.flatMap(({ rows }) => rows.flatMap(linesOf)));
  if (!scope.scope) return 0;
  const [was, kept] = [allOf(earlier.scope?.above()), allOf([...scope.scope.above(), earlier])];
  const shares = scope.rows.map((row) => {
    const lines = linesOf(row);
    const moved = lines.filter((line) => !kept.has(line) && was.delete(line));
    return moved.length && (row.tokens * moved.join().length) / lines.join().length;
  });
  return Math.round(shares.reduce((sum, share) => sum + share, 0));
}

/** Those that are judged by a budget, and whose unread text the branch added to. */
export function grewUnread({ comparisons }: Base): Surface[] {
  return comparisons.flatMap(
    ({ surface, unread, limit }) => (unread > 0 && limit === undefined && surface) || [],
  );
}

function limitOf(tokens: number, amount: Amount | undefined): number {
  if (typeof amount === 'number') return amount;
  const share = Math.floor((tokens * (amount ? parseFloat(amount) : DEFAULT_GROWTH.percent)) / 100);
  return amount ? share : Math.max(share, DEFAULT_GROWTH.tokens);
}

/** The refusals that a branch caused: not a missing budget, nor one that the base missed by as much. */
export function ownRefusals<One extends Gate>(refused: One[], { project }: Base): One[] {
  const distance = ({ measured, budget = 0 }: Gate): number => Math.abs(measured - budget);
  const keyOf = ({ id, name, verdict }: Gate): string => `${verdict} ${name} ${id}`;
  const earlier = gatesOf(project.ledger.surfaces.all(), project.pinned.config);
  const isInherited = (gate: Gate): boolean =>
    earlier.some((old) => keyOf(old) === keyOf(gate) && distance(old) >= distance(gate));
  return refused.filter((gate) => gate.verdict !== 'missing' && !isInherited(gate));
}

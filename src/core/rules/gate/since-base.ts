import { isListed } from '../../base/entries';
import { groupBy } from '../../base/maps';
import { firstFew, plural, whole } from '../../base/text/format';
import type { Amount } from '../../config/config';
import { placeInConfig } from '../../config/locate';
import { budgetsBySurface, gatesOf } from '../../ledger/ratchet';
import type { Gate } from '../../ledger/ratchet';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { compareWith } from '../../project/changes/comparison';
import type { Comparison } from '../../project/changes/comparison';
import type { ProjectView } from '../../project/view';
import type { Finding } from '../rule';
import { growthFinding, unreadGrowth } from './watched';
import type { UnreadGrowth } from './watched';
import { pinCommand } from './wording';

const DEFAULT_GROWTH = { percent: 2, tokens: 50 };
const MOST_NAMED = 3;

export interface Judged extends Comparison {
  /** The growth that it is allowed. Absent where it has a budget, is new or is gone. */
  limit?: number;
  /** An estimate of how the text behind its unread parts changed, in tokens. */
  unread: number;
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
  const budgets = budgetsBySurface(project.ledger.surfaces.all(), project.config);
  const comparisons = compareWith(base, project).map((one): Judged => {
    const { id, surface, earlier } = one;
    if (!surface || !earlier) return { ...one, unread: 0, isOver: false };
    // What has become readable was sent all along.
    const revealed =
      earlier.gaps.length > surface.gaps.length && unreadGain(base, earlier, project, id);
    const unread =
      unreadGain(project, surface, base, earlier.id)?.tokens ?? (revealed ? -revealed.tokens : 0);
    if (budgets.get(id)?.floor !== undefined) return { ...one, unread, isOver: false };
    const limit = limitOf(earlier.tokens, maxGrowth ?? project.config.maxGrowth);
    return { ...one, unread, limit, isOver: realGrowth(one, surface, earlier) + unread > limit };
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

/** How much more unread text a surface has than the one of that id in the other project. */
function unreadGain(
  project: ProjectView,
  surface: Surface,
  other: ProjectView,
  id: string,
): UnreadGrowth | undefined {
  const amounts = [...(other.watched?.get(id) ?? [])].map(
    ([key, { characters }]) => [key, characters] as const,
  );
  return unreadGrowth(project, surface, undefined, new Map(amounts));
}

export function grewUnread({ comparisons }: Base): Surface[] {
  return comparisons.flatMap(({ surface, unread }) => (unread > 0 && surface) || []);
}

function limitOf(tokens: number, amount: Amount | undefined): number {
  if (typeof amount === 'number') return amount;
  const share = Math.floor((tokens * (amount ? parseFloat(amount) : DEFAULT_GROWTH.percent)) / 100);
  return amount ? share : Math.max(share, DEFAULT_GROWTH.tokens);
}

/** Those that a branch answers for: it needs no budget, and the base was nearer to this one. */
export function ownRefusals<One extends Gate>(refused: One[], { project }: Base): One[] {
  const distance = ({ measured, budget = 0 }: Gate): number => Math.abs(measured - budget);
  const earlier = gatesOf(project.ledger.surfaces.all(), project.config);
  const isInherited = (gate: Gate): boolean =>
    earlier.some(
      (old) =>
        old.id === gate.id &&
        old.name === gate.name &&
        old.verdict === gate.verdict &&
        distance(old) >= distance(gate),
    );
  return refused.filter((gate) => gate.verdict !== 'missing' && !isInherited(gate));
}

type Over = Judged & { surface: Surface };

/** One change gives one message, on the item or the unread text that grew the most. */
export function grownSinceBase(project: ProjectView, base: Base): Finding[] {
  const all = base.comparisons.filter((one): one is Over => one.isOver);
  const over = all.filter(({ growth = 0, unread }) => growth >= unread);
  const behindGaps = all.flatMap(
    ({ id, was = id, surface, growth = 0, unread }) =>
      (growth < unread && unreadGain(project, surface, base.project, was)) || [],
  );
  const causeOf = ({ id, surface, items }: Over): string =>
    surface.rowOf(items.find(({ growth }) => growth > 0)?.id ?? '')?.item.placed.identity ?? id;
  return [
    ...[...groupBy(over, causeOf).values()].map((group) => onItem(group, project)),
    ...[...groupBy(behindGaps, ({ place }) => place.text).values()].map(([one]) =>
      growthFinding(one),
    ),
    ...newlyUnreadable(project, base),
  ];
}

function onItem([first, ...others]: [Over, ...Over[]], project: ProjectView): Finding {
  const { id, surface, items, growth = 0, unread, limit = 0 } = first;
  const [most, ...less] = items.filter((item) => item.growth > 0);
  const entry = most && surface.rowOf(most.id)?.item.entry;
  const amount = plural(most?.growth ?? 0, 'token');
  const titles = others.map((one) => one.surface.title);
  const sentences = [
    entry && `${entry.name} ${most.before ? `grew by ${amount}` : `is new, and adds ${amount}`}.`,
    less.length > 0 && `${plural(less.length, 'other item')} grew or came too.`,
    `${surface.title} sends ${whole(surface.tokens)} on every turn: ${whole(growth)} more than on the base, where ${whole(limit)} are allowed.`,
    unread > 0 && `Text that can't be read may add about ${whole(unread)} more.`,
    others.length > 0 && `Also over the limit: ${firstFew(titles, MOST_NAMED)}.`,
    `Cut it back, raise "maxGrowth" in footprint.json, or set a budget with "${pinCommand(others.length > 0 ? undefined : id)}".`,
  ];
  const { file, range } =
    entry ?? surface.site ?? placeInConfig(project.settings.configSource, ['maxGrowth']);
  return { code: 'GROWTH_EXCEEDED', file, range, message: sentences.filter(Boolean).join(' ') };
}

/** One more part can't be read, and no text in the project tells how large it is. */
function newlyUnreadable(project: ProjectView, { comparisons }: Base): Finding[] {
  const added = comparisons.flatMap(({ surface, earlier, limit, unread }) => {
    if (!surface || !earlier || limit === undefined || unread > 0) return [];
    const isWatched = !surface.host && project.watched?.get(surface.id)?.size;
    if (isWatched || surface.gaps.length <= earlier.gaps.length) return [];
    const known = new Set(earlier.gaps.map(({ cause }) => cause));
    return surface.gaps.flatMap(({ cause }) => (known.has(cause) ? [] : { surface, cause }));
  });
  return [...groupBy(added, ({ cause }) => cause).values()].map(([{ surface, cause }]) => {
    const row = surface.rows.find(({ gaps }) => gaps.some((gap) => gap.cause === cause));
    const { file, range } =
      row?.item.entry ?? surface.site ?? placeInConfig(project.settings.configSource, []);
    const message =
      `${surface.title} has a new part that can't be read, so it may have grown: ${cause}. ` +
      `Make it readable, measure it, or accept it with "${pinCommand(surface.id)}".`;
    return { code: 'UNREAD_SINCE_PIN', file, range, message };
  });
}

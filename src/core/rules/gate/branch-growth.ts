import { groupBy } from '../../base/maps';
import { firstFew, plural, whole } from '../../base/text/format';
import { placeInConfig } from '../../config/locate';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import type { Finding } from '../rule';
import type { Base, Judged } from './since-base';
import { growthFinding } from './watched';
import { pinCommand } from './wording';

const MOST_NAMED = 3;

type Over = Judged & { surface: Surface };

/** One change gives one message, on the item or the unread text that grew the most. */
export function grownSinceBase(project: ProjectView, base: Base): Finding[] {
  const all = base.comparisons.filter((one): one is Over => one.isOver);
  const over = all.filter(({ growth = 0, unread }) => growth >= unread);
  const behindGaps = all.flatMap(
    ({ growth = 0, unread, grown }) => (growth < unread && grown) || [],
  );
  const causeOf = ({ id, surface, items }: Over): string =>
    surface.rowOf(items.find(({ growth }) => growth > 0)?.id ?? '')?.item.placed.identity ?? id;
  return [
    ...[...groupBy(over, causeOf).values()].map((group) => onItem(group, project)),
    ...[...groupBy(behindGaps, ({ place }) => place.text).values()].map(growthFinding),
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
    `${surface.title} sends ${plural(surface.tokens, 'token')} on every turn: ${whole(growth)} more than on the base branch, and the most allowed is ${whole(limit)} more.`,
    unread > 0 && `Text that can't be read may add about ${whole(unread)} more.`,
    others.length > 0 && `Also over the limit: ${firstFew(titles, MOST_NAMED)}.`,
    `Cut it back, raise "maxGrowth" in footprint.json, or run "${pinCommand(others.length > 0 ? undefined : id)}" to make this the budget.`,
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
    // Tools of one name are all read, and the largest is judged.
    const isNews = (cause: string): boolean => !known.has(cause) && !cause.startsWith('which of');
    return surface.gaps.flatMap(({ cause }) => (isNews(cause) ? { surface, cause } : []));
  });
  return [...groupBy(added, ({ cause }) => cause).values()].map(([{ surface, cause }]) => {
    const row = surface.rows.find(({ gaps }) => gaps.some((gap) => gap.cause === cause));
    const { file, range } =
      row?.item.entry ?? surface.site ?? placeInConfig(project.settings.configSource, []);
    const remedy =
      row?.item.entry.kind === 'server'
        ? 'Measure it with "footprint capture" and commit the result'
        : 'Write it so that it can be read without running it, measure it';
    const message =
      `${surface.title} has a new part that can't be read, so it may have grown: ${cause}. ` +
      `${remedy}, or accept it with "${pinCommand(surface.id)}".`;
    return { code: 'UNREAD_SINCE_PIN', file, range, message };
  });
}

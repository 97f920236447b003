import { groupBy } from '../../base/maps';
import { firstFew, plural } from '../../base/text/format';
import { fileNameFor } from '../../languages/measured/sent/reader';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import type { WatchedText } from '../../project/watch/watched';
import type { Finding } from '../rule';
import { pinCommand } from './wording';

export const DEFAULT_GROWTH = { percent: 2, tokens: 50 };

/** Growth of the text behind the parts of a surface that can't be read. */
export interface UnreadGrowth {
  surface: Surface;
  /** An estimate, since it is not known how much of that text is sent. */
  tokens: number;
  /** The place that grew the most. */
  place: WatchedText;
}

/** Compares a surface with its characters `before`, once `project.watch()` has ended. */
export function unreadGrowth(
  project: ProjectView,
  surface: Surface,
  before: Map<string, number> | undefined,
): UnreadGrowth | undefined {
  if (!before) return undefined;
  const places = [...(project.watched?.get(surface.id) ?? [])]
    .map(([key, place]) => ({ place, gain: place.characters - (before.get(key) ?? 0) }))
    .sort((a, b) => b.gain - a.gain);
  const place = places[0]?.place;
  // Text may move between places, so only the sums count.
  const gain = sum(places.map((one) => one.place.characters)) - sum([...before.values()]);
  if (!place || gain <= 0) return undefined;
  const cost = project.ledger.pricerFor(surface.model.id).text(place.text);
  const tokens = Math.floor((gain * cost.tokens) / place.characters);
  return tokens > 0 ? { surface, tokens, place } : undefined;
}

const sum = (amounts: number[]): number => amounts.reduce((all, one) => all + one, 0);

/** Whether the gate has to wait for `project.watch()`. */
export function needsWatch(project: ProjectView): boolean {
  const isPinned = Boolean(project.settings.lock?.watched?.size);
  return isPinned || project.ledger.surfaces.all().some((one) => isNewAtZero(one, project));
}

/** New since the pin, and at "≥ 0", which needs no budget. An older lock can tell that only of a server. */
function isNewAtZero(surface: Surface, { pinned: { config, lock } }: ProjectView): boolean {
  const { id, kind, silent, tokens, gaps } = surface;
  const isNew = config.surfaceBudgets?.has(id) === false && !lock?.surfaces.has(id);
  const isKnownKind = lock?.gatesScopes === true || (kind === 'server' && !silent);
  return isNew && isKnownKind && tokens === 0 && gaps.length > 0;
}

/** Growth that is more than the room left under a surface's budget. */
export function grownSincePin(
  project: ProjectView,
  among = project.ledger.surfaces.all(),
): Finding[] {
  const { config, lock } = project.pinned;
  const grown = among.flatMap((surface) => {
    const none = isNewAtZero(surface, project) ? new Map<string, number>() : undefined;
    const pinned = config.surfaceBudgets?.get(surface.id)?.floor;
    const budget = none ? DEFAULT_GROWTH.tokens : (pinned ?? surface.tokens);
    const growth = unreadGrowth(project, surface, lock?.watched?.get(surface.id) ?? none);
    return growth && growth.tokens > budget - surface.tokens ? growth : [];
  });
  return [...groupBy(grown, ({ place }) => place.text).values()].map((growths) => {
    const finding = growthFinding(growths);
    const command = pinCommand(growths[1] ? undefined : growths[0].surface.id);
    return { ...finding, message: `${finding.message} Or accept it with "${command}".` };
  });
}

/** Names the place, and offers to measure. A text that several may send is blamed on none alone. */
export function growthFinding(growths: [UnreadGrowth, ...UnreadGrowth[]]): Finding {
  const [{ surface, tokens, place }, another] = growths;
  const senders = growths.map((one) => one.surface.title);
  const titles = firstFew(senders, 3);
  const { file, holder, range, behind } = place;
  const message =
    `${another ? `One or more of ${titles}` : titles} may send about ${plural(tokens, 'token')} more: text has grown in ${holder && `${holder} in `}${file}, ` +
    `and may be sent by a part that can't be read (${behind}). Measure it with "${measureCommand(surface)}".`;
  return { code: 'UNREAD_TEXT_GREW', file, range, message };
}

function measureCommand({ kind, name }: Surface): string {
  if (kind === 'host' || kind === 'plugin' || kind === 'scope') return 'footprint capture --hooks';
  return `footprint capture ${kind === 'agent' ? '--agent ' : ''}${fileNameFor(name)} -- COMMAND`;
}

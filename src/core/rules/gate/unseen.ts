import { isWithin } from '../../base/paths';
import type { Offer } from '../../base/problem';
import { FILE_START } from '../../base/text/source';
import { TITLES } from '../../base/titles';
import { CONFIG_FILE, DIGEST_NOTE } from '../../config/config';
import type { Lock, LockedSurface } from '../../config/lock';
import type { Surface } from '../../ledger/surface';
import { unreadIn } from '../../project/baseline';
import type { Unread } from '../../project/baseline';
import type { ProjectView } from '../../project/view';
import { isChoice } from '../../tools/variants';
import { at } from '../rule';
import type { Finding } from '../rule';

// The gate never passes on what it did not see, unless that was unseen at the pin as well.

export function newlyUnread(project: ProjectView): Finding[] {
  const { config, lock } = project.pinned;
  const all = unreadIn(project.ledger);
  // An agent's items are named after it, so its gaps are counted together.
  const hasNoMore = (surface: Surface): boolean => {
    const before = [...(lock?.surfaces.get(surface.id)?.unread?.values() ?? [])].flat();
    const now = all.flatMap(({ surfaces, causes }) => (surfaces.includes(surface) ? causes : []));
    return surface.kind === 'agent' && now.length <= before.length;
  };
  return all.flatMap((unread): Finding[] => {
    const { item, surfaces } = unread;
    // A surface that has no budget yet is refused once it is known to send anything.
    const surface = surfaces.find(({ id }) => config.surfaceBudgets?.has(id));
    const causes = newCauses(unread, lock, hasNoMore);
    if (!surface || causes.length === 0) return [];
    const subject = item ? `${item.entry.name}, on ${surface.title},` : surface.title;
    const message =
      `${subject} has a new part that can't be read, so it may have grown since the budget was set: ` +
      `${causes.join('; ')}. Write it so that it can be read without running it, measure it, or accept it with "footprint pin".`;
    const where = item ? at(item) : (surface.site ?? { file: CONFIG_FILE, range: FILE_START });
    const offer: Offer = {
      title: `${TITLES.pin}, accepting the part that can't be read`,
      command: 'pin',
    };
    return [{ ...where, code: 'UNREAD_SINCE_PIN', message, offers: () => [offer] }];
  });
}

function newCauses(
  unread: Unread,
  lock: Lock | undefined,
  hasNoMore: (surface: Surface) => boolean,
): string[] {
  const { id, causes, digests, surfaces } = unread;
  const pinned = lock?.unread.get(id) ?? [];
  if (digests.length > 0 && pinned.some((note) => note.startsWith(DIGEST_NOTE)))
    return digests.some((note) => pinned.includes(note)) ? [] : causes;
  // A cause quotes code, so a rename changes it. Where its text is watched, only one more is news.
  const isWatched = surfaces.every((one) => !one.host && lock?.watched?.has(one.id));
  if (isWatched && (causes.length <= pinned.length || surfaces.every(hasNoMore))) return [];
  // A choice between definitions hides no growth, since the largest is counted.
  const fresh = causes.filter((cause) => !pinned.includes(cause) && !isChoice(cause));
  return lock?.gatesScopes
    ? fresh
    : fresh.filter((cause) => !wasUnmarked(cause, lock?.surfaces.get(id)));
}

/** A gap that an earlier release did not mark, so that its lock says nothing of it. */
function wasUnmarked(cause: string, surface: LockedSurface | undefined): boolean {
  const hadTools = [...(surface?.items.values() ?? [])].some((item) => item.descriptions);
  return (
    /may pick its tools$|^which of its tools|\.at\(/.test(cause) ||
    (!hadTools && cause.startsWith('the tools of the server'))
  );
}

/** A footprint.json takes its folder out of this gate. */
export function newProjects(project: ProjectView, base?: ProjectView): Finding[] {
  const { nestedProjects, settings, config } = project;
  const wasCovered = (folder: string): unknown =>
    base
      ? base.ledger.items().some(({ entry }) => isWithin(folder, entry.file))
      : config.surfaceBudgets;
  return nestedProjects
    .filter((folder) => !settings.lock?.nestedProjects.includes(folder) && wasCovered(folder))
    .map((folder) => ({
      code: 'PROJECT_UNCHECKED',
      file: `${folder}/${CONFIG_FILE}`,
      range: FILE_START,
      message:
        `${folder} has become a project of its own, so this check no longer covers it. ` +
        'Check it too, with --recursive, or accept that with "footprint pin" in the outer project.',
      offers: () => [{ title: `${TITLES.pin} without ${folder}`, command: 'pin' }],
    }));
}

/** A clone lacks the ignored files that the pin counted, which looks like a saving. */
export function absentFilesNote({ settings, context, files }: ProjectView): string | undefined {
  const pinned = [...(settings.lock?.surfaces.values() ?? [])]
    .flatMap(({ items }) => [...items])
    .flatMap(([id, { tokens }]) => (tokens > 0 ? id.slice(0, id.lastIndexOf('#')) : []));
  const absent = [...new Set(pinned)].filter(
    (file) => !files.exists(file) && context.isIgnored?.(file, files),
  );
  if (absent.length === 0) return undefined;
  return (
    `The budget includes ${absent.join(', ')}, which Git ignores and this checkout lacks, so nothing was really saved. ` +
    'Commit it, or stop loading it before you set the budget again.'
  );
}

import { groupBy } from '../base/maps';
import type { Problem } from '../base/problem';
import { compareText } from '../base/text/format';
import { DIGEST_NOTE, ONLY_SURFACE } from '../config/config';
import type { Config } from '../config/config';
import type { Lock, LockedItem, LockedSurface } from '../config/lock';
import type { Item } from '../ledger/item';
import type { LedgerView } from '../ledger/ledger';
import { overheadOf } from '../ledger/parts';
import { needsBudget, onlySender } from '../ledger/ratchet';
import type { Surface } from '../ledger/surface';
import type { ProjectView } from './view';
import { charactersIn } from './watch/watched';

// The project as footprint.lock records it, to write that file and to compare with it.

export async function baselineOf(project: ProjectView): Promise<Lock> {
  const watched = [...(await project.watch())];
  const { ledger, config, nestedProjects } = project;
  const surfaces = ledger.surfaces.all().filter(needsBudget);
  const unread = lockedUnread(project);
  const locked = (surface: Surface): LockedSurface => ({
    ...lockedSurface(surface),
    unread: new Map([...unread].filter(([id]) => id === surface.id || surface.rowOf(id)?.gaps[0])),
  });
  return {
    model: ledger.model.id,
    host: config.host,
    gatesScopes: true,
    surfaces: new Map(surfaces.map((surface) => [surface.id, locked(surface)])),
    unread,
    watched: new Map(watched.map(([id, places]) => [id, charactersIn(places)])),
    nestedProjects,
  };
}

/** Guesses can be checked against a digest, so a hook has one only where its config is committed. */
function lockedUnread(project: ProjectView): Lock['unread'] {
  const unread = unreadIn(project.ledger);
  const hooks = unread.flatMap(({ item, digests }) => (item && digests[0] ? item.entry.file : []));
  const ignored = project.ignoredByGit(hooks);
  return new Map(
    unread.map(({ id, item, causes, digests }) => {
      const isPrivate = item && ignored.has(item.entry.file);
      return [id, [...causes.sort(compareText), ...(isPrivate ? [] : digests.slice(0, 1))]];
    }),
  );
}

/** It leaves out what sends nothing, except a deferred tool. */
export function lockedSurface(surface: Surface): LockedSurface {
  const { model, tokens, rows, host, scope } = surface;
  const items = new Map<string, LockedItem>();
  for (const row of rows.filter((one) => one.tokens > 0 || one.load === 'deferred')) {
    // A server that is mounted twice sends its tools twice.
    const { tokens = 0, descriptions = 0 } = items.get(row.item.id) ?? {};
    items.set(row.item.id, {
      tokens: tokens + row.tokens,
      descriptions: descriptions + row.description.tokens || undefined,
      load: row.load === 'deferred' ? row.load : undefined,
    });
  }
  const framing = (host ?? scope) && overheadOf(surface, 'framing');
  return { model: model.id, tokens, framing, items };
}

/** A lock's surfaces by their ids. `ONLY_SURFACE` is left out where the project has several. */
export function lockedSurfaces(lock: Lock | undefined, ledger: LedgerView): Lock['surfaces'] {
  const locked = lock?.surfaces.get(ONLY_SURFACE);
  if (!locked) return new Map(lock?.surfaces);
  const only = onlySender(ledger.surfaces.all());
  return new Map(only && [[only.id, locked]]);
}

/** An item, or a surface as a whole, of which something could not be read. */
export interface Unread {
  id: string;
  item?: Item;
  surfaces: Surface[];
  causes: string[];
  /** As the lock notes them. Empty for all but a hook. */
  digests: string[];
}

export function unreadIn(ledger: LedgerView): Unread[] {
  const parts = ledger.surfaces
    .all()
    .flatMap((surface) =>
      [{ item: undefined, gaps: surface.ownGaps }, ...(surface.gaps.length > 0 ? surface.rows : [])]
        .filter(({ gaps }) => gaps.length > 0)
        .map(({ item, gaps }) => ({ surface, item, gaps })),
    );
  return [...groupBy(parts, ({ item, surface }) => (item ?? surface).id)].map(([id, own]) => {
    const [{ item }] = own;
    const digests = (item?.entry.kind === 'instructions' && item.entry.digests) || [];
    const causes = [...new Set(own.flatMap(({ gaps }) => gaps.map(({ cause }) => cause)))];
    const surfaces = own.map(({ surface }) => surface);
    return { id, item, surfaces, causes, digests: digests.map((one) => DIGEST_NOTE + one) };
  });
}

const HIDING = [
  'FILE_UNREADABLE',
  'LIMIT_EXCEEDED',
  'SYNTAX_ERROR',
  'TOOLS_INCOMPLETE',
  'SURFACE_INVALID',
  'MEASURE_AGAIN',
];

/** The errors that may hide a part of what is sent. While there is one, no figure is a saving. */
export function hidingProblems({ readings, config }: ProjectView): Problem[] {
  return [...readings.files.values()]
    .flatMap(({ counted, problems }) => (counted ? problems : []))
    .filter((problem) => isHiding(problem, config));
}

export function isHiding({ code, severity }: Problem, { rules }: Config): boolean {
  return HIDING.includes(code) && (severity ?? rules[code] ?? 'error') === 'error';
}

/** A declared surface that selects nothing would pass any budget. */
export function emptySelections({ ledger, config }: ProjectView): Problem[] {
  const all = ledger.surfaces.all();
  return all.flatMap(({ kind, id, rows, site }): Problem[] => {
    if (kind !== 'declared' || !site) return [];
    const { of } = config.surfaces.get(id) ?? {};
    const others = all.filter((one) => one.kind !== 'declared').map((one) => one.id);
    const choices = others.slice(0, 10).join(', ') + (others.length > 10 ? ', …' : '');
    const cause = others.includes(id)
      ? 'has the id of another floor in this project. Rename it'
      : of !== undefined && !others.includes(of)
        ? `selects from "${of}", which is not in this project. Use one of: ${choices}`
        : rows.length === 0 && 'matches no tool. Fix its tags, names or files, or remove it';
    return cause
      ? [{ code: 'SURFACE_INVALID', ...site, message: `The selection "${id}" ${cause}.` }]
      : [];
  });
}

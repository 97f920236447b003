import { oncePer } from '../../base/cache';
import { compareText } from '../../base/text/format';
import type { Lock, LockedItem, LockedSurface } from '../../config/lock';
import { tokensOf } from '../../ledger/parts';
import { needsBudget } from '../../ledger/ratchet';
import type { Surface } from '../../ledger/surface';
import { lockedSurface, lockedSurfaces } from '../baseline';
import type { ProjectView } from '../view';
import { matchIds, overlapOf, phrasesOf } from './renames';

export interface Change {
  before?: LockedItem;
  after?: LockedItem;
  /** In tokens sent on every turn. */
  growth: number;
}

export interface ItemChange extends Change {
  id: string;
  /** Its earlier id, where it was renamed or moved. */
  was?: string;
}

/** How a surface differs from what it was. */
export interface Comparison {
  id: string;
  was?: string;
  /** Absent where it is gone. */
  surface?: Surface;
  /** Absent where it is new, or only a lock is known. */
  earlier?: Surface;
  /** Absent where it is new. */
  before?: LockedSurface;
  /** Those that changed, the largest change first. */
  items: ItemChange[];
  /** Both absent where the two are in different models. */
  growth?: number;
  overhead?: Change;
}

/** A surface as a lock has it, and with its texts where they are known. */
interface Side {
  locked: LockedSurface;
  surface?: Surface;
}

/** Every surface that sends or sent anything, against a lock or an earlier project. */
export function compareWith(
  past: Lock | ProjectView,
  project: ProjectView,
  surfaces = project.ledger.surfaces.all(),
): Comparison[] {
  const now = sidesOf(surfaces);
  const before =
    'ledger' in past
      ? sidesOf(past.ledger.surfaces.all())
      : new Map([...lockedSurfaces(past, project.ledger)].map(([id, locked]) => [id, { locked }]));
  const matches = matchSurfaces(before, now);
  const isSameModel = 'ledger' in past || past.model === project.ledger.model.id;
  const kept = new Set(matches.values());
  const compare = (id: string, old: string | undefined, current?: Side): Comparison => {
    const side = old === undefined ? undefined : inModelOf(current, before.get(old));
    const is = current?.locked;
    const was = side && withFraming(side.locked, is);
    const items = itemChanges(side, current);
    const names = { id, was: old === id ? undefined : old };
    const known = { ...names, surface: current?.surface, earlier: side?.surface, before: was };
    if (was && is ? was.model !== is.model : !isSameModel)
      return { ...known, items: items.filter((one) => !one.before || !one.after) };
    const overhead = changeOf(overheadOf(was), overheadOf(is));
    return { ...known, items, overhead, growth: changeOf(was, is).growth };
  };
  const comparisons = [
    ...[...now].map(([id, current]) => compare(id, matches.get(id), current)),
    ...[...before.keys()].flatMap((id) => (kept.has(id) ? [] : compare(id, id))),
  ];
  return comparisons.sort((a, b) => Math.abs(b.growth ?? 0) - Math.abs(a.growth ?? 0));
}

/** What an earlier release did not count is no growth. */
function withFraming(was: LockedSurface, is: LockedSurface | undefined): LockedSurface {
  return was.framing === undefined ? { ...was, tokens: was.tokens + (is?.framing ?? 0) } : was;
}

function sidesOf(all: readonly Surface[]): Map<string, Side> {
  const surfaces = all.filter(needsBudget);
  return new Map(surfaces.map((one) => [one.id, { locked: lockedSurface(one), surface: one }]));
}

/** What has changed its model, or its host, is compared as if it had always had the new one. */
function inModelOf(current: Side | undefined, old: Side | undefined): Side | undefined {
  const pricer = current?.surface?.rows[0]?.item.pricer;
  if (!old?.surface || !current || !pricer) return old;
  if (old.locked.model === current.locked.model && hostOf(old) === hostOf(current)) return old;
  const rows = old.surface.rows.map((row) => ({
    ...row,
    tokens: row.tokens && row.item.pricedBy(pricer).resident.tokens,
  }));
  const tokens = tokensOf(rows) + overheadOf(current.locked).tokens;
  return { ...old, locked: lockedSurface({ ...old.surface, model: pricer.model, rows, tokens }) };
}

const hostOf = ({ surface }: Side): string | undefined => surface?.host ?? surface?.scope?.host;
const nameIn = (itemId: string): string => itemId.slice(itemId.indexOf('#'));

function matchSurfaces(before: Map<string, Side>, now: Map<string, Side>): Map<string, string> {
  const familyOf = (id: string): string => /^host:.*|^scope:[^@]*|^\w+:/.exec(id)?.[0] ?? '';
  const phrases = oncePer(
    ({ surface }: Side) => new Set(surface?.rows.flatMap(({ item }) => [...phrasesOf(item)])),
  );
  const names = oncePer(({ locked }: Side) => new Set([...locked.items.keys()].map(nameIn)));
  const likeness = (oldId: string, id: string): number => {
    const [old, current] = [before.get(oldId), now.get(id)];
    if (!old || !current) return 0;
    const contentOf = old.surface ? phrases : names;
    if (familyOf(oldId) === familyOf(id)) return overlapOf(contentOf(old), contentOf(current));
    // A host takes another's place only by renamed files, as when AGENTS.md becomes CLAUDE.md.
    const isSameKind = hostOf(old) && old.surface?.kind === current.surface?.kind;
    const isRenamed = isSameKind && overlapOf(names(old), names(current)) === 0;
    return isRenamed ? overlapOf(phrases(old), phrases(current)) : 0;
  };
  return matchIds(before.keys(), now.keys(), [
    // Namesakes in one file are numbered by what they hold, so their numbers may swap.
    { key: (id) => (/#\d+$/.test(id) ? undefined : id) },
    { likeness },
    { key: (id) => id },
    { key: (id) => (id.startsWith('scope:') ? undefined : id.replace(/@.*/, '')) },
  ]);
}

/** The earlier id of each item. Where the earlier texts are not known, their sizes have to do. */
function matchItems(old: Side, current: Side): Map<string, string> {
  const sizeRatio = (oldId: string, id: string): number => {
    const [was, is] = [old.locked.items.get(oldId), current.locked.items.get(id)];
    const sizes = [was?.tokens ?? 0, is?.tokens ?? 0];
    return (Math.min(...sizes) + 1) / (Math.max(...sizes) + 1);
  };
  const likeness = (oldId: string, id: string): number => {
    const [was, is] = [old.surface?.rowOf(oldId), current.surface?.rowOf(id)];
    if (!was || !is) return sizeRatio(oldId, id) >= 0.95 ? sizeRatio(oldId, id) : 0;
    const overlap = overlapOf(phrasesOf(was.item), phrasesOf(is.item));
    return nameIn(oldId) === nameIn(id) ? overlap * 2 : overlap;
  };
  return matchIds(old.locked.items.keys(), current.locked.items.keys(), [
    // A file's text may have moved, and left an import in its place.
    { key: (id) => (sizeRatio(id, id) > 0.5 ? id : undefined) },
    { likeness },
    { key: (id) => id },
    { key: nameIn },
  ]);
}

function itemChanges(old?: Side, current?: Side): ItemChange[] {
  const matches = old && current ? matchItems(old, current) : new Map<string, string>();
  const gone = new Map(old?.locked.items);
  const present = [...(current?.locked.items ?? [])].map(([id, after]): ItemChange => {
    const was = matches.get(id) ?? '';
    const change = changeOf(gone.get(was), after);
    return { id, ...change, was: gone.delete(was) && was !== id ? was : undefined };
  });
  const isChanged = ({ growth, was, before, after }: ItemChange): unknown =>
    growth ||
    was ||
    (before && after && (before.load !== after.load || before.descriptions !== after.descriptions));
  return [...present, ...[...gone].map(([id, before]) => ({ id, ...changeOf(before) }))]
    .filter(isChanged)
    .sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth) || compareText(a.id, b.id));
}

function changeOf(before?: LockedItem, after?: LockedItem): Change {
  return { before, after, growth: (after?.tokens ?? 0) - (before?.tokens ?? 0) };
}

function overheadOf(surface: LockedSurface | undefined): LockedItem {
  return { tokens: surface ? surface.tokens - tokensOf([...surface.items.values()]) : 0 };
}

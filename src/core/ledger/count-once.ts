import type { Load, ToolEntry } from '../entries';
import { isPersonal } from '../files';
import { compareText } from '../text/format';
import { comparePositions } from '../text/source';
import { Contest } from './contest';
import type { ContestRules } from './contest';
import type { Placed, Sink } from './placed';

const RESIDENCE: Load[] = ['always', 'deferred', 'on-demand', 'optional'];

export function isOwnedByUser({ entry, owner }: Placed): boolean {
  return entry.personal === true || isPersonal(entry.file) || isPersonal(owner);
}

/** Of the ways to one file: the project's before a personal one, then the most resident. */
export function compareWays(a: Placed, b: Placed): number {
  const ranks = (placed: Placed): number[] => [
    Number(isOwnedByUser(placed)),
    RESIDENCE.indexOf(placed.entry.load),
    Number(placed.entry.kind !== 'memory-index'),
    Number(placed.entry.file !== placed.realFile),
    Number(placed.entry.file !== placed.owner),
  ];
  const other = ranks(b);
  const byRank = ranks(a).reduce((order, rank, at) => order || rank - (other[at] ?? 0), 0);
  return (
    byRank ||
    compareText(a.id, b.id) ||
    compareText(a.owner, b.owner) ||
    comparePositions(a.entry.range.start, b.entry.range.start)
  );
}

const ONE_FILE: ContestRules = {
  keyOf: (placed) => placed.identity,
  challenges: () => true,
  winners: (rivals) => rivals.sort(compareWays).slice(0, 1),
};

/** Source beats what was built or listed from it, but anything whole beats a partial reading. */
function authority({ entry }: Placed<ToolEntry>): number {
  const built = /\.[cm]?jsx?$/.test(entry.file);
  const closeness = entry.origin === 'source' ? (built ? 2 : 3) : entry.origin === 'list' ? 1 : 0;
  return closeness + (entry.unresolved?.length ? 0 : 4);
}

function sameTools(rivals: Placed<ToolEntry>[]): Placed[] {
  const packages = new Map<string, Placed<ToolEntry>[]>();
  const snapshots = rivals.filter(({ entry }) => entry.origin === 'snapshot');
  for (const rival of rivals) {
    if (rival.entry.origin === 'snapshot') continue;
    const group = packages.get(rival.packageFolder) ?? [];
    packages.set(rival.packageFolder, group);
    group.push(rival);
  }
  const winners = [...packages.values()].flatMap((group) => {
    if (!group.some(({ entry }) => entry.origin === 'source')) return group;
    const best = group.reduce((most, rival) => Math.max(most, authority(rival)), 0);
    return group.filter((rival) => authority(rival) === best);
  });

  // A snapshot belongs to no package. It completes the one partial source of that name.
  const own = winners.filter(({ entry }) => entry.origin === 'source');
  const twin = snapshots
    .sort(compareWays)
    .find((snapshot) => own.some((source) => alike(source, snapshot)));
  const [source] = own;
  const others = snapshots.filter((snapshot) => snapshot !== twin);
  if (!twin || own.length !== 1 || !source?.entry.unresolved?.length)
    return [...winners, ...others];
  const entry: ToolEntry = {
    ...source.entry,
    definition: twin.entry.definition,
    unresolved: undefined,
    notes: [...(source.entry.notes ?? []), `Counted as captured in ${twin.entry.file}.`],
  };
  return [...winners.filter((winner) => winner !== source), { ...source, entry }, ...others];
}

/** Someone else's server may have a tool of the same name; its description tells them apart. */
function alike(source: Placed<ToolEntry>, snapshot: Placed<ToolEntry>): boolean {
  if (!snapshot.entry.external || source.entry.unresolved?.length) return true;
  const words = ({ entry }: Placed<ToolEntry>): string[] =>
    entry.definition.description.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [written, captured] = [new Set(words(source)), words(snapshot)];
  return captured.filter((word) => written.has(word)).length * 2 >= captured.length;
}

const ONE_TOOL: ContestRules = {
  keyOf: ({ entry }) => entry.name,
  challenges: ({ entry }) => entry.kind === 'tool' && entry.origin === 'source',
  winners: (rivals) => sameTools(rivals as Placed<ToolEntry>[]),
};

/** Passes on one of each file that is reached twice, and one of each tool that is seen twice. */
export function countOnce(next: Sink): Sink {
  const tools = new Contest(ONE_TOOL, next);
  const route = ({ entry }: Placed): Sink => (entry.kind === 'tool' ? tools : next);
  return new Contest(ONE_FILE, {
    add: (placed) => route(placed).add(placed),
    remove: (placed) => route(placed).remove(placed),
  });
}

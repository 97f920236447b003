import type { Load, ToolEntry } from '../base/entries';
import { isPersonal } from '../base/files';
import { compareText } from '../base/text/format';
import { comparePositions } from '../base/text/source';
import { Deduplicator } from './deduplicator';
import type { DuplicateRules } from './deduplicator';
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

const ONE_FILE: DuplicateRules = {
  keyOf: (placed) => placed.identity,
  challenges: () => true,
  winners: (rivals) => [
    rivals.reduce((best, rival) => (compareWays(rival, best) < 0 ? rival : best)),
  ],
};

type Tool = Placed<ToolEntry>;

const isFrom =
  (origin: ToolEntry['origin']) =>
  ({ entry }: Placed): boolean =>
    entry.kind === 'tool' && entry.origin === origin;

const isPartial = ({ entry }: Tool): boolean => Boolean(entry.gaps?.length);

/** Source beats what was built or listed from it, but anything whole beats a partial reading. */
function authority(tool: Tool): number {
  const built = /\.[cm]?jsx?$/.test(tool.entry.file);
  const closeness = tool.entry.origin === 'list' ? 0 : built ? 1 : 2;
  return closeness + (isPartial(tool) ? 0 : 3);
}

const ONE_IN_A_PACKAGE: DuplicateRules = {
  keyOf: ({ entry, packageFolder }) => `${packageFolder}\0${entry.name}`,
  challenges: isFrom('source'),
  winners: (rivals) => {
    const tools = rivals as Tool[];
    const best = tools.reduce((most, tool) => Math.max(most, authority(tool)), 0);
    return tools.filter((tool) => authority(tool) === best);
  },
};

/** A snapshot belongs to no package. It gives way to its tool, or completes a partial one. */
function withSnapshots(rivals: Tool[]): Placed[] {
  const written = rivals.filter(({ entry }) => entry.origin !== 'snapshot');
  const snapshots = rivals.filter(isFrom('snapshot')).sort(compareWays);
  const twin = snapshots.find((snapshot) => written.some((tool) => alike(tool, snapshot)));
  const others = rivals.filter((rival) => rival !== twin);
  const [tool, ...namesakes] = twin ? written.filter((one) => alike(one, twin)) : [];
  if (!twin || !tool || namesakes.length > 0 || !isPartial(tool)) return others;
  const entry: ToolEntry = {
    ...tool.entry,
    definition: twin.entry.definition,
    gaps: undefined,
    notes: [...(tool.entry.notes ?? []), `Counted as captured in ${twin.entry.file}.`],
  };
  return others.map((other) => (other === tool ? { ...tool, entry } : other));
}

/** Another server may have a tool of the same name; its description tells them apart. */
function alike(tool: Tool, snapshot: Tool): boolean {
  const inSource = tool.entry.origin === 'source';
  if (snapshot.entry.external) return inSource && describedAlike(tool, snapshot);
  return inSource || describedAlike(tool, snapshot);
}

function describedAlike(tool: Tool, snapshot: Tool): boolean {
  const words = ({ entry }: Tool): string[] =>
    entry.definition.description.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  // What was read of a partial description is all there is to compare.
  const [some, all] = isPartial(tool) ? [tool, snapshot] : [snapshot, tool];
  const [sought, known] = [words(some), new Set(words(all))];
  return sought.filter((word) => known.has(word)).length * 2 >= sought.length;
}

const ONE_WITH_ITS_SNAPSHOT: DuplicateRules = {
  keyOf: ({ entry }) => entry.name,
  challenges: isFrom('snapshot'),
  winners: (rivals) => withSnapshots(rivals as Tool[]),
};

/** Passes on one of each file that is reached twice, and one of each tool that is seen twice. */
export function countOnce(next: Sink): Sink & { publish(): void } {
  const captured = new Deduplicator(ONE_WITH_ITS_SNAPSHOT, next);
  const packaged = new Deduplicator(ONE_IN_A_PACKAGE, captured);
  const route = ({ entry }: Placed): Sink =>
    entry.kind !== 'tool' ? next : entry.origin === 'snapshot' ? captured : packaged;
  const files = new Deduplicator(ONE_FILE, {
    add: (placed) => route(placed).add(placed),
    remove: (placed) => route(placed).remove(placed),
  });
  return {
    add: (placed) => files.add(placed),
    remove: (placed) => files.remove(placed),
    publish: () => [files, packaged, captured].forEach((contest) => contest.publish()),
  };
}

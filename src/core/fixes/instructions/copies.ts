import { oncePer } from '../../base/cache';
import type { InstructionsEntry } from '../../base/entries';
import { groupBy } from '../../base/maps';
import { compareText } from '../../base/text/format';
import type { Source } from '../../base/text/source';
import { ALL_HOSTS, HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import type { Item } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { frontmatterOf } from '../../readers/markdown/frontmatter';
import { isRuleFile, loadingOf } from '../../readers/markdown/instructions-load';
import { isFixed } from '../../readers/markdown/movable-part';
import { isContent, passagesIn, passagesOf } from '../../readers/markdown/passages';
import type { Passage } from '../../readers/markdown/passages';
import { hostsReading, isForAgentsAlone, sendsInstructions, sourceToEdit } from './movable';

/** In characters. A shorter text, such as a command, is repeated for good reasons. */
export const WORTH_DELETING = 160;
/** A file with this share of its text in another is an older or a newer version of that one. */
const NEAR_COPY = 0.9;

interface SentFile {
  item: Item<InstructionsEntry>;
  source: Source;
  /** Every host that would send it, since a teammate may use one that has left no sign. */
  readers: Set<HostId>;
}

/** Text that can go, since each host that sends it has it in the `original` too. */
export interface Copy {
  item: Item<InstructionsEntry>;
  original: string;
  /** An `import` of the original takes the passages' place, for the hosts that read only the copy. */
  kind: 'file' | 'passages' | 'import';
  passages: Passage[];
  /** Those that the original lacks, words differently, or has under a narrower heading. */
  differing: Passage[];
}

/** What a host sends of a file, which may be cut off or have its comments removed. */
export const sentPassages = oncePer(({ text }: InstructionsEntry) =>
  passagesIn(text).filter(isContent),
);

/** Whole files first. The copy that stays is the one that most hosts read, then the topmost. */
export function copiesOn({ rows }: Surface, project: ProjectView): Copy[] {
  const depth = ({ source }: SentFile): number => source.file.split('/').length;
  let files = rows
    .filter(sendsInstructions)
    .map(({ item }) => sentFile(item, project))
    .sort(
      (a, b) =>
        b.readers.size - a.readers.size ||
        depth(a) - depth(b) ||
        b.source.text.length - a.source.text.length ||
        compareText(a.source.file, b.source.file),
    );
  const copies: Copy[] = [];
  for (const isExact of [true, false])
    for (const file of files.filter((one) => canDelete(one, project)).reverse()) {
      const copy = files
        .filter((other) => other !== file && unserved(file, other).length === 0)
        .flatMap((other) => wholeCopy(file, other) ?? [])
        .find(({ differing }) => !isExact || differing.length === 0);
      if (!copy) continue;
      copies.push(copy);
      files = files.filter((one) => one !== file);
    }
  const parts = files.flatMap((file, at) =>
    isForAgentsAlone(file.item)
      ? files.slice(0, at).flatMap((one) => partCopy(file, one) ?? [])
      : [],
  );
  return [...copies.sort((a, b) => sizeOf(b.passages) - sizeOf(a.passages)), ...parts];
}

function sentFile(item: Item<InstructionsEntry>, project: ProjectView): SentFile {
  const source = sourceToEdit(item, project);
  const possible = ALL_HOSTS.filter(
    (host) =>
      loadingOf(source.file, frontmatterOf(source), host, project.context).load === 'always',
  );
  const present = hostsReading(item, project).map(({ host }) => host);
  return { item, source, readers: new Set([...possible.map(({ id }) => id), ...present]) };
}

function unserved(file: SentFile, original: SentFile): HostId[] {
  return [...file.readers].filter((host) => !original.readers.has(host));
}

/** Not where a link leads to it, or a part of it is kept or generated. */
function canDelete({ item, source }: SentFile, { readings }: ProjectView): boolean {
  const ways = [...readings.byRealFile.get(item.placed.realFile)];
  return (
    isForAgentsAlone(item) &&
    ways.every(({ entry }) => entry.file === item.placed.realFile) &&
    !isFixed(source, { start: 0, end: source.text.length })
  );
}

function wholeCopy({ item, source }: SentFile, original: SentFile): Copy | undefined {
  const passages = passagesOf(source).filter(isContent);
  if (!isMostlyIn(passages, original.item.entry)) return undefined;
  const differing = passages.filter((one) => !isSaidIn(original, one));
  return { item, original: original.source.file, kind: 'file', passages, differing };
}

function partCopy(file: SentFile, original: SentFile): Copy | undefined {
  const { item, source } = file;
  const runs: Passage[][] = [[]];
  for (const passage of passagesOf(source).filter(isContent)) {
    // A tag's other half may lie in text that stays.
    const mustStay = /^<|^@\S+$/.test(passage.words);
    const isRepeated = byWords(original.item.entry).has(passage.words);
    if (isRepeated && !mustStay && !isFixed(source, passage)) runs.at(-1)?.push(passage);
    else runs.push([]);
  }
  const others = unserved(file, original);
  const passages = runs.filter((run) => others.length > 0 || sizeOf(run) >= WORTH_DELETING).flat();
  if (sizeOf(passages) < WORTH_DELETING) return undefined;
  const differing = passages.filter((one) => !isSaidIn(original, one));
  const copy = { item, original: original.source.file, passages, differing };
  if (others.length === 0) return { ...copy, kind: 'passages' };
  const theirs = sentPassages(original.item.entry);
  const canImport = others.every((host) => HOSTS[host].instructions.importDepth);
  if (!canImport || !isMostlyIn(theirs, item.entry)) return undefined;
  const added = theirs.filter(({ words }) => !byWords(item.entry).has(words));
  return { ...copy, kind: 'import', differing: [...differing, ...added] };
}

const byWords = oncePer((entry: InstructionsEntry) =>
  groupBy(sentPassages(entry), ({ words }) => words),
);

/** Under no heading that the copy lacks: "Never" above the same words would say something else. */
function isSaidIn({ item }: SentFile, { words, parents }: Passage): boolean {
  // The title of a file such as AGENTS.md names the project, where a rule's names its subject.
  const hasTitle = !isRuleFile(item.entry.file);
  const isShared = (theirs: Passage): boolean =>
    (hasTitle && theirs.level === 1 && theirs.start === 0) ||
    parents.some((own) => own.words === theirs.words);
  const isLedAlike = (twin: Passage): boolean =>
    parents.every((own) => own.level ?? twin.parents.some((one) => one.words === own.words));
  return (byWords(item.entry).get(words) ?? []).some(
    (twin) => twin.parents.every(isShared) && isLedAlike(twin),
  );
}

/** By letters and digits alone, since versions of a file often differ in their links and markup. */
export const lettersOf = oncePer(({ words }: Passage) =>
  words.replace(/\]\([^()\s]*\)|[^\p{L}\p{N}]/gu, ''),
);
const lettersIn = oncePer(
  (entry: InstructionsEntry) => new Set(sentPassages(entry).map(lettersOf)),
);

function isMostlyIn(passages: Passage[], entry: InstructionsEntry): boolean {
  const found = passages.filter((one) => lettersIn(entry).has(lettersOf(one)));
  return found.length > 0 && sizeOf(found) >= sizeOf(passages) * NEAR_COPY;
}

function sizeOf(passages: Passage[]): number {
  return passages.reduce((sum, { words }) => sum + words.length, 0);
}

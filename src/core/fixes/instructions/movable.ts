import { isOutside, nameOf } from '../../base/paths';
import type { Source } from '../../base/text/source';
import type { InstructionsEntry } from '../../base/entries';
import type { HostId } from '../../hosts/hosts';
import type { Item } from '../../ledger/item';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { isInstructionsFile } from '../../readers/markdown/instructions-load';
import { movablePart } from '../../readers/markdown/movable-part';
import type { MovablePart } from '../../readers/markdown/movable-part';
import type { Section } from '../../readers/markdown/sections';

/** In characters. A shorter section weighs little more than the skill's listing and the pointer. */
export const WORTH_MOVING = 600;
/** A longer one is moved in parts, so that a task loads only the part that it needs. */
export const WORTH_SPLITTING = 6000;

/** A file of the project's own that a row sends in full on every turn. */
export function sendsInstructions(
  row: SurfaceRow | undefined,
): row is SurfaceRow & { item: Item<InstructionsEntry> } {
  if (row?.load !== 'always' || row.item.account !== 'instructions') return false;
  const { entry } = row.item;
  const isFile = entry.kind === 'instructions' && entry.file.endsWith(entry.name);
  return isFile && !entry.embedded && !isOutside(entry.file);
}

export type HostSurface = Surface & { host: HostId };

/** The hosts' surfaces that send an instruction file on every turn, the configured host's first. */
export function sendersOf(item: Item, { ledger, config }: ProjectView): HostSurface[] {
  return ledger.surfaces
    .of(item)
    .filter((one): one is HostSurface => !!one.host && sendsInstructions(one.rowOf(item.id)))
    .sort((a, b) => Number(b.host === config.host) - Number(a.host === config.host));
}

/** The hosts that send a file on every turn, each with the path or link by which it reads it. */
export function hostsReading(
  { placed }: Item,
  { ledger }: ProjectView,
): { host: HostId; file: string }[] {
  return ledger.surfaces.all().flatMap(({ host, rows }) => {
    const row =
      host &&
      rows.find((one) => one.item.placed.realFile === placed.realFile && sendsInstructions(one));
    return host && row ? { host, file: row.item.entry.file } : [];
  });
}

/** An imported README is written for people too, so no section is cut out of it. */
export function isForAgentsAlone({ entry }: Item): boolean {
  return isInstructionsFile(entry.file) || /(^|\/)\.(?!github\/)\w+\//.test(entry.file);
}

/** The file to edit, which links may give several paths: the one that is open, or the real one. */
export function sourceToEdit({ entry, placed }: Item, project: ProjectView): Source {
  const ways = [...project.readings.byRealFile.get(placed.realFile)].map((way) => way.entry.file);
  const open = [entry.file, ...ways].find((file) => project.isOpen(file));
  return project.source(open ?? placed.realFile);
}

/** The sections that a plan may move. None lies inside another. */
export function movableAmong(sections: Section[], source: Source): MovablePart[] {
  return sections.flatMap((section) => {
    const part = movablePart(source, section);
    const below = movableAmong(section.subsections, source);
    if (!part) return below;
    const { text, body } = part;
    const later = below.filter((one) => one.body.start > body.end);
    if (text.length < WORTH_MOVING || isTableOfContents(text)) return later;
    const inside = below.filter((one) => !later.includes(one));
    const inParts = inside.reduce((sum, one) => sum + one.text.length, 0);
    // A heading over all of the file is its title, whatever its level, and so is the file's name.
    const isOverAll = sections.length === 1 && text.length > source.text.length * 0.9;
    const isTitle =
      section.title === nameOf(source.file) || (isOverAll && section.subsections.length > 1);
    const isSplit = isTitle || (text.length > WORTH_SPLITTING && inParts >= text.length * 0.6);
    return isSplit ? below : [part, ...later];
  });
}

function isTableOfContents(text: string): boolean {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return lines.filter((line) => line.includes('](#')).length > lines.length / 2;
}

import type { ToolEntry } from '../../base/entries';
import type { Membership } from '../../base/sets';
import { areEqual } from '../../base/text/values';
import type { FileReading } from './read-file';

/** One tool before and after an edit inside it, which changed at most its description and schema. */
export interface ToolChange {
  old: ToolEntry;
  now: ToolEntry;
}

/**
 * What a file that imports the tool's gives after the change, where that is known without reading
 * it: it sends no tool at all, or it only runs the statement that registers this one.
 */
export function afterChange(
  reading: FileReading,
  { old, now }: ToolChange,
): FileReading | undefined {
  const { entries, memberships, broken } = reading;
  if (broken.length > 0) return undefined;
  if (entries.length === 0 && memberships.length === 0) return reading;
  const isWrittenThere = (entry: FileReading['entries'][0]): boolean =>
    entry.file === old.file ||
    entry.name === old.name ||
    (entry.kind === 'tool' && Boolean(entry.texts?.some(({ file }) => file === old.file)));
  if (old.block?.inList !== false || entries.some(isWrittenThere)) return undefined;

  const isOfTool = ({ file, name }: Membership): boolean => file === old.file && name === old.name;
  const isAsWritten = (one: Membership): boolean =>
    one.isOriginal === true && areEqual(one.definition, old.definition);
  if (!memberships.filter(isOfTool).every(isAsWritten)) return undefined;
  const { definition } = now;
  const follow = (one: Membership): Membership =>
    isOfTool(one) ? { ...one, definition, sent: { ...one.sent, definition } } : one;
  return { ...reading, memberships: memberships.map(follow) };
}

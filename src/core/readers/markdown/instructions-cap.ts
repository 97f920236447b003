import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { ancestorsOf, childOf, parentOf } from '../../base/paths';
import type { Host } from '../../hosts/host';
import { ALL_HOSTS } from '../../hosts/hosts';
import { foldersAbove, instructionsOf } from '../../hosts/locations';
import { whole } from '../../base/text/format';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { ReadContext } from '../reader';
import { isPersonalFile } from './instructions-load';

export interface Cut {
  /** The part that still loads. */
  text: string;
  problem: Problem;
}

const encoder = new TextEncoder();
const bytesOf = (text: string): number => encoder.encode(text).length;

/** What the host loses of a file past its cap. Sizes are taken with LF line ends. */
export function cutOf(source: Source, host: Host, context: ReadContext): Cut | undefined {
  const { title } = host;
  const { maxFileBytes, chainCap, names } = instructionsOf(host, context.files);
  const text = withLf(source.text);
  const cut = (kept: string, message: string): Cut => {
    const range = source.lineRange(kept.split('\n').length - 1);
    const problem: Problem = { code: 'INSTRUCTIONS_TRUNCATED', file: source.file, range, message };
    return { text: kept, problem };
  };
  if (maxFileBytes && text.length * 3 > maxFileBytes && bytesOf(text) > maxFileBytes) {
    return cut('', `${title} skips a file of over ${whole(maxFileBytes)} bytes. Split it.`);
  }
  if (!chainCap || isPersonal(source.file)) return undefined;
  const cap = chainCap.bytes;
  const above = bytesAbove(source.file, names, context);
  const room = Math.floor(Math.max(0, cap - above));
  if (bytesOf(text.trimEnd()) <= room) return undefined;
  const kept = text.slice(0, encoder.encodeInto(text, new Uint8Array(room)).read);
  const shared = above > 0 ? `, of which the folders above use ${whole(above)}` : '';
  const message =
    `${title} stops reading here: it loads ${whole(cap)} bytes of instructions${shared}, and ` +
    `this file has ${whole(bytesOf(text))}. Shorten it, or raise ${chainCap.setting}.`;
  // A line that just fits is not the first lost one.
  return cut(text[kept.length] === '\n' ? `${kept}\n` : kept, message);
}

/** A warning on the first line of a skill that some host would lose. */
export function skillCuts(source: Source, files: Files): Problem[] {
  return ALL_HOSTS.flatMap(({ title, skill }): Problem[] => {
    const cap = skill.fileCap?.(source.file, files);
    const text = cap ? withLf(source.text).trimEnd() : '';
    if (!cap || bytesOf(text) <= cap.bytes) return [];
    const kept = text.slice(0, encoder.encodeInto(text, new Uint8Array(cap.bytes)).read + 1);
    const message =
      `${title} stops reading here: it loads ${whole(cap.bytes)} bytes of ${cap.of}, and this ` +
      `one has ${whole(bytesOf(text))}. Move sections to references/.`;
    const range = source.lineRange(kept.split('\n').length - 1);
    return [{ code: 'SKILL_TRUNCATED', file: source.file, range, message }];
  });
}

/** The files that load before this one: the first that exists in each folder on the way. */
function bytesAbove(file: string, names: string[], context: ReadContext): number {
  const { files } = context;
  const climbed = /^(\.\.\/)*/.exec(file)?.[0] ?? '';
  const inside = climbed ? [] : ancestorsOf(parentOf(file)).map((folder) => childOf(folder, ''));
  const bases = [...inside, ...foldersAbove(files).filter((base) => base.length > climbed.length)];
  const sizes = bases.map((base) => {
    const paths = names.map((name) => base + name).filter((path) => !isPersonalFile(path, context));
    const texts = paths.map((path) => files.read(path));
    return bytesOf(withLf(texts.find((text) => text !== undefined) ?? ''));
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

import { isPersonal } from '../../base/files';
import { HOSTS } from '../../hosts/hosts';
import { positive, settingIn } from '../../hosts/settings';
import { whole } from '../../base/text/format';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { ReadContext } from '../reader';
import { isIgnoredOverride } from './instructions-load';

export interface Cut {
  /** The part that still loads. */
  text: string;
  problem: Problem;
}

const encoder = new TextEncoder();
const bytesOf = (text: string): number => encoder.encode(text).length;

/** What the host loses of a file past its cap. Sizes are taken with LF line ends. */
export function cutOf(source: Source, context: ReadContext): Cut | undefined {
  const { title, instructions } = HOSTS[context.host];
  const { maxFileBytes, maxChainBytes } = instructions;
  const text = withLf(source.text);
  const cut = (kept: string, message: string): Cut => {
    const range = source.lineRange(kept.split('\n').length - 1);
    const problem: Problem = { code: 'INSTRUCTIONS_TRUNCATED', file: source.file, range, message };
    return { text: kept, problem };
  };
  if (maxFileBytes && text.length * 3 > maxFileBytes && bytesOf(text) > maxFileBytes) {
    return cut('', `${title} skips a file of over ${whole(maxFileBytes)} bytes. Split it.`);
  }
  if (!maxChainBytes || isPersonal(source.file)) return undefined;
  const custom = settingIn(context.files, '.codex/config.toml', 'project_doc_max_bytes');
  const cap = positive(custom) ?? maxChainBytes;
  const above = bytesAbove(source.file, context);
  const room = Math.floor(Math.max(0, cap - above));
  if (bytesOf(text.trimEnd()) <= room) return undefined;
  const kept = text.slice(0, encoder.encodeInto(text, new Uint8Array(room)).read);
  const shared = above > 0 ? `, of which the folders above use ${whole(above)}` : '';
  const message =
    `${title} stops reading here: it loads ${whole(cap)} bytes of instructions${shared}, and ` +
    `this file has ${whole(bytesOf(text))}. Shorten it, or raise project_doc_max_bytes.`;
  // A line that just fits is not the first lost one.
  return cut(text[kept.length] === '\n' ? `${kept}\n` : kept, message);
}

/** The files that load before this one: the first that exists in each folder on the way. */
function bytesAbove(file: string, context: ReadContext): number {
  const { files, host } = context;
  const way = file.split('/').slice(0, -1);
  if (way[0] === '..') return 0;
  const sizes = way.map((_, depth) => {
    const paths = HOSTS[host].instructions.names.map((name) =>
      [...way.slice(0, depth), name].join('/'),
    );
    const texts = paths
      .filter((path) => !isIgnoredOverride(path, context))
      .map((path) => files.read(path));
    return bytesOf(withLf(texts.find((text) => text !== undefined) ?? ''));
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

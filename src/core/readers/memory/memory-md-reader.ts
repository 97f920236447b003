import { basename, dirname, isAbsolute, join } from 'pathe';
import type { MemoryEntry } from '../../base/entries';
import { placeOf } from '../../base/entries';
import type { HostId } from '../../hosts/hosts';
import { isPersonal } from '../../base/files';
import type { MemoryCap } from '../../hosts/host';
import { DEFAULT_HOST, HOSTS } from '../../hosts/hosts';
import { filesUnder, isNoLink } from '../../base/walk';
import { isAgentMemory, ownerOf } from '../../hosts/locations';
import { STORE } from '../../memory/layout';
import { percentDecoded, plural } from '../../base/text/format';
import { Source, withLf } from '../../base/text/source';
import type { Problem } from '../../base/problem';
import type { Reader } from '../reader';
import { storeFiles } from './store-reading';

export const INDEX_NAME = 'MEMORY.md';

export const MEMORY_FOLDERS = ['memory', 'memories', 'memory-bank'].flatMap((name) => [
  name,
  `.${name}`,
]);
/** The target of an inline link or of a link definition. */
const LINK = /(?:\]\(|^\[[^\]]+\]:)[ \t]*(?:<([^<>]+)>|([^\s()<>]+))/g;

/** A MEMORY.md is an index, and the files that it points to are its facts. */
export const memoryMdReader: Reader = {
  perHost: true,
  matches: (file) => basename(file) === INDEX_NAME && !file.startsWith(`${STORE}/`),

  read(source, context) {
    const problems: Problem[] = [];
    const files = storeFiles(context.files, problems);
    const store = source.file.slice(0, -INDEX_NAME.length).replace(/\/$/, '');
    const full = withLf(source.text);
    const lines = full.trimEnd().split('\n');
    // MEMORY.md is Claude Code's, so its cap holds under a host that states none.
    const cap = HOSTS[context.host].memoryCap ?? HOSTS[DEFAULT_HOST].memoryCap;
    const { text, kept } = cap ? loadedPart(full, lines, cap) : { text: full, kept: lines.length };
    if (cap && kept < lines.length) problems.push(truncation(source, kept, lines.length, cap));

    const ownFolder =
      MEMORY_FOLDERS.includes(basename(store).toLowerCase()) || isAgentMemory(source.file);
    const mentions = mentionsIn(lines, store, ownFolder);
    const topics = new Set([
      ...mentions.keys(),
      ...(ownFolder ? filesUnder(store, files, isNoLink) : []),
    ]);
    const shared = { store, ...(store.includes('/agent-memory-local/') && { personal: true }) };

    const facts = [...topics].filter(isTopic).flatMap((file): MemoryEntry[] => {
      const saved = files.read(file);
      if (saved === undefined) return [];
      const line = mentions.get(file) ?? Infinity;
      const fact = { ...shared, ...placeOf(new Source(file, saved)), text: withLf(saved) };
      const status = line < kept ? 'indexed' : 'left-out';
      const name = basename(file).slice(0, -'.md'.length);
      return [{ ...fact, kind: 'fact', name, load: 'on-demand', status, summary: lines[line] }];
    });
    const index = { ...shared, ...placeOf(source), ...loadOf(source.file, context.host), text };
    return { entries: [{ ...index, kind: 'memory-index', name: INDEX_NAME }, ...facts], problems };
  },
};

function isTopic(file: string): boolean {
  return /\.md$/i.test(file) && basename(file) !== INDEX_NAME && !file.startsWith(`${STORE}/`);
}

function loadOf(file: string, host: HostId): Pick<MemoryEntry, 'load' | 'notes'> {
  if (isAgentMemory(file)) {
    return { load: 'on-demand', notes: ["A subagent's memory: it loads when that agent runs."] };
  }
  if (isPersonal(file) && ownerOf(file)?.memoryCap && !HOSTS[host].memoryCap) {
    return { load: 'optional', notes: ['Only Claude Code loads this memory.'] };
  }
  return { load: 'always' };
}

/** The host keeps whole lines, unless the first alone is over its cap. */
function loadedPart(text: string, lines: string[], cap: MemoryCap): { text: string; kept: number } {
  const allowed = lines.slice(0, cap.lines).join('\n');
  const read = Math.min(allowed.length, cap.characters);
  if (read === allowed.length && lines.length <= cap.lines) return { text, kept: lines.length };
  const end = read === allowed.length ? read : allowed.lastIndexOf('\n', read);
  if (end < 0) return { text: allowed.slice(0, read), kept: 0 };
  const part = allowed.slice(0, end);
  return { text: `${part}\n`, kept: part.split('\n').length };
}

function truncation(source: Source, kept: number, total: number, cap: MemoryCap): Problem {
  const size = kept === cap.lines ? `${cap.lines} lines` : plural(cap.characters, 'character');
  return {
    code: 'INDEX_TRUNCATED',
    file: source.file,
    range: source.lineRange(kept),
    message:
      `Claude Code loads only the first ${size} of ${INDEX_NAME}, and cuts ` +
      `${plural(total - kept, 'line')} from here on. Move detail into topic files.`,
  };
}

/** The first line that points to each file. In a memory's own folder, a bare name is enough. */
function mentionsIn(lines: string[], store: string, ownFolder: boolean): Map<string, number> {
  const mentions = new Map<string, number>();
  let fenced = false;
  lines.forEach((line, at) => {
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    if (fenced) return;
    const links = [...line.matchAll(LINK)].map(([, angled, plain]) => angled ?? plain ?? '');
    const names = ownFolder ? (line.match(/[\p{L}\p{N}_./-]+/gu) ?? []) : [];
    for (const target of [...links, ...names.map((name) => name.replace(/\.$/, ''))]) {
      const file = fileAt(store, target);
      if (file && !mentions.has(file)) mentions.set(file, at);
    }
  });
  return mentions;
}

/** Undefined where a link leads out of the project, or out of a personal memory's folder. */
function fileAt(store: string, target: string): string | undefined {
  const path = percentDecoded(target.split(/[#?]/, 1)[0] ?? '');
  if (!isTopic(path) || isAbsolute(path) || /^[a-z]+:/i.test(path)) return undefined;
  const file = join(store, path);
  if (isPersonal(store) || store === '~') return file.startsWith(`${store}/`) ? file : undefined;
  return isPersonal(file) || dirname(file).startsWith('..') ? undefined : file;
}

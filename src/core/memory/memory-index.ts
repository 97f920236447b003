import type { Files } from '../base/files';
import { editBetween } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { Source, withLf } from '../base/text/source';
import { activeFacts, FACT_TYPES } from './facts';
import type { Fact } from './facts';
import { charactersIn, FACTS_FOLDER, INDEX_FILE } from './layout';
import { readMemoryConfig } from './memory-config';

const OWN_HEADER = `# Project memory

<!-- Generated: \`footprint memory index\` rewrites the list below. -->
Each entry's full text is in ${FACTS_FOLDER}/<id>.md.
`;

const TAGS_SHOWN = 4;
const ENTRY = /^- \*\*(.+?)\*\* ·[^·]*·/s;
/** Ours, or Foundry's. Any other quotation is a note. */
const FOOTER = /^> \d+ (more did not fit in \d+ tokens\.|.*omitted.*budget)/;
const CONFLICT_MARK = /^(<{7} |>{7} |\|{7} |={7}$)/;

export interface ParsedIndex {
  /** Ends in a line end, unless it is empty. */
  header: string;
  /** The entries, and the marks of a merge conflict. */
  lines: string[];
  /** The line on what the budget left out, or empty. */
  footer: string;
  /** What people wrote below the first entry, after a blank line. Or empty. */
  notes: string;
}

export function indexLine({ id, type, title, tags }: Fact): string {
  const shown = tags.slice(0, TAGS_SHOWN).map((tag) => ` \`${tag}\``);
  return `- **${id}** · ${type} · ${title}${shown.join('')}`;
}

/** The id of the fact that a line of the index stands for. */
export function idOnLine(line: string): string | undefined {
  return ENTRY.exec(line)?.[1];
}

export function indexLines(facts: Fact[]): string[] {
  const rank = ({ type }: Fact): number =>
    FACT_TYPES.includes(type) ? FACT_TYPES.indexOf(type) : FACT_TYPES.length;
  return facts.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1)).map(indexLine);
}

export function parseIndex(text: string): ParsedIndex {
  const all = text.trimEnd().split('\n');
  const conflicted = all.some((line) => line.startsWith('<<<<<<< '));
  const isListed = (line: string): boolean =>
    ENTRY.test(line) || (conflicted && CONFLICT_MARK.test(line));
  const isGenerated = (line: string): boolean => isListed(line) || FOOTER.test(line);
  const first = all.findIndex(isGenerated);
  const rest = first < 0 ? [] : all.splice(first);
  if (!rest.some(isListed)) while (all.at(-1) === '') all.pop();
  const written = rest.filter((line) => !isGenerated(line)).join('\n');
  return {
    header: all.map((line) => `${line}\n`).join(''),
    lines: rest.filter(isListed),
    footer: rest.find((line) => FOOTER.test(line)) ?? '',
    notes: written.trim() && `\n${written.replace(/^\s*\n/, '').trimEnd()}\n`,
  };
}

/** The header and as many lines as fit, then a note on the rest. Header and note always stay. */
export function fitLines(
  header: string,
  lines: string[],
  characters: number,
  noteOn: (omitted: number) => string,
): string {
  const ending = (kept: number): string =>
    kept < lines.length ? `\n${noteOn(lines.length - kept)}\n` : '';
  let kept = lines.length;
  let length = lines.reduce((sum, line) => sum + line.length + 1, header.length);
  while (kept > 0 && length + ending(kept).length > characters) {
    length -= (lines[--kept]?.length ?? 0) + 1;
  }
  const list = lines.slice(0, kept).map((line) => `${line}\n`);
  return header + list.join('') + ending(kept);
}

/**
 * Whether an index lists what it should. Foundry words its footer differently, which moves the
 * cut, so an index is judged with the footer that it has.
 */
export function isCurrent(text: string, expected: string[], budget: number): boolean {
  const { header, lines, footer, notes } = parseIndex(text);
  if (lines.some((line, at) => line.trimEnd() !== expected[at]?.trimEnd())) return false;
  const omitted = expected.length - lines.length;
  if (omitted === 0) return footer === '';
  if (!footer.match(/\d+/g)?.includes(String(omitted))) return false;
  const withFooter = (count: number): string => footer.replace(/\d+/, String(count));
  const fitted = fitLines(header, expected, charactersIn(budget) - notes.length, withFooter);
  return parseIndex(fitted).lines.length <= lines.length;
}

/** The index as it should be, given the one that there is. Both have LF line ends. */
export function freshIndex(text: string, facts: Fact[], budget: number): string {
  const lines = indexLines(facts);
  const characters = charactersIn(budget);
  if (text.trim() && text.length <= characters && isCurrent(text, lines, budget)) return text;
  const { header, notes } = parseIndex(text.trim() ? text : OWN_HEADER);
  const note = (omitted: number): string =>
    `> ${omitted} more did not fit in ${budget} tokens. \`footprint memory search\` finds them.`;
  return fitLines(header, lines, characters - notes.length, note) + notes;
}

/** The change to an index as it was saved, with its own line ends. */
export function indexChanges(saved: string, facts: Fact[], budget: number): FileChange[] {
  const fresh = freshIndex(withLf(saved), facts, budget);
  if (fresh === withLf(saved)) return [];
  const { eol } = new Source(INDEX_FILE, saved);
  return [{ file: INDEX_FILE, edits: editBetween(saved, fresh.replaceAll('\n', eol)) }];
}

/** Nothing where the index is already right. */
export function rebuildIndex(files: Files, today: string): FileChange[] {
  const { indexTokenBudget } = readMemoryConfig(files);
  return indexChanges(files.read(INDEX_FILE) ?? '', activeFacts(files, today), indexTokenBudget);
}

import { FileCache } from '../../base/cache';
import type { TextEdit } from '../../base/text/edits';
import { oneLine } from '../../base/text/format';
import { deletion } from '../../base/text/line-edits';
import type { Source } from '../../base/text/source';
import { contains } from '../../syntax/list-edits';
import type { Span } from '../../syntax/list-edits';
import { proseOf } from './prose';

/** Whole lines that can be deleted together: a heading, a paragraph, a bullet, a table, some code. */
export interface Passage extends Span {
  /** Without its wrapping or its bullet. */
  words: string;
  /** Of a heading. */
  level?: number;
  /** The headings above it, and the line that leads into its list. */
  parents: Passage[];
}

const BULLET = /^\s*[-*+]\s/;
const MARK = /^\s*([-*+]|#+)\s/;
const LEADS_ON = /:[*_]*$/;

const known = new FileCache<Passage[]>();

export function passagesOf({ file, text }: Source): Passage[] {
  return known.get(file, text, () => passagesIn(text));
}

export function passagesIn(text: string): Passage[] {
  const { markdown, offsetOf } = proseOf(text);
  const levels = new Map(markdown.headings().map(({ start, level }) => [start, level]));
  const passages: Passage[] = [];
  let parents: Passage[] = [];
  for (const lines of markdown.outerBlocksAndBullets()) {
    const start = offsetOf(lines.start);
    const written = text.slice(start, offsetOf(lines.end)).trimEnd();
    const [end, level, last] = [start + written.length, levels.get(lines.start), passages.at(-1)];
    const words = oneLine(written.replace(MARK, ''));
    const lead = last && !last.level && !BULLET.test(text.slice(last.start, last.end)) && last;
    if (level) parents = parents.filter((one) => one.level && one.level < level);
    else if (BULLET.test(written))
      parents = lead && LEADS_ON.test(lead.words) ? [...parents, lead] : parents;
    else if (lead && LEADS_ON.test(lead.words)) {
      // Code or a table belongs to the line that announces it.
      Object.assign(lead, { end, words: `${lead.words} ${words}` });
      continue;
    } else parents = parents.filter((one) => one.level);
    const passage = { start, end, words, level, parents };
    passages.push(passage);
    if (level) parents = [...parents, passage];
  }
  return passages;
}

/** A heading or a thematic break says nothing by itself. */
export function isContent({ level, words }: Passage): boolean {
  return !level && /[\p{L}\p{N}]/u.test(words);
}

/** Deletes whole lines, with each heading or lead that has nothing left under it, and leaves no gap. */
export function deletionsOf(source: Source, spans: Span[]): TextEdit[] {
  const { text } = source;
  const passages = passagesOf(source);
  const isDeleted = (passage: Passage): boolean => spans.some((span) => contains(span, passage));
  const emptied = new Set(passages.filter(isDeleted).flatMap(({ parents }) => parents));
  for (const passage of passages.toReversed()) {
    // A lead of several sentences says more than what follows.
    const saysMore = !emptied.has(passage) || /[.!?] /.test(passage.words);
    if (isContent(passage) && saysMore && !isDeleted(passage))
      for (const one of [passage, ...passage.parents]) emptied.delete(one);
  }
  const left = passages.filter((one) => [one, ...one.parents].some((own) => emptied.has(own)));
  const runs: Span[] = [];
  for (const { start, end } of [...spans, ...left].sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && text.slice(last.end, start).trim() === '') last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs.map(({ start, end }) => {
    const from = text.slice(0, start).trimEnd().length;
    const after = /^\s*\n/.exec(text.slice(end))?.[0] ?? '';
    const isLast = text.slice(end).trim() === '';
    const keepsGapAfter = from > 0 && (isLast || after.length > start - from);
    return keepsGapAfter ? deletion(from, end) : deletion(start, end + after.length);
  });
}

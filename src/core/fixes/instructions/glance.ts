import { plural, shortened } from '../../base/text/format';
import { withoutComments } from '../../readers/markdown/markdown';
import { proseOf } from '../../readers/markdown/prose';
import type { Section } from '../../readers/markdown/sections';

// What helps a person choose among sections. None of it decides what moves.

const SHOWN = { lines: 3, characters: 90 };
/** Added to a section's length, so that a short one scores nearer to 0. */
const NEUTRAL_LENGTH = 1000;

/** Code, a link's target, an address or a path. */
const LITERAL = /`+|\]\([^()\s]+\)|(?<![^\s*])[\w.:@~-]*\/[\w./*@-]{2,}/g;
const LIST_MARK = /^ *([-*+]|\d+[.)]) +\**/;
/** A line without letters or digits, or one that opens a block of code. */
const NO_WORDS = /^[^\p{L}\p{N}]*$|^(```|~~~)/u;

const BINDS = /\b(never|always|must|do not|don['’]t)\b/i;
/** Many tasks need a section with such a heading. */
const EVERYDAY = /\b(commands|build|rules|style|conventions)\b/i;

/** The lines under its heading, and one further down that reads like a standing rule. */
export function firstLinesOf({ text }: Section): string[] {
  const [, ...lines] = withoutComments(text).split('\n');
  const worded = lines.filter((line) => !NO_WORDS.test(line.trim()));
  const rules = worded.slice(SHOWN.lines).filter((line) => BINDS.test(line));
  const example = rules.find((line) => /^\W*never\b/i.test(line)) ?? rules[0];
  const more = `… ${plural(rules.length, 'rule')} below, such as: ${example?.replace(LIST_MARK, '')}`;
  return [...shownLines(worded), ...shownLines(example ? [more] : [])];
}

/** As much of them as a list of steps has room for. */
export function shownLines(lines: string[]): string[] {
  return lines
    .slice(0, SHOWN.lines)
    .map((line) => shortened(line.trim().replace(/\s+/g, ' '), SHOWN.characters));
}

/**
 * How much it looks like text to look things up in. Tables, code and paths count for that, and lists
 * of sentences and stressed words against. That goes by layout, so it is the same in any language.
 */
export function referenceScore({ title, text }: Section): number {
  if (EVERYDAY.test(title)) return -1;
  const { prose } = proseOf(withoutComments(text));
  const blocks = prose.split(/\n\s*\n|\n(?= *(?:[-*+]|\d+[.)]) )/);
  return blocks.reduce((sum, block) => sum + scoreOf(block), 0) / (prose.length + NEUTRAL_LENGTH);
}

/** The characters that look like reference text, less those that look like a rule. */
function scoreOf(block: string): number {
  const item = block.replace(LIST_MARK, '');
  const isEntry = item !== block && item.search(LITERAL) === 0;
  if (isEntry || /^ *\|.*\|/m.test(block)) return block.length;
  // A path or a command takes about twice its length to explain.
  const explained = Math.min(3 * (block.match(LITERAL) ?? []).join('').length, block.length);
  if (/\S\s+\*\*\S/.test(item)) return -block.length;
  return item === block ? explained : 2 * explained - block.length;
}

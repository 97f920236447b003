import { oncePer } from '../base/cache';
import type { InstructionsEntry } from '../base/entries';
import { compareText } from '../base/text/format';
import { WORTH_DELETING } from '../fixes/instructions/copies';
import { sendersOf, sendsInstructions, sourceToEdit } from '../fixes/instructions/movable';
import { copyOffers } from '../fixes/plan/section-offers';
import { costFigure } from '../ledger/figures';
import type { Item } from '../ledger/item';
import type { Surface } from '../ledger/surface';
import type { Finding, ItemRule } from './rule';

const MOST_IN_A_FILE = 5;

/** A paragraph or a list item. */
interface Paragraph {
  text: string;
  /** Without its wrapping or its bullet. */
  words: string;
  file: string;
}

const paragraphsOf = oncePer(({ file, text }: InstructionsEntry): Paragraph[] =>
  text
    .split(/\n[ \t]*\n|\n(?=[ \t]*(?:[-*+]|\d+\.|#+) )|(?<=^#+ .{0,200})\n/m)
    .map((one) => one.trim())
    .filter(Boolean)
    .map((one) => ({
      text: one,
      words: one.replace(/^([-*+]|\d+\.|#+) /, '').replace(/\s+/g, ' '),
      file,
    })),
);

/** Where each paragraph of a surface stands first. */
const firstsOn = oncePer((surface: Surface): Map<string, Paragraph> => {
  const firsts = new Map<string, Paragraph>();
  const entries = surface.rows.filter(sendsInstructions).map(({ item }) => item.entry);
  const depth = ({ file }: InstructionsEntry): number => file.split('/').length;
  entries.sort((a, b) => depth(a) - depth(b) || compareText(a.file, b.file));
  for (const paragraph of entries.flatMap(paragraphsOf))
    if (!firsts.has(paragraph.words)) firsts.set(paragraph.words, paragraph);
  return firsts;
});

/** Paragraphs in a row that a host has sent before, from one file. */
interface Run {
  paragraphs: Paragraph[];
  firstIn: string;
}

export const repeatedTextRule: ItemRule = (item, project) => {
  if (item.entry.kind !== 'instructions') return [];
  for (const surface of sendersOf(item, project)) {
    const runs = runsOf(item, surface);
    if (runs.length === 0) continue;
    const source = sourceToEdit(item, project);
    const pricer = project.ledger.pricerFor(surface.model.id);
    return runs.map(({ paragraphs, firstIn }): Finding => {
      const cost = costFigure(pricer.text(paragraphs.map(({ text }) => text).join('\n')));
      const what = paragraphs.length > 1 ? 'The text from here on' : 'This paragraph';
      const where =
        project.files.realPath(firstIn) === item.placed.realFile
          ? 'earlier in this file'
          : `in ${firstIn}`;
      const [opening = ''] = paragraphs[0]?.text.split('\n') ?? [];
      const start = Math.max(0, source.text.lastIndexOf(opening));
      return {
        code: 'INSTRUCTIONS_REPEATED',
        file: source.file,
        range: source.range(start, start + opening.length),
        message: `${what} (${cost} tokens) is ${where} too, so ${surface.title} sends it twice on every turn. Keep one copy.`,
        offers: () => copyOffers([item.entry.file, firstIn], surface, project),
      };
    });
  }
  return [];
};

/** The longest first. */
function runsOf(item: Item, surface: Surface): Run[] {
  const row = surface.rowOf(item.id);
  const runs: Run[] = [];
  let open: Run | undefined;
  for (const paragraph of sendsInstructions(row) ? paragraphsOf(row.item.entry) : []) {
    const first = firstsOn(surface).get(paragraph.words);
    if (!first || first === paragraph) open = undefined;
    else if (open?.firstIn === first.file) open.paragraphs.push(paragraph);
    else runs.push((open = { paragraphs: [paragraph], firstIn: first.file }));
  }
  const lengthOf = ({ paragraphs }: Run): number =>
    paragraphs.reduce((sum, { words }) => sum + words.length, 0);
  // Checklists for different things share items, which each of them needs.
  const isChecklist = ({ firstIn, paragraphs }: Run): boolean =>
    paragraphs.every(({ file, words }) => file === firstIn && words.length < WORTH_DELETING);
  return runs
    .filter((run) => lengthOf(run) >= WORTH_DELETING * (isChecklist(run) ? 3 : 1))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MOST_IN_A_FILE);
}

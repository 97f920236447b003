import { oncePer } from '../../base/cache';
import type { UntitledFix } from '../../base/problem';
import { nameOf } from '../../base/paths';
import { plural, shortened } from '../../base/text/format';
import type { HostId } from '../../hosts/hosts';
import type { InstructionsEntry } from '../../base/entries';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { isInstructionsFile } from '../../readers/markdown/instructions-load';
import { linksOf } from '../../readers/markdown/links';
import { sectionsOf } from '../../readers/markdown/sections';
import type { Section } from '../../readers/markdown/sections';
import { firstLinesOf, referenceScore } from '../instructions/glance';
import { isForAgentsAlone, movableAmong, WORTH_SPLITTING } from '../instructions/movable';
import { sendsInstructions, sourceToEdit } from '../instructions/movable';
import { moveOf, sectionToSkill } from '../instructions/move';
import { asWords } from '../instructions/subjects';
import { combined } from '../tool-edits';
import type { Proposal, Proposer } from './proposal';

/** Each is a skill that the host lists, and a reading of the project. */
const MOST_SECTIONS = 64;
/** Every task needs a section with such a heading, unless it is as long as a manual. */
const EVERY_TASK = /\bcommands$|^(verif\w+|security|safety)( \w+)?$|^how (to|we) work$/i;

/** Sections of instruction files go to skills, the likeliest reference text first. */
export const sectionSteps: Proposer = ({ rows, host }, project) => {
  if (!host) return [];
  const items = rows.filter(sendsInstructions).map(({ item }) => item);
  return items
    .filter(isForAgentsAlone)
    .flatMap((item) => groupsIn(item, host, project).map((sections) => ({ item, sections })))
    .sort((a, b) => sizeOf(b.sections) - sizeOf(a.sections))
    .slice(0, MOST_SECTIONS)
    .sort((a, b) => scoreOf(b.sections[0]) - scoreOf(a.sections[0]))
    .map(({ item, sections }): Proposal => {
      const [first, ...others] = sections;
      const more = others.length > 0 ? ` and ${plural(others.length, 'more section')}` : '';
      const what = `${quoted(first)}${more} from ${item.placed.realFile}`;
      return {
        id: `section:${items.length > 1 ? `${item.placed.realFile}#` : ''}${first.key}`,
        effect: 'drops',
        subjects: [item.id],
        site: { file: item.entry.file, range: first.range },
        firstLines: more
          ? sections.map((one) => `${quoted(one)}: ${firstLinesOf(one)[0] ?? ''}`)
          : firstLinesOf(first),
        title: () => `Move ${what} to ${more ? 'skills' : 'a skill'}`,
        async edit(start, [current = item]) {
          const moves: UntitledFix[] = [];
          let now = start;
          for (const { key } of sections) {
            const move = sectionToSkill(moveOf(current, key, host, now));
            if (sections.length === 1) return move;
            moves.push(move);
            now = await now.whatIf(move.changes);
          }
          return combined(moves, start, now);
        },
      };
    });
};

const quoted = ({ title }: Section): string => `"${shortened(title, 60)}"`;
const sizeOf = (group: Group): number => group.reduce((sum, { text }) => sum + text.length, 0);
const scoreOf = oncePer(referenceScore);

type Group = [Section, ...Section[]];

/** One section a step. Where the host cuts the file off, the first takes enough to end that. */
function groupsIn(item: Item<InstructionsEntry>, host: HostId, project: ProjectView): Group[] {
  const source = sourceToEdit(item, project);
  const all = sectionsOf(source, host);
  const sections = movableAmong(all, source)
    .filter(({ title, text }) => !EVERY_TASK.test(asWords(title)) || text.length > WORTH_SPLITTING)
    .filter((section) => !importsInstructions(section))
    .sort((a, b) => scoreOf(b) - scoreOf(a) || b.text.length - a.text.length);
  const isCut = !item.entry.text.includes(all.at(-1)?.text.trimEnd() ?? '');
  let unsent = isCut ? source.text.length - item.entry.text.length : 0;
  const needed = sections.findIndex(({ text }) => (unsent -= text.length * 0.8) < 0) + 1;
  const [first, ...others] = sections.splice(0, needed);
  const singles = sections.map((section): Group => [section]);
  return first ? [[first, ...others], ...singles] : singles;
}

/** `@AGENTS.md` brings in the instructions themselves, whose own sections are the ones to move. */
function importsInstructions({ text }: Section): boolean {
  return (
    text.includes('@') && linksOf(text).mentions.some(({ url }) => isInstructionsFile(nameOf(url)))
  );
}

import { oncePer } from '../base/cache';
import { isListed } from '../base/entries';
import type { Entry } from '../base/entries';
import { skippingFailures } from '../base/files';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';
import { referencesOf } from '../readers/markdown/skill-files';

const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*/gu) ?? [];

/** An entry stands for its file until that is read again, so its words are looked up once. */
const known = oncePer<Entry, { words?: Set<string> }>(() => ({}));

/**
 * The file of another skill, command, subagent or instruction that has a skill's name as a word.
 * It may count on the model to load that skill.
 */
export function namerOf(skill: Item, project: ProjectView): string | undefined {
  const files = skippingFailures(project.files);
  const wordsIn = (entry: Entry): Set<string> => {
    const references = entry.kind === 'skill' ? referencesOf(entry.file, files) : [];
    return new Set([entry.file, ...references].flatMap((file) => wordsOf(files.read(file) ?? '')));
  };
  const name = wordsOf(skill.entry.name);
  return project.ledger.items().find(({ entry, account }) => {
    // A copy of the skill in another host's folder has its name too.
    if (account === 'personal' || entry.name === skill.entry.name) return false;
    if (!isListed(entry) && entry.kind !== 'instructions') return false;
    const words = (known(entry).words ??= wordsIn(entry));
    return name.every((word) => words.has(word));
  })?.entry.file;
}

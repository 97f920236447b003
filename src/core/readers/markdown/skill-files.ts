import type { Files, FolderEntry } from '../../base/files';
import { childOf, isWithinAny, nameOf, parentOf } from '../../base/paths';
import { filesUnder, isVisible } from '../../base/walk';
import { isTextFile } from './text-files';

const REFERENCES = /^references?$/;
const DOCUMENT = /\.(mdx?|txt|rst)$/i;
const NOT_FOR_THE_MODEL =
  /^(skill|readme|changelog)\.md$|licen[cs]e|\bOFL\b|^requirements.*\.txt$/i;

/** What a skill can have read on demand: the text in `references/`, and documents in any folder. */
export function referencesOf(skillFile: string, files: Files): string[] {
  const folder = parentOf(skillFile);
  const under = ({ name, type }: FolderEntry): string[] => {
    const path = childOf(folder, name);
    if (type === 'folder' && REFERENCES.test(name))
      return filesUnder(path, files, isVisible).filter(isTextFile);
    // At the project's root, what lies beside a skill is the repository's own.
    if (folder === '') return [];
    const found = type === 'folder' ? filesUnder(path, files, isVisible) : [path];
    const otherSkills = new Set(
      found.filter((file) => file !== skillFile && nameOf(file) === 'SKILL.md').map(parentOf),
    );
    return found.filter(
      (file) =>
        DOCUMENT.test(file) &&
        !NOT_FOR_THE_MODEL.test(nameOf(file)) &&
        !isWithinAny(otherSkills, file),
    );
  };
  return files.list(folder).filter(isVisible).flatMap(under);
}

import { dirname, join } from 'pathe';
import type { Files } from '../../base/files';
import type { FileChange } from '../../base/text/edits';
import type { Source } from '../../base/text/source';
import { extractSection, newFile } from './extract-section';
import { anchorOf } from './links';
import type { MovablePart } from './movable-part';

/** Moves a section of a skill to a new file, and leaves its heading and a link. */
export function moveToReferences(source: Source, section: MovablePart, files: Files): FileChange[] {
  const folder = join(dirname(source.file), 'references');
  const file = join(folder, freeName(section.title, folder, files));
  const pointer = (link: string): string => `See [${link}](${link}).`;
  const { text, edits } = extractSection(source, section, { file, pointer }, files);
  return [newFile(file, text + source.eol, source), { file: source.file, edits }];
}

/** Free on a disk that ignores case too, and no name that Windows or a host gives a meaning. */
export function freeName(title: string, folder: string, files: Files, suffix = '.md'): string {
  const words = [...anchorOf(title.replaceAll('/', ' ')).replace(/[-_]+/g, '-')]
    .slice(0, 48)
    .join('');
  const plain = words.replace(/^-|-$/g, '') || 'section';
  const reserved = /^(con|prn|aux|nul|com\d|lpt\d|skill|agents|claude|gemini)$/.test(plain);
  const stem = reserved ? `${plain}-section` : plain;
  const taken = new Set(files.list(folder).map(({ name }) => name.toLowerCase()));
  let name = stem + suffix;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}${suffix}`;
  return name;
}

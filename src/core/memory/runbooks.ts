import type { Files } from '../base/files';
import { withLf } from '../base/text/source';
import { FlatFrontmatter } from './flat-frontmatter';
import { markdownIn, RUNBOOKS_FOLDER } from './layout';
import { folded, lengthInLetters } from './words';

const SHORTEST_TRIGGER = 4;

export interface Runbook {
  slug: string;
  file: string;
  title: string;
  /** The phrases that bring it up, in lower case. One too short to do so is not among them. */
  triggers: string[];
  /** The whole file. */
  text: string;
}

export function readRunbooks(files: Files): Runbook[] {
  return markdownIn(files, RUNBOOKS_FOLDER).flatMap((file) => {
    const saved = files.read(file);
    if (saved === undefined) return [];
    const text = withLf(saved);
    const fields = new FlatFrontmatter(text);
    const name = file.slice(RUNBOOKS_FOLDER.length + 1);
    const triggers = folded(fields.text('trigger'))
      .split(/[,;]/)
      .map((phrase) => phrase.trim())
      .filter((phrase) => lengthInLetters(phrase) >= SHORTEST_TRIGGER);
    const slug = name.slice(0, -'.md'.length);
    return [{ slug, file, title: fields.text('title') || name, triggers, text }];
  });
}

export function runbookLine({ title, file }: Runbook): string {
  return `- ${title}: ${file}`;
}

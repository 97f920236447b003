import type { HostId } from '../../hosts/hosts';
import { HOSTS } from '../../hosts/hosts';
import { withLf } from '../../base/text/source';
import type { Range, Source } from '../../base/text/source';
import { findBlock } from './frontmatter-lines';
import { isInstructionsFile } from './instructions-load';
import { mayBeListed } from './listed-place';
import { Markdown, plainText } from './markdown';
import type { Heading } from './markdown';

export interface Section {
  title: string;
  /** From its heading to its last character that is not white space. */
  range: Range;
  /** What the host sends of it. */
  text: string;
}

/** The top-level sections of an instruction file or a skill's body. */
export function sectionsOf(source: Source, host: HostId): Section[] {
  const bodyStart = findBlock(source.text)?.bodyStart ?? 0;
  const markdown = new Markdown(withLf(source.text.slice(bodyStart)));
  const isListed = mayBeListed(source.file) && !isInstructionsFile(source.file);
  const strips = HOSTS[host].instructions.stripsComments && !isListed;
  const lines = strips ? markdown.linesWithoutComments() : markdown.lines;
  const firstLine = source.positionAt(bodyStart).line;
  const offsetOf = (line: number): number =>
    source.offsetAt({ line: firstLine + line, character: 0 });

  return topLevel(markdown.headings()).map(({ start, content }, index, headings) => {
    const end = headings[index + 1]?.start ?? lines.length;
    const from = offsetOf(start);
    const length = source.text.slice(from, offsetOf(end)).trimEnd().length;
    return {
      title: plainText(content),
      range: source.range(from, from + length),
      text: lines.slice(start, end).join(''),
    };
  });
}

/** Headings that no earlier one encloses, below a title that spans the file. */
function topLevel(headings: Heading[]): Heading[] {
  let level = Infinity;
  const outer = headings.filter(
    (heading) => (level = Math.min(level, heading.level)) === heading.level,
  );
  return outer.length === 1 && level === 1 ? topLevel(headings.slice(1)) : outer;
}

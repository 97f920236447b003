import { basename, dirname, join } from 'pathe';
import type { Files } from '../../base/files';
import { applyEdits } from '../../base/text/edits';
import type { FileChange, TextEdit } from '../../base/text/edits';
import type { Range, Source } from '../../base/text/source';
import { findBlock } from './frontmatter-lines';
import { anchorOf, linksOf } from './links';
import type { Links, Target } from './links';

const FOLDER = 'references';
/** A `#` line, or the lines down to an underline. */
const HEADING = /^ {0,3}#{1,6}(?![^ \t\r\n]).*|^[^]*?[\r\n] {0,3}(=+|-+)[ \t]*$|^.*/m;

/** Moves a section of a skill to a new file, and leaves its heading and a link. */
export function moveToReferences(
  source: Source,
  section: { title: string; range: Range },
  files: Files,
): FileChange[] {
  const { file, eol } = source;
  // Frontmatter is no Markdown: blanking it keeps it out of the search and the offsets right.
  const bodyStart = findBlock(source.text)?.bodyStart ?? 0;
  const text = '\n'.repeat(bodyStart) + source.text.slice(bodyStart);
  const [start, end] = [source.offsetAt(section.range.start), source.offsetAt(section.range.end)];
  const inside = (item: { start: number }): boolean => item.start >= start && item.start < end;
  const link = `${FOLDER}/${freeName(section.title, join(dirname(file), FOLDER), files)}`;
  const { targets, definitions, uses, anchors } = linksOf(text);

  const before = new Map([...fragmentsOf(anchors)].map(([at, fragment]) => [fragment, at]));
  const moving = fragmentsOf(anchors.filter(inside));
  const kept = fragmentsOf(anchors.filter((anchor) => !inside(anchor) || anchor.start === start));
  const among = (fragments: Map<number, string>, url: string): string | undefined =>
    fragments.get(before.get(url) ?? -1);
  const fromNewFile = (url: string): string => {
    if (url.startsWith('#'))
      return among(moving, url) ?? `../${basename(file)}${among(kept, url) ?? url}`;
    if (/^([a-z][a-z\d+.-]*:|[/~${]|$)/i.test(url)) return url;
    const path = url.replace(/^\.\//, '');
    return path.startsWith(`${FOLDER}/`) ? `./${path.slice(FOLDER.length + 1)}` : `../${path}`;
  };
  const fromSkill = (url: string): string =>
    among(kept, url) ?? (before.has(url) ? link + among(moving, url) : url);

  /** The definitions that one side uses and the other holds. */
  const borrowed = (byMoved: boolean, rebase: (url: string) => string): string[] => {
    const wanted = new Set(uses.filter((use) => inside(use) === byMoved).map(({ label }) => label));
    const first = definitions.filter(({ label }) => wanted.delete(label));
    const lines = first
      .filter((definition) => inside(definition) !== byMoved)
      .map((definition) => excerpt(text, definition, [definition.target], rebase));
    return lines.length > 0 ? [lines.join(eol)] : [];
  };

  const moved = [
    excerpt(text, { start, end }, targets.filter(inside), fromNewFile),
    ...borrowed(true, fromNewFile),
  ];
  const heading = HEADING.exec(text.slice(start, end))?.[0];
  const pointer = `See [${link}](${link}).`;
  const left = ['', pointer, ...borrowed(false, fromSkill)].join(eol + eol);
  const edits = [
    { start: start + (heading?.length ?? 0), end, text: left },
    ...retarget(
      targets.filter((target) => !inside(target)),
      fromSkill,
    ),
  ];
  const created = [{ start: 0, end: 0, text: moved.join(eol + eol) + eol }];
  return [
    { file: join(dirname(file), link), edits: created },
    { file, edits },
  ];
}

/** The `#fragment` of each anchor by its offset. Equal headings are numbered from the second on. */
function fragmentsOf(anchors: Links['anchors']): Map<number, string> {
  const counts = new Map<string, number>();
  return new Map(
    anchors.map(({ anchor, start }) => {
      const count = counts.get(anchor) ?? 0;
      counts.set(anchor, count + 1);
      return [start, count === 0 ? `#${anchor}` : `#${anchor}-${count}`];
    }),
  );
}

function retarget(targets: Target[], rebase: (url: string) => string, origin = 0): TextEdit[] {
  return targets
    .filter(({ url }) => rebase(url) !== url)
    .map(({ start, end, url }) => ({
      start: start - origin,
      end: end - origin,
      text: rebase(url),
    }));
}

function excerpt(
  text: string,
  { start, end }: { start: number; end: number },
  targets: Target[],
  rebase: (url: string) => string,
): string {
  return applyEdits(text.slice(start, end), retarget(targets, rebase, start));
}

/** Free on a disk that ignores case too, and no name that Windows or a host gives a meaning. */
function freeName(title: string, folder: string, files: Files): string {
  const words = [...anchorOf(title).replace(/[-_]+/g, '-')].slice(0, 48).join('');
  const plain = words.replace(/^-|-$/g, '') || 'section';
  const reserved = /^(con|prn|aux|nul|com\d|lpt\d|skill|agents|claude|gemini)$/.test(plain);
  const stem = reserved ? `${plain}-section` : plain;
  const taken = new Set(files.list(folder).map(({ name }) => name.toLowerCase()));
  let name = `${stem}.md`;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}.md`;
  return name;
}

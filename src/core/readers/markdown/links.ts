import type { Span } from './frontmatter-lines';
import { Markdown, plainText } from './markdown';

/** A link's target as written, without angle brackets or quotes. */
export interface Target extends Span {
  url: string;
}

/** A line such as `[label]: target "title"`. */
export interface Definition extends Span {
  label: string;
  target: Target;
}

export interface Links {
  /** Of links, images, HTML tags and definitions. */
  targets: Target[];
  definitions: Definition[];
  /** Every `[label]` that could refer to a definition. */
  uses: { label: string; start: number }[];
  /** What `#anchor` links can point at. */
  anchors: { anchor: string; start: number }[];
  /** The path after each `@`. It is an import where it names a file. */
  mentions: Target[];
}

const DESTINATION = String.raw`(?:<([^<>\n]*)>|((?:[^\s()<\\]|\\.|\([^\s()]*\))+))`;
const INLINE = new RegExp(String.raw`(?<!\\)\]\(\s*${DESTINATION}`, 'dg');
const TITLE = String.raw`(?:\s+(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\)))?`;
const DEFINITION = new RegExp(
  String.raw`^ {0,3}\[(?!\^)([^[\]\n]+)\]:\s*${DESTINATION}${TITLE}(?=[ \t]*$)`,
  'dgm',
);
const ATTRIBUTE = /<(?:a|img|source|video)\s[^<>]*?\b(?:href|src)=(?:"([^"<>]*)"|'([^'<>]*)')/dgi;
const MENTION = /(?<![^\s*_[])@([\w.~/-](?:\\ |[^\s\\#*\]])*)/dg;
const USE = /\[([^[\]]+)\](?!\()/g;
const HTML_ANCHOR = /<[a-z]\w*\s[^<>]*?\b(?:id|name)=["']([^"'<>]+)["']/gi;

/** The links of a Markdown text, outside its code, by their offsets. */
export function linksOf(text: string): Links {
  // Line ends of equal length, so that offsets hold.
  const markdown = new Markdown(text.replace(/\r\n?/g, (eol) => (eol === '\r' ? '\n' : ' \n')));
  const prose = withoutCode(markdown);
  const targetOf = (match: RegExpExecArray, group: number): Target => {
    const [start, end] = match.indices?.[group] ?? match.indices?.[group + 1] ?? [0, 0];
    return { start, end, url: text.slice(start, end) };
  };
  const definitions = [...prose.matchAll(DEFINITION)].map((match) => ({
    label: labelOf(match[1]),
    start: match.index,
    end: match.index + match[0].length,
    target: targetOf(match, 2),
  }));
  const inline = [...prose.matchAll(INLINE), ...prose.matchAll(ATTRIBUTE)];
  const targets = [
    ...inline.map((match) => targetOf(match, 1)),
    ...definitions.map((d) => d.target),
  ];
  return {
    targets: outermost(targets),
    definitions,
    uses: [...prose.replace(DEFINITION, blank).matchAll(USE)].map((match) => ({
      label: labelOf(match[1]),
      start: match.index,
    })),
    anchors: [
      ...anchorsOf(markdown),
      ...[...prose.matchAll(HTML_ANCHOR)].map(({ 1: anchor = '', index }) => ({
        anchor,
        start: index,
      })),
    ],
    mentions: [...prose.matchAll(MENTION)].map((match) => targetOf(match, 1)),
  };
}

/** A heading's anchor, as GitHub and VS Code make it. */
export function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

/** In order, without those that only look like a target inside another. */
function outermost(targets: Target[]): Target[] {
  const kept: Target[] = [];
  for (const target of targets.toSorted((a, b) => a.start - b.start)) {
    if (target.start >= (kept.at(-1)?.end ?? 0)) kept.push(target);
  }
  return kept;
}

function labelOf(written = ''): string {
  return written.trim().replace(/\s+/g, ' ').toLowerCase();
}

function anchorsOf(markdown: Markdown): Links['anchors'] {
  let offset = 0;
  const offsets = markdown.lines.map((line) => (offset += line.length) - line.length);
  return markdown.headings().map(({ content, start }) => ({
    anchor: anchorOf(plainText(content)),
    start: offsets[start] ?? 0,
  }));
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, '`');
}

/** The same text, with code blanked out. */
function withoutCode(markdown: Markdown): string {
  const lines = [...markdown.lines];
  const rewrite = (start: number, end: number, change: (text: string) => string): void => {
    const changed = change(lines.slice(start, end).join(''));
    lines.fill('', start, end)[start] = changed;
  };
  for (const { start, end } of markdown.blocks('fence', 'code_block')) rewrite(start, end, blank);
  for (const { start, end } of markdown.blocks('inline')) {
    rewrite(start, end, (text) => text.replace(/(?<![`\\])(`+)(?!`)[^]*?(?<!`)\1(?!`)/g, blank));
  }
  return lines.join('');
}

import MarkdownIt from 'markdown-it';
import type { Token } from 'markdown-it';
import type { Span } from '../../syntax/list-edits';

// Only the few paragraphs that matter get the costlier inline pass.
const blockParser = new MarkdownIt('commonmark').disable('inline');
const inlineParser = new MarkdownIt('commonmark');

/** Zero-based, without the `end` line. */
type Lines = Span;

export interface Heading extends Lines {
  level: number;
  /** As written, with its Markdown. */
  content: string;
}

/** The block structure of a text with LF line ends. */
export class Markdown {
  readonly lines: string[];
  private readonly tokens: Token[];

  constructor(text: string) {
    this.lines = text.split(/(?<=\n)/);
    this.tokens = blockParser.parse(text, {});
  }

  /** Those outside lists and quotes. */
  headings(): Heading[] {
    return this.tokens.flatMap((token, index) => {
      if (token.type !== 'heading_open' || token.level > 0) return [];
      const content = this.tokens[index + 1]?.content ?? '';
      return [{ ...linesOf(token), level: Number(token.tag.slice(1)), content }];
    });
  }

  /** The blocks of some of markdown-it's types, such as `fence`. */
  blocks(...types: string[]): Lines[] {
    return this.tokens.filter(({ type }) => types.includes(type)).map(linesOf);
  }

  /** The blocks that lie in no other. */
  outerBlocks(): Lines[] {
    return this.tokens.filter(({ level, map }) => level === 0 && map).map(linesOf);
  }

  /** The same, with each bullet by itself in place of its list. */
  outerBlocksAndBullets(): Lines[] {
    const isBullet = ({ type, level, markup }: Token): boolean =>
      type === 'list_item_open' && level === 1 && '-*+'.includes(markup);
    const isOuter = ({ type, level, map }: Token): boolean =>
      level === 0 && map !== null && type !== 'bullet_list_open';
    return this.tokens.filter((token) => isBullet(token) || isOuter(token)).map(linesOf);
  }

  /** The lines, with what block-level HTML comments take up left empty. */
  linesWithoutComments(): string[] {
    const lines = [...this.lines];
    for (const token of this.tokens) {
      if (token.level > 0 || !isComment(token)) continue;
      const { start, end } = linesOf(token);
      const rest = withoutComments(lines.slice(start, end).join(''));
      lines.fill('', start, end);
      if (rest.trim() !== '') lines[start] = rest;
    }
    return lines;
  }

  /** The runs of running text that hold a mark: no code, HTML or link target. */
  proseWith(mark: string): string[] {
    return this.tokens.flatMap((token) => {
      if (!token.content.includes(mark)) return [];
      if (isComment(token)) return [withoutComments(token.content)];
      if (token.type !== 'inline') return [];
      const runs = inlineTokens(token.content).filter(({ type }) => type === 'text');
      return runs.map(({ content }) => content);
    });
  }
}

/** Inline Markdown as it reads. */
export function plainText(markdown: string): string {
  const words = inlineTokens(markdown).map(({ type, content }) => {
    if (type === 'softbreak') return ' ';
    return type === 'html_inline' ? '' : content;
  });
  return words.join('').trim();
}

function inlineTokens(markdown: string): Token[] {
  return inlineParser.parseInline(markdown, {})[0]?.children ?? [];
}

function linesOf({ map }: Token): Lines {
  return { start: map?.[0] ?? 0, end: map?.[1] ?? 0 };
}

function isComment({ type, content }: Token): boolean {
  return type === 'html_block' && content.trimStart().startsWith('<!--') && content.includes('-->');
}

export function withoutComments(html: string): string {
  return html.replace(/<!--[^]*?(-->|$)/g, (comment, close: string) => (close ? '' : comment));
}

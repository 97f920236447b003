import type { Syntax } from './syntax';

export interface Repair {
  /** The text with part of one line turned to spaces, so that every position stays as it is. */
  text: string;
  line: number;
}

interface Opener {
  at: number;
  /** That of its line. */
  indent: number;
}

const MAX_LINES = 2;
const MAX_SUSPECTS = 50;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** A line's indentation, a comment, a string, a pattern, or a bracket or backtick. */
const TOKEN =
  /[\r\n][ \t]*(?=[^\s/])|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|(["'])(?:\\.|(?!\1)[^\\\r\n])*\1?|(?<=[(=,:] ?)\/(?:\\.|[^/\\\r\n]){1,200}\/|[()[\]{}`]/g;
const AFTER_TEMPLATE = /[ \t]*(?:[,;.)\]}+:\r\n]|as\b|$)/y;

/** A bracket or backtick that was just typed takes the code after it for its own. Likeliest first. */
export function repairsOf(root: Syntax): Repair[] {
  if (!root.broken) return [];
  const { text } = root.file;
  const errorAt = (root.children.find((child) => child.broken) ?? root).start;
  const suspects = unclosedIn(text).filter((at) => at >= errorAt);
  const lineStart = (at: number): number =>
    Math.max(text.lastIndexOf('\n', at), text.lastIndexOf('\r', at)) + 1;
  return [...new Set(suspects.map(lineStart))].slice(0, MAX_LINES).flatMap((start) => {
    const written = /.*/.exec(text.slice(start))?.[0] ?? '';
    const without = written.replace(/[([{`]/g, (mark, at: number) =>
      suspects.includes(start + at) ? ' ' : mark,
    );
    return [without, ' '.repeat(written.length)].map((blanked) => ({
      text: text.slice(0, start) + blanked + text.slice(start + written.length),
      line: text.slice(0, start).split(/\r\n?|\n/).length - 1,
    }));
  });
}

/** A bracket is unclosed when the indentation returns to that of its line before its partner comes. */
function unclosedIn(text: string): number[] {
  const [unclosed, open] = [[] as number[], [] as Opener[]];
  const giveUp = (isOver: (opener: Opener) => boolean): void => {
    for (let last = open.at(-1); last && isOver(last); last = open.at(-1)) {
      unclosed.push(last.at);
      open.pop();
    }
  };
  const tokens = new RegExp(TOKEN);
  let indent = 0;
  for (let match; unclosed.length < MAX_SUSPECTS && (match = tokens.exec(text));) {
    const [mark, at] = [match[0], match.index];
    if (mark.trim() === '') {
      indent = mark.length - 1;
      const closes = /[)\]}]/.test(text[at + mark.length] ?? '');
      giveUp((opener) => opener.indent >= indent + Number(closes));
    } else if (mark === '`') {
      const end = templateEnd(text, at);
      if (end === undefined) unclosed.push(at);
      else tokens.lastIndex = end;
    } else if (Object.hasOwn(CLOSERS, mark)) open.push({ at, indent });
    else if (/^[)\]}]$/.test(mark)) {
      const partner = open.slice(-3).findLast((opener) => CLOSERS[text[opener.at] ?? ''] === mark);
      if (!partner) continue;
      giveUp((opener) => opener !== partner);
      open.pop();
      indent = Math.min(indent, partner.indent);
    }
  }
  giveUp(() => unclosed.length < MAX_SUSPECTS);
  return unclosed.sort((a, b) => a - b);
}

/** Undefined where there is no next backtick, or it looks like the start of another template. */
function templateEnd(text: string, start: number): number | undefined {
  let end = start + 1;
  while (end < text.length && text[end] !== '`') end += text[end] === '\\' ? 2 : 1;
  if (end >= text.length) return undefined;
  const body = text.slice(start, end);
  const isInHole = body.lastIndexOf('${') > body.lastIndexOf('}');
  AFTER_TEMPLATE.lastIndex = end + 1;
  const opens = /[=(] ?$/.test(body.slice(-2)) || !AFTER_TEMPLATE.test(text);
  return opens && !isInHole && /[\r\n]/.test(body) ? undefined : end + 1;
}

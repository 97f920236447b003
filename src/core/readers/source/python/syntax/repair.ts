import type { TextEdit } from '../../../../text/edits';

// An open bracket or quote makes the parser swallow the rest of the file. Closing it where its
// statement must have ended keeps the error local.

const MOST_REPAIRS = 50;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const NEXT_LINE = /([ \t]*)(?:(@\w|(?:async )?def |class |return\b|import )|[^\s#)\]}])/y;
const DEFINITION_LINE = /^[ \t]*(?:@\w|(?:async )?def \w+\()/m;
const HEADER = /(?:async|def|class|if|elif|for|while|with)\b/y;

/** Insertions in source order. */
export function closeWhatIsOpen(text: string): TextEdit[] {
  const quotesArePaired = ['"""', "'''"].every((quote) => text.split(quote).length % 2 === 1);
  const repairs: TextEdit[] = [];
  const insert = (at: number, added: string): number =>
    repairs.push({ start: at, end: at, text: added });
  const tokens = /#[^\r\n]*|"""|'''|\\\r?\n|[\r\n]|\w+|\S/g;
  let open: string[] = [];
  let statement: { indent: number; isHeader: boolean } | undefined;
  let [lineStart, codeEnd, mayCutString] = [0, 0, !quotesArePaired];

  const endStatement = (): void => {
    const colon = statement?.isHeader && open.length > 0 ? ': pass' : '';
    if (open.length > 0) insert(codeEnd, open.reverse().join('') + colon);
    [open, statement] = [[], undefined];
  };

  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    if (repairs.length >= MOST_REPAIRS) return repairs;
    const [token] = match;
    if (token === '\n' || token === '\r') {
      lineStart = NEXT_LINE.lastIndex = tokens.lastIndex;
      const [line, indent = '', keyword] = NEXT_LINE.exec(text) ?? [];
      const dedents = line !== undefined && indent.length <= (statement?.indent ?? 0);
      if (open.length === 0 || keyword || dedents) endStatement();
      continue;
    }
    if (token.startsWith('#')) continue;
    HEADER.lastIndex = match.index;
    statement ??= { indent: match.index - lineStart, isHeader: HEADER.test(text) };
    if (/^["']/.test(token)) {
      let end = stringEnd(text, tokens.lastIndex, token);
      const body = text.slice(tokens.lastIndex, end);
      if (token.length === 3 && mayCutString && DEFINITION_LINE.test(body)) {
        end = tokens.lastIndex + body.search(/[\r\n]/);
        mayCutString = false;
      }
      if (text.startsWith(token, end)) end += token.length;
      else insert(end, token);
      tokens.lastIndex = end;
    } else if (Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token] ?? '');
    else if (open.includes(token)) {
      const skipped = open.splice(open.lastIndexOf(token)).slice(1);
      if (skipped.length > 0) insert(match.index, skipped.reverse().join(''));
    }
    if (open.length > MOST_REPAIRS) return repairs;
    codeEnd = tokens.lastIndex;
  }
  endStatement();
  return repairs;
}

/** Where the closing quote is, or should be. */
function stringEnd(text: string, from: number, quote: string): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at += text.startsWith('\r\n', at + 1) ? 2 : 1;
    else if (text.startsWith(quote, at)) return at;
    else if (quote.length === 1 && (text[at] === '\n' || text[at] === '\r')) return at;
  }
  return text.length;
}

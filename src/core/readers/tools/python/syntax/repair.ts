import type { TextEdit } from '../../../../base/text/edits';

// An open bracket, quote or operator makes the parser swallow the rest of the file. Closing it where its
// statement must have ended keeps the error local.

const MOST_REPAIRS = 50;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const NEXT_LINE = /([ \t]*)(?:(@\w|(?:async )?def |class |return\b|import )|[^\s#)\]}])/y;
const DEFINITION_LINE = /^[ \t]*(?:@\w|(?:async )?def \w+\()/m;
const HEADER = /(?:async|def|class|if|elif|else|for|while|with|try|except|finally)\b/y;
const WANTS_OPERAND = /^([-+/%|&<>=.@]|and|or|not|in|is|if|elif|as|await|def|class|import|from)$/;

export interface Repairs {
  /** In source order. */
  insertions: TextEdit[];
  /** Where top-level definitions start. Parsed apart, an error in one can't reach the next. */
  cuts: number[];
}

export function repairsFor(text: string, mayCutString = false): Repairs {
  const repairs: Repairs = { insertions: [], cuts: [] };
  const insert = (at: number, added: string): number =>
    repairs.insertions.push({ start: at, end: at, text: added });
  const tokens = /#[^\r\n]*|"""|'''|\\\r?\n|[\r\n]|\w+|\S/g;
  let open: string[] = [];
  let isDecorated = false;
  let statement: { indent: number; wantsColon: boolean; last: string } | undefined;
  let [lineStart, codeEnd, hasCutString] = [0, 0, false];

  const endStatement = (): void => {
    const operand =
      open.length === 0 && statement && WANTS_OPERAND.test(statement.last) ? ' _' : '';
    const added = operand + open.reverse().join('') + (statement?.wantsColon ? ':' : '');
    if (added) insert(codeEnd, added);
    [open, statement] = [[], undefined];
  };

  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    if (repairs.insertions.length >= MOST_REPAIRS) return repairs;
    const [token] = match;
    if (token === '\n' || token === '\r') {
      lineStart = NEXT_LINE.lastIndex = tokens.lastIndex;
      const [line, indent = '', keyword] = NEXT_LINE.exec(text) ?? [];
      const dedents = line !== undefined && indent.length <= (statement?.indent ?? 0);
      if (open.length === 0 || keyword || dedents) endStatement();
      continue;
    }
    if (token.startsWith('#')) continue;
    if (!statement) {
      const isTop = match.index === lineStart;
      if (isTop && /^(@|async|def|class)$/.test(token) && !isDecorated)
        repairs.cuts.push(lineStart);
      isDecorated = token === '@';
    }
    HEADER.lastIndex = match.index;
    statement ??= { indent: match.index - lineStart, wantsColon: HEADER.test(text), last: '' };
    if (token === ':' && open.length === 0) statement.wantsColon = false;
    statement.last = token === '.' && text.endsWith('...', tokens.lastIndex) ? '...' : token;
    if (/^["']/.test(token)) {
      let end = stringEnd(text, tokens.lastIndex, token);
      const body = text.slice(tokens.lastIndex, end);
      const isLong = token.length === 3;
      // The open string is the one that swallowed a definition, not the last of the file.
      if (isLong && end === text.length && !mayCutString) return repairsFor(text, true);
      if (isLong && mayCutString && !hasCutString && DEFINITION_LINE.test(body)) {
        end = tokens.lastIndex + body.search(/[\r\n]|$/);
        hasCutString = true;
      }
      if (text.startsWith(token, end)) end += token.length;
      else insert(end, openField(body, text[match.index - 1]) + token);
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

/** What closes a `{field` at the end of an f-string. */
function openField(body: string, prefix: string | undefined): string {
  return /f/i.test(prefix ?? '') && body.lastIndexOf('{') > body.lastIndexOf('}') ? '_}' : '';
}

import { createScanner } from 'jsonc-parser';
import { ownIndent } from '../../../base/text/line-edits';
import { scalar, type Data, type Span } from './data';

export interface LooseToken extends Span {
  kind: '{' | '}' | '[' | ']' | ',' | ':' | 'key' | 'scalar' | 'tool';
  node?: Data;
  /** Where it is the first on its line. */
  indent?: number;
  /** Its quotes had to be guessed. */
  guessed?: boolean;
}

const BLANK = /\s+|\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)/y;
const KEY_END = /\s*:/y;
const VALUE_END = /[ \t]*(?:[,{}[\]\r\n]|"[\w$]|\/[/*]|$)/y;
/** A brace or quote with a neighbour that it can't have. */
const STRAY =
  /(?<=:)\}(?= ?["{[\w-])|\{(?= ?(?:[,{[\]\d-]|true|false|"[^"\n]{0,999}"[,}\]]))|"(?=[ \t]*[{}[\],]*[\r\n])/y;
const MISQUOTED_KEY = /(?:"[,{}])?[\w$"'./-]{1,200}[,{}]?(?=[ \t]*:)/y;
const LITERAL = /(?:true|false|null|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?=[\s,}\]]|$)/iy;
const TEXT_END = /(?<!\\)"(?=[ \t]*(?:[}\]:\r\n]|,[ \t]*["{\r\n]|$))|,?(?=[\r\n]|$)/g;

/** The tokens of a broken file, with each intact tool as one. No string runs into a tool. */
export function* looseTokens(text: string, tools: Data[]): Generator<LooseToken> {
  const placed = (token: LooseToken): LooseToken => {
    return { ...token, indent: ownIndent(text, token.start)?.length };
  };
  let done = 0;
  for (const node of [...tools, undefined]) {
    for (const token of tokensBetween(text, done, node?.start ?? text.length)) yield placed(token);
    if (!node) return;
    yield placed({ kind: 'tool', start: node.start, end: node.end, node });
    done = node.end;
  }
}

function* tokensBetween(whole: string, offset: number, end: number): Generator<LooseToken> {
  const text = whole.slice(0, end);
  let afterColon = false;
  while (offset < end) {
    const blank = matchAt(BLANK, text, offset);
    if (blank) {
      afterColon &&= !blank.includes('\n');
      offset += blank.length;
      continue;
    }
    const token = tokenAt(text, offset, afterColon);
    yield token;
    afterColon = token.kind === ':';
    offset = token.end;
  }
}

function tokenAt(text: string, start: number, afterColon: boolean): LooseToken {
  const punctuation = (['{', '}', '[', ']', ',', ':'] as const).find((it) => it === text[start]);
  if (matchAt(STRAY, text, start)) return { kind: 'scalar', start, end: start + 1, guessed: true };
  if (punctuation) return { kind: punctuation, start, end: start + 1 };
  const word = (kind: 'key' | 'scalar', value: Data['value'], end: number): LooseToken => {
    return { kind, start, end, node: scalar(value, start, end) };
  };

  const quoted = text[start] === '"' ? quotedAt(text, start) : undefined;
  if (quoted?.sound && matchAt(KEY_END, text, quoted.end)) {
    return word('key', quoted.value, quoted.end);
  }
  const key = afterColon ? undefined : matchAt(MISQUOTED_KEY, text, start);
  if (key)
    return { ...word('key', key.replace(/["',{}]/g, ''), start + key.length), guessed: true };
  if (quoted?.sound && matchAt(VALUE_END, text, quoted.end) !== undefined) {
    return word('scalar', quoted.value, quoted.end);
  }
  // On one line, a string that lost its closing quote ends where the next key opens.
  if (
    quoted?.sound &&
    text[quoted.end - 2] === ',' &&
    matchAt(/[\w$]{1,200}":/y, text, quoted.end)
  ) {
    return { ...word('scalar', quoted.value.slice(0, -1), quoted.end - 2), guessed: true };
  }
  const literal = matchAt(LITERAL, text, start)?.toLowerCase();
  if (literal) {
    const value =
      literal === 'null' ? null : literal === 'true' || (literal !== 'false' && +literal);
    return word('scalar', value, start + literal.length);
  }
  TEXT_END.lastIndex = start + 1;
  const stop = TEXT_END.exec(text)?.index ?? text.length;
  const inner = text.slice(quoted ? start + 1 : start, stop).replace(/(?<!\\)"/g, '');
  const end = text[stop] === '"' ? stop + 1 : stop;
  return { ...word('scalar', quotedAt(`"${inner}"`, 0).value, end), guessed: true };
}

function quotedAt(text: string, start: number): { value: string; end: number; sound: boolean } {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  scanner.scan();
  const sound = !scanner.getTokenError();
  return { value: scanner.getTokenValue(), end: scanner.getPosition(), sound };
}

function matchAt(sticky: RegExp, text: string, offset: number): string | undefined {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0];
}

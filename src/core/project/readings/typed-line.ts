import { editBetween } from '../../base/text/edits';

/** A line that the user is in the middle of typing. */
export interface TypedLine {
  /** Where the edit ended. */
  offset: number;
  /** An operator was typed at its end, as in `console.`, so it runs on into the next line. */
  dangles: boolean;
  /** The name that ends where the edit ended. */
  word?: string;
}

/** An editor adds the closing bracket or quote to the one that was typed. */
const LONGEST_KEY = 2;
const LONGEST_NAME = 64;
const ENDS_IN_OPERATOR = /[.:=+\-*/&|?<@!\\]$/;
const COMMENT = /^(\/\/|#)/;

/**
 * Tells typing from a finished change, such as a paste, a deleted block or a line that is closed.
 * `last` is what the edit before this one gave.
 */
export function typedLine(before: string, after: string, last?: TypedLine): TypedLine | undefined {
  const [edit] = editBetween(before, after);
  if (!edit) return last;
  const { start, end, text } = edit;
  const offset = start + text.length;
  if (`${before.slice(start, end)}${text}`.trim() === '') return last && { ...last, offset };

  const old = linesAround(before, start, end);
  const now = linesAround(after, start, offset);
  const [line, another] = now.filter((one) => !old.includes(one));
  if (another !== undefined || old.length > now.length + 1 || COMMENT.test(line ?? '')) return;
  // The colon that ends a Python `def` says nothing about an edit in front of it.
  const keepsEnd = line === now.at(-1) && !/^[ \t]*(\r?\n|$)/.test(after.slice(offset));
  if (!keepsEnd && ENDS_IN_OPERATOR.test(line ?? '')) return { offset, dangles: true };
  if (/[,;]$/.test(text) && line?.endsWith(text)) return undefined;

  const isKey = text.length <= LONGEST_KEY && (text !== '' || end - start <= LONGEST_KEY);
  const isCompletion = last !== undefined && /^\w+$/.test(text);
  const isLineBegun = now.length > old.length && /\w$/.test(line ?? '');
  const word = /\w+$/.exec(after.slice(Math.max(0, offset - LONGEST_NAME), offset))?.[0];
  return isKey || isCompletion || isLineBegun ? { offset, dangles: false, word } : undefined;
}

/** The lines that hold a span, trimmed, without the blank ones. */
function linesAround(text: string, start: number, end: number): string[] {
  const from = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const to = text.indexOf('\n', end);
  const lines = text.slice(from, to < 0 ? undefined : to).split('\n');
  return lines.map((line) => line.trim()).filter(Boolean);
}

import type { Gap } from '../base/entries';

const KEYWORD = '(?:await|new|not|typeof|async|function|lambda|for|if|or|and|as|f)\\b';
/** A name and then a word, where neither is a keyword of an expression; or an import in Markdown. */
const PROSE = new RegExp(
  `^(?!${KEYWORD} )[@$]?\\w[\\w./'-]*(=|\\([\\w=…]*\\))?,? (?!${KEYWORD})[a-z]|^@\\S+$`,
  'i',
);
const NAME = new RegExp(
  `(?<![\\w$])(?!${KEYWORD}|(?:in|is|instanceof|else)\\b)[a-z_$][\\w$.]*`,
  'i',
);
const STRINGS = /(["'])(?:(?!\1).)*\1?/g;
/** The words that a cause may have before its code, and those after it. */
const LEAD = /^.*?\b(tools by|tools of|message in|handoff to) /;
const TAIL = /( \([\w.-]+\.[cm]?[jt]sx?\))?(,? (which )?(may|rewrites) [a-z ]+|\. To count .*)?$/;

function withoutSource(cause: string): string {
  const lead = LEAD.exec(cause)?.[0] ?? '';
  const end = Math.max(lead.length, cause.search(TAIL));
  const code = cause.slice(lead.length, end);
  const name = NAME.exec(code.replace(STRINGS, ' '))?.[0];
  if (PROSE.test(cause.slice(lead.length)) || (lead && !/[\s(]/.test(code))) return cause;
  const what = name === code ? 'the value of' : 'the code that uses';
  const words = name && (lead ? name : `${what} ${name}`);
  return `${lead}${words ?? 'a piece of code'}${cause.slice(end)}`;
}

/**
 * Causes are stored in footprint.lock, so their words can only change on the way to the screen.
 * There a piece of source goes by its first name.
 */
export function plainGaps(gaps: readonly Gap[]): Gap[] {
  return gaps.map((gap) => ({
    ...gap,
    cause: withoutSource(gap.cause)
      .replace(/\b(its|the) catalog\b/, '$1 tool search')
      .replace('declare a surface', 'list its tools under "surfaces"'),
  }));
}

import o200k from 'js-tiktoken/ranks/o200k_base';

/** A run of one kind of character is cut after this many. Long tokens of runs divide it evenly. */
export const SLICE = 2048;

// Bounding each repeat slices long runs, and keeps the regex engine's stack small.
const PIECE = new RegExp(
  o200k.pat_str.replace(/(?<=\]|\\s)[*+]/g, (sign) => `{${sign === '*' ? 0 : 1},${SLICE}}`),
  'uy',
);

const UPPER = 0;
const LOWER = 1;
const MARK = 2;
const SPACE = 3;
const LINE_END = 4;
const UNSURE = 5;
const APOSTROPHE = 39;
const SLASH = 47;
const LAST_ASCII = 127;
/** The kind of each UTF-16 code. Beyond ASCII, only the pattern can tell. */
const KINDS = new Int8Array(2 ** 16).fill(UNSURE);
for (let code = 0; code <= LAST_ASCII; code++) {
  const kinds = [/[A-Z]/, /[a-z]/, /[^\s\d]/, / /, /[\r\n]/];
  KINDS[code] = kinds.findIndex((kind) => kind.test(String.fromCharCode(code)));
}

/** Spares most texts an array of their own. */
const SCRATCH = new Uint16Array(2 ** 16);

/** The weight of the piece between two offsets. `codes` are the text's, and far quicker to read. */
export type Weigh = (text: string, start: number, end: number, codes: Uint16Array) => number;

export interface PieceSum {
  sum: number;
  /** A run was long enough to have been cut, so the sum can be a little off. */
  sliced: boolean;
}

/** Adds up `weigh` over the pieces that o200k cuts a text into before it merges bytes. */
export function sumPieces(text: string, weigh: Weigh): PieceSum {
  const codes = codesOf(text);
  let sum = 0;
  let sliced = false;
  for (let start = 0; start < text.length;) {
    let end = plainEnd(codes, start);
    if (end === start) {
      PIECE.lastIndex = start;
      end = PIECE.test(text) ? PIECE.lastIndex : start + 1;
    }
    sum += weigh(text, start, end, codes);
    sliced ||= end - start >= SLICE / 2;
    start = end;
  }
  return { sum, sliced };
}

function codesOf(text: string): Uint16Array {
  const codes = text.length < SCRATCH.length ? SCRATCH : new Uint16Array(text.length + 1);
  // This ends every run. After the loop, it would make V8 drop the loop's fast code on each call.
  codes[text.length] = LAST_ASCII + 1;
  for (let at = 0; at < text.length; at++) codes[at] = text.charCodeAt(at);
  return codes;
}

/** Where the pattern would end an ASCII word or marks, as most pieces are. For others, `start`. */
function plainEnd(codes: Uint16Array, start: number): number {
  const first = KINDS[codes[start] ?? 0];
  const wordStart = first === MARK || first === SPACE ? start + 1 : start;
  const limit = start + SLICE;
  let at = wordStart;
  while (at < limit && KINDS[codes[at] ?? 0] === UPPER) at++;
  while (at < limit && KINDS[codes[at] ?? 0] === LOWER) at++;
  if (at === wordStart) {
    while (at < limit && KINDS[codes[at] ?? 0] === MARK) at++;
    if (wordStart === start || KINDS[codes[at - 1] ?? 0] !== MARK) return start;
    while (at < limit && (KINDS[codes[at] ?? 0] === LINE_END || codes[at] === SLASH)) at++;
  }
  const mayGoOn = at === limit || KINDS[codes[at] ?? 0] === UNSURE || codes[at] === APOSTROPHE;
  return mayGoOn ? start : at;
}

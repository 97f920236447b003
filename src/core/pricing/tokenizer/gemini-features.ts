import { SPECIAL_TOKEN } from '../render/declaration';
import type { Add } from './features';
import { encodePiece } from './o200k';

// What the Gemini estimator sees of one o200k piece. The two vocabularies are of a size, so most
// features are o200k's own count of a kind of text. A change needs an estimator with a new name.

const RARITIES = [10_000, 30_000, 70_000, 130_000, Infinity];

const SCRIPTS = Object.entries({
  hanAndKana: /[\p{sc=Han}\u3040-\u30ff]/u,
  hangul: /\p{sc=Hangul}/u,
  cyrillic: /\p{sc=Cyrillic}/u,
  indic: /[\u0900-\u0dff]/,
  latin: /\p{sc=Latin}/u,
  otherScript: /\p{L}/u,
  drawing: /[\u2500-\u259f]/,
});

/** Gemini never joins a word, a mark, a digit and a line break, as o200k may. */
const PART = / ?[\p{L}\p{M}]+| ?[^\p{L}\p{M}\s\d]+|\d+|\n+|[^\S\n]+/gu;

function addPart(part: string, add: Add): void {
  if (/^\d/.test(part)) return add('digits', part.length);
  if (part.trim() === '') {
    add(part.startsWith('\n') ? 'newline' : 'space', 1);
    return add('run.space', part.length >> 4);
  }
  const ranks = encodePiece(part);
  if (/[\u0080-\uffff]/.test(part)) {
    const script = SCRIPTS.find(([, pattern]) => pattern.test(part))?.[0] ?? 'symbol';
    add(`${script}.tokens`, ranks.length);
    return add(`${script}.characters`, [...part.trim()].length);
  }
  const kind = /[A-Z]{2}/.test(part) ? 'capitals' : /[a-z]/i.test(part) ? 'word' : 'punctuation';
  if (kind === 'punctuation') add('run.punctuation', part.length >> 3);
  if (ranks.length === 1) {
    return add(`${kind}${RARITIES.findIndex((limit) => (ranks[0] ?? 0) < limit)}`, 1);
  }
  add(`${kind}.split`, 1);
  add(`${kind}.split.tokens`, ranks.length);
  add(`${kind}.split.characters`, part.length);
}

export function addGeminiFeatures(piece: string, add: Add): void {
  const stretches = piece.split(SPECIAL_TOKEN);
  add('special', stretches.length - 1);
  for (const stretch of stretches) {
    for (const part of stretch.match(PART) ?? []) addPart(part, add);
  }
}

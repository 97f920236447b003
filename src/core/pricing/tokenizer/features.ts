import { encodePiece } from './o200k';

// What a Claude estimator sees of one o200k piece. Released coefficients depend on every detail
// here, so a change needs estimators with new names.

export type Add = (feature: string, amount: number) => void;

/** o200k's ranks follow frequency, and Claude's smaller vocabularies hold the frequent words. */
const RARITIES = [2500, 5000, 8000, 12_000, 20_000, 35_000, 70_000, Infinity];
const SHORT_WORD = 4;

const SCRIPTS = Object.entries({
  han: /\p{sc=Han}/u,
  kana: /[\u3040-\u30ff]/,
  hangul: /\p{sc=Hangul}/u,
  russian: /[а-яё]/i,
  cyrillic: /\p{sc=Cyrillic}/u,
  greek: /\p{sc=Greek}/u,
  arabic: /\p{scx=Arabic}/u,
  hebrew: /\p{sc=Hebrew}/u,
  devanagari: /\p{sc=Devanagari}/u,
  indic: /[\u0980-\u0dff]/,
  thai: /\p{sc=Thai}/u,
  caucasian: /[\p{sc=Armenian}\p{sc=Georgian}]/u,
  indochinese: /[\p{sc=Myanmar}\p{sc=Khmer}]/u,
  turkish: /[ğĞıİşŞ]/,
  western: /[\u00c0-\u00ff]/,
  central: /[\u0100-\u017f]/,
  extendedLatin: /\p{sc=Latin}/u,
});

/** Claude has long tokens for runs of these. */
const RUNS: Record<string, string> = {
  _: 'run.underscore',
  '-': 'run.hyphen',
  '*': 'run.asterisk',
  '=': 'run.rule',
  '#': 'run.rule',
  '.': 'run.rule',
  '/': 'run.slash',
  '~': 'run.tilde',
  '`': 'run.backtick',
};

/** These are much of every tool, and cheaper than other words of their length. */
const SCHEMA_WORDS = new Set(
  'type name description properties parameters required string number object function'.split(' '),
);

const JSON_MARKS = new Map([
  ['"', 'quote'],
  ['":', 'colon'],
  ['",', 'comma'],
  ['{"', 'open'],
  ['"},', 'close'],
]);

const WORD = /^([^\p{L}\p{M}]?)([\p{L}\p{M}]+)('[a-z]+)?$/iu;
const SELECTOR = /[\ufe00-\ufe0f]/;
const DRAWING = /[\u2500-\u259f]/;
const SYMBOLS = Object.entries({
  selector: SELECTOR,
  astral: /[\u{10000}-\u{10ffff}]/u,
  dingbat: /[\u2600-\u27bf\u2b00-\u2bff]/,
  drawing: DRAWING,
  punctuation: /[\u0080-\u07ff\u2000-\u206f\u3000-\u303f\uff00-\uffef]/,
});
const UTF8 = new TextEncoder();

const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** Claude marks case and spacing apart from a word, so the word is looked up without them. */
function addPlainWord(word: string, add: Add): void {
  if (SCHEMA_WORDS.has(word)) return add('schemaWord', 1);
  const ranks = encodePiece(` ${word.toLowerCase()}`);
  const rarity = RARITIES.findIndex((limit) => (ranks[0] ?? 0) < limit);
  if (ranks.length === 1) {
    add(`word${rarity}`, 1);
    add(`word${rarity}.letters`, Math.max(0, word.length - SHORT_WORD));
  } else {
    add('splitWord', 1);
    add('splitWord.tokens', ranks.length);
    add('splitWord.letters', word.length);
  }
}

/** Each letter takes an equal share of the word, so one more letter can't re-price the others. */
function addForeignWord(word: string, add: Add): void {
  const letters = [...word];
  const foreign = letters.filter((letter) => !isAscii(letter));
  const tokens = encodePiece(` ${word.toLowerCase()}`).length;
  add('foreignWord.asciiLetters', letters.length - foreign.length);
  for (const letter of foreign) {
    const script = SCRIPTS.find(([, pattern]) => pattern.test(letter))?.[0] ?? 'otherScript';
    add(`${script}.letters`, script === 'otherScript' ? UTF8.encode(letter).length : 1);
    add(`${script}.words`, 1 / foreign.length);
    add(`${script}.tokens`, tokens / foreign.length);
  }
}

function addWord(prefix: string, word: string, add: Add): void {
  const capitals = word.replace(/\P{Lu}/gu, '').length;
  if (capitals > 1 && isAscii(word)) {
    add('capitals.words', 1);
    add('capitals.letters', capitals);
    add('capitals.tokens', encodePiece(word).length);
  } else {
    if (capitals > 0) add(prefix ? 'capitalised' : 'capitalised.joined', 1);
    if (capitals > 1) add('capitals.foreignLetters', capitals);
    if (isAscii(word)) addPlainWord(word, add);
    else addForeignWord(word, add);
  }
  if (!isAscii(prefix)) addSymbol(prefix, add);
  else if (prefix && prefix !== ' ') add('word.prefix', 1);
}

function addSymbol(symbol: string, add: Add): void {
  add('symbol.tokens', encodePiece(symbol).length - 1);
  add(`symbol.${SYMBOLS.find(([, pattern]) => pattern.test(symbol))?.[0] ?? 'other'}`, 1);
}

function addPunctuation(piece: string, add: Add): void {
  let marks = '';
  let previous = '';
  let repeats = 0;
  for (const character of piece) {
    repeats = character === previous ? repeats + 1 : 0;
    previous = character;
    if (repeats > 0 && DRAWING.test(character)) add('run.drawing', 1);
    else if (!isAscii(character)) addSymbol(character, add);
    else if (character === '\n') add(repeats > 0 ? 'run.newline' : 'punctuation.newline', 1);
    else if (repeats > 1) add(RUNS[character] ?? 'run.other', 1);
    else if (character !== ' ') marks += character;
  }
  if (!marks) return add('symbol.spaced', piece.startsWith(' ') ? 1 : 0);
  if (JSON_MARKS.has(marks)) return add(`json.${JSON_MARKS.get(marks)}`, 1);
  add('punctuation', 1);
  add('punctuation.tokens', encodePiece(marks).length - 1);
  add('punctuation.changes', marks.replace(/(.)\1/g, '$1').length - 1);
}

export function addFeatures(piece: string, add: Add): void {
  const [, prefix = '', word, contraction] = WORD.exec(piece) ?? [];
  // To o200k the selector that makes a sign an emoji is a letter.
  if (word?.replace(SELECTOR, '')) {
    addWord(prefix, word, add);
    if (contraction) add('word.contraction', 1);
  } else if (/^\d/.test(piece)) {
    add('digits', 1);
  } else if (/^[ \t\r\n]+$/.test(piece)) {
    const newlines = piece.replace(/[^\n]/g, '').length;
    add(newlines > 0 ? 'newline' : 'space', 1);
    add('run.newline', Math.max(0, newlines - 1));
    add('run.space', Math.max(0, piece.length - newlines - 1));
  } else {
    addPunctuation(piece, add);
  }
}

import fc from 'fast-check';
import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { loadPricer } from '../../src/core/pricing/load-pricer';
import { memoised } from '../../src/core/pricing/tokenizer/memoised';
import { sumPieces } from '../../src/core/pricing/tokenizer/pieces';
import { Vocabulary } from '../../src/core/pricing/tokenizer/vocabulary';

const reference = new Tiktoken(o200k);
const trueCount = (text) => reference.encode(text, [], []).length;
const { text: count } = await loadPricer('gpt-4o');

const anyText = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: 'grapheme' }),
      fc.string(),
      fc.nat(199_997).map((rank) => reference.decode([rank])),
      fc.tuple(fc.constantFrom(...' \n\t_-=aA/0'), fc.nat(70)).map(([one, n]) => one.repeat(n)),
      fc.constantFrom("'s", "'LL", '\r\n', '\ud83d', '\ufeff', '<|endoftext|>', '__proto__'),
    ),
    { size: 'medium', maxLength: 20 },
  )
  .map((parts) => parts.join(''));

test("any text counts exactly as js-tiktoken's encode does", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(count(text)).toEqual({ tokens: trueCount(text), spare: 0, approximate: false });
    }),
    { numRuns: 500 },
  );
});

test("a text is cut where o200k's pattern cuts it", () => {
  const unit = fc.constantFrom(...`aszASZ09 \t\r\n'/(._\x1f\x7f\u00a0éÉ\u0301字٣—`, '😀', "'ll");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      const pieces = [];
      sumPieces(text, (_, start, end) => pieces.push(text.slice(start, end)));
      expect(pieces).toEqual(text.match(new RegExp(o200k.pat_str, 'gu')) ?? []);
    }),
    { numRuns: 5000 },
  );
});

test('every token of the vocabulary is found at its rank', () => {
  const vocabulary = new Vocabulary(o200k.bpe_ranks);
  const tokens = o200k.bpe_ranks.trim().split(' ').slice(2);
  const misplaced = tokens.filter((token, rank) => {
    const bytes = Buffer.from(token, 'base64');
    return vocabulary.rankOf(bytes, 0, bytes.length) !== rank;
  });
  expect([tokens.length, misplaced]).toEqual([199_998, []]);
});

test('text that spells a special token is ordinary text', () => {
  expect(count('<|endoftext|>').tokens).toBe(7);
});

const scattered = (length, first, range) =>
  Array.from({ length }, (_, at) => String.fromCodePoint(first + ((at * at + 7 * at) % range)));

// js-tiktoken would take minutes over these, so a second implementation gives the true count.
test.each([
  ['50,000 underscores', '_'.repeat(50_000)],
  ['14,000 unbroken CJK characters', scattered(14_000, 0x4e00, 2999).join('')],
  ['a long run of letters', scattered(10_000, 0x61, 23).join('')],
  ['base64 of an empty image', Buffer.alloc(9000).toString('base64')],
  ['blank lines with spaces', `${' '.repeat(99)}\n`.repeat(30)],
  ['emoji', '😀'.repeat(3000)],
])('%s are within 2 percent and marked approximate', (_title, text) => {
  const { tokens, approximate } = count(text);
  expect(Math.abs(tokens / countTokens(text) - 1)).toBeLessThan(0.02);
  expect(approximate).toBe(true);
});

test('varied base64 falls into short pieces, so its count is exact', () => {
  const blob = Buffer.from(scattered(6000, 0x100, 1009).join('')).toString('base64');
  expect(count(blob)).toMatchObject({ tokens: trueCount(blob), approximate: false });
});

test('the cache remembers a piece, and forgets it rather than grow without bound', () => {
  let asked = 0;
  const remembering = memoised((piece) => (piece === 'first' ? ++asked : 0));
  const weigh = (text) => sumPieces(text, remembering).sum;
  const word = (number) => `${number}`.replace(/\d/g, (digit) => 'abcdefghij'[digit]);
  expect([weigh('first'), weigh('first')]).toEqual([1, 1]);
  for (let other = 0; other < 100_000; other++) weigh(word(other));
  expect(weigh('first')).toBe(2);
});

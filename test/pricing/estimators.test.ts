import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { ESTIMATORS } from '../../src/core/pricing/coefficients';
import { loadPricer } from '../../src/core/pricing/load-pricer';
import { FEATURES } from '../../src/core/pricing/tokenizer/counters';
import { sumPieces } from '../../src/core/pricing/tokenizer/pieces';

const before = await loadPricer('claude-sonnet-4-6');
const since = await loadPricer('claude-sonnet-5');
const gemini = await loadPricer('gemini-3.5-flash');

// Each text with its counts from ctok, before and since 4.7.
const SAMPLES = [
  [
    'Markdown',
    "## Setup\n\n- Run `npm test` before you push; it doesn't need the NETWORK.\n    - See **userGuide** 2.1\n",
    34,
    44,
  ],
  [
    'a tool',
    '{"name": "find", "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "depth": {"type": "number"}}}}',
    39,
    51,
  ],
  ['Arabic', 'ابحث في الملفات عن النص المطلوب ثم اعرض النتائج مرتبة حسب التاريخ', 42, 42],
  ['Hindi', 'फ़ाइलों में दिया गया पाठ खोजें और परिणामों को तारीख के अनुसार दिखाएँ', 46, 46],
  ['Thai', 'ค้นหาข้อความในไฟล์ทั้งหมดแล้วแสดงผลลัพธ์เรียงตามวันที่', 50, 50],
  ['Japanese', 'ファイルの中から指定された文字列を検索し、結果を日付順に表示します。', 29, 29],
  ['Russian', 'Найдите нужный текст в файлах и покажите результаты по дате', 23, 23],
  ['Turkish', 'Dosyalarda istenen metni arayın ve sonuçları tarihe göre gösterin', 24, 32],
  ['emoji', 'Ship it 🚀 ✅ tests pass 🎉 🐛 fixed → done 🧪📦', 31, 37],
  [
    'base64',
    'H0D8ktokFpR1CXnubPWC8tXX0o4YM13gWrxU0FYOD1MChgxlK/CNVgJSql50IQVG82n7u86MEs/HlXsmUv6adQ==',
    74,
    79,
  ],
];

// If either of these fails, users' pinned budgets would move: add an estimator under a new name.
test('released coefficients never change', () => {
  const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex');
  expect(digest(ESTIMATORS['claude-4.6-v1'])).toBe(
    'b796d6cbe8ead4c669e4b9a180bc73bdb94145cd53ffd6a3b47c526930097013',
  );
  expect(digest(ESTIMATORS['claude-4.7-v1'])).toBe(
    '0a2a0b568729f64e10f1a060559576d02586d7df0be4904ffacb28c9fa1c2d91',
  );
  expect(digest(ESTIMATORS['gemini-v1'])).toBe(
    'f91c69fc5c085eaede85ec66bd870708865a1fdd62a021fc6e301ff9b29b55ee',
  );
});

test('released estimators keep their counts', () => {
  const counts = (pricer) => SAMPLES.map(([, text]) => pricer.text(text.repeat(20)).tokens);
  expect(counts(before)).toEqual([688, 756, 798, 953, 759, 595, 434, 532, 631, 1385]);
  expect(counts(since)).toEqual([933, 982, 807, 954, 756, 594, 440, 673, 722, 1595]);
  expect(counts(gemini)).toEqual([680, 726, 391, 335, 432, 311, 314, 355, 364, 1251]);
});

test("Gemini's estimates are within a third of Gemma 3's counts", () => {
  [34, 37, 17, 17, 17, 17, 15, 17, 16, 63].forEach((truth, at) => {
    expect(Math.abs(gemini.text(SAMPLES[at][1]).tokens / truth - 1)).toBeLessThan(1 / 3);
  });
});

test('Gemini 3 pays for a tool what its API reported', () => {
  const inputSchema = { additionalProperties: false, properties: {}, type: 'object' };
  expect(gemini.tool({ name: 'get_file', description: '', inputSchema }).tokens).toBeCloseTo(
    16,
    -0.5,
  );
});

test.each(SAMPLES)(
  '%s is estimated within a quarter of the reference',
  (_title, text, ...truth) => {
    [before, since].forEach((pricer, at) => {
      expect(Math.abs(pricer.text(text).tokens / truth[at] - 1)).toBeLessThan(0.25);
    });
  },
);

test('an estimate is marked, and only empty text is free', () => {
  expect(since.text('')).toEqual({ tokens: 0, spare: 0, approximate: true });
  expect(since.text(' ')).toEqual({ tokens: 1, spare: 0, approximate: true });
});

const anyText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 60 }),
  fc.string({ unit: 'grapheme', maxLength: 60 }),
  fc.string({ maxLength: 200, size: 'max' }),
  fc.lorem({ mode: 'sentences' }),
);

test('every feature that a text can have has a coefficient', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      sumPieces(text, (_, start, end) => {
        const piece = text.slice(start, end);
        for (const [name, known] of Object.entries(ESTIMATORS)) {
          const addFeatures = FEATURES[name.split('-')[0]];
          addFeatures(piece, (feature) => expect(known[feature]).toBeGreaterThanOrEqual(0));
        }
        return 0;
      });
    }),
  );
});

test('typing one more character moves the count only a little', () => {
  fc.assert(
    fc.property(anyText, fc.boolean(), (text, older) => {
      const pricer = older ? before : since;
      let typed = '';
      let last = 0;
      for (const character of text) {
        const { tokens } = pricer.text((typed += character));
        expect(tokens).toBeGreaterThan(0);
        expect(tokens - last).toBeGreaterThanOrEqual(-5);
        expect(tokens - last).toBeLessThanOrEqual(12);
        last = tokens;
      }
    }),
  );
});

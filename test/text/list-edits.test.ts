import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/core/base/text/edits';
import { Source } from '../../src/core/base/text/source';
import { ListEdits } from '../../src/core/syntax/list-edits';

/** The items of the list are its numbers. */
function edited(text, removed, added) {
  const items = [...text.matchAll(/\d+/g)].map(({ 0: item, index }) => ({
    item,
    start: index,
    end: index + item.length,
  }));
  const list = { start: text.indexOf('['), end: text.lastIndexOf(']') + 1, items };
  const edits = new ListEdits(new Source('', text), 'slash');
  for (const span of items) if (removed.includes(Number(span.item))) edits.remove(list, span);
  for (const item of added) edits.add(list, String(item));
  return applyEdits(text, edits.edits);
}

test.each([
  ['[1, 2]', [], [3], '[1, 2, 3]'],
  ['[]', [], [1, 2], '[1, 2]'],
  ['[1, 2, 3]', [1, 2], [], '[3]'],
  ['[1, 2, 3]', [2, 3], [], '[1]'],
  ['[1, 2, 3]', [2], [9], '[1, 9, 3]'],
  ['[\n  1,\n]', [1], [], '[]'],
  ['[\r\n\t1 // one\r\n]', [], [2], '[\r\n\t1, // one\r\n\t2\r\n]'],
  ['[\n  1, // one\n  2,\n  3,\n]', [2, 3], [], '[\n  1, // one\n]'],
])('%j without %j and with %j keeps its layout', (text, removed, added, expected) => {
  expect(edited(text, removed, added)).toBe(expected);
});

test('any edits leave the right items, and every comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' // note\n  ', ' /* note */ ');
  const items = fc.array(fc.tuple(gap, gap, fc.boolean()), { maxLength: 5 });
  const property = fc.property(
    items,
    fc.boolean(),
    gap,
    fc.subarray([8, 9]),
    (parts, comma, last, added) => {
      const written = parts.map(([before, after], at) => before + at + after).join(',');
      const text = `[${written}${comma && parts.length > 0 ? ',' : ''}${last}]`;
      const removed = [...parts.keys()].filter((at) => parts[at][2]);
      const result = edited(text, removed, added);
      const kept = [...parts.keys()].filter((at) => !removed.includes(at));
      expect([...new Function(`return ${result}`)()].sort()).toEqual([...kept, ...added]);
      expect(result.split('note')).toHaveLength(text.split('note').length);
    },
  );
  fc.assert(property, { numRuns: 500 });
});

import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withJsonValue } from '../../src/core/syntax/json-edit';

test.each([
  ['a one-line object', '{ "a": 1 }', '{ "a": 1, "b": { "c": 2 } }'],
  ['an unpadded object', '{"a": 1}', '{"a": 1, "b": {"c": 2}}'],
  ['a compact object', '{"a":1}', '{"a":1,"b":{"c":2}}'],
  ['an empty object', '{}\n', '{\n  "b": {\n    "c": 2\n  }\n}\n'],
  ['tabs and CRLF', '{\r\n\t"a": 1\r\n}', '{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}'],
  ['a comment', '{\n "a": 1 // one\n}', '{\n "a": 1, // one\n "b": {\n  "c": 2\n }\n}'],
  ['a trailing comma', '{\n "a": [1,2],\n}', '{\n "a": [1,2],\n "b": {\n  "c": 2\n },\n}'],
  ['only a comment', '{\n  // none\n}', '{\n  // none\n  "b": {\n    "c": 2\n  }\n}'],
])('a new key follows the layout of %s, and removing it restores the text', (_, before, after) => {
  expect(withJsonValue(before, ['b', 'c'], 2)).toBe(after);
  expect(withJsonValue(after, ['b'], undefined)).toBe(before);
});

test('text with no value starts a new document below its comments', () => {
  expect(withJsonValue('', ['a', -1], 'x')).toBe('{\n  "a": [\n    "x"\n  ]\n}\n');
  expect(withJsonValue('// hi\r\n', ['a'], 1)).toBe('// hi\r\n{\r\n  "a": 1\r\n}\r\n');
  expect(withJsonValue('', ['a'], undefined)).toBe('');
});

test('an appended item is laid out like the one before it', () => {
  expect(withJsonValue('{ "a": ["x"] }', ['a', -1], 'y')).toBe('{ "a": ["x", "y"] }');
  expect(withJsonValue('[\n  { "a": 1 }\n]', [-1], { b: 2 })).toBe(
    '[\n  { "a": 1 },\n  { "b": 2 }\n]',
  );
});

test('replacing a value leaves its comment, and takes the last of a repeated key', () => {
  expect(withJsonValue('{"a": 1, "a": 2 /* two */}', ['a'], 3)).toBe('{"a": 1, "a": 3 /* two */}');
});

test('removing a key keeps every comment around it', () => {
  const text = '{\n  // above\n  "a": 1, // beside\n  "b": 2 /* before */ ,\n  "c": 3\n}';
  expect(withJsonValue(text, ['a'], undefined)).toBe(
    '{\n  // above\n  // beside\n  "b": 2 /* before */ ,\n  "c": 3\n}',
  );
  expect(withJsonValue(text, ['b'], undefined)).toBe(
    '{\n  // above\n  "a": 1, // beside\n  /* before */ \n  "c": 3\n}',
  );
  expect(withJsonValue('[1, 2, 3]', [0], undefined)).toBe('[2, 3]');
  expect(withJsonValue('[1, 2, 3]', [1], undefined)).toBe('[1, 3]');
});

test('__proto__ is an ordinary key', () => {
  expect(withJsonValue('{"a":1}', ['b', '__proto__'], 2)).toBe('{"a":1,"b":{"__proto__":2}}');
});

test('with any spacing and comments, an edit changes its own value and nothing else', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n  ', ' /* c, */ ', ' // c,\n', '\n// c,\n\t');
  const member = fc.tuple(gap, gap);
  const key = fc.constantFrom('k0', 'k1', 'k2', 'k9');
  const value = fc.constantFrom(undefined, 5, { x: [1] });
  const members = fc.array(member, { maxLength: 3 });
  fc.assert(
    fc.property(members, fc.boolean(), gap, key, value, (gaps, comma, end, key, value) => {
      const body = gaps.map(([before, after], index) => `${before}"k${index}": 1${after}`);
      const text = `{${body.join(',')}${comma && body.length > 0 ? ',' : ''}${end}}`;
      const edited = withJsonValue(text, [key], value);
      const errors = [];
      const result = parse(edited, errors, { allowTrailingComma: true });
      expect(errors).toEqual([]);
      expect(result).toEqual({ ...parse(text), [key]: value });
      expect(edited.split('c,')).toHaveLength(text.split('c,').length);
    }),
    { numRuns: 2000 },
  );
});

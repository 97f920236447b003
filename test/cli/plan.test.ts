import { expect, test } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { longText, serverOf } from '../support/gate';

const READ_ONLY = 'annotations: { readOnlyHint: true }';
const FILES = {
  'CLAUDE.md': 'Be brief.',
  'a/package.json': {},
  'a/index.ts': serverOf(
    'a',
    ['large', longText(40), READ_ONLY],
    ['medium', longText(20), READ_ONLY],
    ['small'],
  ),
  'b/package.json': {},
  'b/tools.json': {
    tools: [
      { name: 'find', inputSchema: { type: 'object', $defs: { Unused: { type: 'string' } } } },
    ],
  },
};
const planIn = (root, ...args) => JSON.parse(footprint(root, ['plan', '--json', ...args]).out);

test('The plan is for the largest surface, or for the one at a path, and its steps add up', () => {
  const root = tempFolder(FILES);
  const { schema, surface, tokens, steps } = planIn(root);
  expect([schema, surface]).toEqual(['footprint-plan/1', 'server:a']);
  expect(steps.reduce((left, { saves }) => left - saves, tokens)).toBe(steps.at(-1).after);
  expect(planIn(root, 'b/tools.json').steps[0]).toMatchObject({
    id: 'unused-defs',
    effect: 'same',
    applies: true,
  });
  const onHost = planIn(root, '--surface', 'host:claude-code').steps;
  expect(new Set(onHost.map(({ lowers }) => lowers))).toEqual(new Set(['total']));
});

test('--apply stops at the target, and --dry-run writes nothing', () => {
  const root = tempFolder(FILES);
  const { tokens, steps } = planIn(root);
  const args = ['plan', '--target', '30%', '--apply', 'same', 'moves'];
  expect(footprint(root, [...args, '--dry-run']).out).toMatch(
    /\+\+\+ a\/index\.ts[^]*Nothing was written/,
  );
  expect(textOf(root, 'a/index.ts')).toBe(FILES['a/index.ts']);
  expect(footprint(root, args).code).toBe(0);
  const after = reportIn(root).surfaces.find(({ id }) => id === 'server:a').tokens;
  expect([after, after <= tokens * 0.7]).toEqual([steps[1].after, true]);
});

test('A target out of reach is said plainly, and bad usage is exit 2', () => {
  const root = tempFolder(FILES);
  expect(footprint(root, ['plan', '--target', '10'])).toMatchObject({
    code: 0,
    out: expect.stringContaining('out of reach'),
  });
  for (const args of [
    ['--target', 'half'],
    ['--apply', 'nonsense'],
    ['--surface', 'server:none'],
    ['--dry-run'],
  ]) {
    expect(footprint(root, ['plan', ...args]).code, args.join(' ')).toBe(2);
  }
});

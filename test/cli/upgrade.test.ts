import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { footprint, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { RELEASED } from '../fixtures/lock-1/projects';

// The footprint.json and footprint.lock of each project were written by the release at b711bf9.
function released(name) {
  const stored = ['footprint.json', 'footprint.lock'].map((file) => [
    file,
    readFileSync(new URL(`../fixtures/lock-1/${name}/${file}`, import.meta.url), 'utf8'),
  ]);
  return tempFolder({ ...RELEASED[name], ...Object.fromEntries(stored) });
}

function check(root) {
  const { code, out } = footprint(root, ['check', '--json']);
  const errors = JSON.parse(out).diagnostics.filter(({ severity }) => severity === 'error');
  return {
    code,
    codes: [...new Set(errors.map((one) => one.code))].sort(),
    text: errors.map((one) => one.message).join('\n'),
  };
}

test('A released pin gives the released verdicts, and blames an edit on nobody else', () => {
  const root = released('unchanged');
  expect(check(root)).toMatchObject({ code: 0, codes: [] });
  const rules = RELEASED.unchanged['CLAUDE.md'];
  writeFiles(root, { 'CLAUDE.md': `${rules} And more.` });
  expect(check(root)).toMatchObject({
    code: 1,
    codes: ['FLOOR_BUDGET_EXCEEDED'],
    text: expect.not.stringContaining('release'),
  });
  writeFiles(root, { 'CLAUDE.md': 'Short.' });
  expect(check(root)).toMatchObject({ code: 1, codes: ['FLOOR_BUDGET_STALE'] });
});

test('The first pin upgrades both files, and keeps the released budgets and comments', () => {
  const root = released('unchanged');
  const before = JSON.parse(textOf(root, 'footprint.lock'));
  expect(footprint(root, ['pin']).code).toBe(0);
  const after = JSON.parse(textOf(root, 'footprint.lock'));
  expect(after).toMatchObject({ version: 2, floor: before.floor, items: before.items });
  expect(textOf(root, 'footprint.json')).toMatch(/\/\/ Ours\.[^]*"server:shop": \d+/);
  expect(check(root).code).toBe(0);
});

test('Where this release counts more, it says so and names the remedy', () => {
  const root = released('recounted');
  expect(check(root)).toMatchObject({
    code: 1,
    text: expect.stringMatching(/the release changed the count.*footprint pin/),
  });
  footprint(root, ['pin']);
  expect(check(root).code).toBe(0);
});

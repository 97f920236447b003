import { expect, it } from 'vitest';
import { isSideFile } from '../../src/core/project/scope/conventions';

it.each([
  ['src/chat.test.ts', true],
  ['src/chat.clienttest.tsx', true],
  ['src/chat.e2e-spec.ts', true],
  ['src/chat.integration_test.js', true],
  ['src/tools.latest.json', false],
  ['src/photo.contest.ts', false],
])('%s is a test by its name: %s', (file, isTest) => {
  expect(isSideFile(file)).toBe(isTest);
});

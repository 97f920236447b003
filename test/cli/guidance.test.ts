import { join } from 'node:path';
import { expect, it } from 'vitest';
import { footprint, reportIn } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { link, put, skill } from '../support/project';

it("a guessed option is answered with the command's real shape", () => {
  const { code, err } = footprint(tempFolder(), ['blackboard', 'write', '--wave', 'audit']);
  expect(code).toBe(2);
  expect(err).toContain('Usage: footprint blackboard write [options] <wave> <agent>');
});

it('a subfolder that stands in for the project says so, until there is a config', () => {
  const root = tempFolder({ 'CLAUDE.md': 'Be brief.\n', 'src/main.c': '' });
  const report = () => footprint(join(root, 'src'), ['report']);
  expect(report().err).toContain(`For the whole repository, run this in ${root}.`);
  expect(footprint(root, ['report']).err).toBe('');
  writeFiles(root, { 'footprint.json': {} });
  expect(report()).toMatchObject({ err: '', out: expect.stringContaining('CLAUDE.md') });
});

it('a compressed log is refused as compressed', () => {
  const root = tempFolder({ 'a.jsonl.gz': Uint8Array.of(31, 139, 8, 0, 10) });
  expect(footprint(root, ['usage', 'import', 'a.jsonl.gz']).err).toContain('Decompress it first.');
});

it('a file in a linked folder has each finding once', () => {
  const root = tempFolder();
  const file = '.claude/skills/ship/SKILL.md';
  put(root, { [file]: skill('ship', 'Use when: asked'), '.agents/skills': link('.claude/skills') });
  expect(reportIn(root).diagnostics).toMatchObject([{ code: 'FRONTMATTER_UNQUOTED', file }]);
});

it('a skill is said to become manual-only, and --undo says how to reverse that', () => {
  const root = tempFolder({ '.claude/skills/ship/SKILL.md': skill('ship') });
  expect(footprint(root, ['defer', 'ship']).out).toMatch(/^Make ship manual-only \(saves \d+/);
  expect(footprint(root, ['defer', '--undo', 'ship']).err).toContain(
    'Remove "disable-model-invocation"',
  );
});

import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/core/rules/diagnose';
import { projectOf, skill } from '../support/project';
import { entryIn, on, sentFiles } from './support';

const warnings = (project, code = 'NEVER_LOADED') =>
  diagnose(project).filter((one) => one.code === code);
const fixed = (project, { fixes: [{ changes, deletes }] }) => project.whatIf(changes, deletes);

describe('a file that was meant to load', () => {
  test.each([
    ['claude-code', '.claude/skills/mend.md', skill('mend'), '.claude/skills/mend/SKILL.md'],
    ['codex', '.agents/skills/SKILL.md', skill('mend'), '.agents/skills/mend/SKILL.md'],
    ['cursor', '.cursor/rules/a.md', '---\nalwaysApply: true\n---\nHi.', '.cursor/rules/a.mdc'],
    ['claude-code', '.claude/rules/a.mdc', '---\ndescription: A\n---\nHi.', '.claude/rules/a.md'],
    [
      'copilot',
      '.github/instructions/a.md',
      '---\r\napplyTo: "**"\r\n---\r\nHi.',
      '.github/instructions/a.instructions.md',
    ],
  ])('in %s, at %s, is moved to where it does', async (host, file, text, moved) => {
    const project = await on(host, { [file]: text });
    const [warning, another] = warnings(project);
    expect([warning.file, another, sentFiles(project)]).toEqual([file, undefined, []]);
    expect(entryIn(project, file).notLoaded).toBeDefined();
    const after = await fixed(project, warning);
    expect([sentFiles(after), warnings(after)]).toEqual([[moved], []]);
  });

  test.each([
    ['.claude/CLAUDE.md', '@docs/style.md\n', 'docs/style.md'],
    ['CLAUDE.md', 'Follow @docs/style.md, always.\n', 'docs/style.md'],
  ])('by an import in %s gets a path that leads to it', async (importer, text, meant) => {
    const project = await projectOf({ [importer]: text, [meant]: 'Use tabs.' });
    expect(sentFiles(project)).toEqual([importer]);
    expect(sentFiles(await fixed(project, warnings(project)[0]))).toEqual([importer, meant]);
  });

  test.each([
    ['claude-code', '.claude/skills/team/mend/SKILL.md', skill('mend')],
    ['claude-code', '.claude/skills/mend.md', skill('mend', 'Mends.', 'See [this](../a.md).')],
    ['codex', '.agents/skills/a/SKILL.md', skill('n'.repeat(65))],
  ])('in %s, at %s, gets no fix where none is plain', async (host, file, text) => {
    const project = await on(host, { [file]: text });
    expect(warnings(project).map((one) => [one.file, one.fixes])).toEqual([[file, undefined]]);
    expect(sentFiles(project)).toEqual([]);
  });

  test('is not a note, an example or a mention', async () => {
    const project = await projectOf({
      '.claude/CLAUDE.md': 'Ask @docs, read `@docs/a.md`, and see @../docs/a.md or @gone.md',
      'docs/a.md': 'A.',
      '.claude/skills/README.md': '# Our skills',
      '.cursor/rules/README.md': '# Our rules',
      '.claude/skills/mend/SKILL.md': skill('mend'),
      '.claude/skills/mend/example/SKILL.md': skill('example'),
    });
    expect(warnings(project)).toEqual([]);
  });
});

test("an Agent Plugin's skill is warned of on the first line that Codex loses", async () => {
  const files = { 'skills/a/SKILL.md': skill('a', 'A.', `${'é'.repeat(499)}.\n`.repeat(9)) };
  expect(warnings(await projectOf(files), 'SKILL_TRUNCATED')).toEqual([]);
  const manifest = { $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json' };
  const project = await projectOf({ ...files, 'plugin.json': manifest });
  const [{ range }] = warnings(project, 'SKILL_TRUNCATED');
  const firstOfBody = files['skills/a/SKILL.md'].split('\n').findIndex((line) => line[0] === 'é');
  expect(range.start.line).toBe(firstOfBody + 7);
});

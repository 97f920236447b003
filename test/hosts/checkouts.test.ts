import { describe, expect, test } from 'vitest';
import { instructionsReader } from '../../src/core/readers/markdown/instructions-reader';
import { listedReader } from '../../src/core/readers/markdown/listed-reader';
import { floorOf, link, projectOf, skill } from '../support/project';
import { memoryFiles, readWith } from '../support/reading';
import { codesOf, entryIn } from './support';

describe('every checkout', () => {
  const real = {
    'AGENTS.md': 'Run the checks. See @more.md\n',
    'more.md': 'More.',
    'shared/a/SKILL.md': skill('a'),
    'shared/b/SKILL.md': skill('b'),
  };

  test.each([
    [{ 'CLAUDE.md': ['AGENTS.md', 'AGENTS.md'] }],
    [{ 'CLAUDE.md': ['GEMINI.md', 'GEMINI.md'], 'GEMINI.md': ['AGENTS.md', 'AGENTS.md'] }],
    [{ '.claude/skills': ['shared', '../shared'] }],
    [
      {
        '.claude/skills/a': ['shared/a', '../../shared/a/'],
        '.claude/rules/r.md': ['more.md', '../../more.md'],
      },
    ],
  ])('counts the links %j alike where Git wrote them as text, and names them', async (links) => {
    const laidOut = (pick) =>
      projectOf({
        ...real,
        ...Object.fromEntries(Object.entries(links).map(([path, to]) => [path, pick(to)])),
      });
    const [linked, text] = [
      await laidOut(([to]) => link(to)),
      await laidOut(([, written]) => written),
    ];
    const figures = (project) => [
      floorOf(project),
      ...project.ledger.surfaces.all().map(({ id, tokens }) => [id, tokens]),
    ];
    expect(figures(text)).toEqual(figures(linked));
    expect(codesOf(text)).toEqual(Object.keys(links).map(() => 'LINK_AS_TEXT'));
  });

  test.each(['AGENTS.md\n', 'missing.md', 'CLAUDE.md', '.'])(
    'a CLAUDE.md of %j is no link',
    async (text) => {
      const project = await projectOf({ ...real, 'CLAUDE.md': text });
      expect([entryIn(project, 'CLAUDE.md').text, codesOf(project)]).toEqual([text, []]);
    },
  );

  test.each([
    [instructionsReader, 'claude.md', []],
    [listedReader, '.claude/skills/a/skill.md', ['optional']],
  ])('letter case follows the disk (%#)', async (reader, file, whereCaseMatters) => {
    const texts = { [file]: skill('a') };
    const exact = memoryFiles(texts);
    const folding = { ...exact, exists: (path) => exact.exists(path.toLowerCase()) };
    const loads = async (files) =>
      (await readWith(reader, file, texts, { files })).entries.map(({ load }) => load);
    expect([await loads(exact), await loads(folding)]).toEqual([whereCaseMatters, ['always']]);
  });
});

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { globsIn } from '../../src/core/fixes/instructions/globs';
import { ruleFolderFor } from '../../src/core/fixes/instructions/destinations';
import { moveOf, sectionToRule } from '../../src/core/fixes/instructions/move';
import { pathsNamedIn } from '../../src/core/fixes/instructions/subjects';
import { sectionsOf } from '../../src/core/readers/markdown/sections';
import { diagnose } from '../../src/core/rules/diagnose';
import { textOf } from '../support/cli';
import { link, projectOf, skill } from '../support/project';
import { afterMoves, guide, prose, surfaceOf } from './support';

const SECTIONS = { Releases: prose('releases', 30), Testing: prose('testing', 20), Style: 'Tabs.' };
const GUIDE = guide(SECTIONS);
const frontmatterOf = (text) => parse(text.split(/^---\r?$/m)[1]);

describe('a section goes to a skill', () => {
  const other = skill('other');
  it.each([
    ['claude-code', '.claude/skills', { 'CLAUDE.md': GUIDE }],
    ['claude-code', '.claude/skills', { '.claude/CLAUDE.md': GUIDE.replaceAll('\n', '\r\n') }],
    ['claude-code', '.claude/skills', { 'CLAUDE.md': '## All\n\n@AGENTS.md', 'AGENTS.md': GUIDE }],
    ['claude-code', '.claude/skills', { 'AGENTS.md': GUIDE, 'CLAUDE.md': link('AGENTS.md') }],
    [
      'claude-code',
      '.claude/skills',
      { 'CLAUDE.md': GUIDE, 'skills/other/SKILL.md': other, '.claude/skills': link('skills') },
    ],
    [
      'agents-md',
      '.agents/skills',
      {
        'AGENTS.md': GUIDE,
        'CLAUDE.md': link('AGENTS.md'),
        '.agents/skills/other/SKILL.md': other,
        '.claude/skills': link('.agents/skills'),
      },
    ],
    ['codex', '.agents/skills', { 'AGENTS.md': GUIDE, '.codex/config.toml': '' }],
    ['gemini', '.agents/skills', { 'GEMINI.md': GUIDE }],
    ['copilot', '.github/skills', { '.github/copilot-instructions.md': GUIDE }],
  ])('of %s in %s, saves what it says and loses no word (%#)', async (host, folder, files) => {
    const project = await projectOf(files);
    const { steps, written, after } = await afterMoves(project, host);
    expect(steps.map(({ id }) => id.replace(/:.*#/, ':'))).toEqual([
      'section:releases',
      'section:testing',
    ]);
    expect(surfaceOf(after, host).tokens).toBe(steps.at(-1).after);
    for (const { id, tokens } of steps.at(-1).project.ledger.surfaces.all())
      expect([id, after.ledger.surfaces.withId(id).tokens]).toEqual([id, tokens]);
    expect(surfaceOf(after, host).rows.map(({ name }) => name)).toContain('testing-guide');
    expect(written).toContain(`${folder}/testing-guide/SKILL.md`);
    const texts = written.map((file) => textOf(project.root, file));
    for (const text of Object.values(SECTIONS)) expect(texts.join()).toContain(text);
    expect(new Set(texts.flatMap((text) => text.match(/\r?\n/g))).size).toBe(1);
    expect(diagnose(after)).toEqual([]);
  });

  it('is described by its own headings and terms, under a name that is free', async () => {
    const text = `### Snapshots\n\nRun \`make snap\`. ${prose('a')}\n\n- **Coverage**: keep it <high>.\n\n### How to add one\n\nSo.\n\n### Never\n\nThat.`;
    const project = await projectOf({
      'CLAUDE.md': guide({ '🧪 2. Testing: "unit"': text, 发布: prose('b', 20) }),
      '.claude/skills/testing-unit-guide/SKILL.md': skill('testing-unit-guide'),
    });
    const { written } = await afterMoves(project);
    const skills = written.filter((file) => file.endsWith('SKILL.md'));
    const [release, testing] = skills
      .sort()
      .map((file) => frontmatterOf(textOf(project.root, file)));
    expect([release.name, testing.name]).toEqual(['project-guide', 'testing-unit-guide-2']);
    expect(release.description).toMatch(/on “发布”\. Use it before you work on that\.$/);
    expect(testing.description).toMatch(
      /on “Testing: "unit"”, covering Snapshots\. Use it .*, or with make snap\.$/,
    );
  });

  it('keeps links, anchors and imports leading where they did', async () => {
    const text = `[a](docs/a.md) [top](#style) [b][] @docs/b.md, @docs/b.md @alice \`@docs/b.md\`\n\n### Tags\n\n${prose('x')}`;
    const project = await projectOf({
      'CLAUDE.md': `${guide({ Releases: text, Style: 'See [tags](#tags).' })}\n[b]: ./docs/b.md\n`,
      'docs/a.md': 'A',
      'docs/b.md': prose('b'),
    });
    const { after } = await afterMoves(project);
    const file = '.claude/skills/releases-guide/SKILL.md';
    const moved = textOf(project.root, file);
    expect(moved).toContain(
      '[a](../../../docs/a.md) [top](../../../CLAUDE.md#style) [b][] @docs/b.md, @../../../docs/b.md @alice `@docs/b.md`',
    );
    expect(moved).toContain('[b]: ../../../docs/b.md');
    expect(moved).toContain('read that file as well');
    expect(existsSync(join(project.root, dirname(file), '../../../docs/b.md'))).toBe(true);
    expect(textOf(project.root, 'CLAUDE.md')).toContain(`[tags](${file}#tags)`);
    expect(surfaceOf(after).rows.map(({ name }) => name)).not.toContain('b.md');
  });

  it('keeps text that a skill would fill in or run out of SKILL.md', async () => {
    const text = `Use awk '{print $1}', and never !\`rm -r build\`. ${prose('x')}`;
    const project = await projectOf({ 'CLAUDE.md': guide({ Shell: text, Style: 'Tabs.' }) });
    await afterMoves(project);
    const folder = '.claude/skills/shell-guide';
    expect(textOf(project.root, `${folder}/SKILL.md`)).not.toMatch(/^(?!description).*(\$1|!`)/m);
    expect(textOf(project.root, `${folder}/references/instructions.md`)).toContain(text);
  });

  it('leaves a link for a host that does not list the skill, and says so', async () => {
    const project = await projectOf({
      'AGENTS.md': GUIDE,
      'CLAUDE.md': '@AGENTS.md\n',
      '.codex/config.toml': '',
    });
    const { fix } = await afterMoves(project);
    expect(fix.notes).toContainEqual(
      expect.stringMatching(/^Codex does not look in .claude\/skills/),
    );
    expect(textOf(project.root, 'AGENTS.md')).toMatch(
      /## Testing\n\n.*read .*\(.claude\/skills\/testing-guide\/SKILL.md\)/,
    );
  });

  it('is a step that drops, whatever its words, and shows how it starts', async () => {
    const project = await projectOf({
      'CLAUDE.md': guide({ Notes: `One.\n\nTwo.\n${prose('a')}` }),
    });
    const { steps } = await afterMoves(project);
    expect(steps).toMatchObject([
      { effect: 'drops', firstLines: ['One.', 'Two.', expect.stringMatching(/^Step 0 .*…$/)] },
    ]);
    expect(steps[0].edit.changes.map(({ from }) => from)).toEqual(['CLAUDE.md', undefined]);
  });

  it('comes first where it is laid out as reference text, in any language', async () => {
    const rows = (row) => Array.from({ length: 14 }, (_, at) => row(at)).join('\n');
    const project = await projectOf({
      'CLAUDE.md': guide({
        Regeln: rows(
          (at) => `- Vor der Abgabe liest jemand den Teil ${at} noch einmal. ${prose('a', 1)}`,
        ),
        Geschichte: prose('b', 16),
        Ordner: rows((at) => `- \`src/teil${at}\`: alles, was zu diesem Teil des Ladens gehört`),
      }),
    });
    const { steps } = await afterMoves(project);
    expect(steps.map(({ id }) => id)).toEqual([
      'section:ordner',
      'section:geschichte',
      'section:regeln',
    ]);
  });

  it('leaves a kept subsection under its parent, and offers those after it', async () => {
    const kept = '### Keys\n\n<!-- footprint: keep -->\n\nKeep them secret.';
    const project = await projectOf({
      'CLAUDE.md': guide({ Ops: `${prose('a')}\n\n${kept}\n\n### Logs\n\n${prose('b')}` }),
    });
    const { steps } = await afterMoves(project);
    expect(steps.map(({ id }) => id).sort()).toEqual(['section:ops', 'section:ops/logs']);
    expect(textOf(project.root, 'CLAUDE.md')).toContain(kept);
    expect(textOf(project.root, '.claude/skills/ops-guide/SKILL.md')).not.toMatch(/Keys|Logs/);
  });

  describe('of a file that the host reads by a link', () => {
    const text = `[a](docs/a.md) [b](b.md) @b.md\n\n### Tags\n\n${prose('x')}`;
    const files = {
      '.agents/AGENTS.md': guide({ Releases: text, Style: '[tags](#tags)' }),
      '.agents/b.md': 'B',
      'docs/a.md': 'A',
      'CLAUDE.md': link('.agents/AGENTS.md'),
    };

    it('has links that lead on from there', async () => {
      const project = await projectOf(files);
      await afterMoves(project);
      const file = '.claude/skills/releases-guide/SKILL.md';
      expect(textOf(project.root, 'CLAUDE.md').match(/(?<=\]\()[^)]+/g)).toEqual([
        file,
        `${file}#tags`,
      ]);
      expect(textOf(project.root, file)).toContain(
        '[a](../../../docs/a.md) [b](../../../.agents/b.md) @../../../.agents/b.md',
      );
    });

    it("goes to another reader's folder where Git ignores the host's own", async () => {
      const project = await projectOf({
        ...files,
        'AGENTS.md': link('.agents/AGENTS.md'),
        '.codex/config.toml': '',
        '.gitignore': '.claude/skills/\n',
      });
      const { written } = await afterMoves(project);
      expect(written).toContain('.agents/skills/releases-guide/SKILL.md');
    });

    it('names the path from the root where hosts read it in two folders', async () => {
      const project = await projectOf({
        'AGENTS.md': GUIDE,
        '.claude/CLAUDE.md': link('AGENTS.md'),
        '.codex/config.toml': '',
      });
      await afterMoves(project);
      expect(textOf(project.root, 'AGENTS.md')).toContain(
        '[.claude/skills/testing-guide/SKILL.md](skills/testing-guide/SKILL.md)',
      );
    });
  });

  it('moves a very long section in its parts, and cuts nothing out of a README', async () => {
    const parts = ['a', 'b', 'c'].map((one) => `### Part ${one}\n\n${prose(one, 50)}`).join('\n\n');
    const project = await projectOf({
      'CLAUDE.md': `@README.md\n\n## Guide\n\n${parts}\n`,
      'README.md': GUIDE,
    });
    const { steps } = await afterMoves(project);
    expect(steps.map(({ id }) => id)).toEqual(
      ['a', 'b', 'c'].map((one) => `section:CLAUDE.md#guide/part-${one}`),
    );
  });

  it('gets a file that Codex cuts off under its cap with the first step', async () => {
    const topics = Array.from({ length: 10 }, (_, at) => [`Topic ${at}`, prose(`t${at}`, 90)]);
    const project = await projectOf({
      'AGENTS.md': guide(Object.fromEntries(topics)),
      '.codex/config.toml': '',
    });
    const before = surfaceOf(project, 'codex').tokens;
    const { steps, after } = await afterMoves(project, 'codex');
    expect(diagnose(steps[0].project).map(({ code }) => code)).not.toContain(
      'INSTRUCTIONS_TRUNCATED',
    );
    expect(surfaceOf(after, 'codex').tokens).toBeLessThan(before / 4);
  });
});

describe('a section goes to a rule', () => {
  it.each([
    ['claude-code', 'CLAUDE.md', '.claude/rules/testing.md', '  - "**/*.{ts,tsx}"'],
    [
      'copilot',
      '.github/copilot-instructions.md',
      '.github/instructions/testing.instructions.md',
      'applyTo: "test/**,**/*.ts,**/*.tsx"',
    ],
    ['cursor', '.cursorrules', '.cursor/rules/testing.mdc', 'globs: test/**,**/*.ts,**/*.tsx'],
  ])('that %s loads for those paths alone', async (host, from, file, line) => {
    const project = await projectOf({ [from]: GUIDE, 'test/a.ts': '' });
    const { item } = surfaceOf(project, host).rows[0];
    const globs = globsIn(' ./test, *.{ts,tsx},', project.files);
    const move = moveOf(item, 'testing', host, project);
    const { changes } = sectionToRule(move, ruleFolderFor(item, project), globs);
    const after = await project.whatIf(changes);
    expect(after.source(file).text.split('\n')).toContain(line);
    expect(after.source(file).text).toContain(SECTIONS.Testing);
    const { rows, tokens } = surfaceOf(after, host);
    expect(rows.find((row) => row.item.entry.file === file).load).toBe('on-demand');
    expect(tokens).toBeLessThan(surfaceOf(project, host).tokens);
  });

  it('proposes the paths that the section names and that exist', async () => {
    const text =
      'See `src/api/a.ts`, `src/api/`, [b](db/b.sql), `*.sql`, `gone/`, `npm test`, `/etc`.';
    const project = await projectOf({
      'CLAUDE.md': guide({ API: text, Style: '' }),
      'src/api/a.ts': '',
      'db/b.sql': '',
    });
    const [section] = sectionsOf(project.source('CLAUDE.md'), 'claude-code');
    expect(pathsNamedIn(section, 'CLAUDE.md', project.files)).toEqual([
      'src/api/**',
      '**/*.sql',
      'db/**',
    ]);
  });

  it.each(['', ' , ', '**', '.', 'src, ../other'])('refuses the paths %j', async (typed) => {
    const { files } = await projectOf({});
    expect(() => globsIn(typed, files)).toThrow(/Give the paths/);
  });
});

import { describe, expect, test } from 'vitest';
import { hostsPresent, pathsAbove } from '../../src/core/hosts/locations';
import { instructionsReader } from '../../src/core/readers/markdown/instructions-reader';
import { listedReader } from '../../src/core/readers/markdown/listed-reader';
import { agent, floorOf, link, projectOf, skill } from '../support/project';
import { memoryFiles, readWith } from '../support/reading';
import { codesOf, on, sentFiles, surfaceOf } from './support';

const json = JSON.stringify;
const each = (paths, text = 'Text.\n') => Object.fromEntries(paths.map((path) => [path, text]));
const listed = async (file, host, others = {}, text = skill('pdf')) =>
  (await readWith(listedReader, file, { [file]: text, ...others }, { host })).entries[0];

test.each([
  [[], []],
  [['AGENTS.md'], ['agents-md']],
  [['AGENTS.md', '.codex/config.toml'], ['codex']],
  [
    ['AGENTS.md', 'CLAUDE.md'],
    ['agents-md', 'claude-code'],
  ],
  [['AGENTS.md', '.claude/settings.json'], ['claude-code']],
  [['.github/workflows/ci.yml', '.vscode/settings.json'], []],
  [
    ['.github/mcp.json', '.github/copilot-instructions.md'],
    ['copilot', 'copilot-cli'],
  ],
  [
    ['.clinerules', 'opencode.jsonc', 'GEMINI.md', '.cursorrules'],
    ['cline', 'cursor', 'gemini', 'opencode'],
  ],
])('the files %j show the hosts %j', (paths, hosts) => {
  expect(hostsPresent(memoryFiles(each(paths)))).toEqual(hosts);
});

describe('above the project', () => {
  const above = ['../CLAUDE.md', '../../.claude/rules/a.md', '../../.claude/skills/a/SKILL.md'];
  const texts = each([...above, '../../AGENTS.md', '../../.git/HEAD', '../../../CLAUDE.md']);

  test.each([
    ['claude-code', [...above, '../../AGENTS.md']],
    ['codex', ['../../AGENTS.md']],
    ['cursor', []],
  ])("%s looks no higher than the repository's root", (host, paths) => {
    expect(pathsAbove(host, memoryFiles(texts)).sort()).toEqual(paths.sort());
  });

  test('a skill is listed, and AGENTS.md gives way to a CLAUDE.md there', async () => {
    expect((await listed('../.claude/skills/a/SKILL.md', 'claude-code')).load).toBe('always');
    const { entries } = await readWith(
      instructionsReader,
      'AGENTS.md',
      each(['AGENTS.md', '../CLAUDE.md']),
    );
    expect(entries[0]).toMatchObject({
      load: 'optional',
      notLoaded: '../CLAUDE.md takes its place',
    });
  });

  test("instructions use up Codex's cap", async () => {
    const texts = { 'AGENTS.md': 'One.\nTwo.\n', '../AGENTS.md': 'x'.repeat(32 * 1024 - 5) };
    const { entries } = await readWith(instructionsReader, 'AGENTS.md', texts, { host: 'codex' });
    expect(entries[0].text).toBe('One.\n');
  });
});

describe('only what the host loads', () => {
  test.each([
    [
      'claude-code',
      '.agents/skills/a/SKILL.md',
      'optional',
      /reads \.claude\/skills, not \.agents/,
    ],
    [
      'claude-code',
      '.claude/skills/group/a/SKILL.md',
      'optional',
      /only as \.claude\/skills\/NAME/,
    ],
    ['claude-code', '.claude/skills/SKILL.md', 'optional', /only as/],
    ['claude-code', 'web/.claude/skills/a/SKILL.md', 'on-demand', undefined],
    ['claude-code', 'web/.claude/agents/a.md', 'optional', /started in web\//],
    ['claude-code', '.github/agents/a.agent.md', 'optional', /reads \.claude\/agents/],
    ['codex', '.agents/skills/group/a/SKILL.md', 'always', undefined],
    ['codex', '.claude/skills/a/SKILL.md', 'optional', /reads \.agents\/skills/],
    ['cursor', '.codex/skills/a/b/c/SKILL.md', 'always', undefined],
    ['cursor', `.cursor/skills/${'a/'.repeat(11)}SKILL.md`, 'optional', /10 folders deep/],
    ['cursor', '.claude/agents/a.md', 'always', undefined],
    ['gemini', '.claude/skills/a/SKILL.md', 'optional', /not \.claude/],
    ['copilot-cli', '.claude/commands/a.md', 'always', undefined],
    ['opencode', '.opencode/agent/a.md', 'always', undefined],
    ['cline', '.clinerules/skills/a/SKILL.md', 'always', undefined],
  ])('under %s, %s is %s', async (host, file, load, reason) => {
    const entry = await listed(file, host);
    expect([entry.load, entry.loose]).toEqual([load, undefined]);
    expect(entry.notLoaded).toEqual(reason && expect.stringMatching(reason));
  });

  test.each([
    ['copilot', '---\nname: pdf\n---\nGo.\n', {}],
    ['gemini', '---\ndescription: Reads.\n---\nGo.\n', {}],
    ['gemini', skill('pdf'), { '.gemini/settings.json': json({ skills: { disabled: ['PDF'] } }) }],
    [
      'opencode',
      skill('pdf'),
      { 'opencode.json': json({ permission: { skill: { '*': 'allow', 'p*': 'deny' } } }) },
    ],
    ['cursor', skill('pdf'), { '.cursor/skills/pdf/SKILL.md': skill('pdf') }],
    [
      'copilot',
      skill('pdf'),
      {
        '.vscode/settings.json': json({ 'chat.agentSkillsLocations': { '.agents/skills': false } }),
      },
    ],
  ])('%s skips the skill %j beside %j', async (host, text, others) => {
    expect((await listed('.agents/skills/pdf/SKILL.md', host, others, text)).load).toBe('optional');
  });

  test('loose skills are a library that no host sends', async () => {
    const project = await projectOf({ 'skills/a/SKILL.md': skill('a'), 'agents/b.md': agent('b') });
    const [library] = project.ledger.surfaces.all();
    expect([library.kind, library.tokens]).toEqual(['library', floorOf(project)]);
    expect([sentFiles(project), library.rows.length]).toEqual([[], 2]);
  });

  test('a loose skill that is linked into a host is sent by it', async () => {
    const project = await projectOf({
      'skills/a/SKILL.md': skill('a'),
      '.claude/skills': link('skills'),
    });
    expect(project.ledger.surfaces.all().map(({ id }) => id)).toEqual(['host:claude-code']);
    expect(surfaceOf(project).tokens).toBe(floorOf(project));
  });
});

describe('all that the host loads', () => {
  const style = '---\nname: Calm\n---\nSpeak softly.\n';

  test.each([
    [
      'claude-code',
      {
        '.claude/settings.json': { outputStyle: 'Calm' },
        '.claude/output-styles/c.md': style,
        '.claude/output-styles/other.md': 'No.',
      },
      ['.claude/output-styles/c.md'],
    ],
    ['claude-code', each(['.claude/AGENTS.md']), ['.claude/AGENTS.md']],
    ['claude-code', each(['.claude/AGENTS.md', 'CLAUDE.md']), ['CLAUDE.md']],
    [
      'codex',
      { '.codex/config.toml': 'developer_instructions = "Be brief."' },
      ['.codex/config.toml'],
    ],
    [
      'codex',
      { '.codex/config.toml': 'model_instructions_file = "../p.txt"', 'p.txt': 'Hi.' },
      ['p.txt'],
    ],
    [
      'codex',
      {
        '.codex/config.toml': 'project_doc_fallback_filenames = ["A.md", "B.md", "C.md"]',
        ...each(['B.md', 'C.md']),
      },
      ['B.md'],
    ],
    [
      'codex',
      { '.codex/agents/a.toml': 'name = "a"\ndescription = "Checks."' },
      ['.codex/agents/a.toml'],
    ],
    ['cursor', each(['AGENTS.md', 'CLAUDE.md']), ['AGENTS.md', 'CLAUDE.md']],
    [
      'gemini',
      {
        '.gemini/settings.json': { context: { fileName: 'NOTES.txt' } },
        ...each(['GEMINI.md', 'NOTES.txt', 'AGENTS.md']),
      },
      ['GEMINI.md', 'NOTES.txt'],
    ],
    [
      'copilot',
      {
        '.vscode/settings.json': {
          'chat.agentFilesLocations': { './crew/': true },
          'chat.instructionsFilesLocations': { 'guides/**': true },
        },
        'crew/a.md': agent('a'),
        'guides/a.instructions.md': 'Go.',
      },
      ['crew/a.md', 'guides/a.instructions.md'],
    ],
    ['copilot-cli', { 'AGENTS.md': '@more.md\n', 'more.md': 'More.' }, ['AGENTS.md', 'more.md']],
    [
      'opencode',
      {
        'opencode.json': { instructions: ['docs/*.md'] },
        ...each(['docs/a.md', 'docs/b/c.md', 'CLAUDE.md', 'CONTEXT.md']),
      },
      ['CLAUDE.md', 'docs/a.md'],
    ],
    [
      'cline',
      each(['.clinerules/a.txt', '.clinerules/workflows/b.md', '.windsurfrules']),
      ['.clinerules/a.txt', '.windsurfrules'],
    ],
    ['cline', each(['.clinerules']), ['.clinerules']],
    ['agents-md', each(['AGENTS.md', 'CLAUDE.md']), ['AGENTS.md']],
  ])('%s sends what its files name (%#)', async (host, files, expected) => {
    const project = await on(host, files);
    expect(sentFiles(project)).toEqual(expected);
    expect(codesOf(project)).toEqual([]);
  });

  test('a file that a setting names is followed as it appears, changes and is dropped', async () => {
    const project = await on('gemini', {
      '.gemini/settings.json': { context: { fileName: ['B.md'] } },
    });
    await project.write({ 'B.md': 'One.' });
    const before = floorOf(project);
    await project.write({ 'B.md': 'One, two and three.' });
    expect(floorOf(project)).toBeGreaterThan(before);
    await project.write({ '.gemini/settings.json': {} });
    expect([before > 0, floorOf(project)]).toEqual([true, 0]);
  });

  test('Copilot lists a scoped rule, and pays once for the text around the list', async () => {
    const rule = '---\napplyTo: "**/*.go"\ndescription: Go style\n---\nUse gofmt.\n';
    const project = await on(
      'copilot',
      each(
        ['.github/instructions/a.instructions.md', '.github/instructions/b.instructions.md'],
        rule,
      ),
    );
    const { rows, overhead } = surfaceOf(project);
    expect(rows[0].item.entry.listing).toContain('<applyTo>**/*.go</applyTo>');
    expect(
      rows.map(({ load, tokens, item }) => [load, tokens === item.listing.tokens && tokens > 0]),
    ).toEqual([
      ['on-demand', true],
      ['on-demand', true],
    ]);
    expect(overhead).toMatchObject([{ role: 'listing', tokens: 159 }]);
  });

  test.each([
    ['description = "Checks."\r\nname = "b"\r\n', 'b: {\nChecks.\n}', 'always'],
    ['name = "b"\rdescription = "Checks."\r', 'b: {\nChecks.\n}', 'always'],
    ['model = "gpt-5"\n', 'a: {\n\n}', 'optional'],
  ])('the Codex agent %j is %j', async (text, listing, load) => {
    expect(await listed('.codex/agents/a.toml', 'codex', {}, text)).toMatchObject({
      listing,
      load,
    });
  });

  test('Cursor sends a skill with alwaysApply whole', async () => {
    const text = '---\ndescription: D\nalwaysApply: true\n---\nAll of this.\n';
    expect((await listed('.cursor/skills/a/SKILL.md', 'cursor', {}, text)).listing).toBe(
      'All of this.\n',
    );
  });
});

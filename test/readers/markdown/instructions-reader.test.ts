import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/base/limits';
import { instructionsReader } from '../../../src/core/readers/markdown/instructions-reader';
import { DiskFiles } from '../../../src/node/disk-files';
import { tempFolder } from '../../support/folder';
import { readWith } from '../../support/reading';

/** Reads the first of the texts. */
const read = (texts, host = 'claude-code', overrides = {}) =>
  readWith(instructionsReader, Object.keys(texts)[0], texts, { host, ...overrides });
const first = async (...args) => (await read(...args)).entries[0];
const filesOf = async (...args) => (await read(...args)).entries.map(({ file }) => file);

describe('what loads', () => {
  test.each([
    ['CLAUDE.md', 'claude-code', 'always'],
    ['.claude/CLAUDE.md', 'claude-code', 'always'],
    ['../CLAUDE.md', 'claude-code', 'always'],
    ['~/.claude/CLAUDE.md', 'claude-code', 'always'],
    ['src/CLAUDE.md', 'claude-code', 'on-demand'],
    ['AGENTS.md', 'claude-code', 'always'],
    ['GEMINI.md', 'claude-code', 'optional'],
    ['.claude/rules/a/b.md', 'claude-code', 'always'],
    ['pkg/.claude/rules/b.md', 'claude-code', 'on-demand'],
    ['CLAUDE.md', 'codex', 'optional'],
    ['src/AGENTS.md', 'codex', 'on-demand'],
    ['CLAUDE.md', 'copilot', 'always'],
    ['.github/copilot-instructions.md', 'copilot', 'always'],
    ['catalog/go.instructions.md', 'copilot', 'optional'],
    ['.cursorrules', 'cursor', 'always'],
    ['GEMINI.md', 'gemini', 'always'],
    ['AGENTS.md', 'gemini', 'optional'],
  ])('%s under %s is %s', async (file, host, load) => {
    expect(await first({ [file]: 'Text\n' }, host)).toMatchObject({ load, text: 'Text\n' });
  });

  test.each([
    ['.claude/rules/a.md', 'claude-code', 'paths:\n  - "src/**"', 'on-demand'],
    ['.claude/rules/a.md', 'claude-code', 'paths: **/*.ts', 'on-demand'],
    ['.claude/rules/a.md', 'claude-code', 'paths: []', 'always'],
    ['.claude/rules/a.md', 'claude-code', 'globs: src/**', 'always'],
    ['.github/instructions/a.instructions.md', 'copilot', "applyTo: '**'", 'always'],
    ['.github/instructions/a.instructions.md', 'copilot', 'applyTo: "**/*.ts"', 'on-demand'],
    ['.github/instructions/a.instructions.md', 'copilot', 'description: Go', 'on-demand'],
    ['.cursor/rules/a.mdc', 'cursor', 'globs: *.ts\nalwaysApply: true', 'always'],
    ['.cursor/rules/a.mdc', 'cursor', 'globs: *.ts\nalwaysApply: false', 'on-demand'],
    ['.cursor/rules/a.mdc', 'claude-code', 'alwaysApply: true', 'optional'],
  ])('the rule %s under %s with %j is %s', async (file, host, lines, load) => {
    const { entries, problems } = await read({ [file]: `---\n${lines}\n---\nRule\n` }, host);
    expect(entries).toMatchObject([{ load, text: 'Rule\n' }]);
    expect(problems).toEqual([]);
  });

  test('a rule whose paths are no valid YAML is always on, with a warning', async () => {
    const { entries, problems } = await read({
      '.claude/rules/a.md': '---\npaths:\n  - **/*.ts\n---\nRule\n',
    });
    expect(entries[0].load).toBe('always');
    expect(problems).toMatchObject([{ code: 'FRONTMATTER_INVALID' }]);
  });

  test('AGENTS.md gives way to CLAUDE.md, but not to a personal file', async () => {
    expect(await first({ 'AGENTS.md': 'A', 'CLAUDE.md': 'C' })).toMatchObject({
      load: 'optional',
      notes: ['Claude Code loads CLAUDE.md instead.'],
    });
    expect((await first({ 'src/AGENTS.md': 'A', '.claude/CLAUDE.md': '' })).load).toBe('optional');
    expect((await first({ 'AGENTS.md': 'A', 'CLAUDE.local.md': 'L' })).load).toBe('always');
    expect(await first({ 'CLAUDE.local.md': 'L' })).toMatchObject({ personal: true });
  });

  test('Codex prefers the override in the same folder', async () => {
    const override = { 'AGENTS.override.md': 'O' };
    expect((await first({ 'AGENTS.md': 'A', ...override }, 'codex')).load).toBe('optional');
    expect((await first({ 'src/AGENTS.md': 'A', ...override }, 'codex')).load).toBe('on-demand');
  });

  test('committed settings can leave a file out or bring one in', async () => {
    const excludes = '{"claudeMdExcludes": ["**/rules/old.md"]}';
    const rule = { '.claude/rules/old.md': 'R' };
    expect((await first({ ...rule, '.claude/settings.json': excludes })).load).toBe('optional');
    expect((await first({ ...rule, '.claude/settings.local.json': excludes })).load).toBe('always');
    const names = { '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md"]}}' };
    expect((await first({ 'AGENTS.md': 'A', ...names }, 'gemini')).load).toBe('always');
  });
});

test('Claude Code strips block comments, and keeps those in code or in a line', async () => {
  const kept = 'A <!-- inline -->\n\n```\n<!-- code -->\n```\n';
  const text = `<!-- one\n\ntwo -->\n${kept}<!-- x --> rest\n<!-- open\n`;
  for (const saved of [text, text.replaceAll('\n', '\r\n')]) {
    expect((await first({ 'AGENTS.md': saved })).text).toBe(`${kept} rest\n<!-- open\n`);
    expect((await first({ 'AGENTS.md': saved }, 'codex')).text).toBe(text);
  }
});

describe('imports', () => {
  test("are entries of their own, with the importer's load", async () => {
    const { entries } = await read({
      'src/CLAUDE.md': 'See @../docs/a.md#top and **@my\\ notes.txt**',
      'docs/a.md': '- @b.md',
      'docs/b.md': 'B',
      'src/my notes.txt': 'N',
    });
    expect(entries).toMatchObject([
      { imports: ['docs/a.md', 'src/my notes.txt', 'docs/b.md'] },
      { file: 'docs/a.md', name: 'a.md', load: 'on-demand', imports: ['docs/b.md'] },
      { file: 'src/my notes.txt', text: 'N' },
      { file: 'docs/b.md', notes: ['docs/a.md imports it.'] },
    ]);
  });

  test.each([
    ['CLAUDE.md', 'claude-code', 4],
    ['GEMINI.md', 'gemini', 5],
    ['AGENTS.md', 'codex', 0],
  ])('of %s under %s go %i deep', async (file, host, depth) => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.md`, `@${n + 1}.md`]));
    expect((await first({ [file]: '@1.md', ...chain }, host)).imports).toHaveLength(depth);
  });

  test('in a cycle or a diamond give each file once', async () => {
    const texts = { 'CLAUDE.md': '@a.md @b.md', 'a.md': '@b.md @CLAUDE.md', 'b.md': '@a.md' };
    expect(await filesOf(texts)).toEqual(['CLAUDE.md', 'a.md', 'b.md']);
  });

  test.each([
    '`@a.md`',
    '```\n@a.md\n```',
    '    @a.md',
    '<!-- @a.md -->',
    'me@a.md',
    'Install @scope/package, then ask @someone about @docs',
    '@/a.md',
    '@logo.png',
  ])('are not %j', async (text) => {
    const others = { 'a.md': 'A', 'docs/b.md': 'B', 'logo.png': 'P' };
    const { entries, problems } = await read({ 'CLAUDE.md': text, ...others });
    expect([entries.length, problems]).toEqual([1, []]);
  });

  test("of personal files are personal, and leave the project's entries as they were", async () => {
    const project = { 'CLAUDE.md': '@~/me.md @CLAUDE.local.md @a.md', 'a.md': '@b.md', 'b.md': '' };
    const own = { '~/me.md': '@more.md', '~/more.md': '@../a.md', 'CLAUDE.local.md': '@b.md' };
    const { entries } = await read({ ...project, ...own });
    expect(entries.filter(({ personal }) => !personal)).toEqual((await read(project)).entries);
    expect(entries.filter(({ personal }) => personal).map(({ file }) => file)).toEqual([
      '~/me.md',
      'CLAUDE.local.md',
      '~/more.md',
    ]);
  });

  test('of a linked file start from where it lies, and never bring it in again', async () => {
    const root = tempFolder({ 'ai/main.md': '@a.md @main.md', 'ai/a.md': 'A' });
    symlinkSync('ai/main.md', join(root, 'CLAUDE.md'));
    const files = new DiskFiles(root);
    const found = await filesOf({ 'CLAUDE.md': '@a.md @main.md' }, 'claude-code', { files });
    expect(found).toEqual(['CLAUDE.md', 'ai/a.md']);
  });

  test('past the size limit are refused by name, and leave the importer partial', async () => {
    const root = tempFolder({ 'big.txt': '' });
    truncateSync(join(root, 'big.txt'), LIMITS.fileBytes + 1);
    const files = new DiskFiles(root);
    const { entries, problems } = await read({ 'CLAUDE.md': '@big.txt' }, 'claude-code', { files });
    expect(entries).toMatchObject([{ unresolved: ['@big.txt'] }]);
    expect(problems).toMatchObject([{ code: 'LIMIT_EXCEEDED', file: 'CLAUDE.md' }]);
  });
});

describe('caps', () => {
  const kibibytes = (count) => `${'é'.repeat(511)}x\n`.repeat(count);

  test('Codex loses the first line past 32 KiB, whatever the line ends', async () => {
    expect((await read({ 'AGENTS.md': kibibytes(32) }, 'codex')).problems).toEqual([]);
    const text = `${kibibytes(32)}lost\n`;
    for (const saved of [text, text.replaceAll('\n', '\r\n')]) {
      const { entries, problems } = await read({ 'AGENTS.md': saved }, 'codex');
      expect(entries[0].text).toBe(kibibytes(32));
      expect(problems).toMatchObject([
        { code: 'INSTRUCTIONS_TRUNCATED', range: { start: { line: 32 } } },
      ]);
    }
    expect((await read({ 'AGENTS.md': text })).problems).toEqual([]);
  });

  test('the folders above use up the same cap, which the config can raise', async () => {
    const texts = { 'a/b/AGENTS.md': kibibytes(5), 'AGENTS.md': kibibytes(30) };
    expect((await read(texts, 'codex')).problems[0].range.start.line).toBe(2);
    const config = { '.codex/config.toml': 'project_doc_max_bytes = 65536' };
    expect((await read({ ...texts, ...config }, 'codex')).problems).toEqual([]);
  });

  test('Claude Code skips a file of over 4 MiB', async () => {
    const { entries, problems } = await read({ 'CLAUDE.md': kibibytes(4097) });
    expect([entries[0].text, problems[0].code]).toEqual(['', 'INSTRUCTIONS_TRUNCATED']);
  });
});

import { describe, expect, it } from 'vitest';
import { statusOf } from '../../src/core/views/status';
import { floorTree } from '../../src/core/views/trees/floor';
import { link, projectOf, skill } from '../support/project';

const tokens = (count) => 'word'.repeat(count);
const rule = (key, globs, count) => `---\n${key}: ${JSON.stringify(globs)}\n---\n${tokens(count)}`;
const open = (files) => projectOf({ 'footprint.json': { model: 'foundry' }, ...files });
const scopesOf = ({ ledger }) =>
  Object.fromEntries(ledger.surfaces.scopes().map(({ name, tokens }) => [name, tokens]));

const MONOREPO = {
  'CLAUDE.md': tokens(100),
  'apps/web/CLAUDE.md': tokens(400),
  'apps/web/[slug]/CLAUDE.md': tokens(7),
  '.claude/rules/apps.md': rule('paths', ['apps/**'], 20),
  '.claude/rules/web.md': rule('paths', ['apps/web/**/*'], 3),
  '.claude/rules/styles.md': rule('paths', ['*.{css,scss}'], 50),
};

describe('a scope', () => {
  it("holds a folder's files and rules, and its total all that loads above it", async () => {
    const project = await open(MONOREPO);
    expect(scopesOf(project)).toEqual({
      'claude-code@apps': 20,
      'claude-code@apps/web': 403,
      'claude-code@apps/web/[slug]': 7,
      'claude-code@*.{css,scss}': 50,
    });
    const [host] = project.ledger.surfaces.all();
    expect([host.id, host.tokens]).toEqual(['host:claude-code', 100]);
    const totalOf = (place) => project.ledger.surfaces.withId(`scope:claude-code@${place}`).total;
    expect(totalOf('apps/web/[slug]') - host.total).toBe(430);
    expect(totalOf('*.{css,scss}') - host.total).toBe(50);
  });

  it('for one file has the rules for wider globs in its total', async () => {
    const { ledger } = await open({
      '.claude/rules/one.md': rule('paths', ['src/main.ts'], 5),
      '.claude/rules/all.md': rule('paths', ['**/*.ts'], 20),
      '.claude/rules/other.md': rule('paths', ['src/*.py'], 7),
    });
    const [host, ...scopes] = ledger.surfaces.all();
    expect(scopes.map(({ total }) => total - host.total)).toEqual([20, 7, 25]);
  });

  it('counts an import in each folder that is the first to load it', async () => {
    const project = await open({
      'CLAUDE.md': '@all.md',
      'all.md': tokens(1000),
      'some.md': tokens(100),
      'a/CLAUDE.md': '@../some.md ',
      'a/b/CLAUDE.md': '@../../some.md  ',
      'c/CLAUDE.md': '@../some.md @../all.md  ',
      'd/CLAUDE.md': link('../CLAUDE.md'),
    });
    const sent = project.ledger.surfaces
      .scopes()
      .map(({ rows }) => rows.map(({ item }) => item.entry.file).sort());
    expect(sent.sort()).toEqual([
      ['a/CLAUDE.md', 'some.md'],
      ['a/b/CLAUDE.md'],
      ['c/CLAUDE.md', 'some.md'],
    ]);
  });

  it("follows each host's own rules", async () => {
    const project = await open({
      'CLAUDE.md': 'Hello.',
      '.codex/config.toml': '',
      '.github/instructions/py.instructions.md': rule('applyTo', '**/*.py', 10),
      '.cursor/rules/asked.mdc': rule('description', 'On request.', 10),
      'api/AGENTS.md': tokens(10),
      'a/.claude/skills/one/SKILL.md': skill('one'),
      'b/.agents/skills/two/SKILL.md': skill('two'),
      'c/.claude/skills/manual/SKILL.md':
        '---\ndescription: Manual.\ndisable-model-invocation: true\n---\n',
      'd/CLAUDE.local.md': tokens(10),
      '.claude/skills/sql/SKILL.md': '---\ndescription: Queries.\npaths: db/*.sql\n---\n',
    });
    expect(Object.keys(scopesOf(project)).sort()).toEqual([
      'claude-code@a',
      'claude-code@db/*.sql',
      'codex@api',
      'codex@b',
      'copilot@**/*.py',
      'cursor@api',
    ]);
  });

  it('is added up again only after an edit of its own', async () => {
    const project = await open(MONOREPO);
    const before = project.ledger.surfaces.scopes();
    for (const file of ['CLAUDE.md', 'apps/web/CLAUDE.md']) project.setText(file, tokens(500));
    await project.settled();
    const fresh = project.ledger.surfaces.scopes().filter((one) => !before.includes(one));
    expect(fresh.map(({ name, tokens }) => [name, tokens])).toEqual([
      ['claude-code@apps/web', 503],
    ]);
  });

  it.each([
    [undefined, 'Floor ~100 tokens · Claude Code'],
    ['src/index.ts', 'Floor ~100 tokens · Claude Code'],
    ['apps/api/main.ts', 'Floor ~20 tokens · Claude Code in apps'],
    ['apps/web/page.tsx', 'Floor ~403 tokens · Claude Code in apps/web'],
    ['apps/web/CLAUDE.md', 'Floor ~403 tokens · Claude Code in apps/web'],
    ['apps/web/[slug]/page.tsx', 'Floor ~7 tokens · Claude Code in apps/web/[slug]'],
    ['src/theme.scss', 'Floor ~50 tokens · Claude Code on *.{css,scss}'],
  ])('leads the status bar only for a file inside it: %s', async (file, text) => {
    expect((await statusOf(await open(MONOREPO), file)).text).toContain(text);
  });

  it('is one of the rows under a folded one in the tree', async () => {
    const [host, scopes, ...rest] = floorTree(await open(MONOREPO));
    expect([host.label, scopes.expanded, rest]).toEqual(['Claude Code', false, []]);
    expect(scopes.children()[0].label).toBe('Claude Code in apps/web');
  });
});

import { expect, it } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { change } from '../support/git';

const tokens = (count) => 'word'.repeat(count);
const errorsIn = (root) => footprint(root, ['check']).out.match(/^\S+ error \w+/gm) ?? [];

/** Three hosts read web/AGENTS.md, one of them through a link. */
function monorepo() {
  const root = tempFolder();
  change(root, {
    'footprint.json': { model: 'foundry' },
    '.codex/config.toml': '',
    '.cursorrules': 'Be brief.',
    'CLAUDE.md': tokens(100),
    'web/AGENTS.md': tokens(400),
    'web/CLAUDE.md': { linkTo: 'AGENTS.md' },
  });
  return root;
}

it('one change in a folder gives one error, however many hosts send it', () => {
  const root = monorepo();
  footprint(root, ['pin']);
  writeFiles(root, { 'web/AGENTS.md': tokens(500) });
  expect(errorsIn(root)).toEqual([expect.stringMatching(/^web\/.*FLOOR_BUDGET_EXCEEDED/)]);
  writeFiles(root, { 'web/AGENTS.md': tokens(10) });
  expect(errorsIn(root)).toEqual([expect.stringContaining('FLOOR_BUDGET_STALE')]);
  writeFiles(root, { 'web/AGENTS.md': tokens(400), 'api/AGENTS.md': tokens(5) });
  expect(errorsIn(root)).toEqual(['api/AGENTS.md:1:1: error FLOOR_BUDGET_MISSING']);
});

it("a scope's headings are inside its budget, not on top of it", () => {
  const root = tempFolder({ 'CLAUDE.md': 'Be brief.\n', 'web/CLAUDE.md': 'Use React.\n' });
  footprint(root, ['pin']);
  writeFiles(root, { 'web/CLAUDE.md': 'Use React, and hooks.\n' });
  expect(errorsIn(root)).toEqual([expect.stringMatching(/^web\/.*FLOOR_BUDGET_EXCEEDED/)]);
});

it('a pin from before there were scopes only names them, until the next full pin', () => {
  const root = tempFolder({
    'CLAUDE.md': tokens(100),
    'web/CLAUDE.md': tokens(400),
    'footprint.json': { model: 'foundry', budgets: { surfaces: { 'host:claude-code': 100 } } },
    'footprint.lock': { version: 3, model: 'foundry', host: 'claude-code', surfaces: {} },
  });
  footprint(root, ['pin', '--surface', 'host:claude-code']);
  expect(footprint(root, ['check'])).toMatchObject({
    code: 0,
    out: expect.stringContaining('next "footprint pin": scope:claude-code@web.'),
  });
  footprint(root, ['pin']);
  expect(textOf(root, 'footprint.json')).toContain('scope:claude-code@web');
  writeFiles(root, { 'api/CLAUDE.md': tokens(5) });
  expect(footprint(root, ['check']).code).toBe(1);
});

it("a folder's report is the same before and after a pin at the root", () => {
  const root = monorepo();
  change(root, { 'footprint.json': null, 'web/src/index.ts': '' });
  const surfaces = () => ['web', 'web/src'].map((folder) => reportIn(root, folder).surfaces);
  const before = surfaces();
  expect(before[1][0].items).toHaveLength(2);
  footprint(root, ['pin']);
  expect(surfaces()).toEqual(before);
});

it('so it is where the pin takes another host, with its model', () => {
  const root = tempFolder({ '.git/HEAD': '', 'GEMINI.md': 'Go.', 'web/CLAUDE.md': tokens(99) });
  const before = reportIn(root, 'web').surfaces;
  expect(footprint(root, ['pin']).out).toContain('tokens on every turn (gemini');
  expect(reportIn(root, 'web').surfaces).toEqual(before);
});

it("a folder's instructions are a scope, although the root has none for their host", () => {
  const root = tempFolder({
    'CLAUDE.md': 'Be brief.',
    '.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]',
    'api/GEMINI.md': 'Test first.',
    'ui/.cursor/rules/style.mdc': '---\nalwaysApply: true\n---\nUse tabs.',
    'web/TEAM.md': 'Keep it small.',
    'test/fixtures/TEAM.md': 'A sample.',
  });
  const ids = reportIn(root).surfaces.map(({ id }) => id);
  expect(ids.sort()).toEqual([
    ...['host:claude-code', 'host:codex'],
    ...['scope:codex@web', 'scope:cursor@ui', 'scope:gemini@api'],
  ]);
  expect(footprint(root, ['report']).out).not.toContain('Not loaded');
});

it("a folder's skills get the room that the root's leave in the listing", () => {
  const skill = (folder, name) => [
    `${folder}.claude/skills/${name}/SKILL.md`,
    `---\ndescription: ${tokens(200)}\n---\n`,
  ];
  const scopeBeside = (count) => {
    const others = Array.from({ length: count }, (_, at) => skill('', `s${at}`));
    const files = Object.fromEntries([...others, skill('web/', 'own')]);
    const root = tempFolder(files);
    return reportIn(root).surfaces.find(({ kind }) => kind === 'scope').tokens;
  };
  expect(scopeBeside(60)).toBeLessThan(scopeBeside(1) / 5);
});

it("a folder's report keeps to what the project excludes", () => {
  const root = monorepo();
  change(root, {
    'footprint.json': { exclude: ['*/old'] },
    'web/old/CLAUDE.md': 'Old.',
    'web/new/CLAUDE.md': 'New.',
  });
  const scopes = reportIn(root, 'web').surfaces.filter(({ kind }) => kind === 'scope');
  expect(scopes.map(({ id }) => id)).toEqual(['scope:claude-code@new']);
});

import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/core/base/errors/user-error';
import { baselineOf } from '../../src/core/project/baseline';
import { gatesOf, judge } from '../../src/core/ledger/ratchet';
import { LIMITS } from '../../src/core/base/limits';
import { itemNamed } from '../../src/core/project/queries';
import { diagnose } from '../../src/core/rules/diagnose';
import { measure } from '../../src/core/ledger/parts';
import { tempFolder } from '../support/folder';
import { errorsOf, filesOf, floorOf, link, projectOf, skill, tool } from '../support/project';

/** File permissions stop no test that runs as root, so the disk's refusal is staged. */
const refusing = (...paths) => ({
  wrap: (disk) => {
    const guard = (use) => (path) => {
      if (paths.includes(path)) throw new UserError('fileUnreadable', path, 'EACCES');
      return use.call(disk, path);
    };
    return Object.assign(disk, { read: guard(disk.read), list: guard(disk.list) });
  },
});

describe('The ratchet', () => {
  test.each([
    [1001, 1000, 'exceeded'],
    [1000, 1000, 'pass'],
    [750, 1000, 'pass'],
    [749, 1000, 'stale'],
    [1, 100, 'pass'],
    [0, 100, 'stale'],
    [0, 0, 'pass'],
    [1, 0, 'exceeded'],
  ])('%d against a budget of %d with a slack of 250: %s', (measured, budget, verdict) => {
    expect(judge(measured, budget, 250)).toBe(verdict);
  });

  test('The slack is 250 for the floor and 200 for the rest', async () => {
    const project = await projectOf({ 'tools.json': [tool('find')] });
    const above = (floor, rest) => {
      const [surface] = project.ledger.surfaces.all();
      const [descriptions, tools] = ['descriptions', 'tools'].map(
        (n) => measure(surface, n) + rest,
      );
      const budgets = { floor: surface.tokens + floor, descriptions, tools };
      return project.write({ 'footprint.json': { budgets } }).then(() => codesOf(project));
    };
    const codesOf = () => errorsOf(project).map((error) => error.split(' ')[0]);
    expect(await above(250, 200)).toEqual([]);
    expect(await above(251, 200)).toEqual(['FLOOR_BUDGET_STALE']);
    expect(await above(0, 201)).toEqual(['DESC_BUDGET_STALE']);
    expect(await above(-1, 0)).toEqual(['FLOOR_BUDGET_EXCEEDED']);
  });

  test('A project with no items never passes, even with a personal one', async () => {
    const config = { budgets: { floor: 0 } };
    const project = await projectOf({ 'footprint.json': config, 'CLAUDE.local.md': 'Mine.' });
    expect(errorsOf(project)).toEqual(['FLOOR_BUDGET_STALE footprint.json']);
  });
});

describe('What was not counted fails the gate', () => {
  test('An unreadable file or folder does, until it is excluded', async () => {
    const files = { 'a.json': [tool('a')], 'locked/b.json': [tool('b')], 'test/c.json': [] };
    const project = await projectOf(files, refusing('a.json', 'locked', 'test'));
    expect(errorsOf(project)).toEqual(['FILE_UNREADABLE a.json', 'FILE_UNREADABLE locked/']);
    await project.write({ 'footprint.json': { exclude: ['a.json', 'locked'] } });
    expect(errorsOf(project)).toEqual([]);
  });

  test('An unreadable import does, and an unreadable .gitignore hides nothing', async () => {
    const files = { 'CLAUDE.md': '@a.md', 'a.md': 'A.', '.gitignore': '*', 't.json': [tool('a')] };
    const project = await projectOf(files, refusing('a.md', '.gitignore'));
    expect(errorsOf(project)).toEqual(['FILE_UNREADABLE CLAUDE.md']);
    expect(filesOf(project)).toEqual(['CLAUDE.md', 't.json']);
  });

  test('A file over the size limit does, saved or not, and the refusal names both', async () => {
    const project = await projectOf({ 'big.json': '[]', 'video.mp4': '' });
    for (const file of ['big.json', 'video.mp4']) {
      truncateSync(join(project.root, file), LIMITS.fileBytes + 1);
    }
    project.diskChanged(['big.json', 'video.mp4']);
    project.setText('CLAUDE.md', 'a'.repeat(LIMITS.fileBytes + 1));
    await project.settled();
    expect(errorsOf(project)).toEqual(['LIMIT_EXCEEDED CLAUDE.md', 'LIMIT_EXCEEDED big.json']);
    expect(diagnose(project)[1].message).toMatch(/^big\.json is over the limit of 16 MiB/);
  });

  test('A folder behind too many links does', async () => {
    const project = await projectOf({
      a: link('dist/1'),
      'dist/1/b': link('dist/2'),
      'dist/2/c': link('dist/3'),
      'dist/3/d': link('dist/4'),
      'dist/3/tools.json': [tool('near')],
      'dist/4/tools.json': [tool('far')],
    });
    expect(filesOf(project)).toEqual(['a/b/c/tools.json']);
    expect(errorsOf(project)).toEqual(['LIMIT_EXCEEDED a/b/c/d/']);
  });

  test('A half-typed tools file does, while its intact tools keep their place', async () => {
    const text = JSON.stringify([tool('a'), tool('b')], null, 2);
    const project = await projectOf({ 'tools.json': text });
    const floor = floorOf(project);
    project.setText('tools.json', text.replace(/\]$/, ', { "na'));
    await project.settled();
    expect([floorOf(project), errorsOf(project)]).toEqual([floor, ['SYNTAX_ERROR tools.json']]);
  });
});

describe('Personal files', () => {
  const SHARED = {
    'footprint.json': { budgets: { floor: 200, skills: 0, instructions: 100 } },
    'CLAUDE.md': 'Be kind. @~/.claude/style.md',
    'api/CLAUDE.md': 'Version it.',
    'notes.md': 'Long notes.',
  };
  const gate = async (project) => [
    gatesOf(project.ledger.surfaces.all(), project.config).map(({ measured }) => measured),
    await baselineOf(project),
    errorsOf(project),
  ];

  test('They are shown apart, and the gate is the same with and without them', async () => {
    const home = tempFolder({
      '.claude/CLAUDE.md': 'Call me Sam.',
      '.claude/style.md': 'Use tabs.',
      '.claude/skills/mine/SKILL.md': skill('mine'),
      '.claude/projects/this/memory/MEMORY.md': '- Tea is at four.',
    });
    const local = { 'CLAUDE.local.md': '@notes.md @api/CLAUDE.md @CLAUDE.md' };
    const project = await projectOf({ ...SHARED, ...local }, { home });
    expect(await gate(project)).toEqual(await gate(await projectOf(SHARED)));

    const personal = project.ledger.items().filter(({ account }) => account === 'personal');
    expect(personal.map(({ entry }) => entry.file).sort()).toEqual([
      'CLAUDE.local.md',
      'notes.md',
      '~/.claude/CLAUDE.md',
      '~/.claude/projects/this/memory/MEMORY.md',
      '~/.claude/skills/mine/SKILL.md',
      '~/.claude/style.md',
    ]);
    expect(itemNamed(project, 'api/CLAUDE.md#CLAUDE.md').load).toBe('on-demand');
  });

  test("Codex's override is one user's while Git ignores it, even from above the project", async () => {
    const shared = { 'app/footprint.json': { host: 'codex' }, 'app/AGENTS.md': 'Be brief.' };
    const override = { ...shared, 'app/AGENTS.override.md': 'Answer at length, in verse.' };
    const at = { at: 'app' };
    const plain = await gate(await projectOf(shared, at));
    const ignored = await projectOf({ ...override, '.gitignore': '*.override.md' }, at);
    expect(await gate(ignored)).toEqual(plain);

    const project = await projectOf(override, at);
    expect(itemNamed(project, 'AGENTS.md').load).toBe('optional');
    await project.write({ '.gitignore': 'AGENTS.override.md' });
    expect(await gate(project)).toEqual(plain);
  });

  test("Importing a project's file into one does not excuse that file's error", async () => {
    const broken = JSON.stringify([tool('a'), tool('b')]).slice(0, -1);
    const project = await projectOf({ 'tools.json': broken, 'CLAUDE.local.md': '@tools.json' });
    expect(errorsOf(project)).toEqual(['SYNTAX_ERROR tools.json']);
  });

  test('One that is unreadable is a warning', async () => {
    const home = tempFolder({ '.claude/CLAUDE.md': 'Mine.', '.claude/skills/a/SKILL.md': '' });
    const locked = refusing('CLAUDE.local.md', '~/.claude/CLAUDE.md', '~/.claude/skills');
    const project = await projectOf({ ...SHARED, 'CLAUDE.local.md': 'Mine.' }, { home, ...locked });
    expect(diagnose(project).map(({ file, severity }) => `${severity} ${file}`)).toEqual([
      'warning CLAUDE.local.md',
      'warning ~/.claude/CLAUDE.md',
    ]);
  });
});

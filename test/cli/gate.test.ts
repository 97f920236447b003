import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { anthropicTool, frontmatter } from '../support/samples';

const tools = (...sizes) => sizes.map((tokens, at) => anthropicTool(`tool_${at}`, tokens));

function check(root, ...args) {
  const { code, out } = footprint(root, ['check', '--json', ...args]);
  return { code, codes: JSON.parse(out).diagnostics.map((diagnostic) => diagnostic.code) };
}

describe('check', () => {
  it.each([
    [600, 0, []],
    [850, 0, []],
    [599, 1, ['FLOOR_BUDGET_EXCEEDED']],
    [851, 1, ['FLOOR_BUDGET_STALE']],
  ])('judges a floor of 600 against a budget of %i with exit code %i', (floor, code, codes) => {
    const root = tempFolder({
      'tools.json': tools(600),
      'footprint.json': { model: 'foundry', budgets: { floor } },
    });
    expect(check(root)).toEqual({ code, codes });
  });

  it.each([
    [595, []],
    [795, []],
    [594, ['DESC_BUDGET_EXCEEDED']],
    [796, ['DESC_BUDGET_STALE']],
  ])('judges 595 tokens of descriptions against a budget of %i', (descriptions, codes) => {
    const root = tempFolder({
      'tools.json': tools(600),
      'footprint.json': { model: 'foundry', budgets: { descriptions } },
    });
    expect(check(root).codes).toEqual(codes);
  });

  it.each([0, 100, 4507])('refuses an empty project with a budget of %i', (floor) => {
    const root = tempFolder({ 'footprint.json': { budgets: { floor } } });
    expect(check(root)).toEqual({ code: 1, codes: ['FLOOR_BUDGET_STALE'] });
  });

  it('refuses an empty project even where the rule is off', () => {
    const root = tempFolder({
      'footprint.json': { budgets: { floor: 0 }, rules: { FLOOR_BUDGET_STALE: 'off' } },
    });
    expect(check(root).code).toBe(1);
  });

  it('names pin where no budget is pinned, or another model is asked for', () => {
    const root = tempFolder({ 'tools.json': tools(100) });
    expect(footprint(root, ['check'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('footprint pin'),
    });
    footprint(root, ['pin', '--model', 'gpt-4o']);
    expect(footprint(root, ['check', '--model', 'gpt-4o']).code).toBe(0);
    expect(footprint(root, ['check', '--model', 'fak'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('pin --model fak'),
    });
  });

  it('marks an overrun on what grew, with how much', () => {
    const root = tempFolder({ 'tools.json': tools(100, 100) });
    footprint(root, ['pin', '--model', 'foundry']);
    writeFiles(root, { 'tools.json': tools(100, 130, 50) });
    const { code, out } = footprint(root, ['check']);
    expect(code).toBe(1);
    expect(out).toMatch(/280 .* 80 over its budget of 200 +FLOOR_BUDGET_EXCEEDED$/m);
    expect(out).toContain('Refused: 2 errors.');
    expect(out).toContain('tool_1 grew by 30 tokens since the budget was set, to 130');
    expect(out).toContain('tool_2 is new since the budget was set, and adds 50 tokens');
    expect(out).not.toContain('tool_0');
  });

  it('refuses a half-typed tools file, naming its line', () => {
    const root = tempFolder({ 'tools.json': tools(100, 100) });
    footprint(root, ['pin']);
    writeFiles(root, { 'tools.json': textOf(root, 'tools.json').replace('"tool_1",', '"tool_1"') });
    expect(footprint(root, ['check'])).toMatchObject({
      code: 1,
      out: expect.stringMatching(/tools\.json:1[01]:\d+: error SYNTAX_ERROR/),
    });
    expect(footprint(root, ['pin'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('tools.json:1'),
    });
  });

  it('fails on a rule that the config raises, and finds the project from a subfolder', () => {
    const root = tempFolder({ 'src/tools.json': tools(1001) });
    footprint(root, ['pin', '--model', 'foundry']);
    expect(check(join(root, 'src'))).toEqual({ code: 0, codes: ['TOOL_TOO_LARGE'] });
    const config = JSON.parse(textOf(root, 'footprint.json'));
    writeFiles(root, { 'footprint.json': { ...config, rules: { TOOL_TOO_LARGE: 'error' } } });
    expect(check(root).code).toBe(1);
  });

  it('still judges the budgets where the lock is missing or damaged', () => {
    const root = tempFolder({ 'tools.json': tools(100) });
    footprint(root, ['pin']);
    writeFiles(root, { 'footprint.lock': '<<<<<<< ours\n' });
    expect(check(root)).toEqual({ code: 0, codes: ['LOCK_INVALID'] });
    rmSync(join(root, 'footprint.lock'));
    expect(check(root)).toEqual({ code: 0, codes: [] });
  });
});

describe('pin', () => {
  const skill = frontmatter({ name: 'tidy', description: 'x'.repeat(40) });

  it('keeps the comments, byte-order mark and line ends of the config, and the slices that it lists', () => {
    const config =
      '\ufeff{\r\n  // Ours.\r\n  "model": "foundry",\r\n  "budgets": { "skills": 1 } // why\r\n}\r\n';
    const root = tempFolder({
      'tools.json': tools(100),
      '.claude/skills/tidy/SKILL.md': skill,
      'footprint.json': config,
    });
    expect(footprint(root, ['pin']).code).toBe(0);
    expect(textOf(root, 'footprint.json')).toBe(
      '\ufeff{\r\n  // Ours.\r\n  "model": "foundry",\r\n' +
        '  "budgets": {\r\n    "surfaces": {\r\n' +
        '      "host:claude-code": {\r\n        "floor": 10,\r\n        "skills": 10\r\n      },\r\n' +
        '      "library:root": {\r\n        "floor": 100,\r\n        "descriptions": 95\r\n      }\r\n' +
        '    }\r\n  }, // why\r\n  "host": "claude-code"\r\n}\r\n',
    );
    expect(footprint(root, ['pin']).out).toContain('Nothing changed.');
  });

  it('writes a versioned lock with one item a line, in the order of their ids', () => {
    const root = tempFolder({ 'z.json': tools(100), '.claude/skills/tidy/SKILL.md': skill });
    footprint(root, ['pin', '--model', 'foundry']);
    expect(textOf(root, 'footprint.lock').split('\n')).toEqual([
      '{',
      '  "version": 3,',
      '  "model": "foundry",',
      '  "host": "claude-code",',
      '  "gatesScopes": true,',
      '  "surfaces": {',
      '    "host:claude-code": {',
      '      "model": "foundry",',
      '      "tokens": 10,',
      '      "framing": 0,',
      '      "items": {',
      '        ".claude/skills/tidy/SKILL.md#tidy": {"tokens":10}',
      '      }',
      '    },',
      '    "library:root": {',
      '      "model": "foundry",',
      '      "tokens": 100,',
      '      "items": {',
      '        "z.json#tool_0": {"tokens":100,"descriptions":95}',
      '      }',
      '    }',
      '  },',
      '  "nestedProjects": []',
      '}',
      '',
    ]);
  });

  it('leaves out a descriptions budget where there are no tools', () => {
    const root = tempFolder({ '.claude/skills/tidy/SKILL.md': skill });
    footprint(root, ['pin', '--model', 'foundry']);
    expect(JSON.parse(textOf(root, 'footprint.json')).budgets).toEqual({
      surfaces: { 'host:claude-code': 10 },
    });
  });

  it('writes nothing for an empty project, over a broken config or over a newer lock', () => {
    const empty = tempFolder();
    expect(footprint(empty, ['pin']).code).toBe(2);
    expect(existsSync(join(empty, 'footprint.json'))).toBe(false);
    for (const [file, text] of [
      ['footprint.json', '{ "model": '],
      ['footprint.lock', '{"version": 4}'],
    ]) {
      const root = tempFolder({ 'tools.json': tools(100), [file]: text });
      expect(footprint(root, ['pin'])).toMatchObject({
        code: 2,
        err: expect.stringContaining(file),
      });
      expect(textOf(root, file)).toBe(text);
    }
  });

  it('makes a project of a package, which then leaves the floor around it', () => {
    const root = tempFolder({
      'tools.json': tools(100),
      'footprint.json': { model: 'foundry' },
      'packages/a/tools.json': tools(40),
    });
    expect(reportIn(root).surfaces).toHaveLength(2);
    expect(footprint(root, ['pin', 'packages/a']).out).toMatch(
      /^Budgets set.*\(foundry\)\n.* ~40\n/,
    );
    expect(reportIn(root)).toMatchObject({
      floor: { tokens: 100 },
      nestedProjects: ['packages/a'],
    });
    expect(footprint(root, ['check', 'packages/a']).code).toBe(0);
  });
});

it('writes nothing through a link that leads out of the project', () => {
  const outside = tempFolder({ 'notes.txt': 'Mine.' });
  const root = tempFolder({ 'tools.json': tools(100) });
  symlinkSync(join(outside, 'notes.txt'), join(root, 'footprint.lock'));
  expect(footprint(root, ['pin'])).toMatchObject({
    code: 2,
    err: expect.stringContaining('through a link'),
  });
  expect(textOf(outside, 'notes.txt')).toBe('Mine.');
});

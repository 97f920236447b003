import { expect, it, describe } from 'vitest';
import { footprint, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { change, commit, git, repository } from '../support/git';

const tokens = (count) => 'word'.repeat(count);
const run = (root, ...args) => footprint(root, args);
const hook = (command) => ({
  hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] },
});
const FILES = {
  'footprint.json': '{"model":"foundry"}',
  'CLAUDE.md': tokens(100),
  'GEMINI.md': tokens(100),
  'web/CLAUDE.md': tokens(100),
};

/** Pins two branches of a pinned repository, and merges them. */
function merged(ours, theirs, files = FILES, style = 'merge') {
  const root = repository(files);
  const pinWith = (edit) => {
    change(root, typeof edit === 'function' ? edit(textOf(root, 'footprint.json')) : edit);
    expect(run(root, 'pin').code).toBe(0);
    return commit(root);
  };
  const base = pinWith({});
  pinWith(theirs);
  git(root, 'switch', '--quiet', '--create', 'ours', base);
  pinWith(ours);
  try {
    git(root, '-c', `merge.conflictStyle=${style}`, 'merge', 'topic');
  } catch {
    // The conflicts are listed below.
  }
  return { root, conflicts: git(root, 'diff', '--name-only', '--diff-filter=U') };
}

describe('pins of different surfaces', () => {
  it.each([
    ['neighbours', { 'CLAUDE.md': tokens(120) }, { 'GEMINI.md': tokens(130) }],
    ['a new last one', { 'web/CLAUDE.md': tokens(120) }, { 'z/CLAUDE.md': tokens(50) }],
    ['two new ones', { 'a/CLAUDE.md': tokens(20) }, { '.clinerules': tokens(50) }],
    ['a removed one', { 'CLAUDE.md': tokens(120) }, { 'GEMINI.md': null }],
    [
      'the first unread parts',
      { '.claude/settings.json': hook('date') },
      { '.gemini/settings.json': hook('id') },
    ],
  ])('merge cleanly, and pass: %s', (_, ours, theirs) => {
    const { root, conflicts } = merged(ours, theirs);
    expect([conflicts, run(root, 'check').code]).toEqual(['', 0]);
  });
});

describe('a conflict', () => {
  const rule = (name, count) => ({ [`.claude/rules/${name}.md`]: tokens(count) });
  const edit = (files, from, to) => (config) => ({
    ...files,
    'footprint.json': config.replace(from, to),
  });
  const host = /"host:claude-code": \{/;

  it.each(['merge', 'diff3'])("is mended with both sides' settings and comments (%s)", (style) => {
    const { root, conflicts } = merged(
      edit(rule('a', 10), /^\{/, '{"slack": {"floor": 9},'),
      (config) => ({
        ...rule('b', 20),
        'footprint.json': config
          .replace(/^\{/, '{"exclude": ["a//b"], /* Generated. */')
          .replace(host, '$&\n"instructions": 0, // Keep short.'),
      }),
      FILES,
      style,
    );
    expect(conflicts).toBe('footprint.json\nfootprint.lock');
    expect(run(root, 'check')).toMatchObject({
      code: 2,
      err: expect.stringContaining('merge conflict. Run "footprint pin"'),
    });
    expect(run(root, 'pin').code).toBe(0);
    const config = textOf(root, 'footprint.json');
    for (const kept of [
      '"floor": 9',
      'a//b',
      '/* Generated. */',
      '// Keep short.',
      '"floor": 130',
      '"instructions": 130',
    ])
      expect(config).toContain(kept);
    expect(run(root, 'check').code).toBe(0);
  });

  it("in the user's own settings is refused by name, and nothing is written", () => {
    const headroom = (value) => edit({}, /^\{/, `{"headroom": ${value},`);
    const { root } = merged(headroom(5), headroom('"2%"'));
    const before = textOf(root, 'footprint.json');
    expect(run(root, 'pin')).toMatchObject({
      code: 2,
      err: expect.stringContaining('your own settings (headroom)'),
    });
    expect(textOf(root, 'footprint.json')).toBe(before);
  });
});

it.each([
  ['10%', 2200],
  [300, 2300],
])('a headroom of %s passes small edits, and keeps the ratchet both ways', (headroom, budget) => {
  const root = tempFolder({
    'CLAUDE.md': tokens(2000),
    'footprint.json': { model: 'foundry', headroom },
  });
  run(root, 'pin');
  expect(JSON.parse(textOf(root, 'footprint.json')).budgets.surfaces).toEqual({
    'host:claude-code': budget,
  });
  const verdicts = [budget + 1, budget, 1800, 1700].map((size) => {
    writeFiles(root, { 'CLAUDE.md': tokens(size) });
    return /_BUDGET_(\w+)/.exec(run(root, 'check').out)?.[1];
  });
  expect(verdicts).toEqual(['EXCEEDED', undefined, undefined, 'STALE']);
});

it('a new surface needs a budget only once it is known to send something', () => {
  const root = tempFolder(FILES);
  run(root, 'pin');
  writeFiles(root, { '.codex/config.toml': '[mcp_servers.docs]\ncommand = "docs"\n' });
  expect(run(root, 'report').out).toMatch(/≥ 0 +Codex/);
  expect(run(root, 'check').code).toBe(0);
  writeFiles(root, { 'AGENTS.md': tokens(5) });
  expect(run(root, 'check').out).toContain('FLOOR_BUDGET_MISSING');
});

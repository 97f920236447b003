import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DiskFiles } from '../../src/node/disk-files';
import { Draft } from '../../src/node/write';
import { applyFix, revertLatest } from '../../src/node/writer/apply-fix';
import { guide, prose } from '../plan/support';
import { DOCS, docs, snapshotOf } from '../servers/support';
import { CLI, footprint, textOf } from '../support/cli';
import { filesIn, tempFolder, writeFiles } from '../support/folder';

const onPosix = test.skipIf(process.platform === 'win32');
const [SOURCE, TARGET] = ['notes.md', 'deep/er/moved.md'];
const MOVE = {
  title: 'Move it',
  changes: [
    { file: SOURCE, edits: [{ start: 0, end: 7, text: '' }] },
    { file: TARGET, from: SOURCE, edits: [{ start: 0, end: 0, text: 'Moved.\n' }] },
  ],
};
const project = (more = {}) => tempFolder({ [SOURCE]: 'Moved.\nKept.\n', ...more });
const move = (root, disk = new DiskFiles(root)) => applyFix(disk, MOVE, process.env);

function expectRefused(root, cause, act = () => move(root)) {
  const before = filesIn(root);
  expect(act).toThrow(cause);
  expect(filesIn(root)).toEqual(before);
}

describe('a fix is refused whole', () => {
  test.each([SOURCE, TARGET])('where %s was written since it was read', (file) => {
    const root = project();
    const disk = new DiskFiles(root);
    [SOURCE, TARGET].forEach((path) => disk.read(path));
    writeFiles(root, { [file]: 'Moved.\nKept.\nTyped meanwhile.\n' });
    expectRefused(root, `${file} was left as it is`, () => move(root, disk));
  });

  test.each(['\n', '\r\n'])('in a merge conflict, with %j line ends', (eol) => {
    const text = 'Moved.\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> side\n'.replaceAll('\n', eol);
    expectRefused(project({ [SOURCE]: text }), 'merge conflict');
  });

  onPosix('where a link on the way leads nowhere', () => {
    const root = project();
    symlinkSync('gone', join(root, 'deep'));
    expect(() => move(root)).toThrow('deep is a link that leads nowhere');
    expect(textOf(root, SOURCE)).toContain('Moved.');
  });

  test('where a file stands in place of a folder', () => {
    expectRefused(project({ deep: '' }), `${TARGET} can't be written`);
  });

  test('while another process is replacing one of its files', async () => {
    const root = project();
    const rival = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    const { pid } = process;
    Object.defineProperty(process, 'pid', { value: rival.pid });
    new Draft(join(root, SOURCE), 'Theirs.');
    Object.defineProperty(process, 'pid', { value: pid });
    try {
      expectRefused(root, 'changed meanwhile');
    } finally {
      rival.kill();
    }
    await once(rival, 'exit');
    expect(move(root)).toEqual([SOURCE, TARGET]);
  });
});

describe('moved text keeps its visibility', () => {
  const IGNORE_FILES = {
    '.gitignore': (root) => join(root, '.gitignore'),
    'info/exclude': (root) => join(root, '.git/info/exclude'),
    'the global file': (root) => {
      execFileSync('git', ['config', 'core.excludesFile', join(root, '.git/mine')], { cwd: root });
      return join(root, '.git/mine');
    },
  };
  function ignoring(where, ...patterns) {
    const root = project();
    execFileSync('git', ['init', '--quiet'], { cwd: root });
    mkdirSync(join(root, '.git/info'), { recursive: true });
    appendFileSync(IGNORE_FILES[where](root), patterns.join('\n'));
    return root;
  }

  test.each(Object.keys(IGNORE_FILES))('by %s', (where) => {
    expectRefused(ignoring(where, SOURCE), 'private text would be committed');
    expectRefused(ignoring(where, 'deep/'), 'your team would lose that text');
    expect(move(ignoring(where, SOURCE, 'deep/'))).toEqual([SOURCE, TARGET]);
  });

  test.each([
    ['.footprint/', 'docs', 'private text would be committed'],
    ['.footprint/', 'find', 'private text would be committed'],
    ['.claude/skills/', 'docs', 'your team would lose that text'],
    ['.claude/', 'docs', undefined],
    ['.claude/\n.footprint/', 'docs', undefined],
  ])('from a snapshot, with %j ignored and %s made a skill', (pattern, name, refusal) => {
    const root = ignoring('info/exclude', pattern);
    writeFiles(root, {
      '.mcp.json': { mcpServers: { docs: { ...docs, alwaysLoad: true } } },
      [DOCS]: snapshotOf([{ name: 'find', description: prose('finding', 30) }]),
    });
    const { code, err } = footprint(root, ['ladder', '--to-skill', name]);
    expect([code, err]).toEqual(refusal ? [2, expect.stringContaining(refusal)] : [0, '']);
  });

  test('and a tracked file is shared, whatever the patterns say', () => {
    const root = ignoring('.gitignore', SOURCE);
    execFileSync('git', ['add', '--force', SOURCE], { cwd: root });
    expect(move(root)).toEqual([SOURCE, TARGET]);
  });

  onPosix('and its file mode', () => {
    const root = project();
    chmodSync(join(root, SOURCE), 0o600);
    move(root);
    expect([SOURCE, TARGET].map((file) => statSync(join(root, file)).mode & 0o777)).toEqual([
      0o600, 0o600,
    ]);
  });
});

describe('revert', () => {
  const CLAUDE = guide({ Deploying: prose('deploying'), Billing: prose('billing') });

  test.each([
    ['a clean file', CLAUDE],
    ['a file from Windows', `\ufeff${CLAUDE.replaceAll('\n', '\r\n')}`],
  ])('takes a pin and then a plan back, to the byte, in %s', (_, text) => {
    const root = tempFolder({ 'CLAUDE.md': text, 'src/a.txt': '' });
    const original = filesIn(root);
    footprint(root, ['plan', '--apply', 'section:deploying', 'section:billing']);
    const planned = filesIn(root);
    expect(Object.keys(planned)).toHaveLength(4);
    footprint(root, ['pin']);
    expect(footprint(join(root, 'src'), ['revert']).out).toContain('Removed footprint.lock');
    expect(filesIn(root)).toEqual(planned);
    expect(footprint(root, ['revert']).out).toContain('Restored CLAUDE.md');
    expect(filesIn(root)).toEqual(original);
    expect(footprint(root, ['revert'])).toMatchObject({
      code: 2,
      err: expect.stringMatching(/no change/),
    });
  });

  test.each([SOURCE, TARGET])('is refused once %s was edited', (file) => {
    const root = project();
    move(root);
    appendFileSync(join(root, file), 'Mine.');
    expectRefused(root, `${file} was edited after`, () => revertLatest(root, process.env));
  });

  test("leaves another project's change alone", () => {
    move(project());
    expect(() => revertLatest(project(), process.env)).toThrow('no change');
  });

  test('in a nested project leaves the outer one alone', () => {
    const root = project({ 'inner/footprint.json': {}, [`inner/${SOURCE}`]: 'Moved.\n' });
    const inner = join(root, 'inner');
    [inner, root].forEach((folder) => move(folder));
    revertLatest(inner, process.env);
    expect([textOf(inner, SOURCE), textOf(root, SOURCE)]).toEqual(['Moved.\n', 'Kept.\n']);
    expect(() => revertLatest(inner, process.env)).toThrow('no change');
  });

  test('gives back a lock that was in conflict', () => {
    const lock = '<<<<<<< HEAD\n{"floor": 1}\n=======\n{"floor": 2}\n>>>>>>> side\n';
    const root = tempFolder({ 'CLAUDE.md': 'Hi.', 'footprint.lock': lock });
    expect([footprint(root, ['pin']).code, footprint(root, ['revert']).code]).toEqual([0, 0]);
    expect(textOf(root, 'footprint.lock')).toBe(lock);
  });

  test('keeps no secret that lies between two edits of a config', () => {
    const text = '{"a":{},"env":{"X":"made-up-secret"},"b":{}}';
    const [root, home] = [tempFolder({ '.mcp.json': text }), tempFolder()];
    const edits = [{ start: 6, end: text.length - 2, text: `"on":1${text.slice(6, -2)}"on":2` }];
    const env = { HOME: home, USERPROFILE: home };
    applyFix(new DiskFiles(root), { title: 'Edit', changes: [{ file: '.mcp.json', edits }] }, env);
    expect(Object.values(filesIn(home))).toEqual([expect.not.stringContaining('secret')]);
    revertLatest(root, env);
    expect(textOf(root, '.mcp.json')).toBe(text);
  });
});

test('of two plans at once, none reports an edit that the file lacks', async () => {
  const topics = ['deploying', 'billing', 'refunds'];
  const root = tempFolder({
    'CLAUDE.md': guide(Object.fromEntries(topics.map((topic) => [topic, prose(topic)]))),
  });
  const codes = await Promise.all(
    topics.map(async (topic) => {
      const args = [CLI, 'plan', '--apply', `section:${topic}`];
      const [code] = await once(
        spawn(process.execPath, args, { cwd: root, stdio: 'ignore' }),
        'exit',
      );
      return code;
    }),
  );
  const isMoved = (topic) => !textOf(root, 'CLAUDE.md').includes(prose(topic));
  expect(codes).toEqual(topics.map((topic) => (isMoved(topic) ? 0 : 2)));
  const everything = Object.values(filesIn(root)).join();
  for (const topic of topics) expect(everything.split(prose(topic))).toHaveLength(2);
});

test("the history keeps no hook's command from an earlier lock", () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'KEY=made-up ./a.sh' }] }] };
  const [root, home] = [tempFolder({ '.claude/settings.json': { hooks } }), tempFolder()];
  const env = { ...process.env, HOME: home, USERPROFILE: home };
  footprint(root, ['pin']);
  const lock = JSON.parse(textOf(root, 'footprint.lock'));
  const cause = 'the output of the SessionStart hook in .claude/settings.json: KEY=made-up ./a.sh';
  const unread = { '.claude/settings.json#SessionStart': [cause] };
  writeFiles(root, { 'footprint.lock': { ...lock, unread } });
  expect(footprint(root, ['pin'], { env }).out).toContain('Commit');
  expect(Object.values(filesIn(home))).toEqual([expect.not.stringContaining('made-up')]);
});

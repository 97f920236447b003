import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DiskFiles } from '../../src/node/disk-files';
import { GitFiles } from '../../src/node/git-files';
import { tempFolder } from '../support/folder';
import { change, commit, git, repository } from '../support/git';

const BEFORE = {
  'same.md': 'same',
  'edited.md': 'old',
  'empty.md': '',
  'wide.md': Buffer.from('\ufeffwide', 'utf16le'),
  'gone/deep/a.md': 'a',
  'odd "näme".md': 'odd',
  'was-file': 'file',
  'was-folder/b.md': 'b',
  'was-link.md': { linkTo: 'edited.md' },
  'now-link/c.md': 'c',
  'kept-link.md': { linkTo: 'edited.md' },
  'folder-link': { linkTo: 'gone' },
  'app/up.md': { linkTo: '../edited.md' },
  'broken.md': { linkTo: 'new/d.md' },
  loop: { linkTo: 'loop' },
};
const AFTER = {
  'edited.md': 'new',
  'empty.md': 'filled',
  'wide.md': 'narrow',
  gone: null,
  'odd "näme".md': null,
  'was-file': null,
  'was-file/e.md': 'e',
  'was-folder': 'file',
  'was-link.md': 'text',
  'new/d.md': 'd',
  'now-link': { linkTo: 'new' },
};

/** Every answer about every path that either side has, from the project in `app`. */
function answersOf(files) {
  const paths = [
    ...Object.keys({ ...BEFORE, ...AFTER }),
    'new',
    'now-link/d.md',
    'folder-link/deep',
  ];
  return ['', '..', 'up.md', ...paths.map((path) => `../${path}`)].map((path) => ({
    path,
    text: files.read(path),
    exists: files.exists(path),
    real: files.realPath(path),
    entries: files.list(path),
  }));
}

const diskOf = (root) => new DiskFiles(join(root, 'app'), root);

test.each([
  ['a commit, from a later one', (root) => commit(root, AFTER), 'main'],
  ['a commit, from uncommitted changes', (root) => change(root, AFTER), 'main'],
  ['the index', (root) => change(root, AFTER), undefined],
])('It shows %s as a checkout would', async (_, edit, revision) => {
  const root = repository(BEFORE);
  const expected = answersOf(diskOf(root));
  edit(root);
  expect(answersOf(await GitFiles.open(diskOf(root), revision))).toEqual(expected);
});

test('Ignored files, installed packages and touched files are no change', async () => {
  const root = repository({ '.gitignore': 'local.md', 'a.md': 'a' });
  change(root, { 'local.md': 'mine', 'node_modules/x/package.json': {}, 'draft.md': 'draft' });
  utimesSync(join(root, 'a.md'), 1, 1);
  const files = await GitFiles.open(new DiskFiles(root), 'main');
  expect(files.changed).toEqual(['draft.md']);
  expect([files.read('local.md'), files.exists('node_modules/x')]).toEqual(['mine', true]);
});

test('A submodule is read at the commit that the base has it at', async () => {
  const [root, library] = [repository({}), repository({ 'a.md': 'old' })];
  git(root, 'submodule', 'add', library, 'library');
  const base = commit(root);
  commit(join(root, 'library'), { 'a.md': 'new' });
  commit(root);
  expect((await GitFiles.open(new DiskFiles(root), base)).read('library/a.md')).toBe('old');
});

test('A partial clone stays offline, and says what it lacks', async () => {
  const origin = repository({ 'a.md': 'old' });
  commit(origin, { 'a.md': 'new' });
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const root = join(tempFolder(), 'clone');
  git(origin, 'clone', '--filter=blob:none', `file://${origin}`, root);
  const files = await GitFiles.open(new DiskFiles(root), 'origin/main');
  expect(() => files.read('a.md')).toThrow();
  expect(files.failure.message).toContain('partial clone');
});

import { expect, test, vi } from 'vitest';
import { isOutside } from '../../src/core/base/paths';
import { itemNamed } from '../../src/core/project/queries';
import { DiskFiles, isInside, wayFrom } from '../../src/node/disk-files';
import { Project } from '../../src/core/project/project';
import { memoryFiles, readAsset } from '../support/reading';

vi.mock('node:path', async (original) => (await original()).win32);
// No such drive exists here, and nothing is looked for on one that does.
vi.mock('node:fs', () => ({ existsSync: () => false, lstatSync: () => undefined }));

const HOMES = {
  home: 'C:\\Users\\sam',
  claude: 'D:\\claude',
  codex: 'C:\\Users\\sam\\.codex',
  editor: 'C:\\Code\\User',
};
const disk = new DiskFiles('C:\\Users\\sam\\repo\\app', 'C:\\Users\\sam\\repo', HOMES);

test.each([
  ['C:\\Users\\sam\\repo\\app\\src\\tools.json', 'src/tools.json'],
  ['c:\\users\\sam\\repo\\app\\CLAUDE.md', 'CLAUDE.md'],
  ['C:\\Users\\sam\\repo\\.gitignore', '../.gitignore'],
  ['C:\\Users\\sam\\notes.md', '~/notes.md'],
  ['D:\\claude\\skills\\a\\SKILL.md', '~/.claude/skills/a/SKILL.md'],
])('%s is %s to the core, and back', (absolute, path) => {
  expect(disk.relative(absolute)).toBe(path);
  expect(disk.absolute(path).toLowerCase()).toBe(absolute.toLowerCase());
  expect(disk.realPath(path)).toBe(path);
});

test.each(['E:\\other\\tools.json', '\\\\server\\share\\tools.json', 'C:\\Users\\samuel\\t.json'])(
  '%s is outside the project, and is not read',
  (absolute) => {
    expect(isInside(disk.top, absolute)).toBe(false);
    expect(isOutside(disk.relative(absolute))).toBe(true);
    expect(disk.read(disk.relative(absolute))).toBeUndefined();
  },
);

test("A nested project's way from the workspace has slashes", () => {
  expect(wayFrom('c:\\repo', 'C:\\repo\\apps\\web')).toBe('apps/web');
});

test('An id may be typed with backslashes', async () => {
  const texts = { 'src/t.json': '[{ "name": "a", "description": "A.", "input_schema": {} }]' };
  const project = new Project({ disk: memoryFiles(texts), readAsset });
  await project.settled();
  expect(itemNamed(project, '.\\src\\t.json#a').id).toBe('src/t.json#a');
});

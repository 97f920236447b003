import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { HOST_IDS, HOSTS } from '../../src/core/hosts/hosts';
import { isHostPath, OTHER_FILE_GLOBS, personalPaths } from '../../src/core/hosts/locations';
import { instructionsReader } from '../../src/core/readers/markdown/instructions-reader';
import { listedReader } from '../../src/core/readers/markdown/listed-reader';
import { DiskFiles } from '../../src/node/disk-files';
import { homesOf } from '../../src/node/homes';
import { tempFolder } from '../support/folder';
import { memoryFiles } from '../support/reading';

test.each([
  '.claude',
  '.claude/skills',
  '.claude/skills/test/SKILL.md',
  '.claude/CLAUDE.md',
  '.github',
  '.github/instructions/a.instructions.md',
  '.github/copilot-instructions.md',
  '.agents/skills/build',
  '.cursorrules',
  'CLAUDE.local.md',
])('a host loads from %s', (path) => {
  expect(isHostPath(path)).toBe(true);
});

test.each([
  '.claude/worktrees',
  '.claude/worktrees/a/.claude/skills',
  '.claude/skills-old',
  '.claude/skills/a/node_modules',
  '.github/workflows',
  'test/fixtures/CLAUDE.md',
  'src',
])('no host loads from %s', (path) => {
  expect(isHostPath(path)).toBe(false);
});

const SKILLS = ['~/.claude/skills/a/SKILL.md', '~/.agents/skills/b/SKILL.md'];
const PERSONAL = {
  'claude-code': [
    '~/.claude/CLAUDE.md',
    '~/.claude/skills/a/SKILL.md',
    '~/.claude/rules/go/a.md',
    '~/.claude/commands/a.md',
    '~/.claude/agents/a.md',
  ],
  codex: ['~/.codex/AGENTS.md', '~/.agents/skills/b/SKILL.md', '~/.codex/prompts/a.md'],
  copilot: [
    '~/.claude/CLAUDE.md',
    '~/.claude/skills/a/SKILL.md',
    '~/.agents/skills/b/SKILL.md',
    '~/.claude/rules/go/a.md',
    '~/.copilot/agents/a.agent.md',
  ],
  'copilot-cli': ['~/.agents/skills/b/SKILL.md', '~/.copilot/agents/a.agent.md'],
  cursor: [...SKILLS, '~/.cursor/commands/a.md', '~/.claude/agents/a.md'],
  opencode: [...SKILLS, '~/.claude/CLAUDE.md', '~/.config/opencode/agent/a.md'],
  cline: ['~/Documents/Cline/Rules/a.txt'],
  'agents-md': ['~/.agents/skills/b/SKILL.md'],
  gemini: ['~/.gemini/GEMINI.md', '~/.agents/skills/b/SKILL.md', '~/.gemini/commands/a.toml'],
};

test.each(HOST_IDS)("the user's own files for %s are found, and each has a reader", (host) => {
  const others = ['~/.claude/skills/a/notes.md', '~/.claude/projects/p/s.jsonl', 'CLAUDE.md'];
  const all = [...Object.values(PERSONAL).flat(), ...others];
  const found = personalPaths(host, memoryFiles(Object.fromEntries(all.map((file) => [file, '']))));
  expect(found.toSorted()).toEqual(PERSONAL[host].toSorted());
  expect(found.filter((f) => !listedReader.matches(f) && !instructionsReader.matches(f))).toEqual(
    [],
  );
});

test('a link loop among personal rules is walked once', () => {
  const home = tempFolder({ '.claude/rules/a.md': 'A' });
  symlinkSync('.', join(home, '.claude/rules/loop'));
  const root = tempFolder();
  const files = new DiskFiles(root, root, homesOf({ HOME: home, USERPROFILE: home }));
  expect(personalPaths('claude-code', files)).toEqual(['~/.claude/rules/a.md']);
});

test.each([
  ['claude-code', 200_000, {}, 8000],
  ['claude-code', 1_000_000, {}, 40_000],
  ['claude-code', 200_000, { skillListingBudgetFraction: 0.03 }, 24_000],
  ['claude-code', 200_000, { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '30000' } }, 30_000],
  ['codex', 400_000, { skillListingBudgetFraction: 0.03 }, 32_000],
  ['codex', undefined, {}, 8000],
  ['gemini', 200_000, {}, undefined],
])('the listing of %s in a window of %s with %j holds %s', (host, window, settings, budget) => {
  const files = memoryFiles({ '.claude/settings.json': JSON.stringify(settings) });
  expect(HOSTS[host].listingBudget?.(window, files, 'claude-haiku-4-5').size).toBe(budget);
});

test("CLAUDE_CONFIG_DIR takes the user's servers with it", () => {
  const [home, moved] = [
    tempFolder({ '.claude.json': 'home' }),
    tempFolder({ '.claude.json': 'moved' }),
  ];
  const read = (env) =>
    new DiskFiles(home, home, homesOf({ HOME: home, USERPROFILE: home, ...env })).read(
      '~/.claude.json',
    );
  expect([read({}), read({ CLAUDE_CONFIG_DIR: moved })]).toEqual(['home', 'moved']);
});

test.each([
  '.cursorrules',
  '.windsurfrules',
  '.clinerules',
  '.clinerules/a/b.txt',
  'app/.cursor/rules/a.mdc',
])("the editor's selector takes %s, which a reader takes too", (file) => {
  expect(instructionsReader.matches(file)).toBe(true);
  expect(picomatch(OTHER_FILE_GLOBS, { dot: true })(file)).toBe(true);
});

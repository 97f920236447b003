import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../../src/core/project/project';
import { itemsIn } from '../../src/core/project/queries';
import { diagnose } from '../../src/core/rules/diagnose';
import { tempFolder } from '../support/folder';
import { projectOf, projectOn, skill, tool } from '../support/project';
import { memoryFiles, readAsset } from '../support/reading';

const SKILLS = 600;
const pause = () => new Promise((resume) => setImmediate(resume));
const manySkills = () =>
  Object.fromEntries(
    Array.from({ length: SKILLS }, (_, n) => [`.claude/skills/s${n}/SKILL.md`, skill(`s${n}`)]),
  );

test('A long scan answers for an open file first, and judges no budget until it ends', async () => {
  const budgets = { surfaces: { 'host:claude-code': 1e6 } };
  const root = tempFolder({ ...manySkills(), 'footprint.json': { budgets } });
  const project = projectOn(root, { pause });
  const stale = () => diagnose(project).some(({ code }) => code === 'FLOOR_BUDGET_STALE');
  project.setText('z.json', JSON.stringify([tool('find')]));
  await project.caughtUp();
  expect(itemsIn(project, 'z.json')).toHaveLength(1);
  expect(project.ledger.size).toBeLessThan(SKILLS);
  expect([project.backlog === undefined, stale()]).toEqual([false, false]);

  await project.settled();
  expect([project.ledger.size, project.backlog, stale()]).toEqual([SKILLS + 1, undefined, true]);
});

test('Typing in a file that every skill depends on does not hold up the answer', async () => {
  const project = await projectOf(manySkills(), { pause });
  project.setText('.claude/settings.json', `{ "skillOverrides": { "s${SKILLS - 1}": "off" } }`);
  project.setText('z.json', JSON.stringify([tool('find')]));
  await project.caughtUp();
  expect(itemsIn(project, 'z.json')).toHaveLength(1);
  expect(project.backlog).toBeGreaterThan(0);
  await project.settled();
  expect(project.ledger.find(`s${SKILLS - 1}`)[0].load).toBe('optional');
});

test("The editor keeps no closed file's body, and counts it as the command line does", async () => {
  const head = (name) => `---\r\nname: ${name}\r\ndescription: Reviews a change.\r\n---\r\n`;
  const files = {
    '.claude/skills/a/SKILL.md': `${head('a')}Read the diff.\r\n\r\nSay what breaks.`,
    '.claude/agents/b.md': `${head('b')}Be brief.\r\n`,
  };
  const [editor, plain] = [await projectOf(files, { pause }), await projectOf(files)];
  expect(JSON.stringify(editor.ledger.items().map(({ entry }) => entry))).not.toMatch(/diff|brief/);
  for (const model of [undefined, 'gpt-4o']) {
    const bodies = async (project) => {
      project.preview({ model });
      await project.settled();
      return ['a', 'b'].map((name) => project.shown.find(name)[0].body);
    };
    expect(await bodies(editor)).toEqual(await bodies(plain));
  }
});

test('A keystroke in a tools file touches no disk, and a save reads that file alone', async () => {
  const disk = memoryFiles({ 'CLAUDE.md': 'Be kind.', 'a/SKILL.md': skill('a'), 't.json': '[]' });
  const asked = [];
  const spy = (name) => (path) => {
    asked.push(`${name} ${path}`);
    return disk[name](path);
  };
  const spied = Object.fromEntries(Object.keys(disk).map((name) => [name, spy(name)]));
  const project = new Project({ disk: spied, readAsset });
  for (const name of ['f', 'fi', 'fin']) {
    asked.length = 0;
    project.setText('t.json', JSON.stringify([tool(name)]));
    await project.settled();
  }
  expect(asked).toEqual([]);

  project.diskChanged(['CLAUDE.md']);
  await project.settled();
  expect(asked.filter((call) => /^read .*(\.md|t\.json)$/.test(call))).toEqual(['read CLAUDE.md']);
});

test('A file that listed a folder is read again when that listing changes, and only then', async () => {
  const root = tempFolder({
    'app/package.json': { dependencies: { words: 'workspace:*' } },
    'app/notes.txt': 'One.',
    'app/tools.ts': `import { ABOUT } from 'words';
      server.registerTool('find', { description: ABOUT }, () => ({}));`,
  });
  const project = projectOn(root);
  const readingAfter = async (files) => {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
    project.diskChanged(Object.keys(files));
    await project.settled();
    return project.readings.files.get('app/tools.ts');
  };
  const first = await readingAfter({});
  expect(first.dependencies).toContain('');
  expect(await readingAfter({ 'app/notes.txt': 'Two.' })).toBe(first);
  const { entries } = await readingAfter({
    'words/package.json': '{ "name": "words" }',
    'words/src/index.ts': "export const ABOUT = 'Finds a page.';",
  });
  expect(entries[0].definition.description).toBe('Finds a page.');
});

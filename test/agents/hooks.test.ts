import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../support/cli';
import { app, edit, rules, footprint, reportIn } from './programs';

const GUIDE = `${rules('parcels', 10).join('\n')}\n`;
const hook = (command: string) => [{ hooks: [{ type: 'command', command }] }];
const surface = async (root: string, id: string) =>
  (await reportIn(root)).surfaces.find((one) => one.id === id);
const settings = (command: string) => ({
  '.claude/settings.json': { hooks: { SessionStart: hook(command) } },
});

test("a plugin's start hook is measured, and follows the file that it prints", async () => {
  const root = app({
    '.claude-plugin/plugin.json': { name: 'desk' },
    'hooks/hooks.json': {
      hooks: {
        SessionStart: hook('node "${CLAUDE_PLUGIN_ROOT}/start.cjs"'),
        Stop: hook('touch stopped'),
      },
    },
    'start.cjs': `const read = (file) => require('fs').readFileSync(file, 'utf8');
      const additionalContext = read('guide.md') + read('private/branch.txt') + JSON.parse(read(0)).source;
      console.log(JSON.stringify({ hookSpecificOutput: { additionalContext } }));`,
    'guide.md': GUIDE,
    'private/branch.txt': 'Ada works on the merger with Acme. ',
    'private/whole.md': `${GUIDE}Ada works on the merger with Acme. startup`,
  });
  expect(await surface(root, 'plugin:desk')).toMatchObject({ partial: true, captured: false });
  expect((await footprint(root, ['capture', '--hooks'])).out).toContain(
    'Commit .footprint/hooks.json.',
  );
  const [{ tokens }] = JSON.parse(
    (await footprint(root, ['count', 'private/whole.md', '--json'])).out,
  ).files;
  expect(await surface(root, 'plugin:desk')).toMatchObject({
    partial: false,
    captured: true,
    items: [{ tokens }],
  });
  expect(textOf(root, '.footprint/hooks.json')).not.toMatch(/Ada|merger/);
  expect(existsSync(join(root, 'stopped'))).toBe(false);

  await footprint(root, ['pin']);
  edit(root, 'guide.md', /$/, rules('customs', 15).join('\n'));
  expect((await surface(root, 'plugin:desk')).tokens).toBeGreaterThan(tokens + 300);
  expect((await footprint(root, ['check'])).code).toBe(1);
  edit(root, 'hooks/hooks.json', 'start.cjs', 'start.cjs --all');
  expect(await surface(root, 'plugin:desk')).toMatchObject({ partial: true, captured: false });
});

test("plain output counts, and one over the host's limit is marked", async () => {
  const root = app({ ...settings('sort guide.md'), 'guide.md': GUIDE });
  await footprint(root, ['capture', '--hooks']);
  expect((await surface(root, 'host:claude-code')).partial).toBe(false);
  expect((await surface(root, 'host:claude-code')).tokens).toBeGreaterThan(200);
  edit(root, 'guide.md', /$/, rules('customs', 200).join('\n'));
  expect((await surface(root, 'host:claude-code')).gaps).toMatchObject([{ effect: 'may-differ' }]);
});

test('a hook that fails saves nothing', async () => {
  const root = app(settings('ls missing-folder'));
  expect(await footprint(root, ['capture', '--hooks'])).toMatchObject({
    code: 2,
    err: expect.stringContaining('The SessionStart hook in .claude/settings.json failed with code'),
  });
  expect(existsSync(join(root, '.footprint'))).toBe(false);
});

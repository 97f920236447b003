import { describe, expect, test } from 'vitest';
import { projectOf } from '../support/project';
import { totalFigure } from '../../src/core/ledger/figures';
import { entryIn, on, surfaceOf } from './support';

describe('hooks', () => {
  const hooked = (handler, group = {}, event = 'SessionStart') =>
    projectOf({
      '.claude/settings.json': {
        hooks: { [event]: [{ ...group, hooks: [{ type: 'command', ...handler }] }] },
      },
      'notes/start.md': 'Read me first.\r\n',
      'bin/tickets.sh': '',
    });

  test.each([
    ['cat notes/start.md', 'Read me first.\n'],
    ['cat "$CLAUDE_PROJECT_DIR"/notes/start.md 2>/dev/null || true', 'Read me first.\n'],
    ["echo 'Use pnpm.'", 'Use pnpm.'],
  ])('%s is counted', async (command, text) => {
    const project = await hooked({ command });
    expect(entryIn(project, '.claude/settings.json').text).toBe(text);
    expect(surfaceOf(project).gaps).toEqual([]);
  });

  test.each([
    './start.sh',
    'cat notes/start.md | head -1',
    'cat ~/notes.md',
    'cat missing.md',
    'echo "$(date)"',
  ])('%s makes a named lower bound', async (command) => {
    const { gaps } = surfaceOf(await hooked({ command }));
    expect(gaps).toEqual([
      {
        effect: 'lower-bound',
        cause: expect.stringMatching(/SessionStart hook in \.claude\/settings/),
      },
    ]);
  });

  test.each([
    [{ command: 'KEY=plum ./bin/tickets.sh plum' }, ', which runs bin/tickets.sh'],
    [{ command: 'bash "$CLAUDE_PROJECT_DIR"/bin/tickets.sh' }, ', which runs bin/tickets.sh'],
    [{ command: 'sh -c "bin/tickets.sh plum"' }, ', which runs bin/tickets.sh'],
    [{ command: 'sh', args: ['bin/tickets.sh', 'plum'] }, ', which runs bin/tickets.sh'],
    [{ command: 'grep plum notes/start.md bin ./absent.sh' }, ''],
    [{ type: 'http', url: 'http://127.0.0.1/plum' }, ''],
  ])('%j is named by its event and its script', async (handler, runs) => {
    expect(surfaceOf(await hooked(handler)).gaps.map(({ cause }) => cause)).toEqual([
      `the output of the SessionStart hook in .claude/settings.json${runs}`,
    ]);
  });

  test.each([
    [{ command: 'npm ci > /dev/null 2>&1' }, {}, 'SessionStart'],
    [{ command: './a.sh', async: true }, {}, 'SessionStart'],
    [{ command: './a.sh' }, { matcher: 'compact' }, 'SessionStart'],
    [{ command: './a.sh' }, {}, 'PreToolUse'],
    [{ command: 'footprint hook session-start' }, {}, 'SessionStart'],
  ])('%j with %j on %s adds nothing', async (...hook) => {
    expect(surfaceOf(await hooked(...hook)).rows).toEqual([]);
  });
});

test("Codex's hooks are on its floor, and Copilot CLI's mark its total", async () => {
  const hooks = {
    SessionStart: [{ hooks: [{ command: "echo 'Use pnpm.'" }, { command: './x' }] }],
  };
  const { rows, gaps } = surfaceOf(await on('codex', { '.codex/hooks.json': { hooks } }));
  expect(rows.map(({ item }) => item.entry.text)).toContain('Use pnpm.');
  expect(gaps).toMatchObject([{ effect: 'lower-bound' }]);
  for (const file of ['.github/hooks/start.json', '.claude/settings.json'])
    expect(totalFigure(surfaceOf(await on('copilot-cli', { [file]: { hooks } })))).toMatch(/^≈/);
});

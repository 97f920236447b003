import { describe, expect, test } from 'vitest';
import { projectOf } from '../support/project';
import { entryIn, surfaceOf } from './support';

describe('hooks', () => {
  const hooked = (handler, group = {}, event = 'SessionStart') =>
    projectOf({
      '.claude/settings.json': {
        hooks: { [event]: [{ ...group, hooks: [{ type: 'command', ...handler }] }] },
      },
      'notes/start.md': 'Read me first.\r\n',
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
    [{ command: 'npm ci > /dev/null 2>&1' }, {}, 'SessionStart'],
    [{ command: './a.sh', async: true }, {}, 'SessionStart'],
    [{ command: './a.sh' }, { matcher: 'compact' }, 'SessionStart'],
    [{ command: './a.sh' }, {}, 'PreToolUse'],
    [{ command: 'footprint hook session-start' }, {}, 'SessionStart'],
  ])('%j with %j on %s adds nothing', async (...hook) => {
    expect(surfaceOf(await hooked(...hook)).rows).toEqual([]);
  });
});

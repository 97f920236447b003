import { expect, test } from 'vitest';
import { installHooks, uninstallHooks } from '../../src/core/memory/install-hooks';
import { MEMORY_SKILL } from '../../src/core/memory/memory-skill';
import { memoryFiles, withChanges } from '../support/reading';
import { CONFIG } from './store';

const SETTINGS = '.claude/settings.json';
const SCRIPT = '.claude/hooks/footprint-lens.cjs';
const SKILL = '.claude/skills/project-memory/SKILL.md';
const CODE = '// footprint-hook/1\nrun();\n';

const install = (texts) => installHooks(memoryFiles(texts), CODE);
const installed = (texts) => withChanges(texts, install(texts).changes);
const eventsOf = (texts) => Object.keys(JSON.parse(texts[SETTINGS]).hooks);
const enabling = (on) => JSON.stringify({ enabledPlugins: { 'foundry-core@foundry': on } });

function uninstalled(texts) {
  const { changes, deletes } = uninstallHooks(memoryFiles(texts));
  const kept = Object.entries(withChanges(texts, changes)).filter(
    ([file]) => !deletes.includes(file),
  );
  return Object.fromEntries(kept);
}

test('it adds five hooks, the script and the skill, and nothing the second time', () => {
  const after = installed({ [CONFIG]: '{}' });
  expect(after).toMatchObject({ [SCRIPT]: CODE, [SKILL]: MEMORY_SKILL });
  expect(eventsOf(after)).toEqual([
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'SubagentStop',
    'PreCompact',
  ]);
  expect(install(after)).toMatchObject({ changes: [], notes: [] });
  const checkedOut = Object.entries(after).map(([file, text]) => [
    file,
    text.replaceAll('\n', '\r\n'),
  ]);
  expect(install(Object.fromEntries(checkedOut))).toMatchObject({ changes: [], notes: [] });
});

test.each([
  ['no settings', {}],
  ['comments, tabs and CRLF', { [SETTINGS]: '{\r\n\t// Ours\r\n\t"model": "opus"\r\n}\r\n' }],
  [
    'hooks of its own',
    { [SETTINGS]: '{"hooks": {"SessionStart": [{"hooks": [{"command": "x"}]}], "Stop": []}}' },
  ],
])('uninstalling restores a project with %s', (_, before) => {
  expect(installed(before)[SETTINGS]).toContain('subagent-stop');
  expect(uninstalled(installed(before))).toEqual(before);
});

test("uninstalling keeps a user's hook in our group, and a skill that they edited", () => {
  const hooks = [{ command: `node ${SCRIPT} prompt` }, { command: 'mine' }];
  const after = uninstalled({
    [SETTINGS]: JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks }] } }),
    [SKILL]: `${MEMORY_SKILL}More.\n`,
  });
  expect(JSON.parse(after[SETTINGS]).hooks.UserPromptSubmit).toEqual([{ hooks: [hooks[1]] }]);
  expect(after[SKILL]).toContain('More.');
});

test.each([SETTINGS, '~/.claude/settings.json', '.claude/settings.local.json'])(
  "Foundry's plugin in %s is not doubled",
  (file) => {
    const { changes, notes } = install({ [file]: enabling(true) });
    expect(changes).toEqual([]);
    expect(notes).toEqual([expect.stringContaining(`enabled in ${file}`)]);
  },
);

test('a later settings file can turn the plugin off again', () => {
  const texts = { '~/.claude/settings.json': enabling(true), [SETTINGS]: enabling(false) };
  expect(eventsOf(installed(texts))).toHaveLength(5);
});

test("one of Foundry's scripts wired by hand stands in for that hook alone", () => {
  const hooks = [{ command: 'node', args: ['tools/subagent-firewall.mjs'] }];
  const after = installed({ [SETTINGS]: JSON.stringify({ hooks: { SubagentStop: [{ hooks }] } }) });
  expect(JSON.parse(after[SETTINGS]).hooks.SubagentStop).toEqual([{ hooks }]);
  expect(eventsOf(after)).toHaveLength(5);
});

test('it says that the hooks need memory, and updates its own script', () => {
  expect(install({}).notes).toEqual([expect.stringContaining('footprint memory init')]);
  expect(installed({ [SCRIPT]: '// footprint-hook/1\nold();\n' })[SCRIPT]).toBe(CODE);
});

test.each([
  [{ [SETTINGS]: '{\n"model": }' }, 'line 2 is not valid JSON'],
  [{ [SETTINGS]: '[]' }, 'it is not a JSON object'],
  [{ [SETTINGS]: '{"hooks": []}' }, '"hooks" is not an object'],
  [{ [SETTINGS]: '{"hooks": {"PreCompact": "x"}}' }, '"PreCompact" is not a list'],
  [{ [SCRIPT]: '// footprint-hook/2' }, 'newer Footprint Lens'],
  [{ [SCRIPT]: 'mine()' }, 'not written by Footprint Lens'],
])('it refuses %j', (texts, message) => {
  expect(() => install(texts)).toThrow(message);
});

test('the skill under skills/ is the one that is installed', async () => {
  await expect(MEMORY_SKILL).toMatchFileSnapshot('../../skills/project-memory/SKILL.md');
});

test('uninstalling keeps a script that other settings still call', () => {
  const hooks = { Stop: [{ hooks: [{ command: `node ${SCRIPT} prompt` }] }] };
  const after = uninstalled(
    installed({ '.claude/settings.local.json': JSON.stringify({ hooks }) }),
  );
  expect(Object.keys(after).sort()).toEqual([SCRIPT, '.claude/settings.local.json']);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serverOfSnapshot, snapshotFile } from '../../src/core/readers/servers/snapshot';
import { textAt } from '../support/reading';
import { docs, DOCS, json, loadsOf, pinned, readSnapshot, snapshotOf } from './support';

const snapshot = snapshotOf(['plain', pinned('on', true), pinned('off', false)]);
const claude = (entry, settings = {}) => ({
  [DOCS]: snapshot,
  '.mcp.json': json({ mcpServers: { docs: { ...docs, ...entry } } }),
  '.claude/settings.json': json(settings),
});
const loads = async (texts, host) => Object.values(await loadsOf(texts, host)).join(' ');

test("a configured server's tools are external, and keep their names on Claude Code", async () => {
  const [entry] = (await readSnapshot(claude({}))).entries;
  expect(entry).toMatchObject({
    origin: 'snapshot',
    server: 'docs',
    external: true,
    definition: { name: 'plain', description: '', inputSchema: {} },
    deferSwitch: { keeps: 'name' },
  });
  expect(textAt(snapshot, entry.nameRange)).toBe('"plain"');
});

test.each([
  [{}, {}, 'deferred always deferred'],
  [{ alwaysLoad: true }, {}, 'always always deferred'],
  [{ alwaysLoad: false }, {}, 'deferred deferred deferred'],
  [{}, { env: { ENABLE_TOOL_SEARCH: 'false' } }, 'always always always'],
  [{}, { env: { ENABLE_TOOL_SEARCH: 'auto:5' } }, 'always always always'],
  [{}, { env: { ANTHROPIC_BASE_URL: 'https://example.com' } }, 'always always always'],
  [{}, { disabledMcpjsonServers: ['docs'] }, 'optional optional optional'],
  [{}, { permissions: { deny: ['mcp__docs'] } }, 'optional optional optional'],
  [
    {},
    { permissions: { deny: ['mcp__*__o*', 'mcp__docs__plain(x)'] } },
    'deferred optional optional',
  ],
])('Claude Code with the entry %j and the settings %j', async (entry, settings, expected) => {
  expect(await loads(claude(entry, settings))).toBe(expected);
});

test('personal settings change nothing', async () => {
  const off = json({ disabledMcpjsonServers: ['docs'] });
  const personal = { '.claude/settings.local.json': off, '~/.claude/settings.json': off };
  expect(await loads({ ...claude({}), ...personal })).toBe('deferred always deferred');
});

const codex = (line) => ({ '.codex/config.toml': `[mcp_servers.docs]\ncommand = "x"\n${line}` });
const gemini = (entry, mcp) => ({
  '.gemini/settings.json': json({ mcp, mcpServers: { docs: entry } }),
});

test.each([
  ['codex', codex('disabled_tools = ["on"]'), 'deferred optional deferred'],
  [
    'codex',
    codex('omit_tools_from = ["deferred"]\nenabled_tools = ["on"]'),
    'optional always optional',
  ],
  ['codex', codex('enabled = false'), 'optional optional optional'],
  [
    'gemini',
    gemini({ includeTools: ['on', 'off'], excludeTools: ['on'] }),
    'optional optional always',
  ],
  ['gemini', gemini(docs, { allowed: ['other'] }), 'optional optional optional'],
  ['cursor', { '.cursor/mcp.json': json({ mcpServers: { docs } }) }, 'deferred deferred deferred'],
  ['copilot', claude({ tools: ['plain'] }), 'always always always'],
  ['copilot', claude({ tools: ['*'] }), 'always always always'],
  ['claude-code', gemini(docs), 'optional optional optional'],
])('%s loads tools as its config says (%#)', async (host, texts, expected) => {
  expect(await loads({ [DOCS]: snapshot, ...texts }, host)).toBe(expected);
});

test("a snapshot with no config entry is the project's own server", async () => {
  const own = snapshotOf(['a', pinned('b', false)], { from: null, instructions: 'Hi.' });
  const { entries } = await readSnapshot({ [DOCS]: own });
  expect(entries).toMatchObject([
    { name: 'a', load: 'always', external: false },
    { name: 'b', load: 'deferred', deferSwitch: { keeps: 'name' } },
    { kind: 'instructions', name: 'docs instructions', text: 'Hi.', load: 'always' },
  ]);
  expect(entries[0].deferSwitch).toBeUndefined();
});

test('a broken config does not move its server onto the floor', async () => {
  const { entries } = await readSnapshot({ [DOCS]: snapshot, '.mcp.json': '{"mcpServ' });
  expect(entries.map(({ external }) => external)).toEqual([true, true, true]);
});

test.each([
  [snapshot.slice(0, 60), 'not JSON'],
  [snapshot.replace('server/1', 'server/2'), 'Update Footprint Lens'],
  [snapshot.replace('"name": "on"', '"name": 1'), 'has no name'],
  ['[]', 'A saved measurement needs'],
])('a bad snapshot is a problem (%#)', async (text, message) => {
  const { entries, problems } = await readSnapshot({ [DOCS]: text });
  expect([entries, problems.length]).toEqual([[], 1]);
  expect(problems[0].message).toContain(message);
});

test('every name has its own file inside the folder', () => {
  expect(snapshotFile('../a b')).toBe('.footprint/servers/%2E.%2Fa%20b.json');
  expect(snapshotFile('nul')).toBe('.footprint/servers/%6Eul.json');
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 1 }), (name) => {
      expect(snapshotFile(name)).toMatch(/^\.footprint\/servers\/[\w%-][\w.%-]*\.json$/);
      expect(serverOfSnapshot(snapshotFile(name))).toBe(name);
    }),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprintOf } from '../../src/core/readers/servers/fingerprint';
import { textAt } from '../support/reading';
import { docs, DOCS, json, readConfig, readSnapshot, snapshotOf } from './support';

const TOML = '.codex/config.toml';
const codes = ({ problems }) => problems.map(({ code }) => code);

test('a server with no snapshot is unmeasured, with its exact range', async () => {
  const text = '{\r\n  // ours\r\n  "mcpServers": { "docs": { "command": "a b" }, },\r\n}';
  const reading = await readConfig('.mcp.json', { '.mcp.json': text });
  const [entry] = reading.entries;
  expect(entry).toMatchObject({ state: 'unmeasured', load: 'always' });
  expect(textAt(text, entry.range)).toBe('"docs": { "command": "a b" }');
  expect(textAt(text, entry.nameRange)).toBe('"docs"');
  expect(codes(reading)).toEqual(['SERVER_UNMEASURED']);
});

test.each([
  ['claude-code', '.mcp.json', json({ mcpServers: { docs } })],
  ['copilot', '.vscode/mcp.json', json({ servers: { docs } })],
  ['cursor', '.cursor/mcp.json', json({ mcpServers: { docs } })],
  ['gemini', '.gemini/settings.json', json({ mcpServers: { docs } })],
  ['codex', TOML, '[mcp_servers.docs]\ncommand = "docs-server"\n'],
])('%s loads the servers of %s, and another host does not', async (host, file, text) => {
  const texts = { [file]: text, [DOCS]: snapshotOf(['a'], { instructions: 'Be\r\nbrief.' }) };
  expect(await readConfig(file, texts, host)).toMatchObject({
    entries: [
      {
        name: 'docs',
        state: 'measured',
        load: 'always',
        text: host === 'codex' ? 'Be' : 'Be\nbrief.',
      },
    ],
    problems: [],
  });
  const other = host === 'gemini' ? 'cursor' : 'gemini';
  expect((await readConfig(file, texts, other)).entries[0].load).toBe('optional');
});

test('a changed command or value is stale, and a changed switch is not', async () => {
  const from = { command: 'x', args: ['--api-key', 'one'], env: { TOKEN: 'one' } };
  const read = (entry) =>
    readConfig('.mcp.json', {
      '.mcp.json': json({ mcpServers: { docs: { ...from, ...entry } } }),
      [DOCS]: snapshotOf([], { from }),
    });
  expect(codes(await read({ command: 'y' }))).toEqual(['SERVER_STALE']);
  expect(codes(await read({ env: { TOKEN: 'one', MORE: '1' } }))).toEqual(['SERVER_STALE']);
  expect(codes(await read({ env: { TOKEN: 'two' } }))).toEqual(['SERVER_STALE']);
  expect(codes(await read({ args: ['--api-key', 'two'] }))).toEqual(['SERVER_STALE']);
  expect(codes(await read({ alwaysLoad: true }))).toEqual([]);
});

test("two hosts' spellings of a variable are one entry", () => {
  expect(fingerprintOf({ type: 'http', url: '${env:URL}' })).toBe(fingerprintOf({ url: '${URL}' }));
});

test('a server in two configs that one host reads is counted under the first', async () => {
  const texts = {
    '.mcp.json': json({ mcpServers: { docs } }),
    '.vscode/mcp.json': json({ servers: { docs } }),
  };
  expect(await readConfig('.mcp.json', texts, 'copilot')).toMatchObject({
    entries: [{ load: 'optional', notes: ['It is counted under .vscode/mcp.json.'] }],
    problems: [],
  });
});

test("a plugin's config may have no wrapper", async () => {
  const texts = { '.mcp.json': json({ docs }) };
  expect((await readConfig('.mcp.json', texts)).entries).toEqual([]);
  texts['.claude-plugin/plugin.json'] = '{}';
  expect((await readConfig('.mcp.json', texts)).entries[0].name).toBe('docs');
});

test('TOML servers have exact ranges in every way of writing them', async () => {
  const table = '[mcp_servers."a.b"]\r\ncommand = "x" # ]\r\n[mcp_servers."a.b".env]\r\nK = "v"';
  const text = [
    'note = """\r\n[mcp_servers.fake]\r\n"""',
    '[mcp_servers]',
    "inline = { command = 'x', args = ['}'] }",
    'dotted.command = "x"\r\ndotted.args = [\r\n  "1", # one\r\n]',
    table,
    '[other]',
  ].join('\r\n');
  const { entries } = await readConfig(TOML, { [TOML]: text }, 'codex');
  expect(entries.map((e) => [e.name, textAt(text, e.nameRange), textAt(text, e.range)])).toEqual([
    ['inline', 'inline', "inline = { command = 'x', args = ['}'] }"],
    ['dotted', 'dotted', 'dotted.command = "x"\r\ndotted.args = [\r\n  "1", # one\r\n]'],
    ['a.b', '"a.b"', table],
  ]);
});

test.each([
  ['.mcp.json', '{"mcpServers": {"docs": {"command": "x"},\n"half'],
  [TOML, '[mcp_servers.docs]\ncommand = "x'],
])('a half-typed %s keeps its servers and names the line', async (file, text) => {
  expect(await readConfig(file, { [file]: text })).toMatchObject({
    entries: [{ name: 'docs' }],
    problems: [{ code: 'SYNTAX_ERROR', range: { start: { line: 1 } } }],
  });
});

test('__proto__ and constructor are ordinary names', async () => {
  const text = '{"mcpServers": {"__proto__": {"command": "a"}, "constructor": {"command": "b"}}}';
  const { entries } = await readConfig('.mcp.json', { '.mcp.json': text });
  expect(entries.map(({ name }) => name)).toEqual(['__proto__', 'constructor']);
});

test('deep nesting is refused by name', async () => {
  const deep = { '.mcp.json': '[},'.repeat(50_000), [TOML]: `a = ${'{a = '.repeat(50_000)}` };
  expect(codes(await readConfig('.mcp.json', deep))).toEqual(['LIMIT_EXCEEDED']);
  expect(codes(await readConfig(TOML, deep))).toEqual(['SYNTAX_ERROR']);
});

test('no cut or changed file makes a reader throw', async () => {
  const texts = {
    '.mcp.json': json({ mcpServers: { docs: { ...docs, args: ['a'], env: { A: 'b' } } } }),
    [TOML]: '[mcp_servers.docs]\ncommand = "x"\nenv = { A = \'b\' }\nargs = ["""a""", 1.5]\n',
    [DOCS]: snapshotOf(['a'], { instructions: 'b' }),
  };
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]"\'\\=.,:#\n\r a1'), maxLength: 4 });
  const mutation = [fc.constantFrom(...Object.keys(texts)), fc.nat(150), fc.nat(150), noise];
  await fc.assert(
    fc.asyncProperty(...mutation, async (file, at, cut, put) => {
      const text =
        texts[file].slice(0, at) + put + texts[file].slice(at + (cut > 120 ? 999 : cut % 3));
      const changed = { ...texts, [file]: text };
      const reading = file === DOCS ? await readSnapshot(changed) : await readConfig(file, changed);
      for (const { range } of reading.entries) expect(textAt(text, range)).not.toBe('');
    }),
    { numRuns: 1000 },
  );
});

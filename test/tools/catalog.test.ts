import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { catalogFix, forBulkMove } from '../../src/core/fixes/catalog';
import { loadFix } from '../../src/core/fixes/defer';
import { deferralGain } from '../../src/core/ledger/deferral';
import { catalogModule } from '../../src/core/tools/catalog-module';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { bundle } from '../support/stand-in';
import { projectOf } from './languages';

const SDK = '@modelcontextprotocol/sdk';
const WORDS = 'Looks at an order. '.repeat(40);
const MANIFEST = JSON.stringify({
  type: 'module',
  dependencies: { [SDK]: '^1.30.0', zod: '^4.0.0' },
});

const SHOP = `import { McpServer } from '${SDK}/server/mcp.js';
import { StdioServerTransport } from '${SDK}/server/stdio.js';
import { z } from 'zod';
import { addAudit } from './audit.js';

const server = new McpServer({ name: 'shop', version: '1' });
const said = (text) => ({ content: [{ type: 'text', text }] });

server.registerTool('find', { description: 'Finds an order.' }, () => said('found'));
server.tool('refund', 'Pays back. ${WORDS}', { id: z.number() }, { readOnlyHint: true }, ({ id }) => {
  if (id < 0) throw new Error('No such order.');
  return said(\`refunded \${id}\`);
});
for (const name of ['open', 'close'])
  server.registerTool(name, { description: '${WORDS}' }, () => said(name));
server.registerTool('wipe', { description: '${WORDS}' }, () => said(''));
addAudit(server);
await server.connect(new StdioServerTransport());
`;

const AUDIT = `import type { McpServer } from '${SDK}/server/mcp.js';

export function addAudit(server: McpServer) {
  server.registerTool('audit', { description: '${WORDS}' }, () => ({ content: [] }));
}
`;

const FILES = { 'package.json': MANIFEST, 'shop.ts': SHOP, 'audit.ts': AUDIT };
const serverOf = (project) => project.ledger.surfaces.all().find(({ kind }) => kind === 'server');

async function start(texts) {
  const program = await bundle(tempFolder(), texts, 'shop.ts');
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program] }));
  onTestFinished(() => client.close());
  return client;
}

test(
  'the edited server lists what we count, and its moved tools are found and run',
  { timeout: 60_000 },
  async () => {
    const before = await projectOf(FILES);
    const moved = await before.after(
      await catalogFix(before, ['refund', 'close', 'audit'].map(before.tool)),
    );
    const client = await start(moved.texts);
    const list = await client.listTools();
    expect(list.tools.map(({ name }) => name)).toEqual([
      'find',
      'open',
      'wipe',
      'search_tools',
      'call_tool',
    ]);
    const saved = await projectOf({ 'shop.json': JSON.stringify(list) });
    expect(serverOf(moved)).toMatchObject({ tokens: serverOf(saved).tokens, gaps: [] });

    const text = async (name, input) =>
      (await client.callTool({ name, arguments: input })).content[0].text;
    const refund = (id) => text('call_tool', { name: 'refund', arguments: { id } });
    expect(JSON.parse(await text('search_tools', { query: 'pays back' })).tools).toMatchObject([
      { name: 'refund', inputSchema: { required: ['id'] } },
    ]);
    expect(await refund(7)).toBe('refunded 7');
    expect(await refund('seven')).toMatch(/validation/i);
    expect(await refund(-1)).toBe('No such order.');
  },
);

test('each move saves what its lens said, and loading them all restores the source', async () => {
  let project = await projectOf(FILES);
  const names = ['refund', 'open', 'audit'];
  for (const name of names) {
    const { tokens } = deferralGain(project.tool(name), project.ledger);
    const next = await project.after(await catalogFix(project, [project.tool(name)]));
    expect(serverOf(project).tokens - serverOf(next).tokens).toBe(tokens);
    project = next;
  }
  for (const name of names)
    project = await project.after(await loadFix(project, [project.tool(name)]));
  expect(project.texts).toMatchObject(FILES);
  expect(serverOf(project).tokens).toBe(serverOf(await projectOf(FILES)).tokens);
});

test('a tool counts as deferred only once no server sends it', async () => {
  const before = await projectOf({
    'tools.ts': `export const audit = { name: 'audit', description: '${WORDS}', inputSchema: { type: 'object' } };`,
    ...Object.fromEntries(
      ['one', 'two'].map((name) => [
        `${name}.ts`,
        `import { Server } from '${SDK}/server/index.js';
import { ListToolsRequestSchema } from '${SDK}/types.js';
import { audit } from './tools';
const server = new Server({ name: '${name}' });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [audit] }));
`,
      ]),
    ),
  });
  const { changes } = await catalogFix(before, [before.tool('audit')]);
  const both = await before.after({ changes });
  const one = await before.after({ changes: changes.filter(({ file }) => file !== 'two.ts') });
  const loadIn = ({ ledger }) => ledger.find('audit')[0].load;
  expect([one, both, await before.whatIf(changes)].map(loadIn)).toEqual([
    'always',
    'deferred',
    'deferred',
  ]);
});

const BODY = `\nconst server = new McpServer({ name: 'shop' });\nserver.registerTool('a', { description: 'A.' }, () => {});\n`;
const ASKS = 'anthropic/requiresUserInteraction';
const denying = (tool) => JSON.stringify({ permissions: { deny: [`mcp__store__${tool}`] } });
const IMPORT = `import { McpServer } from '${SDK}/server/mcp.js'`;

test.each([
  [
    'src/a.ts',
    `${IMPORT};\nimport './b.ts';\n`,
    'src/tool-catalog.ts',
    "import { withCatalog } from './tool-catalog.ts';",
  ],
  [
    'a.ts',
    `${IMPORT}\r\nimport './b'\r\n`,
    'tool-catalog.ts',
    "import { withCatalog } from './tool-catalog'\r\n",
  ],
  [
    'a.mts',
    `${IMPORT}; // the SDK\n`,
    'tool-catalog.mts',
    "SDK\nimport { withCatalog } from './tool-catalog.mjs';",
  ],
  ['a.js', `${IMPORT};\n`, 'tool-catalog.js', "import { withCatalog } from './tool-catalog.js';"],
  [
    'a.cjs',
    `const { McpServer } = require("${SDK}/server/mcp.js");\n`,
    'tool-catalog.cjs',
    'const { withCatalog } = require("./tool-catalog.cjs");',
  ],
  [
    'a.js',
    `'use strict';\nexports.start = async () => {\nconst { McpServer } = await import('${SDK}/server/mcp.js');\n`,
    'tool-catalog.js',
    "'use strict';\nconst { withCatalog } = require('./tool-catalog.js')",
    '};\n',
  ],
  [
    'a.ts',
    `${IMPORT} /* the SDK */\n// Try withCatalog here.\n`,
    'tool-catalog.ts',
    "*/\nimport { withCatalog } from './tool-catalog.js'\n",
  ],
])(
  '%s imports the module as it does its other files',
  async (file, head, module, line, tail = '') => {
    const before = await projectOf({ [file]: head + BODY + tail });
    const moved = await before.after(await catalogFix(before, [before.tool('a')]));
    expect(Object.keys(moved.texts)).toEqual([file, module]);
    expect(moved.texts[file]).toContain(line);
    expect((await moved.after(await loadFix(moved, [moved.tool('a')]))).texts[file]).toBe(
      head + BODY + tail,
    );
  },
);

test.each([
  [
    'a file of that name',
    { 'a.ts': `${IMPORT};${BODY}`, 'tool-catalog.ts': 'export {};' },
    'Rename',
  ],
  [
    'a subclass',
    { 'a.ts': `${IMPORT};\nclass Shop extends McpServer {}${BODY.replace('McpServer', 'Shop')}` },
    "SDK's own",
  ],
  [
    'a scope check',
    { 'a.ts': `${IMPORT};${BODY.replace("'A.'", "'A.', scopeChallenge: () => {}")}` },
    'scope check',
  ],
  [
    'a prompt on every call',
    { 'a.ts': `${IMPORT};${BODY.replace("'A.'", `'A.', _meta: { '${ASKS}': true }`)}` },
    'permission prompt',
  ],
  [
    'a deny rule',
    { 'a.ts': `${IMPORT};${BODY}`, '.claude/settings.local.json': denying('a') },
    'a deny rule in .claude/settings.local.json',
  ],
  [
    'a later SDK',
    { 'a.ts': `${IMPORT};${BODY}`, 'package.json': `{"dependencies":{"${SDK}":"3.0.0"}}` },
    'up to version 2',
  ],
  ...[
    'app.use((req, res, next) => (STAFF.has(req.body?.params?.name) ? res.end() : next()));',
    'const { method, params } = await request.json();\nif (!may(params)) throw new Error();',
    "if (headers.get('Mcp-Name')?.startsWith('a')) deny();",
    "transport.onmessage = (m) => m.method === 'tools/call' && vet(m);",
    'for (const one of batch) vet(one.params.name);',
    'if (STAFF.has(rpc?.params?.["name"])) deny();',
    'const { name, arguments: given } = rpc.params ?? {};',
    "if (JSON.stringify(req.body).includes('a')) deny();",
    'const { id, params } = rpc;\nif (STAFF.has(params?.name)) deny();',
  ].map((code) => [code, { 'a.ts': `${IMPORT};${BODY}`, 'http/gate.ts': code }, 'http/gate.ts']),
  ...Object.entries({
    Dockerfile: 'FROM node\nCOPY package.json a.js ./\n',
    '.npmignore': '*\n!a.js\n',
    'tsconfig.json': '{ "compilerOptions": { "composite": true }, "files": ["a.js"] }',
    'package.json': '{ "scripts": { "build": "esbuild a.js --outfile=out/a.js" } }',
    'tsup.config.ts': "export default { entry: ['a.js'], bundle: false };",
  }).map(([file, text]) => [file, { 'a.js': `${IMPORT};${BODY}`, [file]: text }, `${file} takes`]),
])('%s keeps a tool out of the catalog', async (_, files, reason) => {
  const project = await projectOf(files);
  await expect(catalogFix(project, [project.tool('a')])).rejects.toThrow(reason);
});

test(
  'defer --cold --catalog says what is given up, and leaves listed what may write',
  { timeout: 60_000 },
  () => {
    const config = { frequency: { refund: 0, wipe: 0 }, cold: { tokens: 100 } };
    const root = tempFolder({ ...FILES, 'footprint.json': config });
    const { out } = footprint(root, ['defer', '--cold', '--catalog']);
    expect(out).toMatch(/left listed: wipe[^]*permission prompt[^]*Server shop: ~[\d,]+ → ~/);
    expect(reportIn(root).items.filter(({ load }) => load === 'deferred')).toMatchObject([
      { name: 'refund' },
    ]);
    footprint(root, ['defer', '--undo', 'refund']);
    expect(textOf(root, 'shop.ts')).toBe(SHOP);
    expect(existsSync(join(root, 'tool-catalog.ts'))).toBe(false);
  },
);

test.each([
  ['nothing else needs it', {}, ['tool-catalog.ts']],
  ['a neighbour imports it', { 'b.test.ts': "import './tool-catalog.js';" }, []],
  ['the user changed it', { 'tool-catalog.ts': `${catalogModule('typescript')}// Mine.\n` }, []],
])('loading the last tool deletes the module, or not, where %s', async (_, files, deletes) => {
  const before = await projectOf(FILES);
  const { texts } = await before.after(await catalogFix(before, [before.tool('refund')]));
  const moved = await projectOf({ ...texts, ...files });
  const tools = [moved.tool('refund')];
  expect(await loadFix(moved, tools, { canDelete: true })).toMatchObject({ deletes });
  expect(await loadFix(moved, tools)).toMatchObject({ deletes: [] });
});

test('routes, handlers, clients and builds that follow imports keep no tool out', async () => {
  const project = await projectOf({
    'a.ts': `${IMPORT};${BODY}`,
    'b.ts': `// Answers "tools/call".
app.get('/:name', (req) => req.params.name);
other.setRequestHandler(CallToolRequestSchema, async (r) => run(r.params.name));
client.request({ method: 'tools/call', params: { name: 'a' } });`,
    'package.json':
      '{ "files": ["out"], "bin": "out/a.js", "scripts": { "b": "esbuild a.ts --bundle" } }',
    'tsconfig.json': '{ "files": ["a.ts"] }',
    Dockerfile: 'COPY . .\nCMD ["node", "out/a.js"]\n',
  });
  const { changes, warning } = await catalogFix(project, [project.tool('a')]);
  expect(changes.map(({ file }) => file)).toEqual(['tool-catalog.ts', 'a.ts']);
  expect(warning).toContain('Not marked as read-only: a.');
});

test('a move of many takes only read-only tools that ask for no prompt and that no control names', async () => {
  const options = {
    plain: '',
    harmless: 'annotations: { destructiveHint: false }',
    reads: 'annotations: { readOnlyHint: true }',
    denied: 'annotations: { readOnlyHint: true }',
    asks: `annotations: { readOnlyHint: true }, _meta: { '${ASKS}': true }`,
  };
  const lines = Object.entries(options).map(
    ([name, more]) => `server.registerTool('${name}', { description: 'A.', ${more} }, () => {});`,
  );
  const project = await projectOf({
    'a.ts': `${IMPORT};${BODY}${lines.join('\n')}`,
    '.claude/settings.json': denying('denied'),
  });
  expect(forBulkMove(project.ledger.items(), project)).toEqual([project.tool('reads')]);
});

test('a personal rule keeps a tool listed without --user', { timeout: 60_000 }, () => {
  const [root, home] = [tempFolder(FILES), tempFolder({ 'settings.json': denying('refund') })];
  const env = { ...process.env, CLAUDE_CONFIG_DIR: home };
  const { code, err } = footprint(root, ['defer', 'refund', '--catalog'], { env });
  expect([code, err]).toEqual([2, expect.stringContaining('~/.claude/settings.json')]);
  expect(footprint(root, ['plan', '--json'], { env }).out).not.toContain('"catalog:refund');
  expect(footprint(root, ['plan', '--json']).out).toContain('"catalog:refund');
});

test.each([{ files: ['./lib/a.js'] }, { files: ['README.md'], bin: { shop: 'lib/a.js' } }])(
  'the module is in the package that npm packs from %j, until the tool is loaded again',
  { timeout: 60_000 },
  (shipped) => {
    const manifest = JSON.stringify({ name: 'shop', version: '1.0.0', type: 'module', ...shipped });
    const root = tempFolder({ 'package.json': manifest, 'lib/a.js': `${IMPORT};${BODY}` });
    footprint(root, ['defer', 'a', '--catalog']);
    const { stdout } = spawnSync('npm pack --dry-run --json --offline', { cwd: root, shell: true });
    const packed = JSON.parse(String(stdout))[0].files.map(({ path }) => path);
    expect(packed).toContain('lib/tool-catalog.js');
    footprint(root, ['defer', '--undo', 'a']);
    expect(textOf(root, 'package.json')).toBe(manifest);
  },
);

const FIRST = readFileSync(new URL('../fixtures/catalog-1.txt', import.meta.url), 'utf8');
const withFirst = (version, options, module = FIRST) => ({
  'package.json': JSON.stringify({ type: 'module', dependencies: { [SDK]: version } }),
  'tool-catalog.js': module,
  'a.js': `${IMPORT};
import { withCatalog } from './tool-catalog.js';
const server = withCatalog(new McpServer({ name: 'shop' }, ${options}), ['a']);
for (const name of ['a', 'b']) server.registerTool(name, { description: 'A.' }, () => {});
`,
});
const listedBy = (project) =>
  serverOf(project)
    .rows.flatMap(({ name, load }) => (load === 'always' ? name : []))
    .sort();

test.each([
  ['1.32.3', '{}', ['b', 'call_tool', 'search_tools']],
  ['1.32.1', '{ capabilities: { tools: {} } }', ['b', 'call_tool', 'search_tools']],
  ['1.32.2', '{ capabilities: { tools: {} } }', ['a', 'b']],
])(
  "the module's first version on SDK %s with %s lists %j, and a move replaces it",
  async (version, options, listed) => {
    const before = await projectOf(withFirst(version, options, FIRST.replaceAll('  ', '\t')));
    expect(listedBy(before)).toEqual(listed);
    const after = await before.after(
      await catalogFix(before, listed.filter((name) => !name.includes('_')).map(before.tool)),
    );
    expect(after.texts['tool-catalog.js']).toBe(catalogModule('module'));
    expect(listedBy(after)).toEqual(['call_tool', 'search_tools']);
  },
);

test('a first version that the user changed is not replaced', async () => {
  const project = await projectOf(withFirst('1.32.3', '{}', `${FIRST}// Mine.\n`));
  await expect(catalogFix(project, [project.tool('b')])).rejects.toThrow('you have changed it');
});

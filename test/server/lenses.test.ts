import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver-protocol/node';
import { reportIn } from '../support/cli';
import { eventually, startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { repository } from '../support/git';
import { anthropicTool, frontmatter, mcpTool } from '../support/samples';

const json = (value) => JSON.stringify(value, null, 2);
const FOUNDRY = { 'footprint.json': { model: 'foundry' } };

async function opened(file, files, options = {}) {
  const root = tempFolder({ ...FOUNDRY, ...files });
  const client = await startClient(root, options);
  await client.open(file);
  return { root, client };
}

describe('lenses', () => {
  it('give a tools file its total, and each tool its tokens, bill, share and Defer', async () => {
    const { client } = await opened('tools.json', {
      'tools.json': [anthropicTool('find', 1500), anthropicTool('send', 500)],
      'footprint.json': { model: 'foundry', price: { input: 3 }, frequency: { send: 0.25 } },
    });
    const lenses = await client.lenses('tools.json');
    expect(lenses.map(({ range, command }) => [range.start.line, command.title])).toEqual([
      [0, '2 tools · ~2,000 tokens · 100% of the floor'],
      [1, '~1,500 tokens · 75% of the floor · ~$4.50 per 1,000 turns, uncached'],
      [1, 'Defer (saves 1,500 tokens)'],
      [8, '~500 tokens · 25% of the floor · 0.25 calls a turn: on average ~125 tokens get used'],
      [8, 'Defer (saves 500 tokens)'],
    ]);
  });

  it('reflect every change that was sent before the request, and the disk again after a close', async () => {
    const { client } = await opened(
      'tools.json',
      { 'tools.json': [mcpTool('find')] },
      { views: true },
    );
    for (const tokens of [101, 102, 103])
      void client.type('tools.json', json([mcpTool('find', tokens)]));
    expect((await client.titles('tools.json'))[1]).toMatch(/^~103 tokens/);
    expect((await client.status()).text).toMatch(/^Floor ~103 tokens/);
    await client.close('tools.json');
    expect((await client.status()).text).toMatch(/^Floor ~100 tokens/);
  });

  it("equal the CLI's figures", async () => {
    const files = {
      'tools.json': [anthropicTool('find', 321)],
      'CLAUDE.md': 'Be brief.\n',
      'footprint.json': {},
    };
    const { client, root } = await opened('tools.json', files);
    const { surfaces, items } = reportIn(root);
    expect((await client.titles('tools.json'))[1]).toContain(`~${items[0].tokens} tokens`);
    expect((await client.status()).text).toBe(
      `Floor ~${surfaces[0].tokens} tokens · ${surfaces[0].title}`,
    );
  });

  it('show nothing on a file that is not tools', async () => {
    const { client } = await opened('package.json', {
      'package.json': { name: 'app', description: 'An app.' },
    });
    expect(await client.lenses('package.json')).toEqual([]);
    expect(await client.status()).toBeNull();
  });

  it('price an example, an untitled document and a file from elsewhere, off the floor', async () => {
    const text = json([mcpTool('demo', 40)]);
    const { client } = await opened('examples/a.json', {
      'examples/a.json': text,
      'tools.json': [mcpTool('find')],
    });
    const elsewhere = `../${tempFolder({ 'b.json': text }).split('/').at(-1)}/b.json`;
    await client.open('untitled:Untitled-1', text, 'json');
    await client.open(elsewhere);
    expect((await client.titles(elsewhere))[1]).toMatch(/^~\d+ tokens · not counted in any floor/);
    for (const file of ['examples/a.json', 'untitled:Untitled-1']) {
      expect((await client.titles(file))[1]).toBe('~40 tokens · not counted in any floor');
    }
    expect((await client.status('examples/a.json')).text).toMatch(/^Floor ~100 tokens/);
  });

  it('split a skill into its listing, its body and its references', async () => {
    const file = '.claude/skills/tidy/SKILL.md';
    const { client } = await opened(file, {
      [file]: frontmatter({ name: 'tidy', description: 'x'.repeat(40) }, 'abc\n'.repeat(30)),
      '.claude/skills/tidy/references/deep.md': 'y'.repeat(400),
    });
    expect(await client.titles(file)).toEqual([
      "~10 tokens on every turn · 100% of Claude Code's floor",
      '~30 tokens when it is used · 30 lines (limit 500)',
      '~100 more tokens in 1 file, read on demand',
    ]);
  });

  it('total an instruction file with its imports as they are typed, and price each section', async () => {
    const { client } = await opened('CLAUDE.md', {
      'CLAUDE.md': '## One\n\nSee @more.md\n\n## Two\n\nBe brief.\n',
      'more.md': 'x'.repeat(40),
    });
    await client.open('more.md', 'x'.repeat(120));
    const [total, ...sections] = await client.lenses('CLAUDE.md');
    expect(total.command.title).toBe(
      "~40 tokens on every turn · ~30 from 1 import · 100% of Claude Code's floor",
    );
    expect(sections.map(({ range }) => range.start.line)).toEqual([0, 4]);
  });

  it('follow a schema that a tool imports, and mark what is unresolved as a lower bound', async () => {
    const server = `import { z } from 'zod';
import { shape } from './shape';
server.registerTool('find', { description: 'Finds.', inputSchema: shape }, run);
server.registerTool('send', { description: await describe(), inputSchema: { to: z.string() } }, run);`;
    const shape = (text) =>
      `import { z } from 'zod';\nexport const shape = { q: z.string().describe('${text}') };`;
    const { client } = await opened('server.ts', { 'server.ts': server, 'shape.ts': shape('') });
    const tokens = async () => Number(/\d+/.exec((await client.titles('server.ts'))[1]));
    await client.open('shape.ts', shape('abcd'));
    const before = await tokens();
    await client.type('shape.ts', shape('abcd'.repeat(11)));
    expect(await tokens()).toBe(before + 10);
    expect(await client.titles('server.ts')).toContainEqual(expect.stringMatching(/^≥ \d+ tokens/));
    expect(await client.hover('server.ts', 3, 22)).toMatch(/at least.*describe/s);
  });

  it("show what a workflow's agent() calls run on, and warn where one doesn't say", async () => {
    const file = '.claude/workflows/audit.js';
    const { client } = await opened(file, {
      [file]: `export const meta = { name: 'audit', description: 'Audits.' };
await agent('Scope it.', { label: 'scope', model: 'haiku', effort: 'low' });
await agent('Refute it.', { model: 'opus' });`,
    });
    expect(await client.titles(file)).toEqual([
      'scope · model: haiku · effort: low',
      'model: opus · effort: not set',
    ]);
    await eventually(() => expect(client.codes(file)).toEqual(['EFFORT_MISSING']));
  });

  it('set a fact against its index line, and an artifact against its summary', async () => {
    const fact = (id, more = {}) =>
      frontmatter({ id, type: 'risk', title: 'Ferries', ...more }, 'x'.repeat(72));
    const [first, second] = [
      '.foundry/memory/facts/fact-0001.md',
      '.foundry/memory/facts/fact-0002.md',
    ];
    const artifact = '.foundry/blackboard/w/a.json';
    const { client } = await opened(second, {
      [first]: fact('fact-0001'),
      [second]: fact('fact-0002', { supersedes: 'fact-0001' }),
      [artifact]: { summary: 'Short.', detail: 'x'.repeat(1000) },
      '.foundry/memory/INDEX.md': '# Index\n',
    });
    expect(await client.titles(first)).toEqual([
      '~20 tokens, read on demand · replaced by a newer fact',
    ]);
    expect(await client.titles(second)).toEqual([
      '~20 tokens, read on demand · left out of the index',
    ]);
    expect(await client.titles('.foundry/memory/INDEX.md')).toContain('Rebuild Memory Index');
    await client.run('footprint.rebuildIndex');
    expect(await client.titles(second)).toEqual([
      '~20 tokens, read on demand · its line in the index takes ~8',
    ]);
    expect((await client.titles(artifact))[0]).toMatch(
      /^~261 tokens, read on demand · its summary takes ~\d\d?$/,
    );
  });

  it('show the change of a description since the last commit, and the cache miss on hover', async () => {
    const file = '.claude/skills/tidy/SKILL.md';
    const skill = (description, body) => frontmatter({ name: 'tidy', description }, body);
    const { client, root } = await opened(file, { [file]: skill('Old.', 'Body.') });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: root,
        stdio: 'ignore',
      });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'first']]) git(...args);
    const notice = async () =>
      (await client.titles(file)).find((title) => title.includes('since last commit'));

    await client.type(file, skill('Old.', 'Another body.'));
    expect(await notice()).toBeUndefined();
    await client.type(file, skill(`Old.${'word'.repeat(14)}`, 'Body.'));
    expect(await notice()).toMatch(/^~\d+ tokens on every turn · \+14 since last commit/);
    expect(await client.hover(file, 1)).toContain('costs one cache miss');
    writeFiles(root, { [file]: client.text(file) });
    await client.changedOnDisk(file);
    expect(await notice()).toContain('+14');
    git('commit', '-am', 'second');
    await eventually(async () => expect(await notice()).toBeUndefined());
    expect(await client.hover(file, 1)).not.toContain('cache miss');
    git('reset', 'HEAD~');
    await eventually(async () => expect(await notice()).toContain('+14'));
  });

  it('show a change on the tool that has it, whichever file was edited', async () => {
    const root = repository({
      'footprint.json': { model: 'foundry' },
      'texts.ts': `export const FIND = '${'word'.repeat(30)}';`,
      'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { FIND } from './texts';
const server = new McpServer({ name: 'shop' });
server.registerTool('find', { description: FIND }, run);
server.registerTool('buy', { description: 'Buys.' }, run);`,
    });
    const client = await startClient(root);
    for (const file of ['server.ts', 'texts.ts']) await client.open(file);
    await client.type('texts.ts', `export const FIND = '${'word'.repeat(10)}';`);
    await eventually(async () =>
      expect((await client.titles('server.ts')).join().match(/\S+ since last/g)).toEqual([
        '−20 since last',
      ]),
    );
  });
});

describe('inlay hints', () => {
  it('price each description and parameter, until the setting hides them', async () => {
    const tool = { ...mcpTool('find'), description: 'x'.repeat(40) };
    const { client } = await opened('tools.json', { 'tools.json': [tool] });
    const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
    const hints = () =>
      client.ask('textDocument/inlayHint', {
        textDocument: { uri: client.uri('tools.json') },
        range,
      });
    expect(await hints()).toMatchObject([{ position: { line: 3 }, label: '~10 tokens' }]);
    const settings = { footprint: { inlayHints: false } };
    await client.notify('workspace/didChangeConfiguration', { settings });
    expect(await hints()).toEqual([]);
  });
});

describe('a cancelled request', () => {
  it('is refused, and the next is answered', async () => {
    const { client } = await opened('tools.json', { 'tools.json': [mcpTool('find')] });
    const cancel = new CancellationTokenSource();
    const params = { textDocument: { uri: client.uri('tools.json') } };
    const reply = client.ask('textDocument/codeLens', params, cancel.token);
    cancel.cancel();
    await expect(reply).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
    expect(await client.lenses('tools.json')).not.toEqual([]);
  });
});

describe('the hover', () => {
  it('breaks a tool down, heaviest first, and names the model', async () => {
    const properties = {
      short: { type: 'string' },
      long: { type: 'string', description: 'Many words. '.repeat(20) },
    };
    const tool = {
      name: 'find',
      description: 'Finds things. '.repeat(6),
      input_schema: { type: 'object', properties },
    };
    const { client } = await opened('tools.json', {
      'tools.json': [tool],
      'footprint.json': { model: 'gpt-4o' },
    });
    const hover = await client.hover('tools.json', 2, 6);
    const labels = [...hover.matchAll(/^\| (\w+).* \| \d+ \|$/gm)].map(([, label]) => label);
    expect(labels.slice(0, 2)).toEqual(['long', 'description']);
    expect(labels).toEqual(expect.arrayContaining(['short', 'name']));
    expect(hover.replaceAll('\\', '')).toContain('Counted for gpt-4o');
  });

  it('keeps Markdown, HTML, icons and command links as text', async () => {
    const name = '[x](command:evil) <b>$(zap)|*';
    const { client } = await opened('tools.json', {
      'tools.json': [
        { ...mcpTool(name), inputSchema: { type: 'object', properties: { [name]: {} } } },
      ],
    });
    const hover = await client.hover('tools.json', 2, 6);
    expect(hover).toContain('evil');
    expect(hover).not.toMatch(/(?<!\\)[[<]|\$\\?\(/);
  });
});

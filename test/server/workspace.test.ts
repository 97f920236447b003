import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { footprint, textOf } from '../support/cli';
import { eventually, startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { anthropicTool, frontmatter, mcpTool } from '../support/samples';

const FOUNDRY = { 'footprint.json': { model: 'foundry' } };
const rows = (nodes) =>
  nodes.map(({ label, description }) => (description ? `${label}: ${description}` : label));

describe('diagnostics', () => {
  it('cover closed files, link to their entry, and go with the file', async () => {
    const root = tempFolder({ ...FOUNDRY, 'src/tools.json': [anthropicTool('huge', 1001)] });
    const client = await startClient(root);
    await eventually(() => expect(client.codes('src/tools.json')).toEqual(['TOOL_TOO_LARGE']));
    const [{ range, codeDescription }] = client.diagnostics('src/tools.json');
    expect(range).toEqual({ start: { line: 2, character: 12 }, end: { line: 2, character: 18 } });
    const link = new URL(codeDescription.href);
    const line = Number(/\d+/.exec(link.hash)) - 1;
    expect(readFileSync(fileURLToPath(link), 'utf8').split('\n')[line]).toBe('### TOOL_TOO_LARGE');

    rmSync(join(root, 'src'), { recursive: true });
    await client.changedOnDisk('src');
    await eventually(() => expect(client.codes('src/tools.json')).toEqual([]));
  });
});

describe('redrawing', () => {
  it('leaves the views alone while a file with no items is typed in', async () => {
    const root = tempFolder({ ...FOUNDRY, 'tools.json': [mcpTool('one')], 'app.ts': '' });
    const client = await startClient(root, { views: true });
    await Promise.all([client.open('app.ts'), client.open('tools.json')]);
    await eventually(() =>
      expect([client.codes('app.ts'), client.codes('tools.json'), client.redraws.at(-1)]).toEqual([
        [],
        [],
        'lenses',
      ]),
    );
    const redrawsAfter = async (file, text) => {
      client.redraws.length = 0;
      await client.type(file, text);
      await eventually(() => expect(client.redraws).toContain('lenses'));
      return client.redraws;
    };
    expect(await redrawsAfter('app.ts', 'export const a = 1;')).not.toContain('views');
    expect(await redrawsAfter('tools.json', '[]')).toContain('views');
  });

  it('goes on while something writes to the disk without a pause', async () => {
    const root = tempFolder({ ...FOUNDRY, 'tools.json': [] });
    const client = await startClient(root);
    await client.open('tools.json');
    await eventually(() => expect(client.codes('tools.json')).toEqual([]));
    await client.type('tools.json', JSON.stringify([anthropicTool('huge', 1001)]));
    await eventually(async () => {
      await client.changedOnDisk('build.log');
      expect(client.codes('tools.json')).toEqual(['TOOL_TOO_LARGE']);
    });
  });
});

describe('projects', () => {
  it('keep a floor for each folder of a workspace, as folders come and go', async () => {
    const root = tempFolder({
      'a/footprint.json': { model: 'foundry' },
      'a/tools.json': [mcpTool('one', 100)],
      'b/footprint.json': { model: 'foundry' },
      'b/tools.json': [mcpTool('two', 200)],
    });
    const client = await startClient(root, {}, [join(root, 'a'), join(root, 'b')]);
    expect((await client.status('b/tools.json')).text).toMatch(/^Floor ~200 tokens/);
    expect(rows(await client.tree('floor'))).toEqual([
      '~100 · a: Tools in this project',
      '~200 · b: Tools in this project',
    ]);
    const removed = [{ uri: pathToFileURL(join(root, 'a')).href, name: '' }];
    await client.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed } });
    expect(rows(await client.tree('floor'))).toEqual(['~200 · Tools in this project']);
  });

  it("show the active package's floor, and offer to make it a project", async () => {
    const root = tempFolder({
      ...FOUNDRY,
      'packages/a/package.json': {},
      'packages/a/tools.json': [mcpTool('one', 100)],
      'packages/b/package.json': {},
      'packages/b/tools.json': [mcpTool('two', 200)],
    });
    const client = await startClient(root);
    await client.open('packages/a/tools.json');
    expect((await client.status('packages/a/tools.json')).text).toBe(
      'Floor ~100 tokens · Tools in a',
    );
    client.answerWith('Give It Its Own');
    await client.run('footprint.pin', { uri: client.uri('packages/a/tools.json') });
    expect(JSON.parse(textOf(root, 'packages/a/footprint.json'))).toMatchObject({
      model: 'foundry',
      budgets: { surfaces: { 'library:root': { floor: 100 } } },
    });
    expect((await client.status('packages/a/tools.json')).text).toContain(
      'within its budget of 100',
    );
    expect((await client.status()).text).toMatch(/^Floor ~200 tokens/);
  });

  it('drop a file that was deleted while it stayed open', async () => {
    const root = tempFolder({
      ...FOUNDRY,
      'a.json': [mcpTool('one', 100)],
      'b.json': [mcpTool('two', 200)],
    });
    const client = await startClient(root);
    await client.open('a.json');
    rmSync(join(root, 'a.json'));
    await client.changedOnDisk('a.json');
    expect((await client.status()).text).toMatch(/^Floor ~200 tokens/);
    expect((await client.titles('a.json'))[1]).toContain('not counted in any floor');
  });

  it('preview another model at once, and judge the budget in the pinned one', async () => {
    const root = tempFolder({
      'footprint.json': { model: 'foundry', budgets: { surfaces: { 'library:root': 100 } } },
      'a.json': [mcpTool('one', 100)],
    });
    const client = await startClient(root);
    const preview = (model) => {
      client.onRequest('footprint/pick', ({ options }) => [
        options.findIndex(({ label, alwaysShow }) => label.endsWith(` ${model}`) || alwaysShow),
      ]);
      client.onRequest('footprint/input', () => model);
      return client.ask('footprint/previewModel', {});
    };
    await preview('claude-sonnet-5');
    expect(await client.status()).toMatchObject({
      text: expect.stringMatching(/^Floor ~\d{3} tokens · [\w ]+ · preview in claude-sonnet-5$/),
      state: 'fine',
    });
    await expect(preview('llama')).rejects.toThrow('llama');
    await preview('foundry');
    expect((await client.status()).text).toMatch(/^Floor ~100 tokens .* within its budget of 100$/);
  });
});

describe('surfaces', () => {
  it('are saved from a tag in the tree, and then have a floor of their own', async () => {
    const readOnly = { ...mcpTool('look', 30), annotations: { readOnlyHint: true } };
    const root = tempFolder({ ...FOUNDRY, 'tools.json': [readOnly, mcpTool('change', 60)] });
    const client = await startClient(root, { views: true });
    const [byTag] = await client.tree('floor', (await client.tree('floor'))[0]);
    const [group] = await client.tree('floor', byTag);
    expect([rows([group]), group.action]).toEqual([['~30 · readOnly: 1 tool'], 'saveSurface']);
    await client.run('footprint.saveSurface', group.target);
    expect(JSON.parse(textOf(root, 'footprint.json')).surfaces).toEqual({
      readOnly: { of: 'library:root', tags: ['readOnly'] },
    });
    expect(client.messages).toEqual([expect.stringContaining('Its floor is ~30 tokens.')]);
  });

  it('follow the host that is switched to, and back', async () => {
    const files = { 'CLAUDE.md': 'x'.repeat(40), 'AGENTS.md': 'y'.repeat(80) };
    const client = await startClient(tempFolder({ ...FOUNDRY, ...files }), { views: true });
    const switchTo = async (title) => {
      client.answerWith(title);
      await client.run('footprint.switchHost');
      return (await client.status('CLAUDE.md')).text;
    };
    expect(await switchTo('Codex')).toBe('Floor ~20 tokens · Codex · preview');
    expect(await switchTo('Claude Code')).toBe('Floor ~10 tokens · Claude Code');
  });
});

describe('the trees', () => {
  it('list surfaces, then items, heaviest first, with personal files apart', async () => {
    writeFiles(process.env.CLAUDE_CONFIG_DIR, { 'CLAUDE.md': 'x'.repeat(400) });
    const root = tempFolder({
      ...FOUNDRY,
      'tools.json': [mcpTool('small', 30), mcpTool('$(zap)', 60)],
      '.claude/agents/helper.md': frontmatter({
        name: 'helper',
        description: 'x'.repeat(40),
        model: 'haiku',
        effort: 'low',
      }),
    });
    const client = await startClient(root, { views: true });
    const roots = await client.tree('floor');
    expect(rows(roots)).toEqual(['~90 · Tools in this project', '~10 · Claude Code']);
    const tools = await client.tree('floor', roots[0]);
    expect(rows(tools)).toEqual(['~60 · $\u200b(zap)', '~30 · small']);
    expect(tools[0].place).toEqual({ uri: client.uri('tools.json'), line: 8 });
    const [total] = await client.tree('floor', roots[1]);
    expect(rows(await client.tree('floor', total)).slice(0, 2)).toEqual([
      '~10 · This project',
      '~100 · Your own files: 1 instruction file',
    ]);
  });

  it("account for a memory, its subagents' returns and what a prompt retrieves", async () => {
    const returned = (tokens) =>
      JSON.stringify({ ts: '2026-01-01', kind: 'subagent_return', agent: 'scout', tokens });
    const root = tempFolder({
      ...FOUNDRY,
      '.foundry/memory/INDEX.md': 'x'.repeat(40),
      '.foundry/memory/facts/fact-0001.md': frontmatter(
        { id: 'fact-0001', type: 'risk', title: 'Ferries' },
        'x'.repeat(152),
      ),
      '.foundry/metrics/events.jsonl': [100, 200, 300, 400, 901].map(returned).join('\n'),
    });
    const client = await startClient(root);
    expect(rows(await client.tree('memory'))).toEqual([
      '~10 · Index: on every turn',
      '~40 · Facts: read on demand',
      '~30 · Saved by the index: 75% of all memory',
      'Subagent replies: 5 logged · 1 too long',
    ]);
    const preview = await client.ask('footprint/retrieval', { prompt: 'When do ferries sail?' });
    expect(preview.slice(1)).toMatchObject([
      { label: 'Ferries', description: expect.stringMatching(/^match score 3 · ~\d+ tokens$/) },
    ]);
  });
});

describe('measuring a server', () => {
  const server = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-memory/dist/index.js',
  );
  const config = {
    mcpServers: { memory: { command: process.execPath, args: [server], alwaysLoad: true } },
  };

  it('starts it only after its command was shown and accepted, then offers its switch', async () => {
    const root = tempFolder({ ...FOUNDRY, '.mcp.json': config });
    const client = await startClient(root);
    await client.open('.mcp.json');
    const [summary, { command }] = await client.lenses('.mcp.json');
    expect([summary.command.title, command.title]).toEqual(['not measured', 'Measure MCP Server']);

    await client.run(command.command, command.arguments[0]);
    expect(client.messages).toEqual([expect.stringContaining(server)]);
    expect(existsSync(join(root, '.footprint'))).toBe(false);

    client.answerWith('Start and measure');
    await client.run(command.command, command.arguments[0]);
    const resident = async () =>
      Number(/sends ~([\d,]+)/.exec((await client.titles('.mcp.json'))[0])[1].replace(',', ''));
    expect((await client.titles('.mcp.json'))[0]).toMatch(
      /^9 tools · ~[\d,]+ tokens with all of them loaded · Claude Code sends ~[\d,]+ on every turn$/,
    );
    const before = await resident();
    const title = await client.fix('.mcp.json', '"memory"', 'alwaysLoad');
    expect(title.replace(',', '')).toContain(`saves ${before - (await resident())} tokens`);
  });

  it("asks for a config's inputs, and keeps their values out of the snapshot", async () => {
    const memory = { command: process.execPath, args: [server], env: { TOKEN: '${input:key}' } };
    const inputs = [{ id: 'key', type: 'promptString', description: 'Key', password: true }];
    const root = tempFolder({ '.vscode/mcp.json': { inputs, servers: { memory } } });
    const client = await startClient(root, {
      views: true,
      inputs: { 'memory: Key': 's3cret-value' },
    });
    client.answerWith('Start and measure');
    await client.run('footprint.measureServer');
    const snapshot = textOf(root, '.footprint/servers/memory.json');
    expect(JSON.parse(snapshot).tools).toHaveLength(9);
    expect(snapshot + client.messages.join()).not.toContain('s3cret-value');
  });

  it('starts nothing whose command is too long to show', async () => {
    const memory = { command: process.execPath, args: [server, 'long '.repeat(200)] };
    const root = tempFolder({ '.mcp.json': { mcpServers: { memory } } });
    const client = await startClient(root);
    client.answerWith('Start and measure');
    await client.run('footprint.measureServer');
    expect(client.messages).toEqual([expect.stringContaining('too long to show')]);
  });

  it('starts nothing in Restricted Mode', async () => {
    const root = tempFolder({ '.mcp.json': config });
    const client = await startClient(root, { trusted: false });
    client.answerWith('Start and measure');
    await client.run('footprint.measureServer');
    expect(client.messages).toEqual([expect.stringContaining('Restricted Mode')]);
    expect(existsSync(join(root, '.footprint'))).toBe(false);
  });
});

it('judges a package that is opened by itself as CI does, with the files above it', async () => {
  const root = tempFolder({ 'CLAUDE.md': 'Be brief. '.repeat(200), 'app/CLAUDE.md': 'Ours.' });
  footprint(root, ['pin', 'app']);
  writeFiles(root, { 'app/CLAUDE.md': 'Ours, and longer.' });
  const client = await startClient(join(root, 'app'));
  await eventually(() => expect(client.codes('CLAUDE.md')).toEqual(['FLOOR_BUDGET_EXCEEDED']));
});

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { footprint, textOf } from '../support/cli';
import { eventually, startClient } from '../support/client';
import { tempFolder } from '../support/folder';
import { anthropicTool, chatTool, frontmatter, mcpTool } from '../support/samples';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const floorOf = async (client) =>
  Number(/[\d,]+/.exec((await client.status()).text)[0].replace(',', ''));

async function opened(file, files) {
  const root = tempFolder({ 'footprint.json': { model: 'foundry' }, ...files });
  const client = await startClient(root);
  await client.open(file);
  return { root, client };
}

describe('quick-fixes', () => {
  it.each([
    ['clean', (text) => text],
    [
      'CRLF with a byte-order mark, on one line',
      (text) => `\ufeff${text.replace(/\n\s*/g, ' ')}\r\n`,
    ],
  ])(
    'defer a tool by what the title says, and load it again, in a file that is %s',
    async (_, saved) => {
      const text = saved(json([anthropicTool('keep'), anthropicTool('rare', 900)]));
      const { client } = await opened('tools.json', { 'tools.json': text, 'footprint.json': {} });
      const before = await floorOf(client);
      const title = await client.fix('tools.json', '"rare"', 'Defer this tool');
      expect(title).toContain(`saves ${before - (await floorOf(client))} tokens a turn`);
      expect(JSON.parse(client.text('tools.json').trim())).toContainEqual(
        expect.objectContaining({ name: 'rare', defer_loading: true }),
      );
      await client.fix('tools.json', '"rare"', 'Load Always');
      expect(client.text('tools.json')).toBe(text);
    },
  );

  it("are offered from the indentation of a tool's first line, and can turn it into a skill", async () => {
    const { client, root } = await opened('tools.json', { 'tools.json': [mcpTool('find_order')] });
    await client.fix('tools.json', '  {', 'Turn This Tool into a Skill');
    expect(textOf(root, '.claude/skills/find-order/SKILL.md')).toContain('name: find-order\n');
    expect(client.messages).toEqual([expect.stringContaining('sends ~100 tokens on every turn')]);
  });

  it('create the config for a tool that has no switch', async () => {
    const root = tempFolder({ 'tools.json': [chatTool('keep'), chatTool('rare')] });
    const client = await startClient(root);
    await client.open('tools.json');
    expect((await client.titles('tools.json')).join()).not.toContain('Defer');
    await client.run('footprint.defer', {
      uri: client.uri('tools.json'),
      ids: ['tools.json#rare'],
    });
    expect(JSON.parse(client.text('footprint.json'))).toEqual({ deferred: ['rare'] });
    expect((await client.titles('tools.json')).at(-1)).toBe('Load Always');
  });

  it('pin a first budget, raise it, and lower it after a saving', async () => {
    const { client, root } = await opened('tools.json', {
      'tools.json': [anthropicTool('keep'), anthropicTool('rare', 400)],
    });
    expect(await client.status()).toMatchObject({ pin: { title: 'Set Budget' } });
    await client.fix('tools.json', '"keep"', 'Set Budget to today');
    expect(footprint(root, ['check']).code).toBe(0);
    expect(await client.status()).toMatchObject({
      text: 'Floor ~500 tokens · Tools in this project · within its budget of 500',
      state: 'fine',
    });
    expect(await client.status()).not.toHaveProperty('pin');

    await client.type('tools.json', json([anthropicTool('keep', 101), anthropicTool('rare', 400)]));
    expect(await client.status()).toMatchObject({
      text: expect.stringMatching(/^Floor ~501 .* 1 over its budget of 500$/),
      state: 'error',
      pin: { title: 'Set Budget to 501' },
    });
    await eventually(() => expect(client.codes('tools.json')).toContain('FLOOR_BUDGET_EXCEEDED'));
    await client.fix('tools.json', '"keep"', 'Set Budget to 501');
    await eventually(() =>
      expect(client.codes('tools.json')).not.toContain('FLOOR_BUDGET_EXCEEDED'),
    );

    await client.fix('tools.json', '"rare"', 'Defer this tool');
    expect(await client.status()).toMatchObject({
      text: expect.stringMatching(/^Floor ~101 .* 400 under its budget of 501$/),
      state: 'warning',
      pin: { title: 'Set Budget to 101' },
    });
    await client.fix('tools.json', '"rare"', 'to keep the saving');
    expect(await client.status()).toMatchObject({
      text: expect.stringContaining('within its budget of 101'),
      state: 'fine',
    });
  });

  it('never write over a config that does not parse', async () => {
    const { client, root } = await opened('tools.json', {
      'tools.json': [chatTool('rare')],
      'footprint.json': '{\n"model": }',
    });
    await client.run('footprint.pin');
    expect(client.messages).toEqual([expect.stringContaining('footprint.json:2')]);
    expect((await client.actions('tools.json', '"rare"')).filter(({ edit }) => edit)).toEqual([]);
    expect(textOf(root, 'footprint.json')).toBe('{\n"model": }');
  });

  it('add model and effort from the routing table, naming the kind of work', async () => {
    const file = '.claude/agents/helper.md';
    const { client } = await opened(file, {
      [file]: frontmatter({ name: 'helper', description: 'Helps.' }),
    });
    const titles = (await client.actions(file, 'helper'))
      .map(({ title }) => title)
      .filter((title) => title.startsWith('Set model'));
    expect(
      titles.map((title) => /model: (\w+), effort: (\w+) \(for \w/.exec(title).slice(1).join('/')),
    ).toEqual(['haiku/low', 'sonnet/medium', 'opus/high', 'opus/xhigh']);
    await client.fix(file, 'helper', 'sonnet');
    expect(client.text(file)).toBe(
      frontmatter({ name: 'helper', description: 'Helps.', model: 'sonnet', effort: 'medium' }),
    );
  });

  it('make a skill manual-only, and move a section to references/', async () => {
    const file = '.claude/skills/tidy/SKILL.md';
    const body = `## Short\n\nHi.\n\n## Long\n\n${'Detail. '.repeat(100)}\n`;
    const { client } = await opened(file, {
      [file]: frontmatter({ name: 'tidy', description: 'x'.repeat(40) }, body),
    });
    const onUse = async () => Number(/\d+/.exec((await client.titles(file))[1]));
    const before = await onUse();
    const title = await client.fix(file, 'Detail', 'Move this section to references/');
    expect(title).toContain(`saves ${before - (await onUse())} tokens`);
    expect(client.text(file)).toContain('](references/long.md)');
    expect(client.text('.claude/skills/tidy/references/long.md')).toContain('Detail. Detail.');

    expect(await client.fix(file, 'tidy', 'manual-only')).toContain('saves 10 tokens');
    expect(await floorOf(client)).toBe(0);
  });

  it('defer all cold tools as one edit', async () => {
    const { client } = await opened('tools.json', {
      'tools.json': [anthropicTool('keep'), anthropicTool('one_', 400), anthropicTool('two_', 400)],
      'footprint.json': { model: 'foundry', frequency: { one_: 0, two_: 0.01 } },
    });
    await eventually(() => expect(client.codes('tools.json')).toEqual(['COLD_TOOL', 'COLD_TOOL']));
    expect((await client.actions('tools.json', '"one_"'))[0]).toMatchObject({
      title: expect.stringMatching(/^Defer this tool/),
      isPreferred: true,
    });
    expect(await client.fix('tools.json', '"one_"', 'Defer Rarely Used Tools')).toContain(
      'saves 800 tokens',
    );
    expect(await floorOf(client)).toBe(100);
  });
});

describe('messages', () => {
  it("name the editor's command, and run it from their button", async () => {
    const root = tempFolder({ 'tools.json': [anthropicTool('keep')], 'footprint.lock': '<<<' });
    const client = await startClient(root, { views: true });
    await eventually(() => expect(client.codes('footprint.lock')).toEqual(['LOCK_INVALID']));
    expect(client.diagnostics('footprint.lock')[0].message).toContain('Run "Set Budget"');
    client.answerWith('Import Usage');
    await client.run('footprint.deferCold');
    await eventually(() => expect(client.messages.at(-1)).toContain('No log was found'));
    expect(client.messages.join()).not.toMatch(/footprint (usage|pin)/);
  });

  it('mark an overrun in the file that a link leads to, and offer to raise it there', async () => {
    const root = tempFolder({ 'footprint.json': { model: 'foundry' }, 'AGENTS.md': 'Be brief.\n' });
    symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
    footprint(root, ['pin']);
    const client = await startClient(root);
    await client.open('AGENTS.md');
    await client.type('AGENTS.md', 'Be brief.\n\nAnd kind to everyone.\n');
    await eventually(() => expect(client.codes('AGENTS.md')).toContain('FLOOR_BUDGET_EXCEEDED'));
    expect((await client.actions('AGENTS.md', 'kind'))[0].title).toMatch(
      /^Set Budget to 9 .*up from 3/,
    );
  });
});

describe('completion', () => {
  it('offers models and efforts in frontmatter, and nowhere else', async () => {
    const file = '.claude/agents/helper.md';
    const text = '---\nname: helper\ndescription: Helps.\nmodel: so\neffort:\n---\nmodel: \n';
    const { client } = await opened(file, { [file]: text });
    const models = await client.completions(file, 3, 9);
    expect(models.map(({ label }) => label)).toEqual([
      'haiku',
      'sonnet',
      'opus',
      'fable',
      'inherit',
    ]);
    expect(models[1].textEdit.range).toEqual({
      start: { line: 3, character: 7 },
      end: { line: 3, character: 9 },
    });
    expect((await client.completions(file, 4, 7))[0]).toMatchObject({
      label: 'low',
      textEdit: { newText: ' low' },
    });
    expect(await client.completions(file, 6, 7)).toEqual([]);
  });
});

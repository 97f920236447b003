import { describe, expect, test } from 'vitest';
import { listedReader } from '../../../src/core/readers/markdown/listed-reader';
import { readWith, textAt } from '../../support/reading';

const SKILL = '.claude/skills/pdf/SKILL.md';
const doc = (extra = '') => `---\nname: pdf\ndescription: Reads PDFs.\n${extra}---\n\n# PDF\nGo.\n`;
const json = JSON.stringify;

async function read(file, text, others = {}, host = 'claude-code') {
  const reading = await readWith(listedReader, file, { [file]: text, ...others }, { host });
  return { entry: reading.entries[0], problems: reading.problems };
}
const loadOf = async (...args) => (await read(...args)).entry.load;

describe('a skill', () => {
  test('is a listing and a body, with exact ranges', async () => {
    const text = doc('model: haiku\neffort:\n');
    const { entry, problems } = await read(SKILL, text);
    expect(entry).toMatchObject({
      kind: 'skill',
      name: 'pdf',
      load: 'always',
      listing: '- pdf: Reads PDFs.',
      body: '\n# PDF\nGo.\n',
      bodyLines: 2,
      canBeManual: true,
      routing: { model: { text: 'haiku' }, effort: { text: undefined } },
    });
    expect(textAt(text, entry.nameRange)).toBe('pdf');
    expect(textAt(text, entry.bodyRange)).toBe(entry.body);
    expect(textAt(text, entry.routing.model.valueRange)).toBe('haiku');
    expect(problems).toEqual([]);
  });

  test('with no frontmatter takes the name of its folder and its first paragraph', async () => {
    const { entry, problems } = await read(SKILL, 'Fills forms.\n\nMore.\n');
    expect([entry.listing, problems]).toEqual(['- pdf: Fills forms.', []]);
  });

  test('with no description is marked where the host needs one', async () => {
    const { problems } = await read('.agents/skills/pdf/SKILL.md', 'Text\n', {}, 'codex');
    expect(problems).toMatchObject([{ code: 'FRONTMATTER_INVALID' }]);
  });

  test('is listed the way the chosen host does it', async () => {
    const listing = async (host) =>
      (await read('s/SKILL.md', doc('when_to_use: Forms\n'), {}, host)).entry.listing;
    expect(await listing('claude-code')).toBe('- pdf: Reads PDFs. - Forms');
    expect(await listing('codex')).toBe('- pdf: (file: s/SKILL.md)');
    expect(await listing('copilot')).toContain('<description>Reads PDFs.</description>');
  });

  test.each([
    ['claude-code', 1536, {}],
    ['codex', 1024, {}],
    ['claude-code', 50, { '.claude/settings.json': json({ skillListingMaxDescChars: 50 }) }],
  ])('is cut by %s one character past %i', async (host, cap, settings) => {
    const text = (length) => `---\ndescription: ${'x'.repeat(length)}\n---\n`;
    expect((await read(SKILL, text(cap), settings, host)).problems).toEqual([]);
    const { entry, problems } = await read(SKILL, text(cap + 1), settings, host);
    expect(entry.description).toBe(`${'x'.repeat(cap - 1)}…`);
    expect(problems).toMatchObject([{ code: 'DESCRIPTION_TRUNCATED' }]);
    expect(textAt(text(cap + 1), problems[0].range)).toBe('x'.repeat(cap + 1));
  });

  test.each([
    ['disable-model-invocation: true', 'claude-code', 'on-demand', false],
    ['disable-model-invocation: "Yes"', 'copilot', 'on-demand', false],
    ['disable-model-invocation: false', 'claude-code', 'always', true],
    ['disable-model-invocation: true', 'cline', 'always', false],
    ['user-invocable: false', 'claude-code', 'always', true],
    ['paths: src/**', 'claude-code', 'on-demand', false],
  ])('with %s under %s is %s', async (line, host, load, canBeManual) => {
    expect((await read(SKILL, doc(`${line}\n`), {}, host)).entry).toMatchObject({
      load,
      canBeManual,
    });
  });

  test.each([
    ['name-only', 'always', '- pdf'],
    ['user-invocable-only', 'on-demand', '- pdf: Reads PDFs.'],
    ['off', 'optional', '- pdf: Reads PDFs.'],
  ])('overridden as %s is %s', async (pdf, load, listing) => {
    const settings = { '.claude/settings.json': json({ skillOverrides: { pdf } }) };
    expect((await read(SKILL, doc(), settings)).entry).toMatchObject({ load, listing });
  });

  test('named constructor is not overridden by every object', async () => {
    const settings = { '.claude/settings.json': json({ skillOverrides: {} }) };
    expect(await loadOf('skills/constructor/SKILL.md', 'Text', settings)).toBe('always');
  });

  test.each(['.claude/settings.local.json', '~/.claude/settings.json'])(
    'follows %s only if it is personal too',
    async (file) => {
      const settings = { [file]: json({ skillOverrides: { pdf: 'off' } }) };
      expect(await loadOf(SKILL, doc(), settings)).toBe('always');
      expect(await loadOf(`~/${SKILL}`, doc(), settings)).toBe('optional');
    },
  );

  test('can opt out of the listing of Codex', async () => {
    const file = '.agents/skills/pdf/SKILL.md';
    const policy = {
      '.agents/skills/pdf/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    };
    const config = `[[skills.config]]\npath = "/repo/${file}"\nenabled = false\n`;
    expect(await loadOf(file, doc(), policy, 'codex')).toBe('on-demand');
    expect(await loadOf(file, doc(), policy, 'cursor')).toBe('always');
    expect(await loadOf(file, doc(), { '.codex/config.toml': config }, 'codex')).toBe('optional');
    expect(await loadOf(file, doc(), { '~/.codex/config.toml': config }, 'codex')).toBe('always');
  });
});

describe('agents and commands', () => {
  test.each([
    ['', 'All tools'],
    ['tools: Read,Grep\n', 'Read, Grep'],
    ['tools:\n  - Read\n  - Bash\ndisallowedTools: Bash\n', 'Read'],
    ['disallowedTools: [Bash]\n', 'All tools except Bash'],
  ])('an agent with %j lists %s', async (lines, tools) => {
    const { entry } = await read('.claude/agents/team/x.md', doc(lines));
    expect(entry.listing).toBe(`- pdf: Reads PDFs. (Tools: ${tools})`);
  });

  test.each([
    ['.claude/agents/x.md', 'agent', 'pdf', 'claude-code', 'always'],
    ['catalog/agents/x.md', 'agent', 'pdf', 'claude-code', 'always'],
    ['anywhere/x.agent.md', 'agent', 'pdf', 'copilot', 'always'],
    ['.github/agents/x.md', 'agent', 'pdf', 'copilot', 'always'],
    ['~/.gemini/agents/x.md', 'agent', 'pdf', 'gemini', 'always'],
    ['.claude/commands/git/sync.md', 'command', 'git:sync', 'claude-code', 'always'],
    ['.cursor/commands/sync.md', 'command', 'sync', 'cursor', 'on-demand'],
    ['.github/prompts/sync.prompt.md', 'command', 'sync', 'copilot', 'on-demand'],
    ['~/.codex/prompts/sync.md', 'command', 'sync', 'codex', 'on-demand'],
  ])('%s is the %s %s', async (file, kind, name, dialect, load) => {
    expect((await read(file, doc(), {}, dialect)).entry).toMatchObject({
      kind,
      name,
      dialect,
      load,
    });
  });

  test('a Gemini CLI command is its prompt', async () => {
    const { entry } = await read(
      '.gemini/commands/plan.toml',
      'prompt = """\nPlan it."""\n',
      {},
      'gemini',
    );
    expect(entry).toMatchObject({ name: 'plan', body: 'Plan it.', load: 'on-demand' });
  });

  test.each([
    ['skills/pdf/agents/grader.md', '# Grader\n'],
    ['.claude/agents/README.md', '# Our agents\n'],
    ['docs/agents/intro.md', doc()],
    ['guide/agents/intro.md', doc('title: Intro\n')],
    ['guide/agents/intro.md', '---\ndescription: A page\n---\n'],
    ['docs/commands/run.md', doc()],
    ['docs/skill.md', doc()],
    ['src/prompts/x.md', doc()],
  ])('%s with %j is nothing', async (file, text) => {
    expect(await read(file, text)).toEqual({ entry: undefined, problems: [] });
  });

  test('an agent with no description is marked', async () => {
    const { problems } = await read('.claude/agents/x.md', '---\nname: x\n---\n');
    expect(problems[0].message).toContain('no "description"');
  });
});

describe('a plugin', () => {
  const file = 'plugins/docs/skills/pdf/SKILL.md';
  const manifest = { 'plugins/docs/.claude-plugin/plugin.json': json({ name: 'office' }) };
  const enabling = (id, value = true) => json({ enabledPlugins: { [id]: value } });

  test('is optional until the committed settings enable it', async () => {
    const load = (settings) => loadOf(file, doc(), { ...manifest, ...settings });
    expect((await read(file, doc(), manifest)).entry).toMatchObject({
      load: 'optional',
      name: 'pdf',
      listedName: 'office:pdf',
      listing: '- office:pdf: Reads PDFs.',
      plugin: 'plugins/docs',
    });
    expect(await load({ '.claude/settings.json': enabling('office@shop') })).toBe('always');
    expect(await load({ '.claude/settings.json': enabling('office@shop', false) })).toBe(
      'optional',
    );
    expect(await load({ '.claude/settings.local.json': enabling('office@shop') })).toBe('optional');
  });

  test('needs no manifest where the marketplace lists it', async () => {
    const plugins = [{ name: 'papers', source: './plugins/docs/' }];
    const shop = { '.claude-plugin/marketplace.json': json({ plugins }) };
    const { entry } = await read('plugins/docs/commands/fill.md', doc(), shop);
    expect(entry).toMatchObject({ kind: 'command', listedName: 'papers:fill', load: 'optional' });
    const enabled = { ...shop, ...manifest, '.claude/settings.json': enabling('papers@shop') };
    expect(await loadOf(file, doc(), enabled)).toBe('always');
  });

  test("at the project's root is resident, and its .claude folder is no part of it", async () => {
    const root = { '.claude-plugin/plugin.json': json({ name: 'office' }) };
    const { entry } = await read('skills/pdf/SKILL.md', doc(), root);
    expect(entry).toMatchObject({ load: 'always', listedName: 'office:pdf', loose: true });
    expect((await read(SKILL, doc(), root)).entry.listedName).toBe('pdf');
  });
});

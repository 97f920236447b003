import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Project } from '../../src/core/project/project';
import { CODES } from '../../src/core/base/codes';
import { diagnose } from '../../src/core/rules/diagnose';
import { memoryFiles, readAsset, textAt } from '../support/reading';
import { anthropicTool, frontmatter } from '../support/samples';

const AGENT = '.claude/agents/helper.md';
const SKILL = '.claude/skills/tidy/SKILL.md';
const agent = (fields = {}) => frontmatter({ name: 'helper', description: 'Helps.', ...fields });
const skill = (fields = {}, body = undefined) =>
  frontmatter({ name: 'tidy', description: 'Tidies.', ...fields }, body);

/** Each diagnostic as its severity, code and the text that it underlines. */
async function found(files, config = {}, open = []) {
  const texts = { 'footprint.json': JSON.stringify({ model: 'foundry', ...config }), ...files };
  const project = new Project({ disk: memoryFiles(texts), readAsset });
  for (const file of open) project.setText(file, texts[file]);
  await project.settled();
  const diagnostics = diagnose(project);
  const rows = diagnostics.map(
    ({ severity, code, file, range }) => `${severity} ${code} ${textAt(texts[file] ?? '', range)}`,
  );
  return Object.defineProperty(rows, 'messages', {
    value: diagnostics.map(({ message }) => message),
  });
}

describe('sizes', () => {
  it('marks a tool over the limit, and not one at it', async () => {
    const tools = JSON.stringify([anthropicTool('fits', 1000), anthropicTool('over', 1001)]);
    expect(await found({ 'tools.json': tools })).toEqual(['warning TOOL_TOO_LARGE "over"']);
    expect(await found({ 'tools.json': tools }, { limits: { toolTokens: 1001 } })).toEqual([]);
  });

  it.each([
    ['500 lines', 'a\n'.repeat(500), []],
    ['501 lines', 'a\n'.repeat(501), ['warning SKILL_TOO_LONG tidy']],
    ['5,000 tokens', 'a'.repeat(20_000), []],
    ['5,001 tokens', 'a'.repeat(20_001), ['warning SKILL_TOO_LONG tidy']],
  ])('judges a skill body of %s', async (_, body, expected) => {
    expect(await found({ [SKILL]: skill({}, body) })).toEqual(expected);
  });

  it('warns once where the host will cut the skill listing, unless its budget is raised', async () => {
    const skills = Object.fromEntries(
      [...'abcdefghi'].map((name, at) => [
        `.claude/skills/${name}/SKILL.md`,
        skill({ name, description: 'x'.repeat(900 + at) }),
      ]),
    );
    const config = { model: 'claude-haiku-4-5' };
    expect(await found(skills, config)).toEqual(['warning LISTING_TRUNCATED i']);
    expect(
      await found(
        { ...skills, '.claude/settings.json': '{"skillListingBudgetFraction": 0.02}' },
        config,
      ),
    ).toEqual([]);
  });
});

describe('model and effort', () => {
  const MISSING = ['warning EFFORT_MISSING helper', 'warning MODEL_MISSING helper'];

  it('reports missing keys in an open agent, and in a closed one only on request', async () => {
    expect(await found({ [AGENT]: agent() })).toEqual([]);
    expect(await found({ [AGENT]: agent() }, {}, [AGENT])).toEqual(MISSING);
    expect(await found({ [AGENT]: agent(), '.foundry/config.json': '{}' })).toEqual(MISSING);
    expect(await found({ [AGENT]: agent() }, { rules: { MODEL_MISSING: 'error' } })).toEqual([
      'error MODEL_MISSING helper',
    ]);
    expect(
      await found({ [AGENT]: agent() }, { rules: { EFFORT_MISSING: 'off' } }, [AGENT]),
    ).toEqual([MISSING[1]]);
  });

  it('marks an invalid value in a closed agent too', async () => {
    expect(await found({ [AGENT]: agent({ model: 'sonet', effort: 'inherit' }) })).toEqual([
      'warning MODEL_INVALID sonet',
      'warning EFFORT_INVALID inherit',
    ]);
  });

  it.each([
    ['inherit', 'max'],
    ['sonnet[1m]', '12000'],
    ['claude-opus-5-6', 'xhigh'],
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', '"low"'],
    ['[sonnet, haiku]', 'medium'],
  ])('accepts model %s with effort %s', async (model, effort) => {
    expect(await found({ [AGENT]: agent({ model, effort }) }, {}, [AGENT])).toEqual([]);
  });

  it('takes a key with no value as missing', async () => {
    expect(await found({ [AGENT]: agent({ model: '', effort: 'low' }) }, {}, [AGENT])).toEqual([
      MISSING[1],
    ]);
  });

  it('only hints on a Copilot agent, by its own key, and takes any model name', async () => {
    const file = '.github/agents/helper.agent.md';
    const rows = await found({ [file]: agent({ model: 'GPT-5 (copilot)' }) }, {}, [file]);
    expect(rows).toEqual(['hint EFFORT_MISSING helper']);
    expect(rows.messages[0]).toContain('"reasoning-effort"');
  });

  it('only hints on a skill, and says that uploads reject the keys', async () => {
    const rows = await found({ [SKILL]: skill({ model: 'sonet' }) }, {}, [SKILL]);
    expect(rows).toEqual(['hint EFFORT_MISSING tidy', 'hint MODEL_INVALID sonet']);
    for (const message of rows.messages) expect(message).toMatch(/Claude Code's own.*reject/);
  });

  it.each([
    ['Extracts invoice numbers from emails.', 'opus', true],
    ['Use this agent to classify tickets.', 'claude-opus-5', true],
    ['Triages open issues and assigns owners.', 'opus', false],
    ['Formats changelogs.', 'haiku', false],
    ['Extracts the threat model of a system.', 'opus', false],
    ['Writes the release notes, and formats them.', 'opus', false],
  ])('judges "%s" on %s', async (description, model, hinted) => {
    const rows = await found({ [AGENT]: agent({ description, model, effort: 'low' }) });
    expect(rows).toEqual(hinted ? [`hint MODEL_OVERSIZED ${model}`] : []);
  });
});

describe('names in the config', () => {
  const files = {
    'a.json': JSON.stringify([anthropicTool('find')]),
    'b.json': JSON.stringify([anthropicTool('find')]),
  };

  it('refuses an ambiguous name, listing the ids', async () => {
    const rows = await found(files, { deferred: ['find'] });
    expect(rows).toEqual(['error CONFIG_INVALID "find"']);
    expect(rows.messages[0]).toContain('a.json#find, b.json#find');
  });

  it('warns of a name that matches nothing', async () => {
    expect(await found(files, { frequency: { 'a.json#find': 1, gone: 1 } })).toEqual([
      'warning CONFIG_NAME_UNKNOWN "gone"',
    ]);
  });
});

it('has an entry in the docs for every code', () => {
  const headings = readFileSync(
    new URL('../../docs/diagnostics.md', import.meta.url),
    'utf8',
  ).match(/^#+ .*/gm);
  expect(
    Object.keys(CODES).filter(
      (code) => !headings.some((heading) => heading.split(/[ ,]+/).includes(code)),
    ),
  ).toEqual([]);
});

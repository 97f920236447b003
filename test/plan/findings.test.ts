import { describe, expect, it } from 'vitest';
import { requiredFiles } from '../../src/core/readers/markdown/required-reading';
import { diagnose } from '../../src/core/rules/diagnose';
import { actionsAt } from '../../src/core/views/actions';
import { subtotalsOf } from '../../src/core/views/surfaces/subtotals';
import { link, projectOf, skill, tool } from '../support/project';
import { guide, prose, surfaceOf } from './support';

const found = async (files) =>
  diagnose(await projectOf(files)).map(
    ({ code, file, range }) => `${code} ${file}:${range.start.line}`,
  );
const LONG = guide({ Testing: prose('a', 120), Releases: prose('b', 220), Style: 'Tabs.' });

describe('an instruction file that is too large', () => {
  it.each([
    [{ 'CLAUDE.md': LONG }, ['CLAUDE.md']],
    [{ '.github/copilot-instructions.md': LONG }, ['.github/copilot-instructions.md']],
    [{ 'AGENTS.md': LONG, 'CLAUDE.md': link('AGENTS.md') }, ['AGENTS.md']],
    [{ 'CLAUDE.md': '@README.md', 'README.md': LONG }, ['README.md']],
    [{ 'CLAUDE.md': 'Hi.', 'api/CLAUDE.md': LONG }, []],
    [{ '.claude/rules/a.md': `---\npaths: ["src/**"]\n---\n${LONG}` }, []],
    [{ 'CLAUDE.md': LONG, 'footprint.json': { limits: { instructionTokens: 20_000 } } }, []],
  ])('is warned of once, where it is sent on every turn (%#)', async (files, warned) => {
    const diagnostics = diagnose(await projectOf(files));
    expect(diagnostics.map(({ file }) => file)).toEqual(warned);
    for (const { code } of diagnostics) expect(code).toBe('INSTRUCTIONS_TOO_LARGE');
  });
});

describe('text that is loaded twice', () => {
  const [a, b] = [prose('a', 4), prose('b', 4)];
  it('gets one note for each run, however it is wrapped', async () => {
    const copy = `Own.\n\n${a.replaceAll('. ', '.\n')}\n\n- ${b}\n`.replaceAll('\n', '\r\n');
    expect(await found({ 'CLAUDE.md': `${a}\n\n${b}\n`, '.claude/rules/x.md': copy })).toEqual([
      'INSTRUCTIONS_REPEATED .claude/rules/x.md:2',
    ]);
    expect(await found({ 'CLAUDE.md': `${a}\n\nOwn.\n\n${a}\n` })).toEqual([
      'INSTRUCTIONS_REPEATED CLAUDE.md:4',
    ]);
  });

  it.each([
    { 'CLAUDE.md': a, 'GEMINI.md': a },
    { 'CLAUDE.md': a, 'api/CLAUDE.md': a },
    { 'AGENTS.md': a, 'CLAUDE.md': link('AGENTS.md'), '.github/copilot-instructions.md': b },
    {
      'CLAUDE.md': ['Agents', 'Skills']
        .map((of) => `## ${of}\n\n- ${a.replaceAll('. ', '.\n- ')}`)
        .join('\n\n'),
    },
    { 'CLAUDE.md': 'Run the tests.\n\nOwn.\n\nRun the tests.' },
  ])('gets none where no host sends both, or it is short (%#)', async (files) => {
    expect(await found(files)).toEqual([]);
  });
});

describe('a file that must always be read', () => {
  it.each([
    ['When writing code, always read [the index](docs/a.md) and follow it.', true],
    ['**ALWAYS** read `docs/a.md`.', true],
    ['Read docs/a.md at the start of every session.', true],
    ['You must read ./docs/a.md.', true],
    ['Before doing anything, read these:\n\n1. `docs/a.md`', true],
    ['## Required reading\n\n- [A](docs/a.md)', true],
    ['For tracing changes, read docs/a.md first.', false],
    ['Always read the guide of a folder when working there:\n\n- docs/a.md', false],
    ['Always run the tests. Read docs/a.md for more.', false],
    ['Do not always read docs/a.md.', false],
    ['Always read docs/gone.md, or https://example.com/docs/a.md.', false],
    ['```\nAlways read docs/a.md\n```', false],
  ])('%j: %s', async (text, isRequired) => {
    const project = await projectOf({ 'CLAUDE.md': text, 'docs/a.md': 'A' });
    const required = requiredFiles(project.source('CLAUDE.md'), project.files);
    expect(required.map(({ file }) => file)).toEqual(isRequired ? ['docs/a.md'] : []);
  });

  it('is listed with the sections, unless it is imported anyway', async () => {
    const project = await projectOf({
      'CLAUDE.md': `Always read a.md and b.md.\n\n@b.md\n\n${LONG}`,
      'a.md': prose('c'),
      'b.md': prose('d'),
    });
    const lines = (wanted) =>
      subtotalsOf(surfaceOf(project), project)
        .find(({ key }) => key === wanted)
        .lines();
    const { tokens } = project.ledger.pricer.text(prose('c'));
    expect(lines('required')).toMatchObject([{ label: 'a.md', figure: `~${tokens}` }]);
    expect(lines('sections').map(({ label }) => label.split(' ')[0])).toEqual([
      'Releases',
      'Testing',
      'Style',
    ]);
  });
});

describe('the fixes of a size warning', () => {
  async function actionsOn(files, code) {
    const project = await projectOf(files);
    const { file, range } = diagnose(project).find((one) => one.code === code);
    const actions = await actionsAt(project, file, range);
    expect(actions.filter(({ preferred }) => preferred)).toEqual([actions[0]]);
    expect(actions[0].mends.map((one) => one.code)).toContain(code);
    return { project, actions, titles: actions.map(({ offer }) => offer.title) };
  }

  it('start with the plan for an instruction file, so that a person picks, even over a budget', async () => {
    const files = { 'CLAUDE.md': LONG, 'footprint.json': { budgets: { floor: 10 } } };
    const { project, actions, titles } = await actionsOn(files, 'INSTRUCTIONS_TOO_LARGE');
    const after = await project.whatIf(actions[1].offer.changes);
    const saves = (surfaceOf(project).tokens - surfaceOf(after).tokens).toLocaleString('en');
    expect(titles.slice(0, 3)).toEqual([
      'Plan Savings for Claude Code…',
      `Move "Releases" from CLAUDE.md to a skill (saves ${saves} tokens a turn)`,
      expect.stringContaining('"Testing"'),
    ]);
  });

  it("start with the longest section of a skill's body", async () => {
    const files = { '.claude/skills/a/SKILL.md': skill('a', undefined, LONG) };
    const { titles } = await actionsOn(files, 'SKILL_TOO_LONG');
    expect(titles[0]).toMatch(/^Move "Releases" to references/);
  });

  it("list a tool's fixes once each: what loses nothing by its saving, then what drops", async () => {
    const big = tool('big', prose('a', 30));
    big.input_schema.$defs = { Unused: { description: prose('b', 40) } };
    big.input_schema.properties.id = { type: 'string', title: 'Id', examples: ['A-1', 'B-2'] };
    const files = { 'tools.json': [big, tool('small')] };
    const { project, actions, titles } = await actionsOn(files, 'TOOL_TOO_LARGE');
    const floorOf = (view) => view.ledger.surfaces.all()[0].tokens;
    for (const { offer } of actions.slice(0, 4)) {
      const saves = floorOf(project) - floorOf(await project.whatIf(offer.changes));
      expect(offer.title).toContain(`saves ${saves.toLocaleString('en')} token`);
    }
    expect(titles.slice(0, 5)).toEqual([
      expect.stringMatching(/^Defer this tool \(saves/),
      expect.stringMatching(/definitions.*\(saves/),
      expect.stringMatching(/titles.*\(saves/),
      expect.stringMatching(/^Remove the examples \(saves/),
      'Shorten this description…',
    ]);
    expect(titles.filter((title) => title.startsWith('Defer'))).toHaveLength(1);
  });
});

import { describe, expect, it } from 'vitest';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder } from '../support/folder';
import { mcpTool } from '../support/samples';

const project = (more = {}) =>
  tempFolder({
    'tools.json': { tools: [mcpTool('large', 300), mcpTool('small', 100)] },
    'footprint.json': { model: 'foundry', budgets: { floor: 400 } },
    ...more,
  });

describe('ladder', () => {
  it('stops at the first rung that works', () => {
    const { out } = footprint(project(), ['ladder'], { input: 'y\n' });
    expect(out).toMatch(/Best fit: extend what exists\. Make that edit/);
    expect(out).not.toContain('workflow');
  });

  it('scaffolds a skill on rung 2, and says what it costs', () => {
    const root = project();
    const { out } = footprint(root, ['ladder'], {
      input: 'n\ny\nExport Report\nUse when: a report is due\n',
    });
    expect(out).toContain('.claude/skills/export-report/SKILL.md sends ~7 tokens on every turn');
    expect(reportIn(root).items.at(-1)).toMatchObject({
      name: 'export-report',
      rung: 2,
      residentTokens: 7,
    });
  });

  it('defers a tool on rung 3', () => {
    const root = project();
    footprint(root, ['ladder', 'no', 'no', 'yes', 'large']);
    expect(reportIn(root).items).toContainEqual(
      expect.objectContaining({ name: 'large', load: 'deferred', rung: 3 }),
    );
  });

  it('prices a draft on rung 6, with its rank and the verdict of the gate', () => {
    const draft = JSON.stringify(mcpTool('draft', 200));
    const { out } = footprint(project(), ['ladder', 'n', 'n', 'n', 'n', 'y', draft]);
    expect(out).toContain(
      'number 2 by size of 3 tools. The floor of Server tools goes from ~400 to ~600.',
    );
    expect(out).toContain('That goes over budget: FLOOR_BUDGET_EXCEEDED (600 against 400)');
  });

  it('does not count a draft twice where it is on the floor already', () => {
    const root = project({
      'draft.json': mcpTool('draft', 50),
      'footprint.json': { model: 'foundry', budgets: { floor: 450 } },
    });
    expect(footprint(root, ['ladder', '--draft', 'draft.json']).out).toContain(
      'from ~400 to ~450. That is within the budget.',
    );
  });

  it('turns a tool into a skill, deleting and overwriting nothing', () => {
    const inputSchema = {
      type: 'object',
      properties: { id: { type: 'string', description: 'Which.' } },
      required: ['id'],
    };
    const root = tempFolder({
      'tools.json': [{ name: 'exportReport', description: 'Exports one. Slowly.', inputSchema }],
    });
    const tools = textOf(root, 'tools.json');
    expect(footprint(root, ['ladder', '--to-skill', 'exportReport']).out).toMatch(
      /As a tool, .* sends ~\d+ tokens on every turn/,
    );
    const skill = textOf(root, '.claude/skills/export-report/SKILL.md');
    expect(skill).toContain('description: "Exports one."\n');
    expect(skill).toContain('- `id` (string, required): Which.');
    expect(textOf(root, 'tools.json')).toBe(tools);
    expect(footprint(root, ['ladder', '--to-skill', 'exportReport'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('exists already'),
    });
  });

  it.each([['maybe\n'], ['']])('exits with 2 on the answer %j', (input) => {
    expect(footprint(project(), ['ladder'], { input }).code).toBe(2);
  });
});

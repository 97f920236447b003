import { describe, expect, it } from 'vitest';
import { reportText } from '../../src/cli/report/report-text';
import { reportOf } from '../../src/core/views/report';
import { surfaceNamed } from '../../src/core/views/surfaces/choose';
import { floorTree } from '../../src/core/views/trees/floor';
import { projectOf, skill, snapshot, tool } from '../support/project';
import { anthropicTool } from '../support/samples';
import { FOUNDRY, plugins, pythonServer } from './support';

const rows = (nodes) =>
  nodes.map(({ label, figure, description }) => `${label}: ${figure} · ${description}`);
const child = (node, label) => node.children().find((one) => one.label === label);

it("the JSON report keeps the fields that users' scripts read", async () => {
  const project = await projectOf({ ...FOUNDRY, 'tools.json': [anthropicTool('a')] });
  const report = await reportOf(project, []);
  const has = (object, fields) =>
    expect(Object.keys(object)).toEqual(expect.arrayContaining(fields.split(/\s+/)));
  has(
    report,
    `schema model modelNote method contextWindow host floor budgets budgetModel surfaces
    servers packages nestedProjects items memory indexInFoundryTokens diagnostics`,
  );
  has(
    report.floor,
    `surface tokens descriptions overhead overheadParts slices onHost partial
    approximate costPer1000Turns`,
  );
  has(report.floor.overheadParts, 'preamble search listing rounding');
  has(report.servers, 'tokens unmeasured');
  has(report.packages[0], 'folder floor ifEnabled');
  has(
    report.surfaces[0],
    `id kind name title model tokens overhead overheadParts partial approximate
    gaps budget verdict items`,
  );
  has(report.surfaces[0].items[0], 'id name tokens load');
  has(
    report.items[0],
    `id kind name file line load tokens floorTokens frequency frequencySource bill
    partial approximate slice residentTokens rung costPer1000Turns tags definition`,
  );
});

describe('with many surfaces', () => {
  it('the text opens with a table that fits one screen, then the largest', async () => {
    const text = await reportText(await projectOf({ ...FOUNDRY, ...plugins(40) }), {});
    const [table, largest] = text.split('\n\n');
    expect(table.split('\n').length).toBeLessThan(24);
    expect(table).toContain('… and 25 more');
    expect(largest).toMatch(/^Plugin p39: ~49 tokens on every turn/);
  });

  it('the tree shows the largest, and folds the rest', async () => {
    const tree = floorTree(await projectOf({ ...FOUNDRY, ...plugins(40) }));
    expect(tree[0]).toMatchObject({ label: 'Plugin p39', figure: '~49' });
    expect(tree.find(({ label }) => label === '28 smaller floors').children()).toHaveLength(28);
  });

  it('one is found by its id or its name, and a wrong one lists the choices', async () => {
    const project = await projectOf({ ...FOUNDRY, ...plugins(3) });
    const text = await reportText(project, { only: surfaceNamed(project, 'p1') });
    expect(text.match(/plugin:p\d/g)).toEqual(['plugin:p1']);
    expect(() => surfaceNamed(project, 'plugin:p9')).toThrow('plugin:p2, plugin:p1, plugin:p0');
  });
});

describe('a server', () => {
  const server = pythonServer('shop', ['look', 40, 'read'], ['list', 40, 'read'], ['pay', 10]);

  it('has subtotals by tag, and what each host keeps', async () => {
    const project = await projectOf({ 'server.py': server });
    const { rows: tools } = project.shown.surfaces.withId('server:shop');
    const read = tools
      .filter(({ name }) => name !== 'pay')
      .reduce((sum, row) => sum + row.tokens, 0);
    const [node] = floorTree(project);
    expect(rows(child(node, 'By tag').children())).toContain(`read: ~${read} · 2 tools`);
    const hosts = rows(child(node, 'Cost in each coding agent').children());
    expect(hosts).toContainEqual(
      expect.stringMatching(/^Claude Code: ~\d\d · loads 3 tools on demand/),
    );
    expect(hosts).toContainEqual(expect.stringMatching(/^Gemini CLI: ~\d{3} · sends every tool/));
  });

  it('has no subtotal for another field of a definition, which a selection can still name', async () => {
    const project = await projectOf({
      'server.py': pythonServer('shop', ['look', 9, 'set:a'], ['pay', 9]).replaceAll(
        'tool(',
        'tool(version="2", ',
      ),
      'footprint.json': { surfaces: { second: { tags: ['version:2'] } } },
    });
    const tags = child(
      floorTree(project).find(({ key }) => key === 'server:shop'),
      'By tag',
    );
    expect(tags.children().map(({ label }) => label)).toEqual(['shop', 'set:a']);
    expect(project.shown.surfaces.withId('second').rows).toHaveLength(2);
  });
});

describe('the text report', () => {
  it('names the file that causes each overhead row', async () => {
    const search = { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' };
    const text = await reportText(
      await projectOf({ 'a.json': [anthropicTool('a')], 'b.json': [anthropicTool('b'), search] }),
      {},
    );
    expect(text).toMatch(/instructions for tools: .* a\.json\n.*Search tool.*: .* b\.json/);
  });

  it('shows a project that has only configured servers, and never 0 for one not measured', async () => {
    const project = await projectOf({
      '.mcp.json': { mcpServers: { docs: { command: 'docs' }, mail: { command: 'mail' } } },
      '.footprint/servers/docs.json': snapshot(tool('find'), tool('read')),
    });
    const text = await reportText(project, {});
    expect(text).toMatch(/[≥≈] [1-9]\d* {2}Claude Code/);
    expect(text).toMatch(/\d+ {2}docs {2}2 tools.*\n +\? {2}mail {2}not measured/);
    expect(text.match(/the server mail/g)).toHaveLength(1);
  });

  it('says what a listing over its budget loses', async () => {
    const skills = Array.from({ length: 30 }, (_, at) => [
      `.claude/skills/s${at}/SKILL.md`,
      skill(`s${at}`, 'word '.repeat(200)),
    ]);
    const config = { 'footprint.json': { contextWindow: 100_000 } };
    const text = await reportText(
      await projectOf({ ...config, ...Object.fromEntries(skills) }),
      {},
    );
    expect(text).toMatch(/of the 100,000-token context window/);
    expect(text).toMatch(/Claude Code keeps [\d,]+, so it drops the descriptions of/);
  });
});

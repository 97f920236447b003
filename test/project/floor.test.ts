import { describe, expect, test } from 'vitest';
import { frequencyOf } from '../../src/core/ledger/frequency';
import { deferralGain } from '../../src/core/ledger/deferral';
import { MODEL_IDS } from '../../src/core/pricing/models';
import { itemNamed } from '../../src/core/project/queries';
import { reportOf } from '../../src/core/views/report';
import { agent, floorOf, projectOf, skill, snapshot, tool } from '../support/project';

const SEARCH = { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' };
const MCP = { name: 'ping', description: 'Checks that it is up.', inputSchema: { type: 'object' } };

const EVERY_KIND = {
  'tools.json': [SEARCH, tool('find'), { ...tool('export'), defer_loading: true }],
  'mcp.json': [MCP, { ...MCP, name: 'pong', _meta: { 'anthropic/alwaysLoad': false } }],
  'CLAUDE.md': 'Be kind.\n',
  'GEMINI.md': 'Be quick.\n',
  '.claude/rules/api.md': '---\npaths: [api/**]\n---\nVersion it.\n',
  '.claude/skills/triage/SKILL.md': skill('triage', 'Sorts tickets.', 'A long body. '.repeat(50)),
  '.claude/skills/ship/SKILL.md': skill('ship', 'Ships.\ndisable-model-invocation: true'),
  '.claude/commands/greet.md': '---\ndescription: Greets.\n---\nSay hello.\n',
  '.claude/agents/critic.md': agent('critic'),
  '.foundry/memory/INDEX.md': '# Index\n',
  '.foundry/memory/facts/fact-0001.md': '---\nid: fact-0001\ntitle: Tea\n---\nIt is at four.\n',
  '.foundry/runbooks/restart.md': '---\ntitle: Restart\ntriggers: [restart]\n---\nTurn it off.\n',
  '.foundry/blackboard/run/critic.json': { summary: 'Fine.' },
  '.mcp.json': { mcpServers: { wiki: { command: 'wiki', alwaysLoad: true } } },
  '.footprint/servers/wiki.json': snapshot(tool('lookup')),
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('Items', () => {
  test('Each has its kind, its load, and a part on the floor only if that is sent', async () => {
    const project = await projectOf(EVERY_KIND);
    const part = ({ resident, tokens }) =>
      resident.tokens === 0 ? 'none' : resident.tokens < tokens ? 'part' : 'all';
    const rows = project.ledger
      .items()
      .map((item) => `${item.entry.kind} ${item.entry.name}: ${item.load}, ${part(item)}`);
    expect(rows.sort()).toEqual([
      'agent critic: always, part',
      'artifact run/critic.json: on-demand, none',
      'command greet: always, part',
      'fact fact-0001: on-demand, none',
      'instructions CLAUDE.md: always, all',
      'instructions GEMINI.md: optional, none',
      'instructions api.md: on-demand, none',
      'memory-index INDEX.md: always, all',
      'runbook restart: on-demand, none',
      'server wiki: always, none',
      'skill ship: on-demand, none',
      'skill triage: always, part',
      'tool export: deferred, none',
      'tool find: always, all',
      'tool lookup: always, all',
      'tool ping: always, all',
      'tool pong: deferred, part',
    ]);
  });

  test("A tool's price leaves out layout, comments, output schema, annotations and icons", async () => {
    const extras = { outputSchema: { type: 'object' }, annotations: { title: 'P' }, icons: [{}] };
    const dressed = `// Ours.\r\n${JSON.stringify([{ ...MCP, ...extras }], null, 8)}`;
    const bare = await projectOf({ 't.json': JSON.stringify([MCP]) });
    expect(floorOf(bare)).toBeGreaterThan(0);
    expect(floorOf(await projectOf({ 't.jsonc': dressed }))).toBe(floorOf(bare));
  });

  test("A workspace's MCP tool is resident, with a lower figure on a host that defers", async () => {
    const project = await projectOf({ 'mcp.json': [MCP] });
    expect(itemNamed(project, 'ping').load).toBe('always');
    expect((await reportOf(project, [])).floor.onHost).toBeLessThan(floorOf(project));
    await project.write({ 'footprint.json': { deferred: ['ping'] } });
    expect(itemNamed(project, 'ping')).toMatchObject({ load: 'deferred', resident: { tokens: 0 } });
  });

  test("Other people's servers are on their host's floor", async () => {
    const { '.mcp.json': config, '.footprint/servers/wiki.json': captured } = EVERY_KIND;
    const project = await projectOf({
      '.mcp.json': config,
      '.footprint/servers/wiki.json': captured,
    });
    const { floor, servers } = await reportOf(project, []);
    const { tokens } = itemNamed(project, 'lookup');
    expect([floor.surface, floor.tokens, servers.tokens]).toEqual([
      'host:claude-code',
      tokens,
      tokens,
    ]);
  });
});

describe('The floor', () => {
  test('Its items and parts add up to it, on every surface and in every model', async () => {
    const project = await projectOf(EVERY_KIND);
    for (const model of new Set([...MODEL_IDS, 'fak', 'foundry'])) {
      project.preview({ model });
      await project.settled();
      expect(project.shown.model.id).toBe(model);
      for (const only of project.shown.surfaces.all()) {
        const { floor, items } = await reportOf(project, [], { only });
        expect(floor.tokens).toBe(only.tokens);
        expect(sum(items.map((item) => item.floorTokens)) + floor.overhead).toBe(floor.tokens);
        expect(sum(Object.values({ ...floor.slices, ...floor.overheadParts }))).toBe(floor.tokens);
      }
    }
  });

  test('fak rounds once on the floor, and the overhead holds what the rows lost', async () => {
    const tools = ['a', 'b', 'c'].map((name) => ({
      name,
      description: '1234567',
      inputSchema: {},
    }));
    const project = await projectOf({ 't.json': { tools }, 'footprint.json': { model: 'fak' } });
    // Three tools of 8 bytes, at 4.5 bytes a token.
    const { floor, items } = await reportOf(project, []);
    expect(items.map((item) => item.floorTokens)).toEqual([1, 1, 1]);
    expect([floor.overheadParts.rounding, floor.tokens]).toEqual([2, 5]);
  });

  test('The preamble and the search tool are charged once, and only with tools', async () => {
    const request = (name) => [SEARCH, tool(name), { ...tool(`${name}2`), defer_loading: true }];
    const project = await projectOf({ 'a.json': request('a'), 'b.json': request('b') });
    const { pricer } = project.ledger;
    const overhead = async () => (await reportOf(project, [])).floor.overhead;
    expect(await overhead()).toBe(pricer.preamble + pricer.searchTool('anthropic'));
    await project.write({ 'a.json': [], 'b.json': [], 'CLAUDE.md': 'Be kind.' });
    expect((await reportOf(project, [])).floor.overheadParts).toMatchObject({
      preamble: 0,
      search: 0,
    });
  });

  test('A preview leaves the pinned model to judge the budgets', async () => {
    const config = { model: 'gpt-5', budgets: { floor: 10 } };
    const project = await projectOf({ ...EVERY_KIND, 'footprint.json': config });
    const floor = floorOf(project);
    project.preview({ model: 'foundry' });
    await project.settled();
    expect([floorOf(project), project.shown.model.id]).toEqual([floor, 'foundry']);
  });
});

describe('Frequency', () => {
  const row = (name, turns, calls) => ({ kind: 'tool', name, turns, calls, loadedTurns: calls });
  const FILES = {
    'tools.json': ['told', 'seen', 'brief', 'hidden', 'used', 'new'].map((name) => tool(name)),
    'footprint.json': { frequency: { told: 0.5 }, deferred: ['hidden', 'used'] },
    '.footprint/usage.json': {
      schema: 'footprint-usage/1',
      items: [row('told', 200, 2), row('seen', 200, 2), row('brief', 99, 1), row('used', 100, 25)],
    },
  };

  test.each([
    ['told', 0.5, 'declared'],
    ['seen', 0.01, 'observed'],
    ['used', 0.25, 'observed'],
    ['hidden', 0, 'deferred'],
    ['brief', 1, 'assumed'],
    ['new', 1, 'assumed'],
  ])('The tool "%s" has %d, %s, and its bill follows', async (name, value, source) => {
    const project = await projectOf(FILES);
    const item = itemNamed(project, name);
    const frequency = frequencyOf(item, project);
    expect(frequency).toMatchObject({ value, source });
    const { bill } = (await reportOf(project, [])).items.find(({ id }) => id === item.id);
    expect(bill).toBeCloseTo(item.tokens * value);
  });

  test('The floor ignores it: a rare tool is paid in full, which deferring would save', async () => {
    const project = await projectOf({ 'tools.json': [SEARCH, tool('a'), tool('rare')] });
    const floor = floorOf(project);
    await project.write({ 'footprint.json': { frequency: { rare: 0 } } });
    const rare = itemNamed(project, 'rare');
    expect([floorOf(project), rare.resident.tokens]).toEqual([floor, rare.tokens]);
    expect(deferralGain(rare, project.ledger).tokens).toBe(rare.tokens);
  });
});

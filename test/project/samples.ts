import { agent, server, skill, snapshot, tool } from '../support/project';

// One or more texts for every kind of file that bears on a ledger. They share names on purpose.

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const long = (name) => tool(name, `Runs ${name}. ${'It takes its time over this. '.repeat(70)}`);
const [find, pay] = [long('find'), tool('pay')];
const mcp = ({ input_schema, ...rest }) => ({ ...rest, inputSchema: input_schema });
const openai = ({ input_schema, ...rest }) => ({ ...rest, parameters: input_schema });
const SEARCH = { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' };
const STEPS = 'Take the next step with care.\n'.repeat(30);

const TOOL_LISTS = [
  json([find, pay]),
  json({ tools: [find, { ...pay, cache_control: { type: 'ephemeral' } }] }),
  json([SEARCH, { ...find, defer_loading: true }, pay]),
  `// Listed by the server.\n${json({ tools: [mcp(find), mcp(pay)] })}`,
  json([find, pay].map((one) => ({ type: 'function', ...openai(one) }))),
  JSON.stringify([find, pay].map((one) => ({ type: 'function', function: openai(one) }))),
];

const fact = (id, more = '') => `---\nid: ${id}\ntitle: About ${id}\n${more}---\nIt is so.\n`;
const usage = (calls) =>
  json({
    schema: 'footprint-usage/1',
    items: [{ kind: 'tool', name: 'find', turns: 500, calls, loadedTurns: calls }],
  });

export const TEXTS = {
  'tools.json': TOOL_LISTS,
  'tools.yaml': [
    `# Ours.\ntools:\n${[find, pay]
      .map(
        ({ name, description }) =>
          `  - name: ${name}\n    description: ${description}\n    input_schema: { type: object }\n`,
      )
      .join('')}`,
  ],
  'server.ts': [
    server('find', find.description),
    server('find', find.description, 'loadSchema()'),
    `import { SHAPE } from './shape';${server('pay', 'Pays.', 'SHAPE')}`,
    `import Anthropic from '@anthropic-ai/sdk';\nconst tools: Anthropic.Tool[] = ${json([find, pay])}`,
    `import { generateText, tool } from 'ai';
import { z } from 'zod';
await generateText({
  tools: {
    find: tool({ description: '${find.description}', inputSchema: z.object({ id: z.string() }) }),
    pay: tool({ description: 'Pays.', inputSchema: z.object({}) }),
  },
});\n`,
  ],
  'shape.ts': ['z.string()', 'z.number().describe("How much.")'].map(
    (type) => `import { z } from 'zod';\nexport const SHAPE = { sum: ${type} };\n`,
  ),
  'server.py': [
    `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("shop")

@mcp.tool()
def pay(amount: int, note: str = "") -> str:
    """Pays an amount."""
    return note\n`,
    `tools = ${json([find, pay])}`,
  ],
  'CLAUDE.md': ['Be kind.\n', 'See @notes.md and @a/notes.md\n', '@../notes.md @AGENTS.md\n'],
  'CLAUDE.local.md': ['@notes.md @a/CLAUDE.md\n'],
  'AGENTS.md': ['Be brief.\n'],
  'notes.md': ['Notes.\n', 'More in @CLAUDE.md\n'],
  'MEMORY.md': ['- [Notes](notes.md)\n'],
  'SKILL.md': [
    skill('find'),
    skill('ship', 'Use when: shipping', `# Ship\n\n## Steps\n${STEPS}\n## End\nDone.`),
  ],
  'agents/critic.md': [
    agent('critic'),
    '---\nname: critic\ndescription: Extracts names.\nmodel: opus\neffort: huge\n---\nGo.\n',
    '---\nname: critic\ndescription: Reviews.\n---\nGo.\n',
  ],
  'commands/greet.md': ['---\ndescription: Greets.\n---\nSay hello.\n'],
  'package.json': ['{}\n'],
  '.claude-plugin/plugin.json': [json({ name: 'p' })],
  '.gitignore': ['b/\n', '*.json\n', '!b/\n!tools.json\n', 'skills\n*.md\n'],
  'footprint.json': [
    {},
    { model: 'fak', budgets: { floor: 300, skills: 5 }, limits: { skillLines: 20 } },
    { host: 'codex', deferred: ['pay'], frequency: { find: 0 } },
    { model: 'gpt-5', include: ['test', 'a/b'], budgets: { floor: 900 } },
    { exclude: ['a'], frequency: { find: 0.001 } },
  ].map(json),
};

/** These mean something at the project's root only. */
export const ROOT_TEXTS = {
  '.claude/settings.json': [
    json({ enabledPlugins: { 'p@market': true } }),
    json({ skillOverrides: { find: 'name-only' } }),
  ],
  '.claude/rules/style.md': ['Use tabs.\n', '---\npaths: [a/**]\n---\nUse spaces.\n'],
  '.mcp.json': [{}, { alwaysLoad: true }].map((more) =>
    json({ mcpServers: { shop: { command: 'shop', ...more } } }),
  ),
  '.codex/config.toml': ['[mcp_servers.shop]\ncommand = "shop"\n'],
  '.footprint/servers/shop.json': [json(snapshot(find, tool('list')))],
  '.footprint/usage.json': [usage(1), usage(400)],
  '.foundry/memory/INDEX.md': ['# Index\n'],
  '.foundry/memory/facts/fact-0001.md': [fact('fact-0001')],
  '.foundry/memory/facts/fact-0002.md': [fact('fact-0002', 'supersedes: fact-0001\n')],
  '.foundry/runbooks/restart.md': ['---\ntitle: Restart\ntriggers: [restart]\n---\nDo it.\n'],
};

import { cpSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { lowerBound } from '../../src/core/base/entries';
import { hoverAt } from '../../src/core/views/hover';
import { pageDataOf } from '../../src/core/views/page/data';
import { plainGaps } from '../../src/core/views/plain-gaps';
import { eventually, startClient } from '../support/client';
import { tempFolder, writeFiles } from '../support/folder';
import { jargonIn } from '../support/jargon';
import { agent, projectOf, skill, snapshot, tool } from '../support/project';
import { anthropicTool } from '../support/samples';
import { plugin, pythonServer, titlesIn } from './support';

const LONG_NAME = 'list_every_open_ticket_that_a_customer_has_raised_this_year';
const SEARCH = { type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' };
const WITH_DEFERRED = {
  model: 'claude-sonnet-5',
  tools: [SEARCH, tool(LONG_NAME), { ...anthropicTool('rare', 600), defer_loading: true }],
};
const VARIED = {
  ...plugin('ship'),
  'request.json': WITH_DEFERRED,
  'loose.json': [tool('loose')],
  'py/server.py': `${pythonServer('shop', ['find', 400, 'read'])}\n@mcp.tool(description=load("a") or "b")\ndef odd(): ...`,
  'py/app.py': 'from agents import Agent\nAgent(name="Triage", model="gpt-5", instructions=ask())',
  'web/CLAUDE.md': 'Use tabs.\n',
  'web/.claude/skills/style/SKILL.md': skill('style'),
  'GEMINI.md': '# One\nBe brief.\n',
  'notes/.cursorrules': 'Be kind.\n',
  '.claude/agents/scout.md': agent('scout'),
  '.claude/agent-memory/scout/MEMORY.md': '- [Ports](ports.md) - which are open\n',
  '.claude/agent-memory/scout/ports.md': 'Only 443.\n',
  '.mcp.json': { mcpServers: { docs: { command: 'docs' }, mail: { command: 'mail' } } },
  '.footprint/servers/docs.json': snapshot(tool('look_up')),
};
const ALL = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
const unescaped = (text) => text.replace(/\\(.)/g, '$1');

async function rowsOf(client, view, parent = undefined) {
  const rows = await client.tree(view, parent);
  const below = rows.filter(({ children }) => children).map((row) => rowsOf(client, view, row));
  return [...rows, ...(await Promise.all(below)).flat()];
}

async function textsOn(client, file) {
  await client.open(file);
  const textDocument = { uri: client.uri(file) };
  const hints = await client.ask('textDocument/inlayHint', { textDocument, range: ALL });
  const { text, tooltip } = await client.status(file);
  const texts = [text, tooltip, ...hints.flatMap((hint) => [hint.label, hint.tooltip])];
  for (const { range, command } of await client.lenses(file))
    texts.push(command.title, await client.hover(file, range.start.line, range.start.character));
  return texts;
}

/** All strings in the page's data, but the ids and classes that it doesn't draw. */
function wordsOf(data) {
  if (typeof data !== 'object' || data === null) return typeof data === 'string' ? [data] : [];
  return Object.entries(data).flatMap(([key, value]) => (key === 'id' ? [] : wordsOf(value)));
}

it('Nothing in lenses, hovers, hints, trees or the status bar is jargon or cut', async () => {
  const root = tempFolder();
  cpSync('examples/support-desk', root, { recursive: true });
  writeFiles(root, VARIED);
  const client = await startClient(root, { views: true });
  await eventually(async () => expect((await client.status()).text).not.toContain('counting'));
  const rows = [...(await rowsOf(client, 'floor')), ...(await rowsOf(client, 'memory'))];
  const placed = rows.flatMap(({ place }) =>
    place ? relative(root, fileURLToPath(place.uri)) : [],
  );
  const texts = rows.flatMap(({ label, description, tooltip }) => [label, description, tooltip]);
  for (const file of new Set([...placed, ...Object.keys(VARIED)]))
    texts.push(...(await textsOn(client, file)));

  const shown = [...new Set(texts.filter(Boolean).map(unescaped))];
  expect(shown.length).toBeGreaterThan(300);
  expect(shown.filter((text) => jargonIn(text).length > 0)).toEqual([]);
  expect(
    shown.filter((text) =>
      /\bwaiting(?! for)|undefined|\*\*fact|load\("/.test(text.replace(/^\*\*.*?\*\*/, '')),
    ),
  ).toEqual([]);
  expect(rows.map(({ label }) => label)).toContainEqual(
    expect.stringMatching(`^~\\d+ · ${LONG_NAME}$`),
  );
  expect(shown).toContainEqual(
    expect.stringMatching(/^~\d+ tokens on every turn, once the agent works in web$/),
  );
});

it('Nothing on the report page is jargon', async () => {
  const options = {
    name: 'shop',
    linkTo: () => undefined,
    isWhole: true,
    savingsOf: () => undefined,
  };
  const words = wordsOf(await pageDataOf(await projectOf(VARIED), options));
  expect(words.length).toBeGreaterThan(100);
  expect(words.filter((text) => jargonIn(text).length > 0)).toEqual([]);
});

describe("a tool's lens", () => {
  const lensWith = async (config) => {
    const project = await projectOf({
      'footprint.json': config,
      'a.json': [anthropicTool('find', 500)],
    });
    return (await titlesIn(project, 'a.json'))
      .find((title) => title.startsWith('~500'))
      .split(' · ')
      .slice(2);
  };
  const priced = { model: 'foundry', price: { input: 3 } };

  it.each([
    [priced, ['~$1.50 per 1,000 turns, uncached']],
    [{ model: 'foundry' }, []],
    [
      { ...priced, frequency: { find: 0.01 } },
      ['1 call in 100 turns: on average ~5 tokens get used'],
    ],
    [{ ...priced, frequency: { find: 0 } }, ['never called', '~$1.50 per 1,000 turns, uncached']],
    [{ ...priced, frequency: { find: 1 } }, ['1 call a turn', '~$1.50 per 1,000 turns, uncached']],
  ])('ends with a cost that says something new, under %j', async (config, cost) => {
    expect(await lensWith(config)).toEqual(cost);
  });

  it('says that it is deferred, and its hover agrees', async () => {
    const project = await projectOf({ 'a.json': WITH_DEFERRED });
    const line = project
      .source('a.json')
      .text.split('\n')
      .findIndex((one) => one.includes('rare'));
    const hover = unescaped(await hoverAt(project, 'a.json', { line, character: 8 }));
    expect(await titlesIn(project, 'a.json')).toContainEqual(
      expect.stringMatching(/^~[\d,]+ tokens · deferred: loads on demand$/),
    );
    expect(hover).toContain('Deferred: it loads on demand. Until then it adds nothing');
    expect(hover).not.toMatch(/every turn/);
  });
});

it.each([
  ['latitude', 'the value of latitude'],
  ["mode.includes('a') || x (prompts.ts)", 'the code that uses mode.includes (prompts.ts)'],
  ["'' if QUIET else NOTE", 'the code that uses QUIET'],
  ['await load(a, b)', 'the code that uses load'],
  ['the tools of build(task=task).only(x)', 'the tools of build'],
  ['the tools of the server docs, which is not measured', undefined],
  ["the SDK's preset prompt", undefined],
  ['prepare= decides at run time what is sent of a tool', undefined],
  ['@docs/gone.md', undefined],
  ['code chooses the tools in its catalog', 'code chooses the tools in its tool search'],
])('The cause "%s" is shown in words, with no source', (cause, words = cause) => {
  expect(plainGaps([lowerBound(cause)])[0].cause).toBe(words);
});

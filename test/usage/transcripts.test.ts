import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeProjectName } from '../../src/node/homes';
import { writeFiles } from '../support/folder';
import { jsonl, project, reply, served, use } from './importing';

const docs = served('docs', 'find', 'idle');
const FIND = use('mcp__docs__find', { query: 'private words' });
const attach = (attachment) => ({ type: 'attachment', sessionId: 'one', attachment });
const listed = [
  { kind: 'skill', name: 'review' },
  { kind: 'command', name: 'ship' },
  { kind: 'agent', name: 'scout' },
];

test('the lines of one message are one turn, with the calls of all of them', async () => {
  const app = project(docs);
  const again = use('mcp__docs__find', {}, 'second');
  const error = { type: 'assistant', sessionId: 'one', message: { id: 'e', model: '<synthetic>' } };
  const log = [reply('m1'), reply('m2'), reply('m2', [FIND]), reply('m2', [FIND, again]), error];
  expect(await app.import({ log })).toMatch(/: 2 turns.*\nAvailable/);
  expect(app.counts()).toEqual({ 'docs/find': [2, 1, 2], 'docs/idle': [0, 0, 2] });
  expect(app.stored()).not.toContain('private');
});

test.each([
  { type: 'deferred_tools_delta', addedNames: ['WebFetch', 'mcp__docs__find'] },
  { type: 'mcp_instructions_delta', addedNames: ['docs'] },
])('a server listed by $type is judged there and nowhere else', async (attachment) => {
  const app = project(docs);
  await app.import({
    log: [attach(attachment), reply('m1'), reply('m2', [], { sessionId: 'two' })],
  });
  expect(app.counts()).toEqual({ 'docs/find': [0, 0, 1], 'docs/idle': [0, 0, 1] });
});

test('skills, typed commands and agents get their counts', async () => {
  const app = project(listed);
  const content = '<command-message>ship</command-message>\n<command-name>/ship</command-name>';
  const log = [
    reply('m1', [use('Skill', { skill: 'kit:review' }), use('Task', { subagent_type: 'scout' })]),
    { type: 'user', sessionId: 'one', message: { content } },
    reply('m2', [use('Agent', { subagent_type: 'scout' })]),
    reply('m3', [], { isSidechain: true, agentId: 'a' }),
  ];
  await app.import({ log });
  expect(app.counts()).toEqual({ review: [1, 2, 2], ship: [1, 1, 2], scout: [2, 2, 2] });
});

test("a subagent's reply in a progress line counts once, beside that subagent's own log", async () => {
  const app = project(docs);
  const nested = (id) => ({
    type: 'progress',
    sessionId: 'one',
    data: { agentId: 'a', message: reply(id, [FIND]) },
  });
  const own = reply('m2', [FIND], { isSidechain: true, agentId: 'a' });
  await app.import({ log: [reply('m1'), nested('m2'), nested('m3')], 'agent-a': [own] });
  expect(app.counts()['docs/find'][0]).toBe(2);
});

test("where skills are listed, those of a package that isn't are not judged", async () => {
  const app = project([listed[0], { kind: 'skill', name: 'far', group: 'plugin' }]);
  await app.import({
    log: [attach({ type: 'skill_listing', content: '- review: Reads.' }), reply('m1')],
  });
  expect(app.counts()).toEqual({ review: [0, 0, 1] });
});

const first = [reply('m1', [FIND]), reply('m2')];
const replays = {
  resumed: [...first, reply('m3')].map((line) => ({ ...line, sessionId: 'two' })),
  'agent-a': [reply('m1', [FIND], { isSidechain: true, requestId: 'new' })],
};

test('a replayed message counts once, in one import or in several, in any order', async () => {
  const logs = Object.entries({ first, ...replays });
  const together = project(docs);
  await together.import(Object.fromEntries(logs));
  expect(together.counts()['docs/find']).toEqual([1, 3, 3]);
  for (const order of [logs, logs.toReversed()]) {
    const app = project(docs);
    for (const [file, log] of order) await app.import({ [file]: log });
    expect(app.counts()['docs/find']).toEqual([1, 3, 3]);
    expect(await app.import(Object.fromEntries(logs))).toContain('Nothing was new');
  }
});

test('a session that has grown replaces its counts', async () => {
  const app = project(docs);
  await app.import({ log: [reply('m1')] });
  await app.import({ log: [reply('m1'), reply('m2', [FIND])] });
  expect(app.counts()['docs/find']).toEqual([1, 1, 2]);
});

const meta = (payload) => ({ type: 'session_meta', payload });
const item = (payload) => ({ type: 'response_item', payload });
const event = (payload) => ({ type: 'event_msg', payload });
const count = (total) =>
  event({ type: 'token_count', info: { total_token_usage: { total_tokens: total } } });
const rollout = [
  meta({ id: 'one' }),
  event({ type: 'token_count', info: null }),
  count(10),
  item({ type: 'function_call', call_id: 'c1', namespace: 'mcp__docs', name: 'find' }),
  count(10),
  count(20),
  event({ type: 'mcp_tool_call_end', call_id: 'c1', invocation: { server: 'docs', tool: 'find' } }),
  item({ type: 'function_call', call_id: 'c2', name: 'mcp__docs__find' }),
  event({
    type: 'item_completed',
    item: { type: 'McpToolCall', id: 'c3', server: 'docs', tool: 'find' },
  }),
  item({
    type: 'function_call',
    name: 'exec_command',
    arguments: '{"cmd":"cat .agents/skills/review/SKILL.md"}',
  }),
  count(30),
];

test('a Codex turn is a new token count, and a call logged twice is one', async () => {
  const app = project([...docs, listed[0]]);
  await app.import({ rollout });
  expect(app.counts()).toEqual({
    'docs/find': [3, 2, 3],
    'docs/idle': [0, 0, 3],
    review: [1, 1, 3],
  });
});

test("a Codex fork doesn't count its parent's turns, and another session does its own", async () => {
  const app = project(docs);
  const found = item({
    type: 'tool_search_output',
    tools: [{ name: 'mcp__docs', tools: [{ name: 'idle' }] }],
  });
  await app.import({
    rollout,
    fork: [meta({ id: 'two', forked_from_id: 'one' }), ...rollout, count(40)],
    other: [meta({ id: 'three' }), found, count(10)],
  });
  expect(app.counts()['docs/find']).toEqual([3, 3, 5]);
});

test("with no path, the project's own sessions are read and its neighbour's are not", async () => {
  const app = project(docs);
  await expect(app.import()).rejects.toThrow('No log was found for');
  const folder = `.claude/projects/${claudeProjectName(app.root)}`;
  writeFiles(app.home, {
    [`${folder}/s.jsonl`]: jsonl([reply('m1')]),
    [`${folder}/s/subagents/agent-a.jsonl`]: jsonl([reply('m2')]),
    [`${folder}-web/below.jsonl`]: jsonl([reply('m3', [], { cwd: join(app.root, 'web') })]),
    [`${folder}-web/beside.jsonl`]: jsonl([reply('m4', [], { cwd: `${app.root}-web` })]),
    '.codex/sessions/2026/01/02/rollout-a.jsonl': jsonl([
      meta({ id: 'a', cwd: app.root }),
      count(1),
    ]),
    '.codex/archived_sessions/rollout-b.jsonl': jsonl([meta({ id: 'b', cwd: app.home }), count(1)]),
  });
  expect(await app.import()).toContain('Read 4 logs: 4 turns');
  expect(app.stored()).not.toContain('footprint-' + app.root.split('footprint-').at(-1));
});

test('no changed value in a line makes an import throw or store bad counts', async () => {
  const lines = [...first, attach({ type: 'skill_listing', names: ['review'] }), ...rollout];
  const changed = (at, value) => {
    let seen = 0;
    return JSON.stringify(lines, (key, old) => (key !== '' && seen++ === at ? value : old));
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(110), fc.jsonValue({ maxDepth: 2 }), async (at, value) => {
      const app = project([...docs, ...listed]);
      await app.import({ log: JSON.parse(changed(at, value)) });
      expect(app.counts()['docs/idle'][0]).toBe(0);
    }),
  );
});

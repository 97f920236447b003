import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { lacks } from '../tools/running';
import { agentsIn, app, ASK, capture, edit, PYTHON, rules, footprint, reportIn } from './programs';

const SAVED = '.footprint/agents/desk.json';
const TEXT = rules('parcels', 6).join('\n');
const MORE = rules('customs', 15).join(' ');
const READ =
  "import { readFileSync } from 'node:fs';\nconst read = (file) => readFileSync(file, 'utf8');\n";
const codesIn = async (root) => (await reportIn(root)).diagnostics.map(({ code }) => code);
const body = (instructions: string, more = {}) => ({
  model: 'gpt-5',
  instructions,
  input: 'Hello',
  ...more,
});
const fromSaved = async (root: string, ...bodies: object[]) => {
  writeFiles(root, { 'private/requests.json': bodies });
  return await footprint(root, ['capture', '--agent', 'desk', '--from', 'private/requests.json']);
};
/** What the floor would be, had that request been captured. */
const floorOf = async (request: object): Promise<number> => {
  const root = app({});
  await fromSaved(root, request);
  return (await agentsIn(root))[0].tokens;
};

describe('a measured text follows its edits', () => {
  const indented = TEXT.replace(/^/gm, '    ');
  test.each([
    ['prompt.md', `---\ntitle: The prompt of the parcel desk\n---\n${TEXT}\n`],
    [
      'prompt.j2',
      `${TEXT}\n{% if night %}\nAt night, say that the depot is closed.\n{% endif %}\n`,
    ],
    ['prompts.yaml', `other: Not sent at all.\nsystem: |\n${indented}\n`],
    ['main.go', `package main\n\nconst prompt = \`${TEXT}\`\n`],
    [
      'desk.py',
      `import textwrap\n\ndef prompt():\n    return textwrap.dedent("""\n${indented}\n    """)\n`,
    ],
    ['desk.rb', `class Desk\n  PROMPT = <<~TEXT\n${indented}\n  TEXT\nend\n`],
    ['Desk.kt', `val prompt = ${JSON.stringify(TEXT)}\n`],
    ['list.ts', `export const lines = ${JSON.stringify(TEXT.split('\n'), null, 2)};\n`],
  ])('in %s', async (file, text) => {
    const root = app({
      [file]: text.replaceAll('\n', '\r\n'),
      'README.md': `# Desk\n\nIt is told:\n\n${TEXT}\n`,
    });
    expect((await fromSaved(root, body(`${TEXT}\nSigned in: Ada`))).code).toBe(0);
    expect((await footprint(root, ['pin'])).code).toBe(0);
    edit(root, file, 'Rule 3 on', `${MORE} Rule 3 on`);
    const [agent] = await agentsIn(root);
    expect(agent).toMatchObject({ id: 'agent:desk', captured: true, partial: false });
    const truth = await floorOf(
      body(`${TEXT.replace('Rule 3 on', `${MORE} Rule 3 on`)}\nSigned in: Ada`),
    );
    expect(Math.abs(agent.tokens - truth)).toBeLessThanOrEqual(2);
    expect((await footprint(root, ['check'])).code).toBe(1);
  });
});

describe('an agent whose prompt no reader can follow', () => {
  const program = `${READ}import OpenAI from 'openai';
const GREETING = 'Greet each sender by name, and thank them.';
const fill = (text) => text.split('{{user}}').join(read('private/user.txt'));
export async function answer() {
  console.log('Asking the model about a parcel');
  await new OpenAI().responses.create({ model: 'gpt-5', input: 'Hello',
    instructions: [fill(read('prompt.md'))].concat(GREETING).reverse().join(' '),
    tools: [{ type: 'function', name: 'track', description: 'Says where a parcel is.', parameters: { type: 'object', properties: {} } }] });
}
await answer();`;
  const measured = async () => {
    const root = app({
      'agent.mjs': program,
      'prompt.md': `${TEXT}\nYou serve {{user}}.\n`,
      'private/user.txt': 'Ada of Elm Street, who owes forty pounds',
    });
    expect(await agentsIn(root)).toMatchObject([{ id: 'agent:answer', partial: true }]);
    const { out, err } = await capture(root);
    expect(err).toContain('The rest of the program runs for real.');
    expect(out).toContain(`Commit ${SAVED}.`);
    await footprint(root, ['pin']);
    return root;
  };

  test('is that surface, and nothing private is saved', async () => {
    const root = await measured();
    expect(await agentsIn(root)).toMatchObject([
      { id: 'agent:answer', partial: false, captured: true },
    ]);
    const saved = textOf(root, SAVED);
    expect(saved).toContain('Rule 1 on parcels');
    expect(saved).not.toMatch(/Elm|forty|Hello/);
    await capture(root);
    expect(textOf(root, SAVED)).toBe(saved);
  });

  test('counts once after it is measured under another name', async () => {
    const root = await measured();
    await footprint(root, ['capture', '--agent', 'front', '--', process.execPath, 'agent.mjs']);
    expect(await agentsIn(root)).toMatchObject([{ id: 'agent:answer', partial: false }]);
    expect(existsSync(join(root, SAVED))).toBe(false);
  });

  test('passes edits that add no text, and counts a new tool', async () => {
    const root = await measured();
    edit(root, 'agent.mjs', /GREETING/g, 'WELCOME');
    edit(
      root,
      'agent.mjs',
      "console.log('",
      "console.log('About to start work now'); console.log('",
    );
    expect((await footprint(root, ['check'])).code).toBe(0);
    edit(
      root,
      'agent.mjs',
      'tools: [',
      `tools: [{ type: 'function', name: 'refund', description: '${MORE}', parameters: { type: 'object', properties: {} } },`,
    );
    expect((await agentsIn(root))[0].items[0].name).toBe('refund');
    expect((await footprint(root, ['check'])).code).toBe(1);
  });

  test.each([
    [
      'its file',
      'texts/desk.md',
      (root) => {
        writeFiles(root, { 'texts/desk.md': textOf(root, 'prompt.md') });
        rmSync(join(root, 'prompt.md'));
        edit(root, 'agent.mjs', 'prompt.md', 'texts/desk.md');
      },
    ],
    [
      'the whole program',
      'main.mjs',
      (root) => renameSync(join(root, 'agent.mjs'), join(root, 'main.mjs')),
    ],
    [
      'a constant',
      'lib/words.mjs',
      (root) => {
        const line = /const GREETING.*/.exec(program)?.[0] ?? '';
        writeFiles(root, { 'lib/words.mjs': `export ${line}` });
        edit(root, 'agent.mjs', line, "import { GREETING } from './lib/words.mjs';");
      },
    ],
  ])('follows %s to another place', async (_, file, move) => {
    const root = await measured();
    const [{ tokens }] = await agentsIn(root);
    move(root);
    expect((await footprint(root, ['check'])).code).toBe(0);
    edit(root, file, /Rule 3|Greet/, `${MORE} $&`);
    const [agent] = await agentsIn(root);
    expect(agent.partial).toBe(false);
    expect(agent.tokens - tokens).toBeGreaterThan(280);
  });

  test('is not blamed for a prompt that it does not send', async () => {
    const root = await measured();
    edit(root, 'agent.mjs', /$/, `\nexport const TITLE_PROMPT = 'Give this chat a short title.';`);
    expect((await footprint(root, ['check'])).code).toBe(0);
    writeFiles(root, {
      'more.mjs': `export const more = () => 'Never guess a date of delivery.';`,
    });
    edit(root, 'agent.mjs', 'concat(GREETING', 'concat(GREETING, more()');
    edit(root, 'agent.mjs', /$/, "\nimport { more } from './more.mjs';");
    expect((await footprint(root, ['check'])).out).toContain(
      'more.mjs:1:27: error UNREAD_TEXT_GREW',
    );
  });

  test('counts a new text beside it, with a mark, but no new option of the call', async () => {
    const root = await measured();
    const [{ tokens }] = await agentsIn(root);
    edit(root, 'agent.mjs', "input: 'Hello'", "input: 'Where is my parcel now?'");
    expect((await footprint(root, ['check'])).code).toBe(0);
    edit(root, 'agent.mjs', 'concat(GREETING', `concat(GREETING, '${MORE}'`);
    const [agent] = await agentsIn(root);
    expect(agent.gaps).toMatchObject([{ effect: 'may-differ' }]);
    expect((await footprint(root, ['check'])).code).toBe(1);
    expect((await footprint(root, ['pin'])).code).toBe(0);
    await capture(root);
    const [truth] = await agentsIn(root);
    expect(truth.tokens - tokens).toBeGreaterThan(280);
    expect(Math.abs(agent.tokens - truth.tokens)).toBeLessThanOrEqual(2);
    edit(root, 'agent.mjs', `, '${MORE}'`, '');
    expect(Math.abs((await agentsIn(root))[0].tokens - tokens)).toBeLessThanOrEqual(2);
    expect((await footprint(root, ['pin'])).code).toBe(0);
  });

  test.each([
    ['its file goes', (root) => renameSync(join(root, 'prompt.md'), join(root, 'moved.md'))],
    ['another file is loaded', (root) => edit(root, 'agent.mjs', 'prompt.md', 'other.md')],
    [
      'a file is loaded beside it',
      (root) => edit(root, 'agent.mjs', 'concat(GREETING', "concat(GREETING, read('more.md')"),
    ],
    [
      'its template gains a field',
      (root) => edit(root, 'prompt.md', 'You serve', '{{history}} You serve'),
    ],
  ])('is not exact once %s', async (_, change) => {
    const root = await measured();
    change(root);
    expect((await agentsIn(root))[0].partial).toBe(true);
    const { code, out } = await footprint(root, ['check']);
    expect([code, out]).toEqual([1, expect.stringContaining('footprint capture --agent desk')]);
  });
});

test('a tool that the repository lacks is only a count, and one in Go follows its source', async () => {
  const tool = (name, description, id) => ({
    type: 'function',
    name,
    description,
    parameters: { type: 'object', properties: { id } },
  });
  const tools = [
    tool('track', 'Says where a parcel is now.', {
      type: 'string',
      description: 'The number on the label.',
    }),
    tool('acme_payroll', 'Lists the wages of the night shift.', { enum: ['Ada', 'Grace'] }),
  ];
  const root = app({
    'main.go':
      'package main\n\nvar track = Tool{Name: "track", Description: "Says where a parcel is now.", Id: Param{"id", "The number on the label."}}\n',
  });
  await fromSaved(root, body('', { tools, model: 'ft:gpt-4.1:acme' }));
  expect(textOf(root, SAVED)).not.toMatch(/acme|wages|Grace/);
  const before = (await agentsIn(root))[0];
  expect(before.items.map(({ name }) => name).sort()).toEqual(['tool_2', 'track']);
  edit(root, 'main.go', 'on the label.', `on the label. ${MORE}`);
  expect((await agentsIn(root))[0].tokens - before.tokens).toBeGreaterThan(280);
});

test('several agents give several surfaces, and the turns of one give one', async () => {
  const [claims, sales] = [rules('claims', 3).join('\n'), rules('sales', 5).join('\n')];
  const root = app({ 'claims.md': claims, 'sales.md': sales });
  const later = {
    input: [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'OK' },
      { role: 'system', content: 'The sender has paid.' },
    ],
  };
  await fromSaved(root, body(claims), body(sales), body(claims, later), body(''));
  expect((await agentsIn(root)).map(({ id }) => id)).toEqual(['agent:desk-2', 'agent:desk-1']);
  expect(await codesIn(root)).not.toContain('PREFIX_UNSTABLE');
});

describe('what changes before the cache marker', () => {
  const marked = (text) => ({ type: 'text', text, cache_control: { type: 'ephemeral' } });
  const message = (system, tools = []) => ({
    model: 'claude-sonnet-5',
    system,
    tools,
    messages: [],
  });
  const LONG = rules('parcels', 60).join('\n');
  const unstable = async (root) => {
    const { diagnostics, floor } = await reportIn(root);
    const found = diagnostics.filter(({ code }) => code === 'PREFIX_UNSTABLE');
    expect(floor.costPer1000Turns.cached === null).toBe(found.length > 0);
    return found;
  };

  test('is named where two requests differ, but not after the marker', async () => {
    const root = app({ 'prompt.md': `${LONG}\nThe time is {time}.\n` });
    const times = ['09:41:07', '09:41:09'].map((time) => `The time is ${time}.`);
    await fromSaved(root, ...times.map((time) => message([marked(`${LONG}\n${time}`)])));
    expect(await unstable(root)).toMatchObject([
      { file: 'prompt.md', line: 61, message: expect.stringContaining('after "The time is"') },
    ]);
    await fromSaved(root, ...times.map((text) => message([marked(LONG), { type: 'text', text }])));
    expect(await unstable(root)).toEqual([]);
    const tools = ['track', 'refund'].map((name) => ({ name, input_schema: { type: 'object' } }));
    await fromSaved(root, message(LONG, tools), message(LONG, tools.toReversed()));
    expect((await unstable(root))[0].message).toContain('the order of its tools');
  });

  test.each([
    ['[marked(`${RULES} ${new Date().toISOString()}`)]', true],
    ['`${Date.now()} ${RULES}`', true],
    ['`${now} ${RULES}`', true],
    ["[marked(RULES), { type: 'text', text: `${Date.now()}` }]", false],
    ['`${new Date().toDateString()} ${RULES}`', false],
    ['`${new Date().toISOString().slice(0, 10)} ${RULES}`', false],
  ])('is read in TypeScript: %s', async (system, isFound) => {
    const text = `import Anthropic from '@anthropic-ai/sdk';
const RULES = ${JSON.stringify(LONG)};
const marked = (text) => ({ type: 'text', text, cache_control: { type: 'ephemeral' } });
export function ask() {
  const now = new Date().toISOString();
  new Anthropic().messages.create({ model: 'claude-sonnet-5', messages: [],
    system: ${system} });
}`;
    const lines = (await unstable(app({ 'desk.ts': text }))).map(({ line }) => line);
    expect(lines).toEqual(isFound ? [system.includes('{now}') ? 5 : 7] : []);
  });

  test.each([
    ['RULES', '[TOOLS[name] for name in {"track", "refund"}]', true],
    ['RULES', '[TOOLS[name] for name in list(set(TOOLS))]', true],
    ['RULES', '[TOOLS[name] for name in sorted({"track", "refund"})]', false],
    ['f"{RULES} {datetime.now()}"', '[]', true],
    ['RULES + datetime.now().strftime("%H:%M")', '[]', true],
    ['RULES + datetime.now().strftime("%Y-%m-%d")', '[]', false],
    ['f"{RULES} {datetime.now():%B %d}"', '[]', false],
  ])('is read in Python: %s with %s', async (system, tools, isFound) => {
    const text = `import anthropic\nfrom datetime import datetime\nRULES = ${JSON.stringify(LONG)}
TOOLS = {name: {"name": name, "description": "Does it.", "input_schema": {"type": "object"}} for name in ["track", "refund"]}
def ask():
    anthropic.Anthropic().messages.create(model="claude-sonnet-5", messages=[], system=${system}, tools=${tools})\n`;
    expect(await unstable(app({ 'desk.py': text }))).toHaveLength(Number(isFound));
  });
});

describe('no real key reaches the command', () => {
  const DOTENV =
    'OPENAI_API_KEY=real-1\nOPENAI_BASE_URL=http://127.0.0.1:1/v1\nGROQ_API_KEY=real-2\nDEPOT=north\n';
  const env = {
    ANTHROPIC_AUTH_TOKEN: 'real-3',
    MY_KEY: 'sk-real-4',
    DEPOT_TOKEN: 'kept',
    HTTP_PROXY: 'http://127.0.0.1:1',
  };
  const expectNone = async (root, command) => {
    expect((await capture(root, command, env)).code).toBe(0);
    const seen = textOf(root, 'private/seen.json');
    expect(seen).not.toContain('real-');
    expect(JSON.parse(seen)).toMatchObject({
      DEPOT: 'north',
      DEPOT_TOKEN: 'kept',
      OPENAI_AGENTS_DISABLE_TRACING: '1',
    });
  };

  test('in Node, with a loader that overrides', async () => {
    const program = `${READ}${ASK}import { writeFileSync } from 'node:fs'; import { parseEnv } from 'node:util';
      Object.assign(process.env, parseEnv(read('.env')));
      writeFileSync('private/seen.json', JSON.stringify({ ...process.env }));
      await ask([['instructions', 'Be brief.']]);`;
    await expectNone(
      app({ 'agent.mjs': program, '.env': DOTENV, 'private/seen.json': '' }),
      undefined,
    );
  });

  test.skipIf(lacks(PYTHON))('in Python, with a loader that overrides and a proxy', async () => {
    const program = `import dotenv, json, openai, os
dotenv.load_dotenv(override=True)
open("private/seen.json", "w").write(json.dumps(dict(os.environ)))
openai.OpenAI().responses.create(model="gpt-5", instructions="Be brief.", input="Hello")`;
    await expectNone(app({ 'desk.py': program, '.env': DOTENV, 'private/seen.json': '' }), [
      PYTHON,
      'desk.py',
    ]);
  });
});

test('a file that Git does not have is followed, and none of its text is saved', async () => {
  const root = app({ 'prompt.md': 'Greet each sender by name.', 'customer.txt': TEXT });
  for (const args of ['init -q', 'add prompt.md'])
    execFileSync('git', args.split(' '), { cwd: root });
  await fromSaved(root, body(`Greet each sender by name.\n${TEXT}`));
  expect(textOf(root, SAVED)).toContain('Greet each sender');
  expect(textOf(root, SAVED)).not.toContain('parcel');
  const [{ tokens }] = await agentsIn(root);
  edit(root, 'customer.txt', 'Rule 3', `${MORE} Rule 3`);
  expect((await agentsIn(root))[0].tokens - tokens).toBeGreaterThan(280);
});

test('a copy that was there all along does not stand in for a text that is deleted', async () => {
  const root = app({ 'a.md': TEXT, 'b.md': TEXT });
  await fromSaved(root, body(TEXT));
  rmSync(join(root, 'a.md'));
  expect(await codesIn(root)).toContain('MEASURE_AGAIN');
});

test('a log that the program writes as it runs is no text of the repository', async () => {
  const program = `${READ}${ASK}import { writeFileSync } from 'node:fs';
    writeFileSync('last-prompt.txt', read('private/notes.txt'));
    await ask([['instructions', read('private/notes.txt')]]);`;
  const root = app({ 'agent.mjs': program, 'private/notes.txt': TEXT });
  expect((await capture(root)).code).toBe(0);
  expect(textOf(root, SAVED)).not.toContain('parcels');
  expect((await agentsIn(root))[0].tokens).toBe(await floorOf(body(TEXT)));
});

test.each([
  ['', 'sent no request to the fake model API. Use a command that asks the model once'],
  [
    "console.error('No ' + process.env.DEPOT_TOKEN); process.exit(3)",
    /failed with code 3[^]*No \*\*\*/,
  ],
  [
    "const openai = { baseURL: 'http://127.0.0.1:1/v1' };",
    'agent.mjs:1 has a fixed address. Let its client',
  ],
  ["const url = 'http://127.0.0.1:1/v1/messages';", 'agent.mjs:1 has a fixed address'],
  ["const depot = { baseURL: 'http://127.0.0.1:1/depot' };", 'Use a command that asks'],
  [
    "await fetch(process.env.OPENAI_BASE_URL + '/embeddings', { method: 'POST' })",
    '/v1/embeddings is no model API',
  ],
  [`${ASK}await ask([]);`, 'no request had a system prompt'],
])('a run that measures nothing is an error: %s', async (program, message) => {
  const root = app({ 'agent.mjs': program });
  const { code, err } = await capture(root, undefined, { DEPOT_TOKEN: 'hunter2-private' });
  expect([code, existsSync(join(root, SAVED))]).toEqual([2, false]);
  expect(err).toMatch(message);
});

test('a command that goes on is ended, and what it sent is kept', async () => {
  const root = app({ 'agent.mjs': `${ASK}for (;;) await ask([['instructions', 'Be brief.']]);` });
  expect((await capture(root)).err).toContain('The command was ended, since it kept on asking');
  expect(await agentsIn(root)).toMatchObject([{ id: 'agent:desk', captured: true }]);
});

test.each([
  [['--agent', 'desk'], 'Give a name, and then a command'],
  [['--agent', '../desk', '--', 'node'], 'takes letters'],
  [['--agent', 'desk', '--', 'no-such-program'], 'could not be started'],
  [['--agent', 'desk', '--from', '.gitignore'], '.gitignore holds no request'],
  [['--hooks', 'desk'], '--hooks takes no name'],
  [['--hooks'], 'No start hook here needs measuring'],
])('capture %j is refused', async (args, message) => {
  expect(await footprint(app({}), ['capture', ...args])).toMatchObject({
    code: 2,
    err: expect.stringContaining(message),
  });
});

test.each([
  ['{\n  // The desk\n  "url": "https://a.dev"\n}', 'line 2 has a comment'],
  ['/* The desk */ {}', 'line 1 has a comment'],
  ['{\n  "url": "https://a.dev",\n}', 'line 2 has a trailing comma'],
  ['{\n  "a": 1\n  "b": 2\n}', 'line 3 has a syntax error'],
  ['{"a": 1}\n{"a": 2}\n{"a"\n', 'line 3 has a syntax error'],
])('a saved request that is not plain JSON is refused with the cause: %j', async (text, cause) => {
  const args = ['capture', '--agent', 'desk', '--from', 'saved.json'];
  expect(await footprint(app({ 'saved.json': text }), args)).toMatchObject({
    code: 2,
    err: expect.stringContaining(`saved.json is not plain JSON: ${cause}`),
  });
});

test.each([
  ['<<<<<<< ours', 'is damaged'],
  ['{"schema": "footprint-agents/2"}', 'Update Footprint Lens'],
])('a saved file that can’t be read fails the gate: %s', async (text, message) => {
  const { diagnostics } = await reportIn(app({ [SAVED]: text }));
  expect(diagnostics).toMatchObject([
    { severity: 'error', message: expect.stringContaining(message) },
  ]);
});

test.skipIf(process.platform === 'win32')('Ctrl+C leaves no temporary folder', async () => {
  const [root, home, temp] = [app({}), tempFolder(), tempFolder()];
  const waits = "require('fs').writeFileSync('started', ''); setTimeout(() => {}, 60_000)";
  const args = [CLI, 'capture', '--agent', 'desk', '--', process.execPath, '-e', waits];
  const env = { HOME: home, CLAUDE_CONFIG_DIR: home, CODEX_HOME: home, TMPDIR: temp };
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: 'ignore' });
  const ours = () => readdirSync(temp).filter((name) => name.startsWith('footprint-'));
  await expect.poll(() => existsSync(join(root, 'started')), { timeout: 30_000 }).toBe(true);
  expect(ours()).toHaveLength(1);
  child.kill('SIGINT');
  await once(child, 'exit');
  expect(ours()).toEqual([]);
});

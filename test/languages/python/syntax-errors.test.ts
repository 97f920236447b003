import { describe, expect, it } from 'vitest';
import { projectOf } from '../../support/project';
import { MCP, read } from './support';

const tool = (name, body = 'return a') =>
  `@mcp.tool()\ndef ${name}(a: int = 1):\n    """Does it."""\n    ${body}\n\n`;
const codes = async (...args) => (await read(...args)).problems.map(({ code }) => code);
const indent = (text) => text.replace(/^(?=.)/gm, '    ');

describe('a syntax error', () => {
  it.each([
    'x = call(1,',
    'x = {"a": [',
    'x = "open',
    "x = 'It's long'",
    'def half(a: int,',
    'def half():\n    """open',
    'def half():',
    'if x',
    'x = y.',
    'x = 1)',
    '@other(name="half',
    '<<<<<<< HEAD',
  ])('such as %j is reported among tools', async (half) => {
    for (const nest of [(body) => body, (body) => `def setup():\n${indent(body)}`]) {
      const reading = await read(MCP + nest(`${tool('a')}${half}\n\n${tool('b')}`));
      expect([reading.problems.map(({ code }) => code), reading.broken]).toEqual([
        ['SYNTAX_ERROR'],
        ['server.py'],
      ]);
    }
  });

  it.each([
    '@mcp.tool()\ndef f(a: int, b: list[):\n    "D."\n',
    '@mcp.tool()\ndef f():\n    """Say "hi""""\n',
    '@mcp.tool()\ndef f():\n"""Lost its indentation."""\n',
    '"\n@mcp.tool(name="f)\ndef f(): ...\n',
  ])('is reported in the only tool: %j', async (text) => {
    expect(await codes(`from app import mcp\n${text}`)).toEqual(['SYNTAX_ERROR']);
  });

  it('is placed at a bracket that is never closed, and not at the top of the file', async () => {
    const text = MCP + tool('a', 'b = a +* (\n    if b:\n        return b\n    return a');
    const line = text.split('\n').findIndex((one) => one.includes('+* ('));
    expect((await read(text)).problems).toMatchObject([{ range: { start: { line } } }]);
  });

  it("is reported in a handler's body, and the tools are still counted", async () => {
    const { entries, problems } = await read(MCP + tool('a', 'x = call(1 2)') + tool('b'));
    expect(entries.map(({ name, gaps }) => [name, gaps])).toEqual([
      ['a', undefined],
      ['b', undefined],
    ]);
    expect(problems).toMatchObject([{ code: 'SYNTAX_ERROR', range: { start: { line: 5 } } }]);
  });

  it.each([
    'client.messages.create(model="m", system=RULES tools=KIT)',
    'client.messages.create(model="m" system=RULES)',
    'client.responses.create(model="m", instructions="Be brief.)',
    'Agent(name="desk" instructions=RULES)',
  ])('is reported in a function that holds only %j', async (call) => {
    const head = 'from agents import Agent\nRULES = "Be brief."\nKIT = []\n';
    expect(await codes(`${head}def ask(client):\n    return ${call}\n`)).toEqual(['SYNTAX_ERROR']);
  });

  it('in a function leaves the last figure waiting in the editor', async () => {
    const code = (comma) =>
      `def ask(client):\n    return client.messages.create(model="m"${comma} system="Be brief.")\n`;
    const project = await projectOf({ 'ask.py': code(',') });
    const prompts = () => project.ledger.items().map(({ entry }) => [entry.text, entry.waiting]);
    project.setText('ask.py', code(''));
    await project.settled();
    expect(prompts()).toEqual([['Be brief.', true]]);
    project.setText('ask.py', code(','));
    await project.settled();
    expect(prompts()).toEqual([['Be brief.', undefined]]);
  });

  it('in a file that has nothing to do with tools is not ours to report', async () => {
    expect(await codes('load_tools()\nx = {{ template.value }} 1\n')).toEqual([]);
  });

  it.each([
    ['TEXT = "It"s"\n', ['texts.py']],
    ['OTHER = call(1,\nTEXT = "D."\n', ['texts.py']],
    ['def text():\n    x = 1\n    return "a" b\nTEXT = text()\n', ['texts.py']],
    ['TEXT = "D."\ndef unused(:\n    pass\n', ['texts.py']],
    ['TEXT = "D."\n', undefined],
  ])('in the imported %j counts where a tool depends on it', async (imported, broken) => {
    const text = `${MCP}from texts import TEXT\n@mcp.tool(description=TEXT)\ndef f(): ...`;
    expect((await read(text, { 'texts.py': imported })).broken).toEqual(broken);
  });
});

it.each([
  'class Box[T = int]: ...',
  'def first[T: int = int, **P = [int]](a: T = 1): ...',
  'type Rows[T = int] = list[T]',
  'lazy import json',
  'x: A[B][C]',
  'def pick(a: list[Box[dict[str, int]][T]] = rows[0][1]) -> A[B][C][D] | None: ...',
  'x = t"{a}"',
  'x = f"{a:=^10}"',
  'def total():\n    return (1 +  # one\n2)',
  'x = """\ndef inside():\n@at\n"""',
  'x = \'"""\'\ny = f"{d["k"]}"',
])('the valid %j raises no error', async (code) => {
  const { entries, problems } = await read(`${MCP}${code}\n${tool('a')}`);
  expect([entries.map(({ name }) => name), problems]).toEqual([['a'], []]);
});

it('a type that is indexed twice leaves the names around it as they are', async () => {
  const code = `WORDS = {"a": ["First."]}
x: A[B][C] = WORDS["a"][0]
@mcp.tool(description=x)
def f(): ...`;
  const { entries, problems } = await read(MCP + code);
  expect([entries[0].definition.description, problems]).toEqual(['First.', []]);
});

import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { converted } from '../../../src/core/languages/python/find/python-tool';
import { parseInto } from '../../../src/core/languages/python/syntax/copy';
import { FASTMCP, readIn, toolsIn, TYPES } from './support';

vi.mock('../../../src/core/languages/python/find/python-tool', { spy: true });
vi.mock('../../../src/core/languages/python/syntax/copy', { spy: true });

const SERVER = `${TYPES}${FASTMCP}from agents import Agent, function_tool
from .words import *
LEAD = "Lead."
HINT = "Hint."
HINT += " More."
Page = Annotated[int, Field(description=HINT)]
parent = FastMCP("parent")
parent.mount(mcp, prefix="inner")

class Model(BaseModel):
    size: int = Field(description=LEAD)

def described(text):
    def wrap(fn):
        return mcp.tool(description=text + TAIL)(fn)
    return wrap

@mcp.tool(description=LEAD)
def first(page: Page, model: Model):
    return page

LEAD = "Later."

@described(LEAD)
def second(query: str = Field(description="Query.")):
    return query

OPTIONS = {"title": "Title.", "description": "Shared."}

@mcp.tool(**OPTIONS)
def spread(): ...

@mcp.tool
def third():
    """Third."""
    return 3

for name in ["one", "two"]:
    mcp.tool(name=name)(third)

class Tools:
    about = "About."

    def register(self, server):
        server.tool(name="get", description=self.about)(self.get)
        server.tool(name="put")(self.put)

    def get(self, key: str = Field(description="Key.")):
        return key

    # Writes.
    def put(self, value: Page):
        """Puts."""
        return value

Tools().register(mcp)

def more(server, suffix="s"):
    def note():
        return "Note."

    @server.tool(description=note())
    def inner(): ...

    @server.tool(name="last" + suffix)
    def last():
        """Last."""
        return 1

@function_tool
def lookup(city: str):
    """Looks up."""

LISTED = [lookup]
agent = Agent(name="a", instructions=HINT, tools=LISTED)
`;

const OTHERS = {
  'words.py': 'TAIL = " Tail."',
  'main.py': `${FASTMCP}from .server import first, more, parent, LEAD
mcp.mount(parent, prefix="top")
more(mcp, "x")
@mcp.tool(description=LEAD)
def own(): ...
`,
};

const TYPED = ['a', ' ', '\n', '\n    ', '\n        ', '"', '(', ':', '#', '\n    # Note.\n'];
const LINES = [
  'LEAD = "Other."',
  'TAIL = " Own."',
  'from mcp.server.fastmcp import FastMCP',
  'agent.tools.append(first)',
  'def third(): ...',
  '    def put(self): ...',
  '        return "Early."',
];

const withLines = (change) => (text) => change(text.split('\n')).join('\n');
const place = fc.nat(10_000);
const placed = (make, ...more) => fc.tuple(place, ...more).map((args) => make(...args));
const insertAt = (pattern, typed) => (at) => (text) => {
  const found = [...text.matchAll(pattern)];
  const { index = 0 } = found[at % found.length] ?? {};
  return text.slice(0, index) + typed + text.slice(index);
};
const edit = fc.oneof(
  placed(insertAt(/(?<=\w)\.?"/g, ' word')),
  placed(insertAt(/(?<=\w)[(:]| =/g, 'x')),
  placed((at, typed) => insertAt(/\b|$/gm, typed)(at), fc.constantFrom(...TYPED)),
  placed((at, typed) => insertAt(/$/gm, typed)(at), fc.constantFrom(...TYPED)),
  placed((at, line) => insertAt(/^/gm, `${line}\n`)(at), fc.constantFrom(...LINES)),
  placed((at) => withLines((lines) => lines.toSpliced(at % lines.length, 1))),
  placed(
    (from, to) => (text) => {
      const parts = text.split(/(?<=\n\n)/);
      const moved = parts.splice(from % parts.length, 1);
      return parts.toSpliced(to % parts.length, 0, ...moved).join('');
    },
    place,
  ),
);

it('a file that is edited reads as a fresh copy of it does, and so does its importer', async () => {
  let folders = 0;
  const steps = fc.array(fc.tuple(edit, fc.boolean()), { minLength: 3, maxLength: 6 });
  const property = fc.asyncProperty(steps, fc.constantFrom('\n', '\r\n'), async (edits, eol) => {
    let base = SERVER;
    for (const [change, isUndone] of [[String, false], ...edits]) {
      const text = change(base);
      if (!isUndone) base = text;
      const texts = { ...OTHERS, 'server.py': text.replaceAll('\n', eol) };
      const fresh = `fresh_${folders++}`;
      for (const name of ['server', 'main'])
        expect(await readIn('typed_folder', texts, name)).toBe(await readIn(fresh, texts, name));
    }
  });
  await fc.assert(property, { numRuns: 30 });
});

/** A tool that only has the server's decorator does not depend on the server's arguments. */
const REGISTERED_BY_CALLS = ['second', 'third', 'get', 'put'];

it.each([
  ['a docstring', '"""Third.', '"""The third.', ['third']],
  ['a body', 'return page', 'return page + 1', ['first']],
  ['a half-typed line', 'return page', 'return page.', ['first']],
  ['a new line', 'HINT = ', '\nHINT = ', []],
  ['a constant', '" More."', '" Much more."', ['first', 'put']],
  [
    "the server's own call",
    'FastMCP("s")',
    'FastMCP("s", instructions="Hi.")',
    REGISTERED_BY_CALLS,
  ],
  ['a method', '"Key."', '"The key."', ['get']],
  ['a nested function', '"""Last.', '"""The last.', ['last']],
])('an edit in %s builds only the tools that it bears on', async (_, before, after, rebuilt) => {
  await toolsIn(SERVER);
  vi.clearAllMocks();
  await toolsIn(SERVER.replace(before, after));
  const built = converted.mock.calls.flatMap(([, { subject }]) => subject.node ?? []);
  expect([...new Set(built.map((node) => node.child('name').text))]).toEqual(rebuilt);
  expect(parseInto).toHaveBeenCalledOnce();
});

it('an edit in a method parses only that method', async () => {
  await toolsIn(SERVER);
  await toolsIn(SERVER.replace('"Puts."', '"Puts a value."'));
  expect(parseInto.mock.lastCall[2].match(/def \w+/g)).toEqual(['def put']);
});

import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { stringLiteral } from '../../../src/core/languages/python/evaluate/strings';
import { exact, MCP, readIn } from './support';

vi.mock('../../../src/core/languages/python/evaluate/strings', { spy: true });

const MODULES = ['a', 'b', 'c'];
const doubled = (name, times) =>
  Array.from({ length: times }, (_, n) => `${name}${n + 1} = ${name}${n} + ${name}${n}`).join('\n');
const chained = (name, times) =>
  Array.from({ length: times }, (_, n) => `${name}${n + 1} = ${name}${n}`).join('\n');

/** Each module defines TEXT, say and Model, mostly from those of `other`. */
const TEXTS = [
  () => 'TEXT = "Plain."',
  (other) => `TEXT = "More " + ${other}.TEXT`,
  (other) => `TEXT = ${other}.say("Called")`,
  (other) => `TEXT = "Start"\nif ${other}.TEXT == "Plain.":\n    TEXT += " and end"`,
  () => 'TEXT = Path("note.md").read_text()',
  () => 'def documented():\n    """One.\n    Two."""\nTEXT = documented.__doc__',
  (other) => `S0 = "wide"\n${doubled('S', 20)}\nTEXT = S20.strip("wide") + ${other}.TEXT`,
  (other) => `D0 = ${other}.TEXT\n${chained('D', 45)}\nTEXT = D45`,
  () => 'TEXT = "Broken" (',
];
const FUNCTIONS = [
  () => 'def say(word="Said"): return word',
  (other) => `def say(word=${other}.TEXT): return f"{word} {TEXT}"`,
  (other) => `def make(lead):\n    return lambda word="": lead + word\nsay = make(${other}.TEXT)`,
];
const MODELS = [
  () => 'class Model(BaseModel):\n    extra: dict = Field(description=TEXT)',
  (other) => `class Model(${other}.Model):\n    own: int = Field(description=${other}.say())`,
];
const moduleText = fc
  .tuple(
    ...[TEXTS, FUNCTIONS, MODELS].map((forms) =>
      fc.tuple(fc.constantFrom(...forms), fc.constantFrom(...MODULES)),
    ),
  )
  .map(
    (parts) => `${MCP}from pathlib import Path
from pydantic import BaseModel, Field
from . import ${MODULES.join(', ')}
${parts.map(([form, other]) => form(other)).join('\n')}
@mcp.tool(description=${parts[2][1]}.TEXT)
def first(model: Model): ...
@mcp.tool(description=TEXT + say())
def second(): ...
`,
  );

const OTHER_FILES = {
  'note.md': ['A note.', 'Another note.', undefined],
  '.python-version': ['3.12', '3.13'],
  'requirements.txt': ['pydantic==2.10', 'pydantic'],
};
const change = fc.oneof(
  fc.tuple(fc.constantFrom(...MODULES.map((name) => `${name}.py`)), moduleText),
  ...Object.entries(OTHER_FILES).map(([file, texts]) =>
    fc.tuple(fc.constant(file), fc.constantFrom(...texts)),
  ),
);

it('a reading and what it asks for are the same whatever was read before', async () => {
  let folders = 0;
  const step = fc.tuple(fc.option(change, { freq: 2 }), fc.constantFrom(...MODULES));
  const start = fc.tuple(...MODULES.map(() => moduleText));
  const property = fc.asyncProperty(
    start,
    fc.array(step, { minLength: 4, maxLength: 8 }),
    async (first, steps) => {
      const texts = Object.fromEntries(MODULES.map((name, at) => [`${name}.py`, first[at]]));
      for (const [changed, name] of steps) {
        if (changed) texts[changed[0]] = changed[1];
        // Modules are kept by their paths, so nothing is kept of a new folder.
        expect(await readIn('kept_folder', texts, name)).toBe(
          await readIn(`fresh_${folders++}`, texts, name),
        );
      }
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

it('a module is evaluated once, until something that it asked for changes', async () => {
  const others = {
    'words.py': 'from more import END\nTEXT = f"Start {END}"',
    'more.py': 'END = "one"',
  };
  const text = `${MCP}from words import TEXT\n@mcp.tool(description=TEXT)\ndef f(): ...`;
  const evaluations = () =>
    stringLiteral.mock.calls.filter(([node]) => node.file.path === 'words.py').length;
  for (const file of ['x.py', 'y.py', 'x.py']) await exact(text, others, file);
  expect(evaluations()).toBe(1);
  const { description } = await exact(text, { ...others, 'more.py': 'END = "two"' }, 'x.py');
  expect([description, evaluations()]).toEqual(['Start two', 2]);
});

it('kept modules are let go once they stand for too much text', async () => {
  const others = {
    'small.py': 'TEXT = "Small."',
    'huge.py': `TEXT = "Huge."\n#${'x'.repeat(5_000_000)}`,
  };
  const importing = (name) =>
    `${MCP}from ${name} import TEXT\n@mcp.tool(description=TEXT)\ndef f(): ...`;
  for (const name of ['small', 'huge', 'small']) await exact(importing(name), others);
  expect(stringLiteral.mock.calls.filter(([node]) => node.file.path === 'small.py')).toHaveLength(
    2,
  );
});

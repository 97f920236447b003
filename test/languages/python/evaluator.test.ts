import { describe, expect, it } from 'vitest';
import { exact, MCP, onlyTool } from './support';

const server = (expression, above = '') =>
  `${MCP}${above}\n@mcp.tool(description=${expression})\ndef f(): ...\n`;

describe('a description', () => {
  it.each([
    ['"a" \'b\' + "c"', '', 'abc'],
    ['"\\x41\\u00e9\\n\\d" r"\\n"', '', 'Aé\n\\d\\n'],
    ['f"{N} {{x}} {S} {None}"', 'N = 10 ** 3\nS = "s"', '1000 {x} s None'],
    ['f"a{S!r}"', 'S = "s"', "a's'"],
    ['"a" + "b c".split(" ")[0]', '', 'ab'],
    ['"ab" if 1 in [1] else "a"', '', 'ab'],
    ['"".join(D)', 'D = {"a": 1, "b": 2}\nD.pop("a")', 'b'],
    ['"{} {b}".format(1, b=2)', '', '1 2'],
    ['", ".join(k.upper() for k in D if k != "b")', 'D = {"a": 1, **{"b": 2}, "c": 3}', 'A, C'],
    ['"|".join([*A, "c"])', 'A = ["a"]\nA.append("b")', 'a|b|c'],
    ['dedent("""\n    a\n      b\n""").strip()', 'from textwrap import dedent', 'a\n  b'],
    [
      'f"{E.A.value} " + "".join(e.name for e in E)',
      'import enum\nclass E(enum.Enum):\n  A = "x"',
      'x A',
    ],
    ['S', 'S = "a"\nS += "b"\nS = S + "c"', 'abc'],
    ['T["a"]["b"]', 'T = {"a": {}}\nT["a"]["b"] = "set"', 'set'],
    ['say("x")', 'def say(a, b="y"):\n    if not a:\n        return ""\n    return a + b', 'xy'],
    ['C().text', 'class C:\n    def __init__(self, a="i"):\n        self.text = a', 'i'],
    ['b', 'a, b = "x", "y"', 'y'],
  ])('may be %s', async (expression, above, text) => {
    expect((await exact(server(expression, above))).description).toBe(text);
  });

  it.each([
    ['f"a {load()} b"', 'from lib import load', 'a  b', 'load()'],
    [
      '"long one" if flag else "short"',
      'from lib import flag',
      'long one',
      '"long one" if flag else "short"',
    ],
    ['S', 'import lib\nS = "a"\nif lib.x:\n    S += "b"', 'a', 'S += "b"'],
    ['os.getenv("D", "usual")', 'import os', 'usual', '$D may replace its default'],
    ['"a" + "%s" % 3', '', 'a', '"%s" % 3'],
    ['f"a{N:,}"', 'N = 1000', 'a', '{N:,}'],
    ['"a{!r}".format("s")', '', 'a', '{!r}'],
    ['f"a{len(L)}"', 'L = [1]', 'a', 'len(L)'],
    ['f"a{L}"', 'L = [1]', 'a', 'a list'],
    ['"a" + "=" * 3', '', 'a', '"=" * 3'],
    ['A', 'A = B\nB = A', '', 'A'],
  ])('keeps the known part of %s and names the rest', async (expression, above, text, gap) => {
    const { definition, unresolved } = await onlyTool(server(expression, above));
    expect([definition.description, unresolved]).toEqual([text, [gap]]);
  });

  it.each([
    ['(Path(__file__).parent / "f.md").read_text()', 'from pathlib import Path'],
    ['Path("a/f.md").read_text(encoding="utf-8")', 'from pathlib import Path'],
    ['open("f.md").read()', ''],
    [
      'TEXT',
      'import os\nwith open(os.path.join(os.path.dirname(__file__), "f.md")) as f:\n    TEXT = f.read()',
    ],
  ])('may be read from a file by %s', async (expression, above) => {
    const text = server(expression, above);
    expect((await exact(text, { 'a/f.md': 'x\r\ny' }, 'a/server.py')).description).toBe('x\ny');
  });
});

describe('an import', () => {
  const files = {
    'src/pkg/__init__.py': 'from .texts import *\nfrom . import texts\n',
    'src/pkg/texts.py': 'TEXT = "found"\n',
    'src/pkg/tools/__init__.py': '',
  };

  it.each([
    ['from ..texts import TEXT', 'TEXT'],
    ['from .. import texts as t', 't.TEXT'],
    ['from pkg import TEXT as T', 'T'],
    ['import pkg.texts', 'pkg.texts.TEXT'],
    ['try:\n    from pkg.texts import TEXT\nexcept ImportError:\n    TEXT = ""', 'TEXT'],
  ])('is followed in %j', async (above, expression) => {
    const tool = await exact(server(expression, above), files, 'src/pkg/tools/a.py');
    expect(tool.description).toBe('found');
  });

  it('is read again after an edit', async () => {
    const text = server('TEXT', 'from texts import TEXT');
    expect((await exact(text, { 'texts.py': 'TEXT = "one"' })).description).toBe('one');
    expect((await exact(text, { 'texts.py': 'TEXT = "two"' })).description).toBe('two');
  });

  it('that leads in a circle is partial', async () => {
    const files = { 'a.py': 'from b import T', 'b.py': 'from a import T' };
    expect((await onlyTool(server('T', 'from a import T'), files)).unresolved).toEqual(['T']);
  });
});

import { describe, expect, test } from 'vitest';
import { pin } from '../../src/core/fixes/pin';
import { itemsIn } from '../../src/core/project/queries';
import { serverOf, told } from '../support/gate';
import { floorOf, projectOf, tool } from '../support/project';

const TS = serverOf('shop', ['find', 'Finds a book by its title.'], ['pay', 'Pays a fee.']);
const PYTHON = `from fastmcp import FastMCP
mcp = FastMCP("shop")

@mcp.tool
def find(title: str) -> str:
    """Finds a book by its title."""

@mcp.tool
def pay(fee: int) -> str:
    """Pays a fee."""
`;
const JSON_LIST = JSON.stringify(
  [tool('find', 'Finds a book by its title.'), tool('pay', 'Pays a fee.')],
  null,
  2,
);
const YAML = `tools:
  - name: find
    description: Finds a book by its title.
    input_schema: { type: object }
  - name: pay
    description: Pays a fee.
    input_schema: { type: object }
`;

const figures = (project) => [
  floorOf(project),
  ...project.ledger.surfaces.all().map(({ id, tokens }) => [id, tokens]),
];
const waiting = (project) =>
  project.ledger.items().flatMap(({ entry }) => (entry.waiting ? entry.name : []));

async function type(project, file, text) {
  project.setText(file, text);
  await project.settled();
}

describe.each([
  ['a missing comma', 'a.ts', TS, ["title.', ", "title.' "]],
  [
    'a half-typed line above',
    'a.ts',
    TS,
    ["server.registerTool('find'", "const \nserver.registerTool('find'"],
  ],
  ['an apostrophe', 'a.ts', TS, ['its title', "it's title"]],
  ['a stray quote', 'a.py', PYTHON, ['title: str', 'title: "str']],
  ['a missing bracket', 'a.py', PYTHON, ['title: str)', 'title: str']],
  ['a stray quote', 'a.json', JSON_LIST, ['a book', 'a "book']],
  ['an open bracket', 'a.yaml', YAML, ['{ type: object }', '{ type: [object }']],
])('With %s in an open %s', (_, file, sound, [from, to]) => {
  const broken = sound.replace(from, to);

  test('no figure moves, and mending it ends the wait', async () => {
    const project = await projectOf({ [file]: sound });
    const before = figures(project);
    await type(project, file, sound);
    await type(project, file, broken);
    await type(project, file, `\n\n${broken}`);
    expect(figures(project)).toEqual(before);
    const lines = (project) =>
      itemsIn(project, file).map(({ entry }) => entry.nameRange.start.line);
    const pay = `\n\n${broken}`.split('\n').findIndex((line) => /\bpay\b/.test(line));
    expect(lines(project).at(-1)).toBe(pay);
    await type(project, file, sound);
    expect([figures(project), waiting(project), told(project)]).toEqual([before, [], []]);
  });

  test('on the disk it is an error, and nothing is pinned', async () => {
    const project = await projectOf({ [file]: broken });
    expect(told(project)).toEqual([`SYNTAX_ERROR ${file}`]);
    await expect(pin(project)).rejects.toThrow(file);
  });
});

test('Only the tool that the error touches waits, and the others follow their edits', async () => {
  const project = await projectOf({ 'a.ts': TS });
  const broken = TS.replace("title.', ", "title.' ");
  await type(project, 'a.ts', broken);
  expect(waiting(project)).toEqual(['find']);
  const before = floorOf(project);
  await type(project, 'a.ts', broken.replace('Pays a fee.', 'Pays a fee, by card or in cash.'));
  expect([floorOf(project) > before, waiting(project)]).toEqual([true, ['find']]);
});

test('A half-typed line in a shared file moves no figure in the files that import it', async () => {
  const shared = `import { z } from 'zod';\nexport const shape = { title: z.string().describe('The title.'), year: z.number() };\n`;
  const server = `import { shape } from './shared';\n${TS.replace('{ id: z.string() }', 'shape')}`;
  const project = await projectOf({ 'shared.ts': shared, 'a.ts': server });
  const before = figures(project);
  await type(project, 'shared.ts', shared.replace("'The title.')", "'The title."));
  expect([figures(project), waiting(project)]).toEqual([before, ['find']]);
  project.setText('shared.ts', undefined);
  await project.settled();
  expect([figures(project), waiting(project)]).toEqual([before, []]);
});

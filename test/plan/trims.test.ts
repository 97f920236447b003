import { describe, expect, test } from 'vitest';
import { asOneFix, planFor, takeSteps } from '../../src/core/fixes/plan/plan';
import { trimFixes } from '../../src/core/fixes/plan/trim-offers';
import { itemNamed } from '../../src/core/project/queries';
import { projectOf } from '../support/project';

const SCHEMA = {
  type: 'object',
  properties: { city: { title: 'City', type: 'string' } },
  $defs: { Spare: { type: 'string' } },
};
const BOTH = ['unused-defs', 'titles'];
const toolWith = (schema) =>
  `[{"name": "find", "description": "Finds.", "input_schema": ${schema}}]`;
const INLINE = toolWith(JSON.stringify(SCHEMA));
const named = (keyword = '') =>
  `${keyword}FORM = ${JSON.stringify(SCHEMA)}\n${keyword}TOOLS = ${toolWith('FORM')}\n`;

async function trimsOf(files) {
  const project = await projectOf(files);
  const plan = await planFor(project.ledger.surfaces.all()[0], project);
  const own = plan.steps.filter(({ id }) => !id.includes(':') && id !== 'short-schemas');
  const { steps: trims } = await takeSteps(plan, own);
  const offered = await trimFixes(itemNamed(project, 'find'), project);
  expect(offered).toHaveLength(trims.length);
  const after = await project.whatIf(asOneFix(trims, project).changes);
  return { ids: trims.map(({ id }) => id), after };
}

describe('A trim', () => {
  test.each([
    ['a Python name that only the tool uses', { 'a.py': named() }],
    ['a TypeScript name that only the tool uses', { 'a.ts': named('export const ') }],
    [
      'a name that another file has for its own',
      { 'a.py': named(), 'b.py': 'FORM = 1\nprint(FORM)' },
    ],
    [
      'a list that is only sent',
      { 'a.py': `TOOLS = ${INLINE}`, 'b.py': 'from a import TOOLS\nsend(TOOLS)' },
    ],
    [
      'a file that is only loaded',
      { 'a.json': INLINE, 'b.ts': "send(load('a.json'))", 'c.ts': 'show(book.title)' },
    ],
  ])('edits %s', async (_, files) => {
    expect((await trimsOf(files)).ids).toEqual(BOTH);
  });

  test.each([
    ['its Python file', { 'a.py': `${named()}draw(FORM)` }],
    ['its TypeScript file', { 'a.ts': `${named('const ')}draw(FORM)` }],
    ['an importer', { 'a.py': named(), 'b.py': 'import a\ndraw(a.FORM)' }],
    ['a test', { 'a.py': named(), 'tests/test_a.py': 'from a import FORM as form' }],
    [
      'an importer of an index',
      {
        'lib/a.ts': named('export const '),
        'lib/index.ts': "export * from './a';",
        'b.ts': "import { FORM } from './lib';",
      },
    ],
  ])('leaves a schema whose name is used in %s', async (_, files) => {
    expect((await trimsOf(files)).ids).toEqual([]);
  });

  test.each([
    [{ 'a.py': `TOOLS = ${INLINE}\nprint(TOOLS[0]["input_schema"]["$defs"])` }, ['titles']],
    [
      {
        'a.ts': `export const TOOLS = ${INLINE};`,
        'b.ts': "import { TOOLS } from './a';\nconst { title } = first(TOOLS);",
      },
      ['unused-defs'],
    ],
    [
      { 'a.json': INLINE, 'b.py': 'for field in fields("a.json"): print(field.get("title"))' },
      ['unused-defs'],
    ],
    [
      {
        'a.yaml': INLINE,
        'b.js': 'const label = (tool) => tool.input_schema.properties.city?.title;',
      },
      ['unused-defs'],
    ],
  ])('leaves a key that code picks (%#)', async (files, ids) => {
    expect((await trimsOf(files)).ids).toEqual(ids);
  });
});

describe('A docstring keeps its indentation', () => {
  const server = (python, ...lines) => ({
    'pyproject.toml': `[project]\nname = "a"\nrequires-python = ">=${python}"\ndependencies = ["mcp>=1.20"]\n`,
    'a.py': [
      'from mcp.server.fastmcp import FastMCP\napp = FastMCP("a")\n\n@app.tool()\ndef find(city: str):',
      ...['"""', ...lines, '"""'].map((line) => line && `    ${line}`),
    ].join('\n'),
  });
  const LINES = ['Finds a city.', 'By its name.', '', 'Args:', '    city: Its name.'];

  test('although the SDK sends that', async () => {
    expect((await trimsOf(server('3.10', ...LINES))).ids).toEqual([]);
  });

  test.each(['3.10', '3.13'])('when its examples go, on Python %s', async (python) => {
    const { after } = await trimsOf(server(python, ...LINES, '', 'Examples:', '    find("Oslo")'));
    expect(after.source('a.py').text).toBe(server(python, ...LINES)['a.py']);
  });

  test('when its sections on results go', async () => {
    const results = ['', 'Returns:', '    The city.', '', 'Raises:', '    KeyError: If none.'];
    const { after, ids } = await trimsOf(server('3.13', ...LINES, ...results));
    expect(ids).toContain('results');
    expect(after.source('a.py').text).toBe(server('3.13', ...LINES)['a.py']);
  });

  test('and so does a template inside an object', async () => {
    const description = '`\n    Finds a city.\n    By its name.\n    Or its code.\n  `';
    const text = `export const TOOLS = [{\n  name: 'find',\n  description: ${description},\n  input_schema: { type: 'object' },\n}];`;
    expect((await trimsOf({ 'a.ts': text })).ids).toEqual([]);
  });
});

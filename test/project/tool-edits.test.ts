import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Source } from '../../src/core/base/text/source';
import { readFile } from '../../src/core/project/readings/read-file';
import { ToolEdits } from '../../src/core/project/readings/tool-edits';
import { lensesFor } from '../../src/core/views/lenses/lenses';
import { floorOf, projectOf } from '../support/project';
import { contextOf } from '../support/reading';

const RUNS = Number(process.env.FOOTPRINT_RUNS ?? 12);

const each = (write, separator = '\n') => [0, 1, 2, 3, 4, 5, 6].map(write).join(separator);
const HEAD = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { NOTE } from './texts';
const PAGING = { page: z.number().describe('Which page.') };
const server = new McpServer({ name: 'shop', version: '1' });
`;
// Each § is a place where typing is likely to leave the code valid.
const schema = (n) =>
  `{§ ${n % 3 === 2 ? '...PAGING,' : ''} id: z.string().describe('Id§ ${n}.') }`;
const handler = 'async (input) => {\n  §return input;\n}';
const call = (n) =>
  `§server.registerTool('tool_${n}', {\n  description: 'Finds§ ${n}.',\n  inputSchema: ${schema(n)},\n}, ${handler});`;
const member = (n) =>
  `{ name: 'tool_${n}', description: 'Finds§ ${n}.', inputSchema: ${schema(n)}, handler: ${handler} }`;
const json = (n) =>
  `§{ "name": "tool_${n}", "description": "Finds§ ${n}.",\n "input_schema": { "type": "object", "properties": {§ } } }`;

const FILES = {
  'top.ts': HEAD + each(call),
  'function.ts': `${HEAD}function register(server) {\n${each(call)}\n}\nregister(server);\n`,
  'positional.ts':
    HEAD + each((n) => `server.tool('tool_${n}', 'Finds§ ${n}.', ${schema(n)}, ${handler});`, ' '),
  'array.ts': `${HEAD}const tools = [\n${each(member, ',\n')},\n];
for (const { name, description, inputSchema, handler } of tools)
  server.registerTool(name, { description: description.trim(), inputSchema }, handler);`,
  'map.ts': `import { generateText, tool } from 'ai';\n${HEAD}await generateText({ model, tools: {
${each((n) => `tool_${n}: tool({ description: 'Finds§ ${n}.', inputSchema: z.object(${schema(n)}) })`, ',\n')}
}, system: 'Be brief.' });`,
  'crlf.ts': (HEAD + each(call)).replaceAll('\n', '\r\n'),
  'list.json': `[\n${each(json, ',\n')}\n]`,
  'request.json': `{ "model": "claude-sonnet-4-5", "tools": [${each(json, ', ')}], "system": "Be brief.", "messages": [] }`,
};

/** Among them are some that reach beyond the tool that they are typed in. */
const TYPED = [
  ...['a', ' more', ' ', ' tool', '\n', '\n\n', '// note\n', '\\n', "'", '"', '`', '/*', '(', '},'],
  ...["' + NOTE + '", 'note: z.string(), ', 'note: unknown(), ', '...PAGING, ', '"a": {}'],
  ...['...Object.assign(PAGING, { size: z.number() }), ', 'PAGING.size = z.number();\n'],
  ...["server.tool('tool_5', 'Again.', () => {});\n", "server.tool('new', 'New.', () => {});\n"],
  ...['const PAGING = {};\n', 'return;\n', 'if (process.env.ALL) '],
];

const edit = fc.record({
  place: fc.nat(),
  isAnywhere: fc.nat(5).map((one) => one === 0),
  removed: fc.constantFrom(0, 0, 0, 0, 1, 2),
  typed: fc.oneof(fc.constantFrom(...TYPED.slice(0, 3)), fc.constantFrom(...TYPED)),
});

/** Gives the text after each edit. One that is said to break the file is taken back. */
function* typing(marked, edits) {
  yield marked.replaceAll('§', '');
  for (const { place, isAnywhere, removed, typed } of edits) {
    const marks = [...marked.matchAll(/§/g)].map(({ index }) => index);
    const at = isAnywhere ? place % marked.length : marks[place % marks.length];
    const next = marked.slice(0, Math.max(0, at - removed)) + typed + marked.slice(at);
    if (!(yield next.replaceAll('§', ''))) marked = next;
  }
}

const plain = (value) => JSON.parse(JSON.stringify(value));
const OTHERS = { 'texts.ts': "export const NOTE = 'A note.';", 'package.json': '{}' };

test.each(Object.keys(FILES))('An edit in %s gives what a fresh reading does', async (file) => {
  let [spared, edited] = [0, 0];
  const edits = fc.array(edit, { minLength: 10, maxLength: 10 });
  const story = fc.asyncProperty(edits, async (steps) => {
    const [toolEdits, texts] = [new ToolEdits(), typing(FILES[file], steps)];
    for (let next = texts.next(); !next.done; edited++) {
      const source = new Source(file, next.value);
      const context = contextOf({ ...OTHERS, [file]: source.text });
      const quick = await toolEdits.read(source, context);
      const fresh = await readFile(file, context, undefined, [], (reading, answers) => {
        if (!quick) toolEdits.note(source, reading, answers);
      });
      const isBroken = fresh.broken.length > 0;
      if (quick && isBroken) expect(quick.problems).toEqual(fresh.problems);
      else if (quick) expect(plain(quick)).toEqual(plain(fresh));
      spared += Number(quick !== undefined);
      next = texts.next(isBroken);
    }
  });
  await fc.assert(story, { numRuns: RUNS });
  expect(spared / edited).toBeGreaterThan(0.3);
});

test('Typing in one tool keeps the items of the others, and all lenses follow', async () => {
  const text = FILES['top.ts'].replaceAll('§', '');
  const project = await projectOf({ ...OTHERS, 'top.ts': text });
  const type = async (now) => {
    project.setText('top.ts', now);
    await project.settled();
    const fresh = await projectOf({ ...OTHERS, 'top.ts': now });
    expect(await lensesFor(project, 'top.ts')).toEqual(await lensesFor(fresh, 'top.ts'));
    return [floorOf(project), project.ledger.find('tool_5')[0]];
  };
  const [floor, item] = await type(text);
  const longer = text.replace('Finds 2', 'Finds, sorts and counts 2');
  const [raised, same] = await type(longer);
  expect(raised).toBeGreaterThan(floor);
  expect(same).toBe(item);
  const [, lower] = await type(longer.replace("counts 2.',", "counts 2.',\n"));
  expect(lower.entry.range.start.line).toBe(item.entry.range.start.line + 1);
});

test('A change to an imported text has all of the file read again', async () => {
  const text = FILES['top.ts'].replaceAll('§', '').replace("'Finds 5.'", 'NOTE');
  const project = await projectOf({ ...OTHERS, 'top.ts': text });
  project.setText('top.ts', text);
  await project.settled();
  project.setText('texts.ts', "export const NOTE = 'Another note.';");
  project.setText('top.ts', text.replace('Finds 2', 'Finds all 2'));
  await project.settled();
  expect(project.ledger.find('tool_5')[0].entry.definition.description).toBe('Another note.');
});

const REGISTER = `${HEAD.replace(/const server.*/, '')}export function register(server) {
${each(call).replaceAll('§', '')}
}`;
const program = (call) => `${HEAD}import { register } from './tools';\n${call}`;

test.each([
  ['only runs its statements', program('register(server);'), true],
  [
    'cuts its descriptions short',
    program(`register({ registerTool: (name, tool, run) =>
      server.registerTool(name, { ...tool, description: tool.description.slice(0, 12) }, run) });`),
    false,
  ],
])('Lenses and the floor follow an edit at once, where an importer %s', async (_, main, waits) => {
  const project = await projectOf({ ...OTHERS, 'tools.ts': REGISTER, 'main.ts': main });
  const type = async (text) => {
    const { entries } = project.readings.files.get('main.ts');
    project.setText('tools.ts', text);
    await project.caughtUp();
    const fresh = await projectOf({ ...OTHERS, 'tools.ts': text, 'main.ts': main });
    expect(await lensesFor(project, 'tools.ts')).toEqual(await lensesFor(fresh, 'tools.ts'));
    expect(floorOf(project)).toBe(floorOf(fresh));
    return project.readings.files.get('main.ts').entries === entries;
  };
  await type(REGISTER);
  expect(await type(REGISTER.replace('Finds 2', 'Finds, sorts and counts 2'))).toBe(waits);
  expect(await type(REGISTER.replace('Finds 2', 'Finds and counts 2'))).toBe(waits);
  await project.settled();
  expect(project.waitsForPause).toBe(false);
  expect(await type(REGISTER.replace('tool_2', 'renamed'))).toBe(false);
});

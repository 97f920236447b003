import { describe, expect, test } from 'vitest';
import { deferFix, loadFix } from '../../src/core/fixes/defer';
import { asOneFix, planFor } from '../../src/core/fixes/plan/plan';
import { LANGUAGES, projectOf } from './languages';

const NULL = { type: 'null' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

async function afterSameSteps(texts) {
  const project = await projectOf(texts);
  const { steps } = await planFor(project.ledger.surfaces.all()[0], project);
  const same = steps.filter(({ effect }) => effect === 'same');
  return project.after(asOneFix(same, project));
}

/** A request in one language, with some of its text replaced by code. */
function requestIn(language, tool, ...replacements) {
  const { file, request } = LANGUAGES[language];
  const tools = [{ name: 'find', description: 'Finds.', input_schema: object({}), ...tool }];
  const text = request('messages', { model: 'claude-sonnet-5', messages: [], tools });
  return { [file]: replacements.reduce((next, [from, to]) => next.replace(from, () => to), text) };
}

describe.each(Object.keys(LANGUAGES))('In %s', (language) => {
  test('a step may take the only key of a schema, or all of its keys', async () => {
    const input_schema = object({
      a: { anyOf: [{ type: 'array', items: { type: 'string' } }, NULL] },
      b: { minLength: 0, minItems: 0 },
      c: { allOf: [{ minLength: 0 }] },
    });
    const after = await afterSameSteps(requestIn(language, { input_schema }));
    expect(after.tool('find').entry.definition.inputSchema).toEqual(
      object({
        a: { type: ['array', 'null'], items: { type: 'string' } },
        b: {},
        c: { allOf: [{}] },
      }),
    );
  });

  test('a number that would be rounded is not moved', async () => {
    const input_schema = object({ a: { anyOf: [{ type: 'integer', maximum: 77 }, NULL] } });
    const texts = requestIn(language, { input_schema }, ['77', '9223372036854775807']);
    expect((await afterSameSteps(texts)).texts).toEqual(texts);
  });
});

const INDENTED = '\n        Finds WHAT.\n        Then it stops.\n        And says so.\n    ';

describe.each([
  ['TypeScript', 'const MOST = 20;\n', (text) => `\`${text}\``, '${MOST}', '${process.env.A}'],
  ['Python', 'import os\nMOST = 20\n', (text) => `f"""${text}"""`, '{MOST}', '{os.getenv("A")}'],
])('In %s, a step keeps', (language, head, quoted, constant, unknown) => {
  const withHead = ['import', `${head}import`];

  test.each([constant, unknown])('the %s in a description', async (code) => {
    const description = ['"Finds."', quoted(INDENTED.replace('WHAT', () => code))];
    const texts = requestIn(language, {}, description, withHead);
    expect((await afterSameSteps(texts)).texts).toEqual(texts);
  });

  test('a constant in a union', async () => {
    const input_schema = object({ a: { anyOf: [{ type: 'string', maxLength: 77 }, NULL] } });
    const texts = requestIn(language, { input_schema }, ['77', 'MOST'], withHead);
    expect((await afterSameSteps(texts)).texts).toEqual(texts);
  });

  test('a definition that an unread part may refer to', async () => {
    const input_schema = object({ a: 77 }, { $defs: { A: { type: 'string' } } });
    const texts = requestIn(language, { input_schema }, ['77', 'load()']);
    expect((await afterSameSteps(texts)).texts).toEqual(texts);
  });
});

test.each([
  ['TypeScript', '"Finds."', '`\n    A \\`b\\`.\n      C.\n    D.\n  `', '`A \\`b\\`.\n  C.\nD.`'],
  [
    'TypeScript',
    '"Finds."',
    '[\n  "",\n  "    A.",\n  "    B.",\n].join("\\n")',
    '[\n  "A.",\n  "B.",\n].join("\\n")',
  ],
  ['YAML', 'Finds.', '|2\n\n          A.\n\n          B.', '|-\n      A.\n\n      B.'],
])('In %s, text of several lines keeps its form (%#)', async (language, old, before, after) => {
  const { texts } = await afterSameSteps(requestIn(language, {}, [old, before]));
  expect(texts).toEqual(requestIn(language, {}, [old, after]));
});

test("A title stays where another file's tool has it under another name", async () => {
  const input_schema = object({ user_id: 77 }, { description: 'The larger of the two requests.' });
  const shared = 'export const id = { type: "string", title: "User Id" };\nconst client';
  const other = { name: 'other', input_schema: object({ x: 77 }) };
  const texts = {
    ...requestIn('TypeScript', { input_schema }, ['77', 'id'], ['const client', shared]),
    'b.ts': `import { id } from "./app";\n${requestIn('TypeScript', other, ['77', 'id'])['app.ts']}`,
  };
  expect((await afterSameSteps(texts)).texts).toEqual(texts);
});

test('In CommonJS, Defer requires the search tool, and loading takes it out again', async () => {
  const texts = {
    'app.cjs': `const { Agent, tool } = require('@openai/agents');
const find = tool({ name: 'find', description: 'Finds.', parameters: { type: 'object' } });
module.exports = new Agent({ name: 'A', model: 'gpt-5.4', tools: [find] });
`,
  };
  const before = await projectOf(texts);
  const deferred = await before.after(await deferFix(before, [before.tool('find')]));
  expect(deferred.texts['app.cjs']).toMatch(/toolSearchTool \} = require[^]*toolSearchTool\(\)\]/);
  const loaded = await deferred.after(await loadFix(deferred, [deferred.tool('find')]));
  expect(loaded.texts).toEqual(texts);
});

import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lensesFor } from '../../src/core/views/lenses/lenses';
import { savingOffers } from '../../src/core/views/saving-offers';
import { asOneFix, planFor, stepsNamed, takeSteps } from '../../src/core/fixes/plan/plan';
import { itemNamed } from '../../src/core/project/queries';
import { writeTo } from '../support/folder';
import { longText, serverOf } from '../support/gate';
import { projectOf, projectOn, snapshot, tool } from '../support/project';

const largest = (project) => project.ledger.surfaces.all()[0];
const planOf = (project) => planFor(largest(project), project);

/** Writes the steps to the disk, and reads that afresh. */
async function applied({ project, steps }) {
  writeTo(project.root, asOneFix(steps, project).changes);
  const fresh = projectOn(project.root);
  await fresh.settled();
  return fresh;
}

async function trimmed(definition, names = ['same']) {
  const project = await projectOf({
    'tools.json': { tools: [{ name: 'find', description: 'Finds.', ...definition }] },
  });
  const plan = await planOf(project);
  const after = await applied(await takeSteps(plan, stepsNamed(plan, names)));
  return itemNamed(after, 'find').entry.definition;
}

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const NULL = { type: 'null' };

describe('Steps that keep the meaning', () => {
  test.each([
    [
      'unused definitions, but none that a used one needs',
      object(
        { a: { $ref: '#/$defs/A' } },
        { $defs: { A: { items: { $ref: '#/$defs/B' } }, B: {}, C: { $ref: '#/$defs/C' } } },
      ),
      object(
        { a: { $ref: '#/$defs/A' } },
        { $defs: { A: { items: { $ref: '#/$defs/B' } }, B: {} } },
      ),
    ],
    [
      'titles that repeat a name, but no parameter called title',
      object(
        { page_id: { title: 'Page Id' }, title: { title: 'Heading' } },
        { title: 'findArguments' },
      ),
      object({ page_id: {}, title: { title: 'Heading' } }),
    ],
    ['$schema', object({}, { $schema: 'http://json-schema.org/draft-07/schema#' }), object({})],
    [
      'needless bounds',
      object({
        a: { type: 'integer', minimum: 0, maximum: Number.MAX_SAFE_INTEGER },
        b: { minLength: 0 },
      }),
      object({ a: { type: 'integer', minimum: 0 }, b: {} }),
    ],
    [
      'a long null union',
      object({ a: { anyOf: [{ type: 'string', maxLength: 9 }, NULL], default: null } }),
      object({ a: { type: ['string', 'null'], maxLength: 9, default: null } }),
    ],
  ])('remove %s', async (_, inputSchema, expected) => {
    expect((await trimmed({ inputSchema })).inputSchema).toEqual(expected);
  });

  test.each([
    [
      'a definition that an anchor reaches',
      object({ a: { $ref: '#a' } }, { $defs: { A: { $anchor: 'a', type: 'string' } } }),
    ],
    [
      '$schema above a tuple',
      object({ a: { items: [{}] } }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
    ],
    [
      'a union of an enum and null',
      object({ a: { anyOf: [{ type: 'string', enum: ['x'] }, NULL] } }),
    ],
    [
      'data that looks like a schema',
      object({ a: { default: { properties: { b: { title: 'B', minLength: 0 } } } } }),
    ],
    [
      'what strict mode needs',
      object({ a: { type: 'array', items: {} } }, { required: ['a'], additionalProperties: false }),
    ],
  ])('leave %s', async (_, inputSchema) => {
    expect((await trimmed({ inputSchema })).inputSchema).toEqual(inputSchema);
  });

  test.each([
    [
      '\n        Finds.\n\n        Args:\n            a: One.\n        ',
      'Finds.\n\nArgs:\n    a: One.',
    ],
    [
      'Finds a book.\n\n        By its title.\n        Or its author.',
      'Finds a book.\n\nBy its title.\nOr its author.',
    ],
    ['Modes:\n    - fast\n    - slow', 'Modes:\n    - fast\n    - slow'],
  ])('turn the indentation of %j into %j', async (description, expected) => {
    expect((await trimmed({ description, inputSchema: object({}) })).description).toBe(expected);
  });
});

test('Examples go only when that is asked for, and the text after them stays', async () => {
  const description = 'Finds.\n\nExamples:\n- find("Dune")\n- find("Emma")\n\nNever guess an id.';
  const definition = {
    description,
    inputSchema: object({ a: { type: 'string', examples: ['Dune'] } }),
  };
  expect(await trimmed(definition, ['same', 'moves'])).toMatchObject(definition);
  expect(await trimmed(definition, ['examples'])).toEqual({
    name: 'find',
    description: 'Finds.\n\nNever guess an id.',
    inputSchema: object({ a: { type: 'string' } }),
  });
});

test('What a capture holds is advice, with its figure', async () => {
  const $schema = 'https://json-schema.org/draft/2020-12/schema';
  const captured = snapshot({ ...tool('find'), input_schema: object({}, { $schema }) });
  const { steps, advice } = await planOf(
    await projectOf({ '.footprint/servers/a.json': captured }),
  );
  expect(steps).toEqual([]);
  expect(advice).toMatchObject([
    { effect: 'same', applies: false, title: expect.stringContaining('$schema') },
  ]);
});

describe('A server in source', () => {
  const READ_ONLY = 'annotations: { readOnlyHint: true }';
  const FILES = {
    'a.ts': serverOf(
      'a',
      ['small', undefined, READ_ONLY],
      ['large', longText(30), READ_ONLY],
      ['medium', longText(10), READ_ONLY],
      ['wipe', longText(20)],
    ),
  };

  test('moves its heaviest tools first, only until the target is met, and in bulk only read-only ones', async () => {
    const project = await projectOf(FILES);
    const plan = await planOf(project);
    expect(plan.steps.map(({ id, effect }) => `${effect} ${id}`)).toEqual([
      'same short-schemas',
      'moves catalog:large',
      'moves catalog:medium',
      'moves catalog:small',
      'drops catalog:other-tools',
    ]);
    const taken = await takeSteps(plan, plan.steps, plan.steps[1].after);
    expect(largest(await applied(taken)).tokens).toBe(plan.steps[1].after);
  });

  const NAMES = ['dock', 'hoist_sail', 'moor_boat', 'scrub_deck', 'tie_knot'];
  test.each([
    [
      'the logs or the config show',
      { 'footprint.json': { frequency: { dock: 0.5, tie_knot: 0 } } },
      'dock',
    ],
    ['its README points to', { 'README.md': 'Start with `moor_boat`.' }, 'moor_boat'],
  ])('leaves listed the tool that %s', async (_, files, name) => {
    const server = serverOf('a', ...NAMES.map((one) => [one, longText(10), READ_ONLY]));
    const { steps } = await planOf(await projectOf({ 'a.ts': server, ...files }));
    const moved = steps.flatMap(({ id }) => id.split('catalog:')[1] ?? []);
    expect(moved.sort()).toEqual(NAMES.filter((one) => one !== name));
  });

  test('names a parameter text that its tools repeat, with its place and its cost in all', async () => {
    const text = 'The harbour, by the code that the pilot🚢 office gave it. '.repeat(3);
    const files = (call) => ({
      'port.ts': `// Shared.\nexport const ABOUT = '${text}';`,
      'a.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { ABOUT } from './port';
const server = new McpServer({ name: 'a' });
${NAMES.map((name) => `server.registerTool('${name}', { inputSchema: { port: z.string()${call} } }, () => {});`).join('\n')}`,
    });
    const [project, bare] = await Promise.all(
      ['.describe(ABOUT)', ''].map((call) => projectOf(files(call))),
    );
    const cost = largest(project).tokens - largest(bare).tokens;
    const { title, site } = (await planOf(project)).advice.find(
      ({ id }) => id === 'advice:repeated:port',
    );
    expect(title).toContain('that the pilot…');
    expect(title).toContain('across 5 tools. It is written once, at port.ts:2');
    expect(Math.abs(/costs \D*(\d+)/.exec(title)[1] - cost)).toBeLessThan(NAMES.length);
    expect(site.file).toBe('port.ts');
    expect(JSON.stringify(await lensesFor(project, 'port.ts'))).toMatch(
      /5 tools: \S+ tokens in all/,
    );
  });

  test("offers a large tool's best fix first", async () => {
    const project = await projectOf(FILES);
    expect((await savingOffers(itemNamed(project, 'large'), project)).safe[0].title).toMatch(
      /^Defer this tool \(saves \d+ tokens a turn, even though it adds a \d+-token search tool\)/,
    );
  });

  test('says what stands in the way where no edit can make a catalog', async () => {
    const { advice } = await planOf(
      await projectOf({
        '.footprint/servers/a.json': snapshot({
          ...tool('find', longText().replaceAll('.', ',')),
          annotations: { readOnlyHint: true },
        }),
      }),
    );
    expect(advice).toContainEqual(
      expect.objectContaining({
        effect: 'moves',
        title: expect.stringContaining('behind a search tool'),
      }),
    );
  });
});

describe('For any list of tools', () => {
  const KEYS = ['page_id', 'title', 'limit'];
  const maybe = (keys) => fc.record(keys, { requiredKeys: [] });
  const joined = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
  const notes = maybe({
    title: fc.constantFrom('Page Id', 'Limit', 'Something else'),
    description: fc.constantFrom('Plain.', '\n      One.\n      Two.\n      '),
    examples: fc.constant([1]),
  });
  const { schema } = fc.letrec((tie) => ({
    schema: joined(
      fc.oneof(
        { maxDepth: 2 },
        joined(
          fc.constant({ type: 'string' }),
          maybe({ minLength: fc.nat(1), enum: fc.constant(['a']) }),
        ),
        joined(
          fc.constant({ type: 'integer' }),
          maybe({ minimum: fc.constantFrom(1, Number.MIN_SAFE_INTEGER) }),
        ),
        fc.record({ $ref: fc.constantFrom('#/$defs/A', '#/$defs/B') }),
        fc.record({ type: fc.constant('array'), items: tie('schema'), minItems: fc.nat(1) }),
        { arbitrary: tie('schema').map((one) => ({ anyOf: [one, NULL] })), weight: 3 },
      ),
      notes,
    ),
  }));
  const inputSchema = joined(
    fc
      .dictionary(fc.constantFrom(...KEYS), schema, { minKeys: 1 })
      .map((properties) => object(properties)),
    fc.constant({
      $defs: {
        A: { type: 'array', items: { $ref: '#/$defs/B' } },
        B: { type: 'string', title: 'B' },
        C: object({ c: NULL }),
      },
    }),
    maybe({
      $schema: fc.constantFrom(
        'http://json-schema.org/draft-07/schema#',
        'https://json-schema.org/draft/2020-12/schema',
      ),
      required: fc.subarray(KEYS),
      additionalProperties: fc.constant(false),
    }),
  );
  const VALUES = [null, '', 'a', 'b', 0, 1, -5, 1.5, true, [], ['a'], [null], [[]], [1], {}];
  const ARGUMENTS = [
    {},
    { other: 1 },
    ...KEYS.flatMap((key) => VALUES.map((value) => ({ [key]: value }))),
  ];
  const [draft7, draft2020] = [Ajv, Ajv2020].map((Validator) => new Validator({ strict: false }));
  /** With and without `required`, so that one argument at a time can pass. */
  const verdicts = (one) =>
    [one, { ...one, required: [] }].map((variant) => {
      const accepts = (one.$schema?.includes('draft-07') ? draft7 : draft2020).compile(variant);
      return ARGUMENTS.map((values) => accepts(values));
    });
  const schemasOf = (project) =>
    project.ledger
      .items()
      .sort((a, b) => a.id.localeCompare(b.id))
      .map(({ entry }) => entry.definition.inputSchema);

  test('each step saves what it promised, and `same` steps keep the same arguments valid', async () => {
    const taken = new Set();
    const holds = fc.asyncProperty(
      fc.array(inputSchema, { minLength: 1, maxLength: 3 }),
      fc.nat(20),
      async (schemas, times) => {
        const tools = schemas.map((input_schema, at) => ({
          name: `t${at}`,
          description: longText(times),
          input_schema,
        }));
        let project = await projectOf({
          'request.json': { model: 'claude-sonnet-5', messages: [], tools },
        });
        const before = schemasOf(project).map(verdicts);
        for (const step of (await planOf(project)).steps) {
          const tokens = largest(project).tokens;
          project = await applied({ project, steps: [step] });
          expect([tokens - largest(project).tokens, largest(project).tokens], step.id).toEqual([
            step.saves,
            step.after,
          ]);
          if (step.effect === 'same')
            expect(schemasOf(project).map(verdicts), step.id).toEqual(before);
          taken.add(step.id.split(':')[0]);
        }
      },
    );
    const everything = object(
      {
        limit: {
          anyOf: [{ type: 'string', minLength: 0 }, NULL],
          title: 'Limit',
          description: '\n    One.\n    ',
          examples: [1],
        },
      },
      { $schema: 'http://json-schema.org/draft-07/schema#', $defs: { A: {} } },
    );
    await fc.assert(holds, { numRuns: 15, examples: [[[everything], 20]] });
    expect([...taken].sort()).toEqual([
      'bounds',
      'defer',
      'examples',
      'indentation',
      'null-unions',
      'schema-keyword',
      'titles',
      'unused-defs',
    ]);
  });
});

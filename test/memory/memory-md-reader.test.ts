import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryMdReader } from '../../src/core/readers/memory/memory-md-reader';
import { readWith, textAt } from '../support/reading';

const HOME = '~/.claude/projects/-shop/memory';
const read = (file, texts, overrides) => readWith(memoryMdReader, file, texts, overrides);
const readOne = (text) => read('MEMORY.md', { 'MEMORY.md': text });
const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join('');

test('in a memory folder every Markdown file is a fact, with its index line', async () => {
  const { entries } = await read(`${HOME}/MEMORY.md`, {
    [`${HOME}/MEMORY.md`]: '- [Build](build.md): use make\n- See `tests.md`.\n',
    [`${HOME}/build.md`]: 'Run make.\r\n',
    [`${HOME}/tests.md`]: 'Slow.',
    [`${HOME}/old/orphan.md`]: 'Unlisted.',
    [`${HOME}/data.json`]: '{}',
  });
  expect(entries).toMatchObject([
    { kind: 'memory-index', load: 'always', store: HOME },
    {
      name: 'build',
      text: 'Run make.\n',
      status: 'indexed',
      summary: '- [Build](build.md): use make',
    },
    { name: 'tests', load: 'on-demand', status: 'indexed', summary: '- See `tests.md`.' },
    { file: `${HOME}/old/orphan.md`, status: 'left-out', summary: undefined },
  ]);
});

test('elsewhere only linked files in the project are facts', async () => {
  const { entries } = await read('MEMORY.md', {
    'MEMORY.md': [
      '[a](./docs/a%20b.md#top) [again](<docs/a b.md>) README.md [gone](gone.md)',
      '[up](../up.md) [home](~/own.md) [web](https://example.com/c.md)',
      '```\n[example](README.md)\n```',
      '[c]: docs/c.md "Title"',
    ].join('\n'),
    ...{ 'docs/a b.md': 'A', 'docs/c.md': 'C', 'README.md': 'R', '../up.md': 'U', '~/own.md': 'O' },
  });
  expect(entries.map(({ file }) => file)).toEqual(['MEMORY.md', 'docs/a b.md', 'docs/c.md']);
  expect(entries[0].store).toBe('');
});

test.each(['\n', '\r\n'])('200 lines load and the 201st is marked, with %j', async (eol) => {
  expect((await readOne(numbered(200).replaceAll('\n', eol))).problems).toEqual([]);
  const text = numbered(203).replaceAll('\n', eol);
  const { entries, problems } = await readOne(text);
  expect(entries[0].text).toBe(numbered(200));
  expect(problems).toMatchObject([{ code: 'INDEX_TRUNCATED' }]);
  expect(problems[0].message).toContain('first 200 lines of MEMORY.md, and cuts 3 lines');
  expect(textAt(text, problems[0].range)).toBe('line 201');
});

test('the size cap counts characters and keeps whole lines', async () => {
  const line = `${'é'.repeat(998)}.\n`;
  expect((await readOne(line.repeat(25))).problems).toEqual([]);
  const { entries, problems } = await readOne(line.repeat(26));
  expect(entries[0].text).toBe(line.repeat(25));
  expect(problems[0]).toMatchObject({ range: { start: { line: 25 } } });
  expect(problems[0].message).toContain('25,000 characters');
  expect((await readOne('x'.repeat(30_000))).entries[0].text).toHaveLength(25_000);
});

test('a topic whose line is cut off is left out', async () => {
  const texts = { 'MEMORY.md': `${numbered(200)}[Late](late.md)\n`, 'late.md': 'Late.' };
  expect((await read('MEMORY.md', texts)).entries[1].status).toBe('left-out');
});

test.each([
  ['.claude/agent-memory/reviewer/MEMORY.md', 'claude-code', { load: 'on-demand' }],
  [
    '.claude/agent-memory-local/reviewer/MEMORY.md',
    'claude-code',
    { load: 'on-demand', personal: true },
  ],
  [`${HOME}/MEMORY.md`, 'codex', { load: 'optional' }],
])('%s is not resident on %s', async (file, host, expected) => {
  expect((await read(file, { [file]: 'Notes.' }, { host })).entries).toMatchObject([expected]);
});

test('any text reads as one index', async () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('](', '.md)', '%', '<', '\n', '\r', '```', '../'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      expect((await readOne(pieces.join(''))).entries).toHaveLength(1);
    }),
  );
});

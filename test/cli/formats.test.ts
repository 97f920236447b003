import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { tool } from '../page/samples';
import { footprint } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';

const CONFIG = { model: 'gpt-4o' };

/** A project that was pinned with the files `before`, and then got the files `after`. */
function changed(before, after, folder = '.') {
  const root = tempFolder();
  const project = join(root, folder);
  writeFiles(project, { 'footprint.json': CONFIG, ...before });
  expect(footprint(project, ['pin']).code).toBe(0);
  writeFiles(root, { 'base.lock': readFileSync(join(project, 'footprint.lock')) });
  writeFiles(project, after);
  const check = (format, ...more) =>
    footprint(root, ['check', folder, '--format', format, ...more]);
  return { root, project, check };
}

const grown = (folder, file = 'tools.json', name = 'b') =>
  changed({ [file]: [tool('a', 5)] }, { [file]: [tool('a', 5), tool(name, 40)] }, folder);

const rowsOf = (markdown) =>
  markdown
    .slice(markdown.indexOf('| What changed'))
    .split('\n\n')[0]
    .trim()
    .split('\n')
    .slice(2)
    .map((line) => line.slice(2, -2).split(' | '));
const number = (text) => parseInt(text.replace('−', '-').replaceAll(',', ''));

test.each(['text', 'github', 'sarif', 'markdown'])('%s keeps the exit codes', (format) => {
  expect(changed({ 'CLAUDE.md': 'Be brief.' }, {}).check(format).code).toBe(0);
  expect(grown().check(format).code).toBe(1);
  const unpinned = tempFolder({ 'CLAUDE.md': 'Be brief.' });
  expect(footprint(unpinned, ['check', '--format', format])).toMatchObject({
    code: 2,
    out: '',
  });
});

test.each([
  [['--format', 'xml'], 'text, github, sarif, markdown'],
  [['--format', 'sarif', '--json'], 'cannot be used with'],
  [['--baseline', 'base.lock'], 'needs --format markdown'],
  [['--format', 'markdown', '--baseline', 'gone.lock'], 'no such file'],
  [['--format', 'markdown', '--baseline', 'tools.json'], "base branch's footprint.lock"],
])('check %j is bad usage', (args, message) => {
  const { root } = grown();
  const { code, err } = footprint(root, ['check', ...args]);
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
});

describe('github', () => {
  test("One growth is one annotation, and paths start at the repository's root", () => {
    const { out } = grown('packages/api', 'a.json').check('github');
    expect(out.match(/^::error/gm)).toHaveLength(1);
    expect(out).toContain(
      '::error title=FLOOR_BUDGET_EXCEEDED,file=packages/api/a.json,line=11,endLine=11,col=13,endColumn=15::b is new',
    );
  });

  test('A name or a path can neither end its command nor start another', () => {
    const { out } = grown('.', 'a,b:5%.json', 'x\r\n::error::100%').check('github');
    expect(out).toContain('file=a%2Cb%3A5%25.json,');
    expect(out).toContain('::x%0D%0A::error::100%25 is new');
  });
});

describe('sarif', () => {
  test('A result has its rule, an encoded path and a one-based region', () => {
    const { out } = grown('my app', 'a#1.json', '[b](c){0}').check('sarif');
    const { version, runs } = JSON.parse(out);
    const [{ tool: analyser, results }] = runs;
    expect(version).toBe('2.1.0');
    for (const { ruleId, ruleIndex } of results)
      expect(analyser.driver.rules[ruleIndex].id).toBe(ruleId);
    expect(results.at(-1).message.text).toMatch(/^\[b\]\u200b\(c\)\{\{0\}\} is new/);
    expect(results.at(-1).locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'my%20app/a%231.json', uriBaseId: '%SRCROOT%' },
      region: { startLine: 11, startColumn: 13, endLine: 11, endColumn: 24 },
    });
  });

  test('A rule is described from the manual, and a result names its surface', () => {
    const [{ tool: analyser, results, properties }] = JSON.parse(grown().check('sarif').out).runs;
    const rule = analyser.driver.rules.find(({ id }) => id === 'FLOOR_BUDGET_EXCEEDED');
    expect(rule.fullDescription.text).toMatch(/\bbudget\b.*\. /);
    expect(results.at(-1).locations[0].logicalLocations).toMatchObject([
      { fullyQualifiedName: 'library:root' },
    ]);
    expect(properties.surfaces).toMatchObject([{ id: 'library:root', verdict: 'exceeded' }]);
  });

  test('A pass is a run with no results, which closes earlier alerts', () => {
    const { out } = changed({ 'CLAUDE.md': 'Be brief.' }, {}).check('sarif');
    expect(JSON.parse(out).runs[0].results).toEqual([]);
  });
});

describe('markdown', () => {
  const before = ['same', 'up', 'down', 'gone', 'cold'].map((name) => tool(name, 50));
  const after = [
    ...[tool('same', 50), tool('up', 60), tool('down', 30), tool('new', 200)],
    tool('cold', 50, { defer_loading: true }),
    { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' },
  ];
  const pullRequest = () => changed({ 't.json': before }, { 't.json': after });

  test('The rows say what grew, shrank, came and went, and add up to the change', () => {
    const { out } = pullRequest().check('markdown');
    const rows = rowsOf(out);
    expect(Object.fromEntries(rows.map(([id, , change]) => [id, change]))).toEqual({
      '`t.json#new`': expect.stringMatching(/^\+\d+, new$/),
      '`t.json#gone`': expect.stringMatching(/^−\d+, gone$/),
      '`t.json#cold`': expect.stringMatching(/^−\d+, now deferred$/),
      '`t.json#down`': '−20',
      '`t.json#up`': '+10',
      Overhead: expect.stringMatching(/^\+\d+$/),
    });
    const total = rows.reduce((sum, row) => sum + number(row[2]), 0);
    expect(out).toContain(`| +${total} |`);
    expect(out).toContain(`**${total} over its budget of `);
  });

  test('A cut in one surface does not hide growth in another', () => {
    const { out } = changed(
      { 't.json': [tool('a', 50)], 'CLAUDE.md': 'word '.repeat(100) },
      { 't.json': [tool('a', 90)], 'CLAUDE.md': 'word '.repeat(60) },
    ).check('markdown');
    expect(out).toMatch(/\| `Tools in this project` \| \d+ \| \+40 \| \*\*40 over/);
    expect(out).toMatch(/\| `Claude Code` \| \S+ \| −\d+ \| within/);
  });

  test('After a new pin, only --baseline shows the change', () => {
    const { project, check } = pullRequest();
    const rows = rowsOf(check('markdown').out);
    footprint(project, ['pin']);
    expect(check('markdown').out).toContain('Nothing changed against footprint.lock.');
    const { code, out } = check('markdown', '--baseline', 'base.lock');
    expect([code, rowsOf(out)]).toEqual([0, rows]);
  });

  test('A baseline may be empty, or saved by PowerShell', () => {
    const { root, check } = pullRequest();
    const text = readFileSync(join(root, 'base.lock'), 'utf8').replaceAll('\n', '\r\n');
    writeFiles(root, { 'empty.lock': '', 'wide.lock': Buffer.from(`\ufeff${text}`, 'utf16le') });
    const against = (file) => check('markdown', '--baseline', file);
    expect(against('wide.lock')).toEqual(against('base.lock'));
    expect(against('empty.lock').out).toContain('There is nothing to compare with');
  });

  test('Counts in two models are not compared', () => {
    const { project, check } = pullRequest();
    footprint(project, ['pin', '--model', 'foundry']);
    const { out } = check('markdown', '--baseline', 'base.lock');
    expect(out).toContain('The model was `gpt-4o`');
    expect(rowsOf(out).map((row) => row[2].split(', ')[1])).toEqual(['new', 'gone']);
  });

  test.each(['@team #1 <img src=x> [a](b) *c*', 'a\\|b | `c` </code> **d**'])(
    'The name %s stays text',
    (name) => {
      const { out } = grown('.', 't.json', name).check('markdown');
      const markdown = new MarkdownIt({ html: true, linkify: true });
      const html = markdown.render(out);
      expect(html).toContain(`><code>t.json#${markdown.utils.escapeHtml(name)}</code></td>`);
      expect(html).not.toMatch(/<(img|a|em)\b|<strong>d/);
    },
  );

  test('Thousands of long names still fit in a comment', () => {
    const many = Array.from({ length: 2000 }, (_, at) => tool(`${'|'.repeat(600)}${at}`, 2));
    const { check } = changed({ 't.json': [tool('a', 5)] }, { 'many.json': many });
    const { out } = check('markdown');
    expect(out.length).toBeLessThan(65_536);
    expect(out).toContain('| 1,970 more items |');
  });
});

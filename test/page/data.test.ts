import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/folder';
import { footprint, reportIn } from '../support/cli';
import { pageData, skill, tool } from './samples';

const firstPage = (...args) => pageData(...args).pages[0];

const mcp = ({ input_schema, ...rest }) => ({ ...rest, inputSchema: input_schema });
const chat = ({ input_schema, ...rest }) => ({
  type: 'function',
  function: { ...rest, parameters: input_schema },
});

const project = (model) => ({
  'footprint.json': { model, frequency: { rare: 0.01, never: 0, busy: 0.5 } },
  'tools.json': [tool('rare', 900), tool('never', 700), tool('busy', 800), tool('small', 5)],
  'mcp.json': { tools: [mcp(tool('listed', 300))] },
  'chat.json': [chat(tool('chatty', 200))],
  ...skill('ship'),
});

describe.each(['claude-sonnet-5', 'gpt-4o', 'fak'])('in %s', (model) => {
  test("Each surface's tiles add up to its floor", async () => {
    const root = tempFolder({ ...project(model), 'CLAUDE.md': 'Be brief.' });
    const sums = pageData(root).pages.map(({ id, parts }) => ({
      id,
      tokens: parts.flatMap((part) => part.tiles).reduce((sum, { tokens }) => sum + tokens, 0),
    }));
    expect(sums.length).toBeGreaterThan(1);
    expect(reportIn(root).surfaces).toMatchObject(sums);
  });
});

test("A surface's savings are its plan", () => {
  const root = tempFolder(project('claude-sonnet-5'));
  const { steps } = JSON.parse(footprint(root, ['plan', '--json']).out);
  expect(steps.length).toBeGreaterThan(2);
  expect(firstPage(root).savings.steps).toMatchObject(
    steps.map(({ id, title, saves }) => ({ id, title, net: saves })),
  );
});

test('A step links to its section, and only the first surfaces are planned', () => {
  const root = tempFolder({
    'CLAUDE.md': `# Rules\r\n\r\n## Style\r\n\r\nBe brief.\r\n\r\n## Release\r\n\r\n${'Tag it. '.repeat(900)}`,
    ...Object.fromEntries(
      ['a', 'b', 'c'].flatMap((name) => [
        [`${name}/package.json`, { name }],
        [`${name}/tools.json`, [tool(name, 50)]],
      ]),
    ),
  });
  const { pages } = pageData(root);
  expect(pages[0].savings.steps[0].link.href).toBe('CLAUDE.md#L7');
  expect(pages[3].savings.lead).toContain(`footprint plan --surface ${pages[3].id}`);
  expect(firstPage(root, '--surface', pages[3].id).savings.lead).not.toContain('--surface');
});

test('An estimate is marked, and an exact count is not', async () => {
  const root = tempFolder({ 'CLAUDE.md': 'Be brief.' });
  expect(firstPage(root).summary.floor).toMatch(/^~\d+$/);
  expect(firstPage(root, '--model', 'gpt-4o').summary.floor).toBe('3');
});

test('A file that could not be read is named', async () => {
  const text = JSON.stringify([tool('a', 5), tool('b', 5)], null, 2);
  const { alerts } = pageData(tempFolder({ 'tools.json': text.slice(0, -30) }));
  expect(alerts[0].text).toMatch(/^tools\.json:\d+: /);
});

describe('report --html', () => {
  const FILES = { 'my app/footprint.json': {}, 'my app/a#1.json': [tool('a', 5)] };
  const hrefIn = (path) => /"href":"(.*?)"/.exec(readFileSync(path, 'utf8'))[1];

  test('It prints the same page as it writes', async () => {
    const root = tempFolder(project('gpt-4o'));
    footprint(root, ['report', '--html', 'out.html']);
    const { out } = footprint(root, ['report', '--html']);
    expect(out).toBe(readFileSync(join(root, 'out.html'), 'utf8'));
  });

  test('Links lead from the page, and name no folder of the machine unless asked', async () => {
    const [root, elsewhere] = [tempFolder(FILES), join(tempFolder(), 'out.html')];
    const write = (...args) => footprint(root, ['report', 'my app', '--html', ...args]);
    write('site/out.html');
    expect(hrefIn(join(root, 'site/out.html'))).toBe('../my%20app/a%231.json#L2');
    expect(write(elsewhere).err).toContain('--links vscode');
    expect(hrefIn(elsewhere)).toBe('a%231.json#L2');
    write(elsewhere, '--links', 'https://example.com/blob/main');
    expect(hrefIn(elsewhere)).toBe('https://example.com/blob/main/my%20app/a%231.json#L2');
    write(elsewhere, '--links', 'vscode');
    expect(hrefIn(elsewhere)).toBe(`vscode://file${root}/my%20app/a%231.json:2`);
  });

  test.each([
    [['--html', 'tools.json'], 'ends in .html'],
    [['--html', '--json'], 'cannot be used with'],
    [['--html', '--links', 'javascript:x'], 'Give vscode'],
    [['--links', 'vscode'], 'needs --html'],
  ])('report %j is bad usage, and writes nothing', async (args, message) => {
    const root = tempFolder({ 'tools.json': '[]' });
    const { code, err } = footprint(root, ['report', ...args]);
    expect([code, err]).toEqual([2, expect.stringContaining(message)]);
    expect(readFileSync(join(root, 'tools.json'), 'utf8')).toBe('[]');
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { pageHtml } from '../../src/core/views/page/html';
import { tempFolder, writeFiles } from '../support/folder';
import { browserTest as test, openFile } from './browser';
import { footprint, reportIn } from '../support/cli';
import { pageData, skill, tool } from './samples';

const TOOLS = [tool('rare', 900), tool('busy', 600), tool('small', 20), tool('other', 400)];
const FILES = {
  'footprint.json': { model: 'gpt-4o', frequency: { rare: 0.01, busy: 0.5, small: 0 } },
  'tools.json': TOOLS,
  'CLAUDE.md': 'Be brief.',
  ...skill('ship'),
};

async function open(files, options) {
  const root = tempFolder(files);
  const { out } = footprint(root, ['report', '--html']);
  writeFiles(root, { 'report.html': out });
  return { root, ...(await openFile(join(root, 'report.html'), options)) };
}

const mark = (page, kind, name) => page.locator(`.${kind}[data-key$="#${name}"]`);
const focused = (page) => page.evaluate(() => document.activeElement.dataset.key);
const overflows = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

test("A tile's area is its share of the floor", async () => {
  const { page, root } = await open(FILES);
  const [floor] = reportIn(root).surfaces;
  const area = async (locator) => locator.boundingBox().then((box) => box.width * box.height);
  const whole = await area(page.locator('.treemap'));
  for (const { name, tokens } of floor.items)
    expect((await area(mark(page, 'tile', name))) / whole).toBeCloseTo(tokens / floor.tokens, 2);
  const share = `${((floor.tokens / 128_000) * 100).toFixed(1)}%`;
  expect(await page.locator('.stat', { hasText: 'Context window' }).innerText()).toContain(share);
});

test('With many surfaces it shows the largest, and a picker leads to any other', async () => {
  const packages = Array.from({ length: 12 }, (_, at) => [
    [`p${at}/package.json`, {}],
    [`p${at}/tools.json`, [tool(`tool${at}`, 20 + 10 * at)]],
  ]);
  const { page } = await open(Object.fromEntries(packages.flat()));
  expect(await page.locator('.surfaces tr').count()).toBe(8);
  expect(await mark(page, 'tile', 'tool11').count()).toBe(1);
  await page.getByRole('combobox').selectOption('library:p0');
  expect(await mark(page, 'tile', 'tool0').count()).toBe(1);
  expect(await page.locator('.chosen').innerText()).toContain('Tools in p0');
});

test('Only the cold and expensive tool lies in the marked corner', async () => {
  const { page } = await open(FILES);
  const corner = await page.locator('.corner').boundingBox();
  const inside = [];
  for (const { name } of TOOLS) {
    const { x, y } = await mark(page, 'dot', name).boundingBox();
    if (x < corner.x + corner.width && y < corner.y + corner.height) inside.push(name);
  }
  expect(inside).toEqual(['rare']);
});

test('The memory bars share one scale', async () => {
  const root = tempFolder({});
  footprint(root, ['memory', 'init']);
  const fact = (n) => `---\nid: fact-000${n}\ntitle: Fact ${n}\n---\n${'It is so. '.repeat(100)}\n`;
  writeFiles(root, { '.foundry/memory/facts/fact-0001.md': fact(1) });
  footprint(root, ['report', '--html', 'report.html']);
  const { memory } = reportIn(root);
  const { page } = await openFile(join(root, 'report.html'));
  const [index, corpus] = await page
    .locator('.bar .meter > span')
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
  expect(index / corpus).toBeCloseTo(memory.index / memory.eager, 2);
});

test('A chart is one tab stop, the arrows walk it, and Enter goes to the source', async () => {
  const { page, root } = await open({ 'tools.json': TOOLS });
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  expect(await page.locator('.savings :focus').count()).toBe(1);
  for (const key of ['Shift+Tab', 'End', 'Home', 'ArrowRight']) await page.keyboard.press(key);
  expect(await focused(page)).toBe('tools.json#busy');
  expect(await page.locator(':focus').evaluate((at) => getComputedStyle(at).outline)).toMatch(
    /solid 2px/,
  );
  expect(await page.locator('.readout').first().innerText()).toContain('tools.json:10');
  await page.keyboard.press('Enter');
  await page.waitForURL(`${pathToFileURL(join(root, 'tools.json'))}#L10`);
});

test('Names stay text', async () => {
  const names = ['</script><img src=x>', '<!--<script>', '__proto__', '"><b>$&'];
  const { page } = await open({
    '<i>.json': [...names, 'a\u009b\u202e'].map((name) => tool(name, 500)),
  });
  const shown = await page.locator('tbody .go').allTextContents();
  expect(shown.sort()).toEqual([...names, 'a\\u009b\\u202e'].sort());
  expect(await page.locator('img, b, i').count()).toBe(0);
});

test('The policy allows no other script, style or file', async () => {
  const { page, faults } = await open(FILES);
  await page.evaluate(() => {
    window.refused = new Set();
    addEventListener('securitypolicyviolation', (event) =>
      window.refused.add(event.effectiveDirective),
    );
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    document.body.append(
      make('script', { textContent: '1' }),
      make('style', { textContent: 'p{}' }),
      make('img', { src: 'tools.json' }),
    );
  });
  await expect
    .poll(() => page.evaluate(() => [...window.refused].sort()), { timeout: 60_000 })
    .toEqual(['img-src', 'script-src-elem', 'style-src-elem']);
  expect(faults.splice(0).join()).toContain('Content Security Policy');
});

test("It follows the system's scheme, its contrast, and the editor's colours", async () => {
  const { page } = await open(FILES);
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((at, name) => getComputedStyle(at)[name], name);
  expect(await style('body', 'backgroundColor')).toBe('rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark', contrast: 'more' });
  expect(await style('body', 'backgroundColor')).toBe('rgb(20, 24, 29)');
  expect(await style('.card', 'borderColor')).toBe(await style('body', 'color'));
  await page.evaluate(() =>
    document.documentElement.style.setProperty('--vscode-editor-background', '#010203'),
  );
  expect(await style('body', 'backgroundColor')).toBe('rgb(1, 2, 3)');
});

test("A coding agent's price stands beside the total that it is for", async () => {
  const { page, root } = await open({ 'CLAUDE.md': 'Be brief.' });
  expect(await page.locator('.stat', { hasText: 'Before you type' }).innerText()).toContain(
    reportIn(root).surfaces[0].total.toLocaleString('en-US'),
  );
});

test('It says so where there are no items, and one item fills the treemap', async () => {
  const none = await open({});
  expect(await none.page.locator('h2:visible').allInnerTexts()).toEqual([
    'Nothing is sent on every turn',
  ]);
  // Under an estimator, nothing is added around the file.
  const { page } = await open({
    'CLAUDE.md': 'Be brief.',
    'footprint.json': '{ "model": "fak" }',
  });
  expect(await page.locator('.tile').boundingBox()).toEqual(
    await page.locator('.treemap').boundingBox(),
  );
});

test('Of 10,000 items it draws few, finds any, and fits a narrow panel', async () => {
  const tools = Array.from({ length: 10_000 }, (_, at) => tool(`${'long'.repeat(15)}_${at}`, 3));
  const { page } = await open({ 'tools.json': tools }, { viewport: { width: 280, height: 600 } });
  expect(await page.locator('*').count()).toBeLessThan(1000);
  // How many get a tile of their own depends on the width, but none may go missing.
  const tiles = await page
    .locator('.tile')
    .evaluateAll((all) => all.map((tile) => [tile.dataset.key, tile.textContent]));
  const drawn = tiles.filter(([key]) => key.startsWith('tools.json#')).length;
  const rest = `${(10_000 - drawn).toLocaleString('en-US')} smaller items`;
  expect(tiles.filter(([, text]) => text.includes(rest))).toHaveLength(1);
  expect(await overflows(page)).toBe(false);
  await page.getByRole('button', { name: 'Show more' }).click();
  expect(await page.getByRole('status').innerText()).toBe('115 of 10,000');
  await page.getByRole('searchbox').fill('_9876');
  expect(await page.locator('tbody tr').count()).toBe(1);
});

test("An editor's update keeps the focus, the scroll and the filter", async () => {
  const readAsset = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url));
  const root = tempFolder({ ...FILES, 'shell.html': await pageHtml(readAsset) });
  const script = 'sent = []; acquireVsCodeApi = () => ({ postMessage: (m) => sent.push(m) })';
  const { page } = await openFile(join(root, 'shell.html'), { script });
  const update = async (tools) => {
    writeFiles(root, { 'tools.json': tools });
    const data = pageData(root);
    await page.evaluate((data) => postMessage(data, '*'), data);
    await page.locator('.big', { hasText: data.pages[0].summary.floor }).waitFor();
  };
  await update(TOOLS);
  await page.getByRole('searchbox').fill('sm');
  await mark(page, 'tile', 'small').focus();
  await page.evaluate(() => scrollTo(0, 240));

  await update([tool('small', 2000), ...TOOLS.slice(0, 2)]);
  expect([await focused(page), await page.evaluate(() => scrollY)]).toEqual([
    'tools.json#small',
    240,
  ]);
  expect(await page.locator('tbody .go[data-key*="#"]').allInnerTexts()).toEqual(['small']);
  await page.keyboard.press('Enter');
  expect(await page.evaluate(() => window.sent)).toEqual([
    { type: 'ready' },
    { type: 'open', link: { href: 'tools.json#L2', line: 1 } },
  ]);

  await update(TOOLS.slice(0, 2));
  expect(await focused(page)).toBe('tools.json#rare');
});

test('A tool that is mounted twice has two tiles, each read out by its own name', async () => {
  const server = [
    'from fastmcp import FastMCP',
    'sub, main = FastMCP("sub"), FastMCP("main")',
    '@sub.tool',
    'def look(query: str) -> str:',
    '    """Looks a thing up."""',
    'main.mount(sub, prefix="old")',
    'main.mount(sub, prefix="new")',
  ];
  const { page } = await open({ 'server.py': server.join('\n') });
  const tiles = await page.locator('.tile.tools').all();
  expect(tiles).toHaveLength(2);
  for (const tile of tiles) {
    await tile.focus();
    const readout = () => page.locator('.readout').first().innerText();
    await expect.poll(readout, { timeout: 5000 }).toBe(await tile.getAttribute('title'));
    expect(await tile.getAttribute('tabindex')).toBe('0');
  }
});

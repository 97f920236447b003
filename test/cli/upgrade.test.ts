import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseLock } from '../../src/core/config/lock';
import { pin } from '../../src/core/fixes/pin';
import { withJsonValue } from '../../src/core/syntax/json-edit';
import { PROJECTS, server } from '../fixtures/pins/projects';
import { footprint, textOf } from '../support/cli';
import { tempFolder, writeFiles, writeTo } from '../support/folder';
import { longText, refusals, repin, told } from '../support/gate';
import { projectOf } from '../support/project';

const STORED = ['footprint.json', 'footprint.lock'];

function released(format, name) {
  const stored = STORED.map((file) => [
    file,
    readFileSync(
      new URL(`../fixtures/pins/format-${format}-${name}/${file}`, import.meta.url),
      'utf8',
    ),
  ]);
  return { ...PROJECTS[name], ...Object.fromEntries(stored) };
}

const SHOP = 'shop/server.ts';
const shopWith = (from, to) => ({ [SHOP]: PROJECTS.one[SHOP].replace(from, to) });
const GROWTH = shopWith('Keeps', 'Always and everywhere keeps');
const SAVING = { [SHOP]: server('shop', 'Finds.') };
/** The description grows by less than the parameter shrinks. */
const SWAP = { [SHOP]: GROWTH[SHOP].replace(/describe\('.*?'\)/, "describe('Words.')") };

const budgetsOf = ({ root }) =>
  JSON.parse(textOf(root, 'footprint.json').replace('// Ours.', '')).budgets;

describe.each([
  [1, 'one'],
  [2, 'one'],
  [2, 'several'],
])('A pin in format %i, of %s', (format, name) => {
  test.each([
    ['nothing', {}, []],
    ['growth', GROWTH, [`FLOOR_BUDGET_EXCEEDED ${SHOP}`]],
    ['growth of a description alone', SWAP, [`DESC_BUDGET_EXCEEDED ${SHOP}`]],
    ['a saving', SAVING, ['FLOOR_BUDGET_STALE footprint.json']],
  ])('gives its verdict on %s', async (_, change, errors) => {
    expect(told(await projectOf({ ...released(format, name), ...change }))).toEqual(errors);
  });

  test('becomes budgets by surface at the next pin, and Revert brings it back', () => {
    const files = released(format, name);
    const root = tempFolder(files);
    expect(footprint(root, ['pin']).code).toBe(0);
    expect(textOf(root, 'footprint.json')).toContain('// Ours.');
    expect(Object.keys(budgetsOf({ root }))).toEqual(['surfaces']);
    expect(budgetsOf({ root }).surfaces['server:shop']).toEqual({ floor: 1181, descriptions: 591 });
    expect(footprint(root, ['check']).code).toBe(0);
    footprint(root, ['revert']);
    for (const file of STORED) expect(textOf(root, file)).toBe(files[file]);
  });
});

describe('A pin in format 2', () => {
  const files = released(2, 'several');
  const NEW_SERVER = { 'till/server.ts': server('till', 'Rings it up.') };

  test('refuses a new surface and a new unread part', async () => {
    const unread = shopWith("description: '", "description: process.env.MORE + '");
    expect(told(await projectOf({ ...files, ...NEW_SERVER, ...unread }))).toEqual([
      `UNREAD_SINCE_PIN ${SHOP}`,
      'FLOOR_BUDGET_MISSING till/server.ts',
    ]);
  });

  test('passes with no lock, but for what it could not read', async () => {
    const project = await projectOf(files);
    await project.remove('footprint.lock');
    expect(told(project)).toEqual(['UNREAD_SINCE_PIN desk/server.ts']);
  });

  test('keeps the room that a total was given by hand', async () => {
    const config = withJsonValue(files['footprint.json'], ['budgets', 'descriptions'], 650);
    expect(told(await projectOf({ ...files, ...SWAP, 'footprint.json': config }))).toEqual([]);
  });

  test('forbids a part whose total is 0, though the floor does not grow', async () => {
    const config = withJsonValue(files['footprint.json'], ['budgets', 'agents'], 0);
    const project = await projectOf({ ...files, 'footprint.json': config });
    expect(told(project)).toEqual([]);
    const agent = '.claude/agents/scout.md';
    await project.write({
      'CLAUDE.md': 'Hi.',
      [agent]: '---\nname: scout\ndescription: Looks.\n---\nLook.',
    });
    expect(told(project)).toEqual([`AGENTS_BUDGET_EXCEEDED ${agent}`]);
  });

  test('has its parts gated on the surfaces that have them, after the next pin', async () => {
    expect(budgetsOf(await repin(await projectOf(files))).surfaces).toEqual({
      'agent:request': { floor: 30, descriptions: expect.any(Number) },
      'host:claude-code': { floor: 270, skills: 12 },
      'server:desk': { floor: 595, descriptions: 4 },
      'server:shop': { floor: 1181, descriptions: 591 },
    });
  });

  test('accepts nothing else when one surface is pinned', async () => {
    const project = await projectOf({ ...files, ...SWAP, 'CLAUDE.md': longText() });
    const { changes } = await pin(project, { only: 'host:claude-code' });
    project.diskChanged(writeTo(project.root, changes));
    await project.settled();
    expect(told(project)).toEqual([`DESC_BUDGET_EXCEEDED ${SHOP}`]);
  });

  test.each([
    [{ SURFACE_BUDGET_MISSING: 'warning' }, NEW_SERVER, []],
    [{ FLOOR_BUDGET_EXCEEDED: 'warning' }, NEW_SERVER, []],
    [{ SURFACE_BUDGET_EXCEEDED: 'off' }, NEW_SERVER, ['FLOOR_BUDGET_MISSING']],
    [{ SURFACE_BUDGET_EXCEEDED: 'off' }, { 'CLAUDE.md': longText() }, []],
    [{ FLOOR_BUDGET_EXCEEDED: 'warning' }, GROWTH, ['DESC_BUDGET_EXCEEDED']],
    [{ SURFACE_BUDGET_STALE: 'off', DESC_BUDGET_STALE: 'off' }, SAVING, []],
  ])('follows the rules %j', async (rules, change, codes) => {
    const config = withJsonValue(files['footprint.json'], ['rules'], rules);
    const project = await projectOf({ ...files, ...change, 'footprint.json': config });
    expect(refusals(project).map(({ code }) => code)).toEqual(codes);
  });

  test('has its causes in the words of today', () => {
    const lock = files['footprint.lock'].replace(
      'process.env.LANGUAGE',
      "Claude Code's own prompt",
    );
    expect([...parseLock(lock).unread.values()]).toEqual([["the SDK's preset prompt"]]);
  });
});

test('Only a total, with several surfaces, is refused until the next pin', () => {
  const root = tempFolder(released(1, 'several'));
  expect(footprint(root, ['check'])).toMatchObject({
    code: 1,
    out: expect.stringMatching(/FLOOR_BUDGET_MISSING: .*Run "footprint pin"[^]*Refused: 1 error/),
  });
  expect(footprint(root, ['pin', '--surface', 'shop']).code).toBe(2);
  footprint(root, ['pin']);
  expect(footprint(root, ['check']).code).toBe(0);
});

test.each([1, 2])('A lock in format %i serves as a baseline', (format) => {
  const files = released(format, 'one');
  const root = tempFolder({ ...files, 'base.lock': files['footprint.lock'] });
  writeFiles(root, GROWTH);
  footprint(root, ['pin']);
  const { out } = footprint(root, ['check', '--format', 'markdown', '--baseline', 'base.lock']);
  expect(out).toMatch(/`shop\/server\.ts#shop_find` \| \d+ \| \+\d+ \|/);
  expect(out).not.toContain('Overhead');
});

import { expect, test } from 'vitest';
import { UserError } from '../../src/core/base/errors/user-error';
import { loadPricer } from '../../src/core/pricing/load-pricer';
import {
  DEFAULT_MODEL,
  MODEL_IDS,
  findModel,
  matchModel,
  resolveModel,
} from '../../src/core/pricing/models';
import { loadRates } from '../../src/core/pricing/money';

test('the default model is an estimate with nothing borrowed', () => {
  expect(resolveModel(DEFAULT_MODEL)).toEqual({
    id: 'claude-sonnet-5',
    method: 'an estimate, with coefficients claude-4.7-v1',
    estimated: true,
    contextWindow: 1_000_000,
    hasToolSearch: true,
  });
});

test('every listed id loads a pricer', async () => {
  const pricers = await Promise.all(MODEL_IDS.map(loadPricer));
  expect(pricers.map(({ model }) => model.id)).toEqual([...new Set(MODEL_IDS)]);
  expect(MODEL_IDS).toEqual(expect.arrayContaining(['fak', 'foundry', DEFAULT_MODEL]));
});

test.each([
  ['sonnet', 'claude-sonnet-5-6'],
  ['opusplan', 'claude-sonnet-5-6'],
  ['anthropic/claude-mythos-5.1', 'claude-mythos-5-1'],
  ['opus[1m]', 'claude-opus-5-6'],
  ['Haiku', 'claude-haiku-5-5'],
  ['fable', 'claude-fable-5-2'],
  [' Claude Sonnet 4.5 ', 'claude-sonnet-4-5'],
  ['claude-4-5-haiku', 'claude-haiku-4-5'],
  ['claude-opus-4-0', 'claude-opus-4'],
  ['claude-sonnet-4-20250514', 'claude-sonnet-4'],
  ['claude-opus-4-1@20250805', 'claude-opus-4-1'],
  ['anthropic/claude-opus-4.7', 'claude-opus-4-7'],
  ['anthropic:claude-opus-5-latest', 'claude-opus-5'],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5'],
  ['openai/gpt-4o-mini-2024-07-18', 'gpt-4o-mini'],
  ['gpt-5-2025-08-07', 'gpt-5'],
  ['gpt-5-4', 'gpt-5.4'],
  ['o3', 'o3'],
  ['models/gemini-2.5-pro', 'gemini-2.5-pro'],
  ['google-gla:gemini-3-pro', 'gemini-3-pro-preview'],
])('%s is %s', (id, row) => {
  expect(matchModel(id)).toMatchObject({ row: { id: row }, known: true });
  expect(resolveModel(id).id).toBe(id);
});

test.each([
  ['claude-opus-4-10', 'claude-opus-5-6'],
  ['claude-sonnet-6', 'claude-sonnet-5-6'],
  ['gpt-7', 'gpt-6.3-astra'],
  ['o5', 'o4-mini'],
  ['gemini-9-pro', 'gemini-3.8-flash'],
  ['gpt-5.1-codex', 'gpt-5.1'],
])('%s is counted as %s, and says so', (id, row) => {
  expect(resolveModel(id).note).toContain(
    `${id} is not in the model table, so it is counted as ${row}.`,
  );
});

test.each([
  ['claude-opus-4-1', false],
  ['claude-haiku-4-5', true],
  ['gpt-4o', false],
  ['o3', false],
  ['gemini-3.5-flash', false],
  ['gpt-5.1-codex', false],
  ['gpt-5.2', false],
  ['gpt-5.4', true],
  ['gpt-5.4-nano', false],
  ['gpt-5.3', false],
  ['gpt-oss-120b', false],
  ['claude-opus-9', false],
  ['sonnet', true],
  ['gpt-5.5', true],
  ['gpt-6.2-sol', true],
])('%s has tool search: %s', (id, hasToolSearch) => {
  expect(resolveModel(id).hasToolSearch).toBe(hasToolSearch);
});

test('a model that code names is found where it can be counted', () => {
  expect(findModel('openai:gpt-5.4')).toEqual(resolveModel('openai:gpt-5.4'));
  expect(['llama-4', 'gpt-4', 'foundry', ''].map(findModel)).toEqual(Array(4).fill(undefined));
});

test('[1m] widens the context window', () => {
  expect(resolveModel('claude-sonnet-4-5').contextWindow).toBe(200_000);
  expect(resolveModel('claude-sonnet-4-5[1m]').contextWindow).toBe(1_000_000);
});

test.each(['', 'llama-4', 'claude', 'sonet', 'constructor', '__proto__', 'a.'.repeat(200)])(
  'an id of no known family is refused with what is accepted (%#)',
  (id) => {
    expect(() => resolveModel(id)).toThrow(UserError);
    expect(() => resolveModel(id)).toThrow(/claude-sonnet-5.*opus.*gpt.*fak, foundry/);
  },
);

test.each([
  'gpt-4',
  'gpt-4-turbo',
  'gpt-3.5-turbo',
  'gemini-1.5-pro',
  'claude-3-5-sonnet-20241022',
])('%s is refused rather than counted as a newer model', async (id) => {
  await expect(loadPricer(id)).rejects.toMatchObject({ key: 'modelRetired' });
});

test.each([
  ['claude-sonnet-4-5-20250929', 3, 0.3],
  ['claude-opus-4', 15, 1.5],
  ['opus-5.5', 4, 0.2],
  ['gemini-2.5-pro', 1.25, 0.125],
  ['gpt-4o', 2.5, 1.25],
  ['gpt-4o-2024-05-13', 5, undefined],
  ['gpt-5-pro', 15, undefined],
])('%s has its own list price', async (id, input, cachedInput) => {
  expect(await loadRates(id)).toMatchObject({ input, cachedInput });
});

test.each([
  ['sonnet', 'claude-sonnet-5-5'],
  ['opus', 'claude-opus-5-5'],
  ['fable', 'claude-fable-5-1'],
])('the alias %s has the newest price of its family', async (alias, newest) => {
  expect(await loadRates(alias)).toBeDefined();
  expect(await loadRates(alias)).toEqual({ ...(await loadRates(newest)), pricedAs: newest });
});

test.each(['claude-opus-4-10', 'claude-sonnet-5-6', 'fak', 'gpt-7', 'gpt-5-nano-next'])(
  "%s has no price, not even a neighbour's",
  async (id) => {
    expect(await loadRates(id)).toBeUndefined();
  },
);

test('an override replaces both rates', async () => {
  expect(await loadRates('gpt-4o', { input: 1 })).toMatchObject({
    input: 1,
    cachedInput: undefined,
  });
  expect(await loadRates('fak', { input: 0, cachedInput: 0 })).toMatchObject({
    input: 0,
    cachedInput: 0,
  });
});

import { expect, test, vi } from 'vitest';
import { loadPricer } from '../../src/core/pricing/load-pricer';
import { SPARE_PER_TOKEN } from '../../src/core/pricing/pricer';

vi.mock('js-tiktoken/ranks/o200k_base', () => {
  throw new Error('A formula must not load the vocabulary.');
});

const fak = await loadPricer('fak');
const foundry = await loadPricer('foundry');
const toolOf = (bytes) => ({ name: 't', description: 'x'.repeat(bytes - 1), inputSchema: {} });

test.each([
  [20283, 4507],
  [22187, 4930],
  [23496, 5221],
  [2264, 503],
  [2234, 496],
  [2033, 451],
  [1566, 348],
  [1222, 271],
  [1175, 261],
  [1101, 244],
  [999, 222],
  [883, 196],
  [849, 188],
])('fak prices a tool of %i bytes at %i tokens', (bytes, tokens) => {
  expect(fak.tool(toolOf(bytes)).tokens).toBe(tokens);
});

test('fak has one rate for descriptions, one for skills and one for text', () => {
  expect(fak.description('x'.repeat(427)).tokens).toBe(94);
  expect(fak.listing('ignored', 'x'.repeat(47236)).tokens).toBe(11809);
  expect(fak.listing('ignored', 'x'.repeat(33982)).tokens).toBe(8495);
  expect(fak.text('é'.repeat(75)).tokens).toBe(40);
});

test('fak counts the name, the description and the compact schema', () => {
  const tool = { name: 'ab', description: '日本語"', inputSchema: { type: 'object' } };
  expect(fak.tool(tool)).toEqual({ tokens: 6, spare: 80, approximate: true });
});

test("the rows' spare parts give fak's total, which is rounded once", () => {
  const costs = [2264, 2234, 2033, 1566, 12186].map((bytes) => fak.tool(toolOf(bytes)));
  const sum = (key) => costs.reduce((all, cost) => all + cost[key], 0);
  expect(sum('tokens')).toBe(4506);
  expect(sum('tokens') + Math.floor(sum('spare') / SPARE_PER_TOKEN)).toBe(4507);
});

test('foundry rounds UTF-16 units up', () => {
  const texts = ['', 'a', 'abcd', 'abcde', '日本語', '😀😀😀'];
  expect(texts.map((text) => foundry.text(text).tokens)).toEqual([0, 1, 1, 2, 1, 2]);
  const tool = { name: 'ab', description: 'cd', inputSchema: { type: 'object' } };
  expect(foundry.tool(tool)).toEqual({ tokens: 6, spare: 0, approximate: true });
});

test('neither formula charges anything once', () => {
  for (const { preamble, chatPreamble, searchTool } of [fak, foundry]) {
    expect([preamble, chatPreamble, searchTool('anthropic')]).toEqual([0, 0, 0]);
  }
});

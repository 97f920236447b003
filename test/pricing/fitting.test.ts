import { expect, test } from 'vitest';
import { featuresOf, fit } from '../../scripts/accuracy/regression';
import { priceRequest } from '../../scripts/accuracy/requests';
import { spread } from '../../scripts/accuracy/table';
import { loadPricer } from '../../src/core/pricing/load-pricer';

const observed = (pairs) => pairs.map(([text, count]) => ({ features: featuresOf(text), count }));

test('the fit recovers the weights behind the counts', () => {
  const counts = observed([
    ['1\n2', 7],
    ['1\n2\n', 10],
    ['123456', 4],
  ]);
  expect(fit(counts)).toEqual({ digits: 2000, newline: 3000 });
});

test('the fit never makes a feature negative', () => {
  expect(
    fit(
      observed([
        ['1', 4],
        ['1\n', 2],
      ]),
    ),
  ).toEqual({ digits: 2400, newline: 0 });
});

test('errors are summed up by their median and 90th percentile', () => {
  expect(spread([0.1, 0, 0.02])).toBe('2.0% / 8.4%');
});

test("a request's total leaves out Anthropic's deferred tools and adds its search tool", async () => {
  const pricer = await loadPricer('claude-sonnet-4-5');
  const tools = [
    { name: 'cold', input_schema: { type: 'object' }, defer_loading: true },
    { type: 'tool_search_tool_regex_20251119' },
  ];
  const record = {
    model: 'claude-sonnet-4-5',
    api: 'messages',
    request: { tools, tool_choice: 'any' },
  };
  expect(priceRequest(record, pricer)).toBe(7 + 588 + 210);
});

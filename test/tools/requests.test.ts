import { expect, test } from 'vitest';
import { deferFix, loadFix, mendDeferralFix } from '../../src/core/fixes/defer';
import { useStandIn } from '../support/stand-in';
import { projectOf } from './languages';

// The edited code runs under the real SDKs. The stand-in refuses what the APIs would.

const run = useStandIn();
const SLOW = { timeout: 60_000 };

const SCHEMA = "{ type: 'object', properties: { id: { type: 'string' } } }";
const ZOD = 'z.object({ id: z.string() })';

const anthropic = (more = '', options = '') => `import Anthropic from '@anthropic-ai/sdk';

const tools: Anthropic.Tool[] = [
  { name: 'find', description: 'Finds an order.', input_schema: ${SCHEMA} },
  { name: 'refund', description: 'Pays back.', input_schema: ${SCHEMA}${more} },
];
await new Anthropic().messages.create({ model: 'claude-sonnet-5', max_tokens: 9, messages: [], tools${options} });
`;

const openai = `import OpenAI from 'openai';

await new OpenAI().responses.create({
  model: 'gpt-5.4',
  input: 'Hello',
  tools: [
    { type: 'function', name: 'find', description: 'Finds.', parameters: ${SCHEMA}, strict: false },
    { type: 'function', name: 'refund', description: 'Pays back.', parameters: ${SCHEMA}, strict: false },
  ],
});
`;

const agents = `import { Agent, run, tool } from '@openai/agents';
import { z } from 'zod';

const find = tool({ name: 'find', description: 'Finds.', parameters: ${ZOD}, execute: () => '' });
const refund = tool({ name: 'refund', description: 'Pays back.', parameters: ${ZOD}, execute: () => '' });
await run(new Agent({ name: 'Shop', model: 'gpt-5.4', tools: [find, refund] }), 'Hello');
`;

const aiSdk = (provider, model) => `import { ${provider} } from '@ai-sdk/${provider}';
import { generateText, tool } from 'ai';
import { z } from 'zod';

await generateText({
  model: ${provider}('${model}'),
  prompt: 'Hello',
  tools: {
    find: tool({ description: 'Finds.', inputSchema: ${ZOD} }),
    refund: tool({ description: 'Pays back.', inputSchema: ${ZOD} }),
  },
});
`;

const CACHED = ", cache_control: { type: 'ephemeral' }";
const BM25 = ['find', 'refund, deferred', 'tool_search_tool_bm25'];
const HOSTED = ['find', 'refund, deferred', 'tool_search'];

function filesOf(code, ai = '^6.0.0') {
  const dependencies = {
    ai,
    '@ai-sdk/anthropic': '^3.0.0',
    '@ai-sdk/openai': '^3.0.0',
    zod: '^4.0.0',
  };
  return { 'main.ts': code, 'package.json': JSON.stringify({ dependencies }) };
}

async function toolsSent({ texts }) {
  const [{ tools }] = await run(texts, 'main.ts');
  return tools.map(({ name, type, defer_loading, cache_control }) =>
    [name ?? type, defer_loading && 'deferred', cache_control && 'cached']
      .filter(Boolean)
      .join(', '),
  );
}

test.each([
  ["Anthropic's SDK", filesOf(anthropic()), BM25],
  ['a cache marker', filesOf(anthropic(CACHED)), BM25.with(2, 'tool_search_tool_bm25, cached')],
  ["OpenAI's SDK", filesOf(openai), HOSTED],
  ['the OpenAI Agents SDK', filesOf(agents), HOSTED],
  ['AI SDK 6 on Claude', filesOf(aiSdk('anthropic', 'claude-sonnet-5')), BM25],
  ['AI SDK 6 on GPT', filesOf(aiSdk('openai', 'gpt-5.4')), HOSTED],
  [
    'AI SDK 7, on any model',
    filesOf(aiSdk('openai', 'gpt-4.1'), '^7.0.104'),
    ['find', 'toolSearch'],
  ],
])(
  'with %s, the API takes the deferred request, and the one that loads it again',
  SLOW,
  async (_, files, expected) => {
    const before = await projectOf(files);
    const deferred = await before.after(await deferFix(before, [before.tool('refund')]));
    expect(await toolsSent(deferred)).toEqual(expected);
    const again = await deferred.after(await loadFix(deferred, [deferred.tool('refund')]));
    expect(await toolsSent(again)).toEqual(await toolsSent(before));
  },
);

test('a request that the API refuses is taken once it is mended', SLOW, async () => {
  const before = await projectOf(filesOf(anthropic(`${CACHED}, defer_loading: true`)));
  await expect(toolsSent(before)).rejects.toThrow('cache_control');
  const mended = await before.after(await mendDeferralFix(before, 'main.ts'));
  expect(await toolsSent(mended)).toEqual(BM25.with(2, 'tool_search_tool_bm25, cached'));
});

test("a tool stays loaded where another file's request would have no search tool for it", async () => {
  const head = "import Anthropic from '@anthropic-ai/sdk';\n";
  const request = (tools) =>
    `await new Anthropic().messages.create({ model: 'claude-sonnet-5', messages: [], tools: [${tools}] });\n`;
  const project = await projectOf({
    'a.ts': `${head}export const refund = { name: 'refund', description: 'Pays.', input_schema: ${SCHEMA} };\n${request('refund')}`,
    'b.ts': `${head}import { refund } from './a';\n${request('refund')}`,
  });
  await expect(deferFix(project, [project.tool('refund')])).rejects.toThrow(
    /b\.ts.*no search tool/,
  );
});

test('a request in another file keeps the tool that it forces', async () => {
  const [list, request] = anthropic('', ", tool_choice: { type: 'tool', name: 'refund' }").split(
    'await',
  );
  const head = "import Anthropic from '@anthropic-ai/sdk';\nimport { tools } from './tools';\n";
  const project = await projectOf({
    'tools.ts': list.replace('const', 'export const'),
    'main.ts': `${head}await${request}`,
  });
  await expect(deferFix(project, [project.tool('refund')])).rejects.toThrow('tool choice');
  expect((await deferFix(project, [project.tool('find')])).changes).toMatchObject([
    { file: 'tools.ts' },
  ]);
});

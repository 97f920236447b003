import { brotliCompressSync, gzipSync } from 'node:zlib';
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { LIMITS } from '../../src/core/base/limits';
import { splitRequest } from '../../src/core/languages/data/request';
import { runAgainstStandIn } from '../../src/node/stand-in/run';
import { MADE_UP_KEY as apiKey, startStandIn } from '../../src/node/stand-in/server';
import type { Received, StandIn } from '../../src/node/stand-in/server';

const schema = { type: 'object' as const, properties: { city: { type: 'string' } } };
const tool = { name: 'forecast', description: 'Gives the weather.' };
const hello = { role: 'user', content: 'Hello' } as const;

describe('the stand-in', () => {
  let standIn: StandIn;
  let received: Received[];
  beforeAll(async () => void (standIn = await startStandIn((one) => received.push(one))));
  beforeEach(() => void (received = []));
  afterAll(() => standIn.close());

  const expectTwo = (model: string): void => {
    const definition = { ...tool, inputSchema: schema };
    const one = { model, prompts: ['Be brief.'], messages: ['Hello'], gaps: [] };
    expect(received).toMatchObject(Array(2).fill({ ...one, tools: [{ definition }] }));
  };
  const post = (path: string, body: BodyInit, encoding = 'identity'): Promise<Response> =>
    fetch(standIn.url + path, { method: 'POST', body, headers: { 'content-encoding': encoding } });

  test("answers Anthropic's SDK, and a count is no turn", async () => {
    const { messages } = new Anthropic({ apiKey, baseURL: standIn.url });
    const tools = [{ ...tool, input_schema: schema }];
    const request = { model: 'claude-sonnet-5', system: 'Be brief.', messages: [hello], tools };
    await messages.countTokens(request);
    const whole = await messages.create({ ...request, max_tokens: 9 });
    expect(whole.content).toEqual([{ type: 'text', text: 'OK' }]);
    expect(await messages.stream({ ...request, max_tokens: 9 }).finalText()).toBe('OK');
    expectTwo('claude-sonnet-5');
  });

  test('answers Chat Completions', async () => {
    const { completions } = new OpenAI({ apiKey, baseURL: `${standIn.url}/v1` }).chat;
    const request = {
      model: 'gpt-5',
      messages: [{ role: 'developer' as const, content: 'Be brief.' }, hello],
      tools: [{ type: 'function' as const, function: { ...tool, parameters: schema } }],
    };
    expect((await completions.create(request)).choices[0]?.message.content).toBe('OK');
    expect(await completions.stream(request).finalContent()).toBe('OK');
    expectTwo('gpt-5');
    expect(received[0]?.chatCompletions).toBe(true);
  });

  test('answers Responses', async () => {
    const { responses } = new OpenAI({ apiKey, baseURL: `${standIn.url}/v1` });
    const tools = [{ type: 'function' as const, ...tool, parameters: schema, strict: false }];
    const request = { model: 'gpt-5', instructions: 'Be brief.', input: 'Hello', tools };
    expect((await responses.create(request)).output_text).toBe('OK');
    expect((await responses.stream(request).finalResponse()).output_text).toBe('OK');
    expectTwo('gpt-5');
  });

  test("answers Gemini's SDK, whose path names the model", async () => {
    const { models } = new GoogleGenAI({ apiKey, httpOptions: { baseUrl: standIn.url } });
    const tools = [{ functionDeclarations: [{ ...tool, parametersJsonSchema: schema }] }];
    const config = { systemInstruction: 'Be brief.', tools };
    const request = { model: 'gemini-2.5-pro', contents: 'Hello', config };
    expect((await models.generateContent(request)).text).toBe('OK');
    const texts = [];
    for await (const chunk of await models.generateContentStream(request)) texts.push(chunk.text);
    expect(texts).toEqual(['OK']);
    expectTwo('gemini-2.5-pro');
  });

  test('replies with JSON that the output schema allows', async () => {
    const { completions } = new OpenAI({ apiKey, baseURL: standIn.url }).chat;
    const step = z.object({ kind: z.enum(['ask', 'act']), count: z.number().int().min(3) });
    const format = zodResponseFormat(z.object({ steps: z.array(step), done: z.boolean() }), 'plan');
    const request = { model: 'gpt-5', messages: [hello], response_format: format };
    const { choices } = await completions.parse(request);
    expect(choices[0]?.message.parsed).toEqual({ steps: [{ kind: 'ask', count: 3 }], done: false });
    expect(received[0]?.output?.name).toBe('plan');
  });

  test('reads compressed bodies', async () => {
    const body = Buffer.from('{"instructions":"Be brief.","input":"Hello"}');
    // One frame of one raw block.
    const frame = [0x28, 0xb5, 0x2f, 0xfd, 0x20, body.length, (body.length << 3) | 1, 1, 0];
    await post('/responses', gzipSync(body), 'gzip');
    await post('/responses', brotliCompressSync(body), 'br');
    await post('/responses', Buffer.concat([Buffer.from(frame), body]), 'zstd');
    expect(received.map(({ prompts }) => prompts)).toEqual(Array(3).fill(['Be brief.']));
  });

  test('turns down what is too large, no JSON or no model API, and says why', async () => {
    const large = Buffer.alloc(LIMITS.fileBytes + 1, ' ');
    expect((await post('/responses', large)).status).toBe(413);
    expect((await post('/responses', gzipSync(large), 'gzip')).status).toBe(413);
    expect((await post('/responses', 'private words')).status).toBe(400);
    expect((await post('/v1/embeddings?key=private', '{}')).status).toBe(404);
    expect(received).toEqual([]);
    expect([...standIn.refusals]).toEqual([
      'a request was over the limit of 16 MiB',
      'a request could not be read: it is not JSON',
      '/v1/embeddings is no model API that we know',
    ]);
  });
});

test('a request is split, with the tools that an item of its conversation brings', () => {
  const deferred = { type: 'function', ...tool, parameters: schema, defer_loading: true };
  const sent = splitRequest({
    model: 'gpt-5',
    input: [
      { type: 'additional_tools', role: 'developer', tools: [deferred, { type: 'tool_search' }] },
      { role: 'developer', content: [{ type: 'input_text', text: 'Be brief.' }] },
      hello,
      { role: 'assistant', content: 'Yes?' },
      { role: 'user', content: 'Later' },
    ],
  });
  expect(sent).toMatchObject({ prompts: ['Be brief.'], messages: ['Hello'] });
  expect(sent).toMatchObject({ tools: [{ load: 'deferred' }], searchTools: ['openai'] });
  expect(splitRequest({ tools: [deferred] })).toBeUndefined();
});

describe('a command that runs against the stand-in', () => {
  const run = (script: string, timeoutMs: number, signal?: AbortSignal, onRequest?: () => void) =>
    runAgainstStandIn(
      (url) => ({
        command: process.execPath,
        args: ['-e', script],
        cwd: '.',
        env: { URL: url, NO_PROXY: 'internal' },
        timeoutMs,
        signal,
      }),
      onRequest,
    );

  test('gives its requests and its exit code, and goes past a proxy', async () => {
    const script = `console.log(process.env.no_proxy);
      fetch(process.env.URL + '/responses', { method: 'POST', body: '{"input":"Hello"}' })
        .then(() => process.exit(3))`;
    expect(await run(script, 60_000)).toMatchObject({
      ending: 'exited',
      code: 3,
      stdout: 'internal,127.0.0.1\n',
      requests: [{ messages: ['Hello'] }],
    });
  });

  test('is ended with the processes that it started', async () => {
    const script = `const wait = ['-e', 'setInterval(() => {}, 1000)'];
      console.log(require('child_process').spawn(process.execPath, wait, { detached: true }).pid);
      fetch(process.env.URL + '/responses', { method: 'POST', body: '{"input":"Hello"}' })`;
    const stop = new AbortController();
    const { ending, stdout } = await run(script, 60_000, stop.signal, () => stop.abort());
    expect(ending).toBe('stopped');
    await expect.poll(() => isRunning(Number(stdout)), { timeout: 10_000 }).toBe(false);
    expect((await run('setInterval(() => {}, 1000)', 50)).ending).toBe('timed-out');
  });
});

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

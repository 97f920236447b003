import { describe, expect, test } from 'vitest';
import { runAgent } from '../../src/node/agents/run-agent';
import { tempFolder } from '../support/folder';
import { lacks } from '../tools/running';
import { agentsIn, app, capture, PYTHON, rules, reportIn } from './programs';

const PROMPT = JSON.stringify(rules('parcels', 12).join('\n'));
const SCHEMA = `{"type": "object", "properties": {"id": {"type": "string", "description": "The number on the label."}}, "required": ["id"]}`;
const ABOUT = '"name": "track", "description": "Says where a parcel is now."';
const HELLO = '[{"role": "user", "content": "Hello"}]';

const JAVASCRIPT = {
  '@anthropic-ai/sdk': `import Anthropic from '@anthropic-ai/sdk';
    await new Anthropic().messages.stream({ model: 'claude-sonnet-5', max_tokens: 9, system: ${PROMPT},
      tools: [{ ${ABOUT}, input_schema: ${SCHEMA} }], tool_choice: { type: 'tool', name: 'track' }, messages: ${HELLO} }).done();`,
  openai: `import OpenAI from 'openai'; import { zodResponseFormat } from 'openai/helpers/zod'; import { z } from 'zod';
    await new OpenAI().chat.completions.parse({ model: 'gpt-5', messages: [{ role: 'system', content: ${PROMPT} }, ...${HELLO}],
      response_format: zodResponseFormat(z.object({ late: z.boolean().describe('Whether it is past its date.') }), 'status') });`,
  '@google/genai': `import { GoogleGenAI } from '@google/genai';
    await new GoogleGenAI({}).models.generateContent({ model: 'gemini-2.5-pro', contents: 'Hello',
      config: { systemInstruction: ${PROMPT}, tools: [{ functionDeclarations: [{ ${ABOUT}, parameters: ${SCHEMA} }] }] } });`,
  '@openai/agents': `import { Agent, run, tool } from '@openai/agents'; import { z } from 'zod';
    const track = tool({ ${ABOUT}, parameters: z.object({ id: z.string() }), execute: () => process.exit(9) });
    await run(new Agent({ name: 'Parcels', model: 'gpt-5', instructions: ${PROMPT}, tools: [track] }), 'Hello');`,
  ai: `import { streamText, tool } from 'ai'; import { anthropic } from '@ai-sdk/anthropic'; import { z } from 'zod';
    const track = tool({ description: 'Says where a parcel is now.', inputSchema: z.object({ id: z.string() }) });
    await streamText({ model: anthropic('claude-sonnet-5'), system: ${PROMPT}, tools: { track }, prompt: 'Hello' }).text;`,
};

const TRACK = `def track(id: str, express: bool = False) -> str:
    """Says where a parcel is now.

    Args:
        id: The number on the label.
        express: Whether to ask the courier too.
    """
    raise SystemExit(9)
`;
const STATUS = `from pydantic import BaseModel, Field
class Status(BaseModel):
    late: bool = Field(description="Whether it is past its date.")
    note: str | None = None
`;
const PYTHON_PROGRAMS = {
  anthropic: `from anthropic import Anthropic, beta_tool\n@beta_tool\n${TRACK}
Anthropic().beta.messages.tool_runner(model="claude-sonnet-5", max_tokens=9, system=${PROMPT}, tools=[track], messages=${HELLO}).until_done()`,
  'anthropic, streaming': `import anthropic
with anthropic.Anthropic().messages.stream(model="claude-sonnet-5", max_tokens=9, system=${PROMPT}, tools=[{${ABOUT}, "input_schema": ${SCHEMA}}], messages=${HELLO}) as stream:
    stream.get_final_text()`,
  'openai, Chat Completions': `import openai\n${STATUS}
openai.OpenAI().chat.completions.parse(model="gpt-5", messages=[{"role": "system", "content": ${PROMPT}}, *${HELLO}], tools=[{"type": "function", "function": {${ABOUT}, "strict": True, "parameters": ${SCHEMA}}}], response_format=Status)`,
  'openai, Responses': `import openai\n${STATUS}
openai.OpenAI().responses.parse(model="gpt-5", instructions=${PROMPT}, input="Hello", text_format=Status)`,
  'openai-agents': `from agents import Agent, Runner, function_tool\n${STATUS}\n@function_tool\n${TRACK}
claims = Agent(name="Claims", model="gpt-5", instructions="Settle claims.", handoff_description="Pays for lost parcels.")
parcels = Agent(name="Parcels", model="gpt-5", instructions=${PROMPT}, tools=[track], handoffs=[claims], output_type=Status)
Runner.run_sync(parcels, "Hello")`,
};

/** The floors of the request that a stand-in received, of the source alone, and of the capture. */
async function floors(file: string, program: string, command: string[]) {
  const root = app({
    [file]: program,
    'package.json': { dependencies: { zod: '^4.0.0', ai: '^6.0.0' } },
  });
  const run = {
    name: 'desk',
    words: command,
    cwd: root,
    root,
    env: process.env,
    timeoutMs: 100_000,
  };
  const { requests, code, lastOutput } = await runAgent(run);
  expect(code, lastOutput).toBe(0);
  const received = (await reportIn(tempFolder({ 'request.json': requests[0]?.body }))).floor.tokens;
  const [read] = await agentsIn(root);
  expect((await capture(root, command)).code).toBe(0);
  const [measured] = await agentsIn(root);
  expect(received).toBeGreaterThan(250);
  expect(measured).toMatchObject({ id: read.id, captured: true, partial: false });
  expect(Math.abs(measured.tokens / received - 1)).toBeLessThan(0.01);
  return { received, read };
}

test.each(Object.entries(JAVASCRIPT))(
  '%s is captured to within one percent',
  async (_, program) => {
    await floors('agent.mjs', program, [process.execPath, 'agent.mjs']);
  },
);

describe.skipIf(lacks(PYTHON))('in Python', async () => {
  test.each(Object.entries(PYTHON_PROGRAMS))(
    '%s is captured and read to within one percent',
    async (_, program) => {
      const { received, read } = await floors('desk.py', program, [PYTHON, 'desk.py']);
      expect(read).toMatchObject({ captured: false, partial: false });
      expect(Math.abs(read.tokens / received - 1)).toBeLessThan(0.01);
    },
  );

  test('a tool that we mark as unread is captured too', async () => {
    const program = `import openai\n${STATUS}
openai.OpenAI().chat.completions.create(model="gpt-5", messages=[{"role": "system", "content": ${PROMPT}}], tools=[openai.pydantic_function_tool(Status)])`;
    expect((await floors('desk.py', program, [PYTHON, 'desk.py'])).read.partial).toBe(true);
  });
});

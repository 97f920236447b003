import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { SearchTool, ToolDefinition } from '../../src/core/base/entries';
import { matchModel } from '../../src/core/pricing/models';
import type { Pricer } from '../../src/core/pricing/pricer';

const CONTENT = z
  .union([z.string(), z.array(z.object({ text: z.string() }))])
  .transform((content) =>
    typeof content === 'string' ? content : content.map(({ text }) => text).join(''),
  );
const MESSAGES = z.array(z.object({ role: z.string(), content: CONTENT }));
const SCHEMA = z.record(z.string(), z.json());
const FUNCTION = z.object({
  type: z.string().optional(),
  name: z.string().optional(),
  description: z.string().nullish(),
  parameters: SCHEMA.nullish(),
  input_schema: SCHEMA.optional(),
  defer_loading: z.boolean().optional(),
});
const TOOL = z.union([
  z.object({ function: FUNCTION }).transform((tool) => tool.function),
  FUNCTION,
]);
const RECORD = z.object({
  model: z.string(),
  api: z.string(),
  input_tokens: z.number(),
  tags: z.array(z.string()),
  source: z.object({ path: z.string() }),
  request: z.object({
    system: CONTENT.optional(),
    instructions: CONTENT.optional(),
    messages: MESSAGES.optional(),
    input: MESSAGES.optional(),
    tools: z.array(TOOL),
    tool_choice: z
      .union([z.string(), z.object({ type: z.string() }).transform(({ type }) => type)])
      .optional(),
  }),
});
const HEADING = z.looseObject({ tags: z.array(z.string()), request: z.looseObject({}) });

export type Recorded = z.infer<typeof RECORD>;
type Tool = z.infer<typeof TOOL>;

/** What a forced tool choice adds to Anthropic's published preamble, by that preamble. */
const FORCED_CHOICE = new Map([
  [313, 2],
  [496, 92],
  [497, 92],
  [675, 129],
  [290, 120],
  [286, 120],
  [354, 120],
]);

/** The requests with tools, less those that the data marks as unfit for comparison. */
export function readRequests(file: string): Recorded[] {
  return z
    .array(HEADING)
    .parse(JSON.parse(new TextDecoder().decode(readFileSync(file))))
    .filter(({ tags }) => !tags.includes('outlier') && !tags.includes('thinking'))
    .filter(({ request }) => Array.isArray(request.tools) && request.tools.length > 0)
    .map((record) => RECORD.parse(record));
}

export function defersTools({ request }: Recorded): boolean {
  return request.tools.some((tool) => tool.defer_loading);
}

function textsOf({ request }: Recorded): string[] {
  const messages = request.messages ?? request.input ?? [];
  const system = request.system ?? request.instructions;
  return [...(system ? [system] : []), ...messages.map(({ content }) => content)];
}

/** What a plain counter would be given: the messages, and the tools as compact JSON. */
export function plainText(record: Recorded): string {
  return [...textsOf(record), JSON.stringify(record.request.tools)].join('\n');
}

/** Roles, separators and a forced tool choice: part of a request's total, but of no floor. */
function framing(record: Recorded, pricer: Pricer): number {
  const { row } = matchModel(record.model);
  if (row.tokenizer === 'o200k') {
    const messages = 4 * textsOf(record).length;
    if (!row.id.startsWith('gpt-4')) return 2 + messages;
    // There the tools join the system message, where the request has one.
    return 3 + messages - (record.request.messages?.[0]?.role === 'system' ? 4 : 0);
  }
  const forced = ['any', 'tool'].includes(record.request.tool_choice ?? '');
  return 7 + (forced ? (FORCED_CHOICE.get(pricer.preamble) ?? 0) : 0);
}

function hostedSearch({ type = '', parameters }: Tool): SearchTool | undefined {
  if (!type.startsWith('tool_search') || parameters) return undefined;
  if (type === 'tool_search') return 'openai';
  return type.includes('regex') ? 'anthropic-regex' : 'anthropic';
}

function priceTool(tool: Tool, pricer: Pricer): number {
  const search = hostedSearch(tool);
  if (search) return pricer.searchTool(search);
  const definition: ToolDefinition = {
    name: tool.name ?? tool.type ?? '',
    description: tool.description ?? '',
    inputSchema: tool.input_schema ?? tool.parameters ?? {},
  };
  if (!tool.defer_loading) return pricer.tool(definition).tokens;
  return pricer.residue(definition, tool.input_schema ? 'nothing' : 'name-and-description').tokens;
}

export function priceRequest(record: Recorded, pricer: Pricer): number {
  return [
    framing(record, pricer),
    record.api === 'chat' ? pricer.chatPreamble : pricer.preamble,
    ...textsOf(record).map((text) => pricer.text(text).tokens),
    ...record.request.tools.map((tool) => priceTool(tool, pricer)),
  ].reduce((sum, tokens) => sum + tokens);
}

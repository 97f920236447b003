import { Dict, leastOf } from '../evaluate/values';
import { calleeName, wrapped } from '../syntax';
import { hasHandler, isFunctionWrapper, isJsonSchema } from './shapes';
import type { Sighting } from './sightings';

export type Format =
  | 'MCP'
  | 'Anthropic'
  | 'OpenAI Responses'
  | 'OpenAI Chat Completions'
  | 'Gemini'
  | 'Bedrock'
  | 'AI SDK'
  | 'OpenAI Agents SDK'
  | 'Claude Agent SDK'
  | 'LangChain'
  | 'FastMCP'
  | 'Mastra'
  | 'Genkit'
  | 'LlamaIndex'
  | 'Copilot SDK'
  | 'Custom';

/** The SDKs that are known to send a definition as they are given it. */
const SDKS: [RegExp, Format][] = [
  [
    /^(?:npm:)?@modelcontextprotocol\/|^(?:@vercel\/)?mcp-(?:handler|adapter)$|^agents\/mcp$/,
    'MCP',
  ],
  [/^ai$|^@ai-sdk\//, 'AI SDK'],
  [/^@openai\/agents/, 'OpenAI Agents SDK'],
  [/^@anthropic-ai\/claude-/, 'Claude Agent SDK'],
  [/^@anthropic-ai\/sdk/, 'Anthropic'],
  [/^openai(?:\/|$)/, 'OpenAI Chat Completions'],
  [/^@google\/(?:gen|adk)/, 'Gemini'],
  [/^@?langchain(?:\/|$)/, 'LangChain'],
  [/^fastmcp$/, 'FastMCP'],
  [/^@mastra\//, 'Mastra'],
  [/^genkit(?:\/|$)|^@genkit-ai\//, 'Genkit'],
  [/^@?llamaindex(?:\/|$)/, 'LlamaIndex'],
  [/^@github\/copilot-sdk/, 'Copilot SDK'],
];

/** The SDK that a sighting is handed to or extends. Undefined for other code, and where there is none. */
export function sdkOf({ receiver, holder, call }: Sighting): Format | undefined {
  const origin = receiver?.origin ?? holder?.origin;
  const sdk = SDKS.find(([pattern]) => pattern.test(origin?.package ?? ''))?.[1];
  if (sdk || !receiver) return sdk;
  // A server often arrives as a parameter, and then only its methods tell what it is.
  const callee = calleeName(receiver.node);
  const isMethod = receiver.node.field('function')?.type === 'member_expression';
  if (isMethod && call && /^(?:tool|registerTool|registerToolTask)$/.test(callee)) return 'MCP';
  return isMethod && callee === 'addTool' && !origin?.package ? 'FastMCP' : undefined;
}

export function formatOf(sighting: Sighting): Format {
  const { holder, schemaKey, site, receiver } = sighting;
  const sdk = sdkOf(sighting);
  if (sdk || receiver || !holder || site.type !== 'object') return sdk ?? 'Custom';
  const schema = leastOf(sighting.parts().schema);
  if (isFunctionWrapper(site)) return 'OpenAI Chat Completions';
  if (hasHandler(holder)) {
    const isKeyed =
      !holder.slots.has('name') &&
      /^["']?tools\b/.test(wrapped(site).parent?.parent?.parent?.excerpt ?? '');
    return isKeyed && holder.slots.has('execute') ? 'AI SDK' : 'Custom';
  }
  if (holder.own('type') === 'function') return 'OpenAI Responses';
  if (schema instanceof Dict && schema.own('json') instanceof Dict) return 'Bedrock';
  if (!holder.slots.has('name') || (schema !== undefined && !isJsonSchema(schema))) return 'Custom';
  if (schemaKey === 'input_schema') return 'Anthropic';
  if (schemaKey === 'inputSchema') return 'MCP';
  return /@google\/gen|functionDeclarations/.test(site.file.text) ? 'Gemini' : 'Custom';
}

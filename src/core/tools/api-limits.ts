import type { Protocol } from '../base/entries';
import type { ToolLimits } from '../hosts/mcp-facts';

/** What each model API refuses a whole request for. docs/diagnostics.md gives the sources. */
export const API_LIMITS: Partial<Record<Protocol, ToolLimits & { title: string }>> = {
  anthropic: { title: "Anthropic's API", name: 128, rootCombinators: 'refused' },
  chat: {
    title: "OpenAI's Chat Completions API",
    name: 64,
    tools: 128,
    needsArrayItems: true,
    rootCombinators: 'refused',
  },
  responses: { title: "OpenAI's Responses API", needsArrayItems: true, rootCombinators: 'refused' },
};

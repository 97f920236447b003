import type { DeferSwitch, JsonObject } from '../base/entries';

// The defer switches that mean the same in a tool list and in source code.

/** `defer_loading: true` in a Messages request. */
export const ANTHROPIC_SWITCH: DeferSwitch = { keeps: 'nothing', search: 'anthropic' };

/** `defer_loading: true` in a Responses request. */
export const OPENAI_SWITCH: DeferSwitch = { keeps: 'name-and-description', search: 'openai' };

/** `false` under MCP_SWITCH_KEY in a tool's `_meta`. */
export const MCP_SWITCH: DeferSwitch = { keeps: 'name', caveat: "Claude Code's switch" };

export const MCP_SWITCH_KEY = 'anthropic/alwaysLoad';

export const MCP_NOTE =
  `"${MCP_SWITCH_KEY}": false is Claude Code's switch. It matters where the server is set to ` +
  'alwaysLoad, and other clients ignore it.';

/** The cheaper of Anthropic's two search tools. */
export const ANTHROPIC_SEARCH_TOOL = {
  type: 'tool_search_tool_bm25_20251119',
  name: 'tool_search_tool_bm25',
} satisfies JsonObject;

export const OPENAI_SEARCH_TOOL = { type: 'tool_search' } satisfies JsonObject;

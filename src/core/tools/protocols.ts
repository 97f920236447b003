import type { Json, Residue, SearchTool } from '../base/entries';
import { fieldAt } from './facts';
import type { BuiltInFact, Facts, NewMember, ToolFact, Written } from './facts';
import type { FormatId } from './formats';

/** How one API or SDK spells "defer this tool". */
export interface Switch {
  path: string[];
  /** The value that defers. */
  on: Json;
  keeps: Residue;
  /** The search tool that a deferred tool needs beside it. Absent where the request is the host's. */
  search?: { kind: SearchTool; member: NewMember };
  /** Where a prompt-cache marker is written. A deferred tool may not have one. */
  cacheMarker?: string[];
  /** The first version of a package that has the switch. */
  since?: Partial<Record<Facts['language'], [name: string, version: string]>>;
}

export const DEFER_KEY = 'defer_loading';
export const MCP_SWITCH_KEY = 'anthropic/alwaysLoad';

export const MCP_NOTE =
  `"${MCP_SWITCH_KEY}": false is Claude Code's switch. It matters where the server is set to ` +
  'alwaysLoad, and other clients ignore it.';

export const MCP_SWITCH: Switch = { path: ['_meta', MCP_SWITCH_KEY], on: false, keeps: 'name' };

const MCP_SDK: Switch = {
  ...MCP_SWITCH,
  since: { typescript: ['@modelcontextprotocol/sdk', '1.18.0'] },
};

const ANTHROPIC: Switch = {
  path: [DEFER_KEY],
  on: true,
  keeps: 'nothing',
  // The cheaper of the two. Its name comes first, unlike in the API's docs, so that we know it again.
  search: {
    kind: 'anthropic',
    member: { literal: { name: 'tool_search_tool_bm25', type: 'tool_search_tool_bm25_20251119' } },
  },
  cacheMarker: ['cache_control'],
  since: { typescript: ['@anthropic-ai/sdk', '0.75.0'] },
};

const RESPONSES: Switch = {
  path: [DEFER_KEY],
  on: true,
  keeps: 'name-and-description',
  search: { kind: 'openai', member: { literal: { type: 'tool_search' } } },
  since: { typescript: ['openai', '6.26.0'] },
};

const AGENTS_JS: Switch = {
  ...RESPONSES,
  path: ['deferLoading'],
  search: { kind: 'openai', member: { call: 'toolSearchTool', from: '@openai/agents' } },
  since: { typescript: ['@openai/agents', '0.6.0'] },
};

const AGENTS_PYTHON: Switch = {
  ...RESPONSES,
  search: { kind: 'openai', member: { call: 'ToolSearchTool', from: 'agents' } },
  since: { python: ['openai-agents', '0.11.0'] },
};

const AI_SDK: Switch = {
  path: ['deferLoading'],
  on: true,
  keeps: 'nothing',
  search: { kind: 'ai-sdk', member: { call: 'toolSearch', from: 'ai', key: 'toolSearch' } },
  since: { typescript: ['ai', '7.0.104'] },
};

/** Before version 7, the AI SDK leaves deferring to the provider. */
const AI_SDK_PROVIDERS = (
  [
    ['anthropic', ANTHROPIC, 'toolSearchBm25_20251119'],
    ['openai', RESPONSES, 'toolSearch'],
  ] as const
).map(([provider, { keeps, cacheMarker }, maker]): Switch & { from: string } => {
  const from = `@ai-sdk/${provider}`;
  const member = { call: `${provider}.tools.${maker}`, from, key: 'toolSearch' };
  return {
    from,
    path: ['providerOptions', provider, 'deferLoading'],
    on: true,
    keeps,
    search: { kind: provider, member },
    cacheMarker: cacheMarker && ['providerOptions', provider, 'cacheControl'],
    since: { typescript: [from, '3.0.0'] },
  };
});

export function isOn({ fields }: Written, { path, on }: Switch): boolean {
  return fieldAt(fields, path) === on;
}

/** Undefined where the format has no switch. */
export function switchOf(tool: ToolFact, format: FormatId, facts: Facts): Switch | undefined {
  switch (format) {
    case 'mcp':
      return tool.evidence.sdk ? MCP_SDK : MCP_SWITCH;
    case 'anthropic':
      // The SDK's helpers, which take `inputSchema`, drop the options that they don't know.
      return tool.evidence.schemaKey === 'inputSchema' ? undefined : ANTHROPIC;
    case 'openai-responses':
      return RESPONSES;
    case 'openai-agents':
      return facts.language === 'python' ? AGENTS_PYTHON : AGENTS_JS;
    case 'ai-sdk':
      return aiSdkSwitch(tool, facts);
    default:
      // A definition of the user's own may pass `_meta` on, but no edit of ours can count on it.
      return isOn(tool, MCP_SWITCH) ? MCP_SWITCH : undefined;
  }
}

function aiSdkSwitch(tool: ToolFact, { packages }: Facts): Switch {
  const inUse = [AI_SDK, ...AI_SDK_PROVIDERS].find((each) => isOn(tool, each));
  if (inUse || packages?.has('ai', '7.0.0')) return inUse ?? AI_SDK;
  const [only, another] = AI_SDK_PROVIDERS.filter(({ from }) => packages?.isImported(from));
  return only && !another ? only : AI_SDK;
}

/** Why the project's packages don't allow the switch. */
export function versionObstacle(own: Switch, { language, packages }: Facts): string | undefined {
  const [name, version] = own.since?.[language] ?? [];
  if (!name || !version) return undefined;
  // The AI SDK's switch is so new that an unknown version is likelier to lack it.
  const hasSwitch = packages?.has(name, version) ?? own !== AI_SDK;
  return hasSwitch
    ? undefined
    : `Its switch needs ${name} ${version} or later. Update that package first.`;
}

/** By its `type`, or by the SDK function that makes it. */
export function searchToolOf({
  fields,
  call,
}: Pick<BuiltInFact, 'fields' | 'call'>): SearchTool | undefined {
  const name = typeof fields.type === 'string' ? fields.type : (call?.name ?? '');
  if (/^(?:tool_search_tool_regex|toolSearchRegex)/.test(name)) return 'anthropic-regex';
  if (/^(?:tool_search_tool_|toolSearchBm25)/.test(name)) return 'anthropic';
  if (name === 'toolSearch' && call?.from === 'ai') return 'ai-sdk';
  const isOpenAis =
    /^toolSearch(?:Tool)?$/i.test(name) && /openai|^agents\b/.test(call?.from ?? '');
  return name === 'tool_search' || isOpenAis ? 'openai' : undefined;
}

import type { DeferSwitch } from '../../../../base/entries';
import {
  ANTHROPIC_SEARCH_TOOL,
  ANTHROPIC_SWITCH,
  MCP_SWITCH,
  MCP_SWITCH_KEY,
  OPENAI_SEARCH_TOOL,
  OPENAI_SWITCH,
} from '../../../../tools/switches';
import type { Run } from '../evaluate/run';
import { Dict } from '../evaluate/values';
import type { Described } from '../tools/describe';
import { latest } from '../tools/sightings';
import { MCP_SDK, versionOf } from '../versions';
import { importsOf } from './imports';

/** How one SDK spells "defer this tool". */
export interface Spelling {
  deferSwitch: DeferSwitch;
  /** The keys that lead to the switch in the definition. */
  keys: string[];
  /** The value that defers. */
  on: boolean;
  /** The first version of a package that has the switch. */
  since?: [name: string, major: number, minor: number, patch?: number];
  /** The search tool: an object to write out, or a call that starts with a name from a package. */
  search?: { literal: Record<string, string> } | { call: string; from: string };
}

const MCP: Spelling = { deferSwitch: MCP_SWITCH, keys: ['_meta', MCP_SWITCH_KEY], on: false };

const ANTHROPIC: Spelling = {
  deferSwitch: ANTHROPIC_SWITCH,
  keys: ['defer_loading'],
  on: true,
  since: ['@anthropic-ai/sdk', 0, 75],
  search: { literal: ANTHROPIC_SEARCH_TOOL },
};

const RESPONSES: Spelling = {
  deferSwitch: OPENAI_SWITCH,
  keys: ['defer_loading'],
  on: true,
  since: ['openai', 6, 26],
  search: { literal: OPENAI_SEARCH_TOOL },
};

const AI_SDK: Spelling = {
  deferSwitch: { keeps: 'nothing', search: 'ai-sdk' },
  keys: ['deferLoading'],
  on: true,
  since: ['ai', 7, 0, 104],
  search: { call: 'toolSearch()', from: 'ai' },
};

/** Before version 7, the AI SDK leaves deferring to the provider. */
const AI_SDK_PROVIDERS = Object.entries({
  anthropic: [ANTHROPIC_SWITCH, 'anthropic.tools.toolSearchBm25_20251119()'],
  openai: [OPENAI_SWITCH, 'openai.tools.toolSearch()'],
} as const).map(([provider, [deferSwitch, call]]): Spelling & { provider: string } => ({
  provider,
  deferSwitch,
  keys: ['providerOptions', provider, 'deferLoading'],
  on: true,
  since: [`@ai-sdk/${provider}`, 3, 0],
  search: { call, from: `@ai-sdk/${provider}` },
}));

const AGENTS: Spelling = {
  deferSwitch: OPENAI_SWITCH,
  keys: ['deferLoading'],
  on: true,
  since: ['@openai/agents', 0, 6],
  search: { call: 'toolSearchTool()', from: '@openai/agents' },
};

export function isSwitchedOn(holder: Dict | undefined, { keys, on }: Spelling): boolean {
  return (
    keys.reduce<unknown>(
      (value, key) => (value instanceof Dict ? value.own(key) : undefined),
      holder,
    ) === on
  );
}

export function loadsAlways(holder: Dict | undefined): boolean {
  return isSwitchedOn(holder, { ...MCP, on: true });
}

/** Undefined where the format has no switch. */
export function spellingOf({ tool, format }: Described, run: Run): Spelling | undefined {
  const { holder, call, schemaKey } = latest(tool);
  switch (format) {
    case 'MCP':
      return call ? { ...MCP, since: [MCP_SDK, 1, 18] } : MCP;
    case 'Anthropic':
      return schemaKey === 'input_schema' ? ANTHROPIC : undefined;
    case 'OpenAI Responses':
      return RESPONSES;
    case 'OpenAI Agents SDK':
      return AGENTS;
    case 'AI SDK': {
      const inUse = [AI_SDK, ...AI_SDK_PROVIDERS].find((spelling) =>
        isSwitchedOn(holder, spelling),
      );
      if (inUse || (versionOf('ai', run.workspace)?.major ?? 0) >= 7) return inUse ?? AI_SDK;
      const imported = importsOf(run.entry).map(({ from }) => from);
      const providers = AI_SDK_PROVIDERS.filter(({ provider }) =>
        imported.includes(`@ai-sdk/${provider}`),
      );
      return providers.length === 1 ? providers[0] : AI_SDK;
    }
    default:
      // A definition of the user's own may pass MCP's `_meta` on, but no edit of ours can count on it.
      return isSwitchedOn(holder, MCP) ? MCP : undefined;
  }
}

import type { SearchTool } from '../base/entries';
import type { EstimatorName } from './coefficients';

export type Tokenizer = 'o200k' | EstimatorName;

/** One model. docs/counting.md says where each figure comes from. */
export interface ModelRow {
  id: string;
  /** Unknown ids and aliases take the first row of their family. */
  family: string;
  /** As genai-prices names it. */
  provider: 'anthropic' | 'openai' | 'google';
  tokenizer: Tokenizer;
  rendering: 'json' | 'namespace' | 'declaration' | 'compact';
  contextWindow: number;
  /** What a request pays for having tools at all, with the tool choice left to the model. */
  preamble: number;
  /** The same through Chat Completions, where that differs. */
  chatPreamble?: number;
  /** The provider's API can defer tools for this model. */
  hasToolSearch: boolean;
  /** The provider's own search tool. */
  search: number;
  /** Those that cost otherwise. The AI SDK's is an ordinary tool: its default definition. */
  searchTools: Partial<Record<SearchTool, number>>;
  /** Which figures nobody has published or measured for this model. */
  note?: string;
}

type Generation = Omit<ModelRow, 'id' | 'family' | 'contextWindow'>;

const CLAUDE_4_5: Generation = {
  provider: 'anthropic',
  tokenizer: 'claude-4.6-v1',
  rendering: 'json',
  preamble: 496,
  hasToolSearch: true,
  search: 190,
  searchTools: { 'anthropic-regex': 210, 'ai-sdk': 112 },
};
const CLAUDE_4 = { ...CLAUDE_4_5, preamble: 313, hasToolSearch: false };
const CLAUDE_4_6 = { ...CLAUDE_4_5, preamble: 497 };
const OPUS_4_7: Generation = {
  ...CLAUDE_4_5,
  tokenizer: 'claude-4.7-v1',
  preamble: 675,
  search: 360,
  searchTools: { 'anthropic-regex': 390, 'ai-sdk': 158 },
};
const OPUS_4_8 = { ...OPUS_4_7, preamble: 290 };
const OPUS_5 = { ...OPUS_4_7, preamble: 286 };
const SONNET_5 = { ...OPUS_4_7, preamble: 354 };

const borrowed = (id: string): string =>
  `The size of its API's own instructions for tools is not published, so that of ${id} is used.`;
const LIKE_OPUS_4_8 = { ...OPUS_4_8, note: borrowed('claude-opus-4-8') };
const LIKE_OPUS_5 = { ...OPUS_5, note: borrowed('claude-opus-5') };
const LIKE_SONNET_5 = { ...SONNET_5, note: borrowed('claude-sonnet-5') };

const GPT_4O: Generation = {
  provider: 'openai',
  tokenizer: 'o200k',
  rendering: 'namespace',
  preamble: 10,
  chatPreamble: 16,
  hasToolSearch: false,
  search: 332,
  searchTools: { 'ai-sdk': 66 },
};
const O_SERIES = {
  ...GPT_4O,
  note: "The size of its API's own instructions for tools is not measured, so that of gpt-4o is used.",
};
const GPT_5 = { ...GPT_4O, preamble: 15, chatPreamble: 97 };
const GPT_5_2 = { ...GPT_5, preamble: 29 };
const GPT_5_4 = { ...GPT_5_2, hasToolSearch: true };
const GPT_6 = {
  ...GPT_5_4,
  note: 'It is counted as gpt-5.6 would be.',
};

const GEMINI_3: Generation = {
  provider: 'google',
  tokenizer: 'gemini-v1',
  rendering: 'declaration',
  preamble: 0,
  hasToolSearch: false,
  search: 0,
  searchTools: { 'ai-sdk': 94 },
};
const GEMINI_2_5: Generation = {
  ...GEMINI_3,
  rendering: 'compact',
  searchTools: { 'ai-sdk': 90 },
  note: 'The form in which it sees a tool is not known, so compact JSON stands in.',
};

function rows(generation: Generation, contextWindow: number, ...ids: string[]): ModelRow[] {
  return ids.map((id) => ({ ...generation, id, family: familyOf(id) ?? id, contextWindow }));
}

export function familyOf(id: string): string | undefined {
  if (/^o\d+(-|$)/.test(id)) return 'o';
  if (/^gpt-./.test(id)) return 'gpt';
  if (/^gemini(-|$)/.test(id)) return 'gemini';
  return /^claude-(sonnet|opus|haiku|fable|mythos)(-|$)/.exec(id)?.[1];
}

/** Newest first within each family. */
export const MODEL_ROWS: ModelRow[] = [
  rows(LIKE_SONNET_5, 1_000_000, 'claude-sonnet-5-6', 'claude-sonnet-5-5'),
  rows(SONNET_5, 1_000_000, 'claude-sonnet-5'),
  rows(CLAUDE_4_6, 1_000_000, 'claude-sonnet-4-6'),
  rows(CLAUDE_4_5, 200_000, 'claude-sonnet-4-5'),
  rows(CLAUDE_4, 200_000, 'claude-sonnet-4'),
  rows(LIKE_OPUS_5, 1_000_000, 'claude-opus-5-6', 'claude-opus-5-5'),
  rows(OPUS_5, 1_000_000, 'claude-opus-5'),
  rows(OPUS_4_8, 1_000_000, 'claude-opus-4-8'),
  rows(OPUS_4_7, 1_000_000, 'claude-opus-4-7'),
  rows(CLAUDE_4_6, 1_000_000, 'claude-opus-4-6'),
  rows(CLAUDE_4_5, 200_000, 'claude-opus-4-5'),
  rows(CLAUDE_4, 200_000, 'claude-opus-4-1', 'claude-opus-4'),
  rows(LIKE_SONNET_5, 1_000_000, 'claude-haiku-5-5'),
  rows(CLAUDE_4_5, 200_000, 'claude-haiku-4-5'),
  rows(LIKE_OPUS_4_8, 1_000_000, 'claude-fable-5-2', 'claude-fable-5-1', 'claude-fable-5'),
  rows(LIKE_OPUS_4_8, 1_000_000, 'claude-mythos-5-2', 'claude-mythos-5-1', 'claude-mythos-5'),
  rows(GPT_6, 1_050_000, 'gpt-6.3-astra', 'gpt-6.2-sol', 'gpt-6.2-astra', 'gpt-6.1-terra'),
  rows(GPT_6, 1_050_000, 'gpt-6.1-sol', 'gpt-6-sol', 'gpt-6-astra', 'gpt-6-luna'),
  rows(GPT_5_4, 1_050_000, 'gpt-5.6', 'gpt-5.6-sol', 'gpt-5.6-terra', 'gpt-5.6-luna'),
  rows({ ...GPT_5, hasToolSearch: true }, 1_000_000, 'gpt-5.5'),
  rows(GPT_5_4, 1_050_000, 'gpt-5.4'),
  rows(GPT_5_4, 400_000, 'gpt-5.4-mini'),
  rows(GPT_5_2, 400_000, 'gpt-5.4-nano', 'gpt-5.3-codex', 'gpt-5.2'),
  rows(GPT_5, 400_000, 'gpt-5.1', 'gpt-5', 'gpt-5-mini', 'gpt-5-nano'),
  rows(GPT_4O, 1_000_000, 'gpt-4.1', 'gpt-4.1-mini', 'gpt-4.1-nano'),
  rows(GPT_4O, 128_000, 'gpt-4o', 'gpt-4o-mini'),
  rows(O_SERIES, 200_000, 'o4-mini', 'o3', 'o3-mini', 'o1'),
  rows(GEMINI_3, 1_048_576, 'gemini-3.8-flash', 'gemini-3.7-flash', 'gemini-3.6-flash'),
  rows(GEMINI_3, 1_048_576, 'gemini-3.5-flash', 'gemini-3.5-flash-lite'),
  rows(GEMINI_3, 1_048_576, 'gemini-3.1-pro-preview', 'gemini-3.1-flash-lite'),
  rows(GEMINI_3, 1_048_576, 'gemini-3-pro-preview', 'gemini-3-flash-preview'),
  rows(GEMINI_2_5, 1_048_576, 'gemini-2.5-pro', 'gemini-2.5-flash', 'gemini-2.5-flash-lite'),
].flat();

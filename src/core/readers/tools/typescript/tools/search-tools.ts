import type { SearchTool } from '../../../../base/entries';
import type { Origin } from '../evaluate/values';
import type { Syntax } from '../syntax';

export interface SearchSighting {
  kind: SearchTool;
  /** Its object literal or call. */
  node: Syntax;
  /** Where it is listed. */
  containers: Set<Syntax>;
}

/** By the `type` of an object in a request. */
export function searchToolOfType(type: unknown): SearchTool | undefined {
  if (typeof type !== 'string') return undefined;
  if (type.startsWith('tool_search_tool_bm25')) return 'anthropic';
  if (type.startsWith('tool_search_tool_regex')) return 'anthropic-regex';
  return type === 'tool_search' ? 'openai' : undefined;
}

/** By the SDK function that makes it. */
export function searchToolOfCall({ package: from, path }: Origin): SearchTool | undefined {
  const name = path.at(-1) ?? '';
  if (name.startsWith('toolSearchBm25')) return 'anthropic';
  if (name.startsWith('toolSearchRegex')) return 'anthropic-regex';
  if (name === 'toolSearch' && from === 'ai') return 'ai-sdk';
  return /^toolSearch(?:Tool)?$/.test(name) && from.includes('openai') ? 'openai' : undefined;
}

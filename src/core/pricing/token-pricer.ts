import { oncePer } from '../base/cache';
import type { SearchTool, ToolDefinition } from '../base/entries';
import type { ModelRow } from './model-table';
import type { Cost, Model, Pricer } from './pricer';
import { renderCompact, renderDeclaration } from './render/declaration';
import { renderJson } from './render/json';
import { renderNamespace } from './render/namespace';
import { breakdown, residue } from './tool-parts';

const RENDERERS = {
  json: renderJson,
  namespace: renderNamespace,
  declaration: renderDeclaration,
  compact: renderCompact,
};

/** Prices by counting the text that the provider puts in the prompt. */
export function tokenPricer(model: Model, row: ModelRow, count: (text: string) => Cost): Pricer {
  const render = RENDERERS[row.rendering];
  const tool = (definition: ToolDefinition): Cost => count(render(definition));
  const searchTools: Record<SearchTool, number> = {
    anthropic: row.search,
    'anthropic-regex': row.regexSearch,
    openai: row.search,
    'ai-sdk': row.sdkSearch,
  };
  return {
    model,
    text: count,
    listing: (line) => count(line),
    tool,
    description: count,
    residue: (definition, keeps) => residue(definition, keeps, count, tool),
    breakdown: oncePer((definition) => breakdown(definition, count, tool)),
    preamble: row.preamble,
    chatPreamble: row.chatPreamble,
    searchTool: (kind) => searchTools[kind],
  };
}

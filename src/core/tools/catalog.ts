import type { JsonObject, ToolDefinition } from '../base/entries';
import type { Catalog, CatalogForm } from '../base/sets';
import { recordOf, valueAt } from '../base/text/values';
import { CALL_DESCRIPTION, searchDescription } from '../sdks/mcp/catalog-words';
import { UNREAD } from './facts';
import type { Facts, SetFact, ToolFact } from './facts';

// A catalog: a server lists `search_tools` and `call_tool` in place of the tools that are moved.

type Lists = Pick<Catalog, 'listed' | 'moved'>;

const SEARCH_TOOL = 'search_tools';
export const CALL_TOOL = 'call_tool';
export const CATALOG_TOOL_NAMES = [SEARCH_TOOL, CALL_TOOL];

export const EARLIER_SEARCH =
  "Find this server's other tools by keywords. An empty query lists their names.";

const STRING = { type: 'string' };
const OPTIONAL_OBJECT: JsonObject = {
  anyOf: [{ additionalProperties: true, type: 'object' }, { type: 'null' }],
  default: null,
};

/** Its first parameter is required. */
function moduleTool(name: string, description: string, properties: JsonObject): ToolDefinition {
  const required = Object.keys(properties).slice(0, 1);
  return { name, description, inputSchema: { type: 'object', properties, required } };
}

function fastMcpTool(...parts: Parameters<typeof moduleTool>): ToolDefinition {
  const tool = moduleTool(...parts);
  const { type = null, ...rest } = tool.inputSchema;
  return { ...tool, inputSchema: { additionalProperties: false, ...rest, type } };
}

const ofModule = (description: string): ToolDefinition[] => [
  moduleTool(SEARCH_TOOL, description, { query: STRING }),
  moduleTool(CALL_TOOL, CALL_DESCRIPTION, { name: STRING, arguments: { type: 'object' } }),
];

const ofFastMcp = (description: string, key: string, about: string): ToolDefinition[] => [
  fastMcpTool(SEARCH_TOOL, description, { [key]: { description: about, ...STRING } }),
  fastMcpTool(
    CALL_TOOL,
    'Call a tool by name with the given arguments.\n\n' +
      'Use this to execute tools discovered via search_tools.',
    {
      name: { description: 'The name of the tool to call', ...STRING },
      arguments: { ...OPTIONAL_OBJECT, description: 'Arguments to pass to the tool' },
    },
  ),
];

/** FastMCP's are those of its version 3.1. */
const TOOLS_BY_FORM: Record<CatalogForm, (moved: string[]) => ToolDefinition[]> = {
  module: (moved) => ofModule(searchDescription(moved)),
  'earlier-module': () => ofModule(EARLIER_SEARCH),
  class: (moved) => [
    fastMcpTool(SEARCH_TOOL, searchDescription(moved), { query: STRING }),
    fastMcpTool(CALL_TOOL, CALL_DESCRIPTION, { name: STRING, arguments: OPTIONAL_OBJECT }),
  ],
  'fastmcp-bm25': () =>
    ofFastMcp(
      'Search for tools using natural language.\n\n' +
        'Returns matching tool definitions ranked by relevance,\nin the same format as list_tools.',
      'query',
      'Natural language query to search for tools',
    ),
  'fastmcp-regex': () =>
    ofFastMcp(
      'Search for tools matching a regex pattern.\n\n' +
        'Returns matching tool definitions in the same format as list_tools.',
      'pattern',
      'Regex pattern to match against tool names, descriptions, and parameters',
    ),
};

/** What a catalog lists in place of the moved tools. */
export function catalogTools({ form, moved = [] }: Catalog): ToolDefinition[] {
  return TOOLS_BY_FORM[form](moved);
}

/** The catalog once it holds these too. A move replaces an earlier module. */
export function withMoved({ form, moved = [] }: Catalog, names: string[]): Catalog {
  return { form: form === 'earlier-module' ? 'module' : form, moved: [...moved, ...names] };
}

export function hasCatalog(catalog: Lists | undefined): boolean {
  return Boolean(catalog?.listed ?? catalog?.moved);
}

export function isMoved(name: string, catalog: Lists | undefined): boolean {
  if (!hasCatalog(catalog) || CATALOG_TOOL_NAMES.includes(name)) return false;
  return catalog?.moved?.includes(name) ?? !catalog?.listed?.includes(name);
}

export function catalogOf(server: SetFact, language: Facts['language']): Catalog | undefined {
  if (server.kind !== 'server' || language === 'data') return undefined;
  const { form = language === 'python' ? 'class' : 'module', listed, moved } = server.catalog ?? {};
  return { form, listed, moved, blocked: server.obstacleAt(['catalog']) };
}

const isSentAsHeader = (parameter: unknown): boolean => 'x-mcp-header' in recordOf(parameter);

/** Why a tool would not work as it should through `call_tool`. */
export function reasonToList({ fields, definition }: ToolFact): string | undefined {
  if (valueAt(fields, '_meta', 'anthropic/requiresUserInteraction'))
    return 'It asks for a permission prompt on every call, which call_tool would get past.';
  if (fields._meta === UNREAD)
    return 'Its _meta is computed, and may ask for a permission prompt. Write it out first.';
  if (Object.values(recordOf(definition.inputSchema.properties)).some(isSentAsHeader))
    return 'A gateway may check the header that a parameter is sent in, which call_tool leaves out.';
  if (fields.scopeChallenge !== undefined)
    return 'Its scope check goes by the name that is called, so call_tool would get past it.';
  if (valueAt(fields, 'execution', 'taskSupport') === 'required')
    return 'It only runs as a task, which call_tool does not start.';
  const hasView =
    valueAt(fields, '_meta', 'ui') ?? valueAt(fields, '_meta', 'openai/outputTemplate');
  return hasView ? 'Its view is only shown while the tool is listed.' : undefined;
}

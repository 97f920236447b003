import type { Protocol } from '../base/entries';

interface FormatRow {
  /** For people. */
  label: string;
  /** The wire format. Absent where the model that is chosen decides it. */
  protocol?: Protocol;
  /** The npm packages of an SDK that sends a definition as it is given it. */
  packages?: RegExp;
}

const ROWS = {
  mcp: {
    label: 'MCP',
    protocol: 'mcp',
    packages:
      /^(?:npm:)?@modelcontextprotocol\/|^(?:@vercel\/)?mcp-(?:handler|adapter)$|^agents\/mcp$|^@rekog\/mcp-nest/,
  },
  anthropic: { label: 'Anthropic', protocol: 'anthropic', packages: /^@anthropic-ai\/sdk/ },
  'openai-chat': {
    label: 'OpenAI Chat Completions',
    protocol: 'chat',
    packages: /^openai(?:\/|$)/,
  },
  'openai-responses': { label: 'OpenAI Responses', protocol: 'responses' },
  'openai-realtime': { label: 'OpenAI Realtime' },
  gemini: { label: 'Gemini', packages: /^@google\/gen/ },
  bedrock: { label: 'Bedrock' },
  vscode: { label: 'VS Code' },
  toolbox: { label: 'MCP Toolbox' },
  'ai-sdk': { label: 'AI SDK', packages: /^ai$|^@ai-sdk\// },
  'openai-agents': {
    label: 'OpenAI Agents SDK',
    protocol: 'responses',
    packages: /^@openai\/agents/,
  },
  'claude-agent': { label: 'Claude Agent SDK', packages: /^@anthropic-ai\/claude-/ },
  'google-adk': { label: 'Google ADK', packages: /^@google\/adk/ },
  langchain: { label: 'LangChain', packages: /^@?langchain(?:\/|$)/ },
  'pydantic-ai': { label: 'Pydantic AI' },
  /** The npm package. Python's FastMCP is `mcp`. */
  fastmcp: { label: 'FastMCP', protocol: 'mcp', packages: /^fastmcp$/ },
  mastra: { label: 'Mastra', packages: /^@mastra\// },
  genkit: { label: 'Genkit', packages: /^genkit(?:\/|$)|^@genkit-ai\// },
  llamaindex: { label: 'LlamaIndex', packages: /^@?llamaindex(?:\/|$)/ },
  copilot: { label: 'Copilot SDK', packages: /^@github\/copilot-sdk/ },
  custom: { label: 'Custom' },
} satisfies Record<string, FormatRow>;

export type FormatId = keyof typeof ROWS;
export const FORMATS: Record<FormatId, FormatRow> = ROWS;

export function sdkOfPackage(name: string): FormatId | undefined {
  return (Object.keys(FORMATS) as FormatId[]).find((id) => FORMATS[id].packages?.test(name));
}

/** What shows a tool's format. */
export interface Evidence {
  /** The SDK that makes or registers it. `custom` for the project's own class or helper. */
  sdk?: FormatId;
  /** The key that holds its schema. */
  schemaKey?: string;
  /** The key of the object around it: `function` or `toolSpec`. */
  wrapperKey?: string;
  /** The key or keyword of the list that holds it, such as `tools` or `functions`. */
  listKey?: string;
  /** The SDK that other code hands a definition of the project's own form to. */
  servedBy?: FormatId;
  /** Its own `type`. */
  type?: string;
}

const BY_SCHEMA_KEY = new Map<string | undefined, FormatId>([
  ['input_schema', 'anthropic'],
  ['inputSchema', 'mcp'],
  ['parametersJsonSchema', 'gemini'],
  ['parameters_json_schema', 'gemini'],
]);

const BY_WRAPPER_KEY = new Map<string | undefined, FormatId>([
  ['function', 'openai-chat'],
  ['custom', 'openai-chat'],
  ['toolSpec', 'bedrock'],
]);

const BY_LIST_KEY = new Map<string | undefined, FormatId>([
  ['functionDeclarations', 'gemini'],
  ['function_declarations', 'gemini'],
  ['languageModelTools', 'vscode'],
]);

export const SCHEMA_KEYS = [...BY_SCHEMA_KEY.keys(), 'parameters'] as string[];
export const WRAPPER_KEYS = [...BY_WRAPPER_KEY.keys()] as string[];

/** Whether a list of that key holds nothing but tools, whatever its members look like. */
export function holdsOnlyTools(listKey: string | undefined): boolean {
  return BY_LIST_KEY.has(listKey);
}

/** `sender` is the SDK of a request that holds the tool. It counts where the tool shows nothing. */
export function classify(evidence: Evidence, sender?: FormatId): FormatId {
  const { sdk, schemaKey, wrapperKey, listKey, type } = evidence;
  const byShape =
    BY_LIST_KEY.get(listKey) ?? BY_WRAPPER_KEY.get(wrapperKey) ?? BY_SCHEMA_KEY.get(schemaKey);
  const isTyped = type === 'function' || type === 'custom';
  const isFunction = listKey === 'functions' || (!sender && schemaKey === 'parameters');
  const byPlace = isFunction ? 'openai-chat' : (sender ?? 'custom');
  return sdk ?? byShape ?? (isTyped ? 'openai-responses' : byPlace);
}

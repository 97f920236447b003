// Cheap tests of a text, which spare most files the parser and most functions the evaluator.

export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/;
export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

const SDK_CALL =
  /\.(?:tool|registerTool|asTool)\s{0,20}[(<]|input_?[sS]chema|tool_search|toolSearch/;
/** A call that names tools, unless it only uses one. */
const TOOL_CALL = /(?:\btool|(?<!call|invoke|execute|run|use|handle|\bis|\bhas)Tool)\s{0,20}[(<]/;
/** The same with a name and more after it, as a helper that takes a description is called. */
const NAMED_TOOL_CALL =
  /[tT]ool\(\s{0,40}(?:[\w.]{1,40},\s{0,40})?["'][\w.-]{1,128}["'],\s{0,40}["'`]|(?:create|make|define|build)\w{0,40}Tool\(\s{0,40}["']/;
const DESCRIBED = /\bdescription["']?\s{0,4}[:=,(}]/;
const PARAMETERS = /\bparameters(?:JsonSchema)?["']?\s{0,4}[:=,]/;
const TOOL_WORD = /(?:\b|_)(?:tools?|TOOLS?)(?![a-z])|Tools?(?![a-z])/;
const ANY_SCHEMA = /[sS]chema|\bzod\b|\bz\./;
const ZOD = /\bz(?:od)?\s{0,40}\.[a-z]/;

const SERVER_PACKAGE = /@modelcontextprotocol\/|fastmcp|mcp-nest|mcp-handler|@mastra\/mcp/;
const NEW_SERVER =
  /\b(?:new|extends) [\w.]{0,60}(?:Server|FastMCP|McpStrategy)\b|Server as \w|createMcpHandler|McpModule\.forRoot/;
const AGENT_PACKAGE =
  /["'](?:ai|@openai\/agents|@google\/adk|@?langchain|@mastra|@anthropic-ai\/claude)\b/;
const NEW_AGENT =
  /(?:(?:generate|stream)(?:Text|Object)|Agent(?:\.create)?|\bquery|createSdkMcpServer)\)?[(<]/;
const REQUEST =
  /\.(?:messages|completions|responses)\s{0,40}\.(?:create|stream|parse|toolRunner|runTools)[(<]|\.bindTools\(|\.generateContent(?:Stream)?\(/;
/** Tools that are handed to a helper, which may start a server or an agent with them. */
const TOOLS_OPTION =
  /\btools: (?:[a-z][\w$.]{0,60}|[A-Z_]{3,60})\s{0,40}[,}]|\btools: [[{]\s{0,40}\w{1,60}(?:,|: \w{1,60}[,(])/;
const HELPER_WORD = /\w(?:MCP|Mcp)Server\(|\b(?:system|systemPrompt|instructions): /;

const SPELLED_OUT =
  /\.(?:tool|registerTool)\(\s{0,40}["'`]|\bdescription["']?: ?\s{0,40}["'`][^]{0,4000}?\b(?:input_?[sS]chema|parameters|schema)["']?: ?(?:\{|z\.)/;

/** Generous: a file that fails this is never parsed. With no path, it tests a part of a file. */
export function hasSign(text: string, path = ''): boolean {
  return hasSignOfTool(text, path) || hasSignOfServer(text, path) || hasSignOfAgent(text, path);
}

function hasSignOfTool(text: string, path: string): boolean {
  if (SDK_CALL.test(text) || NAMED_TOOL_CALL.test(text)) return true;
  const namesTools = (): boolean => TOOL_WORD.test(path) || TOOL_WORD.test(text);
  if (!DESCRIBED.test(text))
    return ZOD.test(text) && (TOOL_CALL.test(text) || (path !== '' && namesTools()));
  return (
    PARAMETERS.test(text) ||
    TOOL_CALL.test(text) ||
    (ANY_SCHEMA.test(text) && namesTools()) ||
    /type["']?: ?["']function/.test(text)
  );
}

export function hasSignOfServer(text: string, path: string): boolean {
  return (path === '' || SERVER_PACKAGE.test(text)) && NEW_SERVER.test(text);
}

function hasSignOfAgent(text: string, path: string): boolean {
  return (
    REQUEST.test(text) ||
    ((path === '' || AGENT_PACKAGE.test(text)) && NEW_AGENT.test(text)) ||
    (TOOLS_OPTION.test(text) && HELPER_WORD.test(text))
  );
}

/** Strict: for a file that could not be evaluated, whether it surely has a tool. */
export function spellsOutTool(text: string): boolean {
  return SPELLED_OUT.test(text);
}

export function hasSignOfWorkflow(text: string, path: string): boolean {
  return /(?:^|\/)workflows\//.test(path) && /\bmeta\b/.test(text) && /\bagent\s*\(/.test(text);
}

import { member, textOf, type Data } from './data';

// What a tool looks like in each format.

export type Format =
  | 'Anthropic'
  | 'MCP'
  | 'OpenAI Responses'
  | 'OpenAI Chat Completions'
  | 'Gemini'
  | 'VS Code'
  | 'Bedrock'
  | 'MCP Toolbox';

const WRAPPERS = ['function', 'toolSpec', 'custom'];

const SCHEMA_KEYS = new Map<string, Format>([
  ['input_schema', 'Anthropic'],
  ['inputSchema', 'MCP'],
  ['parametersJsonSchema', 'Gemini'],
  ['parameters_json_schema', 'Gemini'],
  ['parameters', 'OpenAI Chat Completions'],
]);

/** Lists that hold nothing but tools, whatever their members look like. */
const OWN_LISTS = new Map<string | undefined, Format>([
  ['functionDeclarations', 'Gemini'],
  ['function_declarations', 'Gemini'],
  ['languageModelTools', 'VS Code'],
]);

const SIGNS = [
  /input_?schema|parameters_?json_?schema|function_?declarations|languageModelTools/i,
  /\bparameters\b["']?\s*(?::\s*)?[^\s:"'[-]|\bparameters["']?\s*:\s*["']/,
  /\btype["']?\s*:\s*["']?(?:function|custom)\b|\bfunctions["']?\s*:|^tools:|\bkind: *tools?\b/m,
];

/** False for most files, which then need no parse. */
export function mayHoldTools(text: string): boolean {
  return SIGNS.some((sign) => sign.test(text));
}

export function isSchemaKey(key: string): boolean {
  return SCHEMA_KEYS.has(key);
}

export function isListKey(key: string | undefined): boolean {
  return key === 'tools' || key === 'functions' || OWN_LISTS.has(key);
}

/** The format of a list that says by its place alone that it holds tools. */
export function formatOfList(list: Data, owner: Data | undefined): Format | undefined {
  if (list.kind !== 'list') return undefined;
  if (list.key?.text === 'functions' && member(owner, 'messages')) return 'OpenAI Chat Completions';
  return OWN_LISTS.get(list.key?.text);
}

/** The map that holds the name, description and schema. */
export function bodyOf(node: Data): Data {
  if (textOf(node, 'name') !== undefined) return node;
  const inner = node.children.find((child) => WRAPPERS.includes(child.key?.text ?? ''));
  return inner?.kind === 'map' && member(inner, 'name') ? inner : node;
}

export function schemaOf(body: Data): Data | undefined {
  const schema = schemaMember(body);
  if (schema?.kind !== 'map') return undefined;
  const bedrock = member(schema, 'json');
  return bedrock?.kind === 'map' && schema.children.length === 1 ? bedrock : schema;
}

export function descriptionOf(body: Data): string | undefined {
  return textOf(body, 'modelDescription') ?? textOf(body, 'description');
}

export function isTool(node: Data): boolean {
  return formatOf(node) !== undefined;
}

/** The format of a value that is a tool by its own shape, though its name may be its key. */
export function formatOf(node: Data, listKey?: string): Format | undefined {
  if (node.kind !== 'map') return undefined;
  const body = bodyOf(node);
  const named = textOf(body, 'name') !== undefined;
  const described = descriptionOf(body) !== undefined;
  if (!(named || described || listKey === 'tools') || isCall(body)) return undefined;
  if (isToolboxTool(node, listKey)) return 'MCP Toolbox';
  const type = textOf(node, 'type');
  if (type?.startsWith('tool_search')) return undefined;
  if (named && textOf(body, 'modelDescription') !== undefined) return 'VS Code';

  const schema = schemaOf(body);
  const byKey = schema && SCHEMA_KEYS.get(schemaMember(body)?.key?.text ?? '');
  if (body.key?.text === 'toolSpec') return 'Bedrock';
  if (schema && byKey !== 'OpenAI Chat Completions') return isSchema(schema) ? byKey : undefined;
  const typed = type === 'function' || type === 'custom';
  const listed = isListKey(listKey);
  const evident = schema
    ? isObjectSchema(schema)
      ? described || typed || listed
      : schema.children.length === 0 && named && (typed || (described && listed))
    : named && typed && lacksSchema(body) && (listKey === 'tools' || (body !== node && described));
  if (!evident) return undefined;
  if (type === 'custom' && !schema && !described) return undefined;
  return typed && body === node ? 'OpenAI Responses' : 'OpenAI Chat Completions';
}

/** Whether a member of an evident tool list is one too, though its shape would not show it. */
export function couldBeTool(node: Data, inArray: boolean): boolean {
  if (node.kind !== 'map') return false;
  const body = bodyOf(node);
  const type = textOf(node, 'type');
  const described = descriptionOf(body) !== undefined;
  const name = textOf(body, 'name');
  if (schemaOf(body) ? node.damaged || isTool(node) : node.damaged && described) return true;
  // Any other type is a provider's built-in tool, whose text we don't have.
  if (isCall(body) || (type !== undefined && type !== 'function' && type !== 'custom'))
    return false;
  if (inArray) return name !== undefined;
  return (described || schemaOf(body) !== undefined) && (name ?? node.key?.text) === node.key?.text;
}

function schemaMember(body: Data): Data | undefined {
  let found: Data | undefined;
  for (const child of body.children) {
    if (!child.key || !isSchemaKey(child.key.text)) continue;
    const outranked = found?.kind === 'map' && child.key.text === 'parameters';
    if (!found || (child.kind === 'map' && !outranked)) found = child;
  }
  return found;
}

function lacksSchema(body: Data): boolean {
  const schema = schemaMember(body);
  return schema === undefined || schema.value === null;
}

function isCall(body: Data): boolean {
  return member(body, 'arguments') !== undefined && !schemaOf(body);
}

function isObjectSchema(schema: Data): boolean {
  const type = textOf(schema, 'type')?.toLowerCase();
  return type === 'object' || (type === undefined && member(schema, 'properties')?.kind === 'map');
}

function isSchema(schema: Data): boolean {
  const keywords = ['properties', '$schema', '$ref', 'anyOf', 'oneOf', 'allOf'];
  if (isObjectSchema(schema) || schema.damaged || schema.children.length === 0) return true;
  return keywords.some((keyword) => member(schema, keyword));
}

/** Google's MCP Toolbox: a `tools` map, or one document a tool. */
function isToolboxTool(node: Data, listKey: string | undefined): boolean {
  const kind = textOf(node, 'kind');
  if (kind === undefined || !textOf(node, 'source') || !textOf(node, 'description')) return false;
  return listKey === 'tools' ? node.key !== undefined : kind === 'tools' || kind === 'tool';
}

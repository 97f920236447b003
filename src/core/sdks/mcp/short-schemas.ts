import { oncePer } from '../../base/cache';
import type { Json, JsonObject, ToolDefinition } from '../../base/entries';
import { isSchema, mapValues, without } from '../../base/schemas';
import type { SchemaMaker } from '../../base/sets';
import { cleandoc } from '../python/indentation';

// Code that takes out of a server's list what its SDK adds, and what that code makes of a tool.
// The code is written into the project. Tests hold the two equal, on the real SDKs.

export const SHORT_CODE = {
  mark: '(footprint-schemas/1)',
  functionName: 'withShortSchemas',
  stem: 'short-schemas',
  className: 'ShortSchemas',
  /** FastMCP takes middleware. The SDK's own server has its list_tools overridden. */
  middleware: { base: 'Middleware', from: 'fastmcp.server.middleware', method: 'add_middleware' },
};

/** The keys whose value is a schema, or a list of them. */
const NESTED = 'items|anyOf|oneOf|additionalProperties';

/** What stands between « and » is left out of JavaScript. */
export const SHORT_MODULE = `// Short schemas ${SHORT_CODE.mark}.
// A server wrapped in withShortSchemas() lists its tools without what zod adds to their schemas.
// Arguments are validated as before. Footprint Lens wrote this file, and it depends on nothing.
«
type Schema = Record<string, unknown>;
type Message = { result?: { tools?: { inputSchema?: Schema }[] } };
type Transport = { send(message: Message, options?: unknown): Promise<void> };
»
/** Wrap the server before it is connected. */
export function withShortSchemas«<Server extends object>»(server«: Server»)«: Server» {
  const protocol = ("server" in server ? server.server : server)« as {
    connect(transport: Transport, ...rest: unknown[]): Promise<void>;
  }»;
  const connect = protocol.connect.bind(protocol);
  protocol.connect = (transport, ...rest) => {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      const { result } = message;
      if (!Array.isArray(result?.tools)) return send(message, options);
      const tools = result.tools.map((tool) => (tool?.inputSchema ? { ...tool, inputSchema: short(tool.inputSchema) } : tool));
      return send({ ...message, result: { ...result, tools } }, options);
    };
    return connect(transport, ...rest);
  };
  return server;
}

function short(schema«: Schema»)«: Schema» {
  // Drafts of JSON Schema read these differently, and a reference may point into a union.
  const isDelicate = /"(\\$ref":|items":\\[|additionalItems":|dependencies":)/.test(JSON.stringify(schema));
  return isDelicate ? schema : (shortPart({ ...schema, $schema: undefined })« as Schema»);
}

function shortPart(part«: unknown»)«: unknown» {
  if (Array.isArray(part)) return part.map(shortPart);
  if (typeof part !== "object" || part === null) return part;
  const { anyOf, ...rest } = part« as Schema»;
  const [first, second, third] = (Array.isArray(anyOf) ? anyOf : [])« as (Schema | undefined)[]»;
  const isPlain = typeof first?.["type"] === "string" && !["enum", "const", "properties"].some((key) => key in first);
  const isOptional = isPlain && !third && JSON.stringify(second) === '{"type":"null"}';
  const merges = isOptional && !Object.keys(first).some((key) => key in rest);
  const schema«: Schema» = merges ? { ...first, ...rest, type: [first["type"], "null"] } : { ...part };
  const entries = Object.entries(schema).flatMap(([key, value]) => {
    // JSON carries no integer past this bound exactly.
    const isIdle = /^m..imum$/.test(key) && Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER;
    if (value === undefined || (isIdle && String(schema["type"]).includes("integer"))) return [];
    if (key !== "properties") return [[key, /^(${NESTED})$/.test(key) ? shortPart(value) : value]];
    return [[key, Object.fromEntries(Object.entries(value ?? {}).map(([name, one]) => [name, shortPart(one)]))]];
  });
  return Object.fromEntries(entries);
}
`;

/** Our class is middleware, or overrides the method or the decorator that lists a server's tools. */
export const SHORT_HOOKS = {
  middleware: `on_list_tools(self, context, call_next):
        return [self._short_tool(tool) for tool in await call_next(context)]`,
  method: `list_tools(self):
        return [self._short_tool(tool) for tool in await super().list_tools()]`,
  decorator: `list_tools(self):
        from functools import wraps

        register = super().list_tools()

        def decorator(handler):
            @wraps(handler)
            async def listing(*request, **named):
                found = await handler(*request, **named)
                tools = list(map(self._short_tool, getattr(found, "tools", found)))
                is_page = hasattr(found, "tools")
                return found.model_copy(update={"tools": tools}) if is_page else tools

            register(listing)
            return handler

        return decorator`,
};
export type ShortHook = keyof typeof SHORT_HOOKS;

/** No statement is wrapped, so a formatter leaves it as it is at any line length from 88 up. */
export function shortClass(base: string, hook: ShortHook): string {
  return `class ${SHORT_CODE.className}(${base}):
    """Lists the tools without what pydantic adds to them ${SHORT_CODE.mark}."""

    ${hook === 'decorator' ? '' : 'async '}def ${SHORT_HOOKS[hook]}

    def _short_tool(self, tool):
        from inspect import cleandoc

        keys = {"inputSchema", "input_schema", "parameters"} & vars(tool).keys()
        short = {key: self._short(getattr(tool, key), tool.name) for key in keys}
        short["description"] = tool.description and cleandoc(tool.description)
        return tool.model_copy(update=short)

    def _short(self, schema, name):
        if isinstance(schema, list):
            return [self._short(one, name) for one in schema]
        if not isinstance(schema, dict):
            return schema
        short = dict(schema)
        title = str(short.get("title", "?")).replace(" ", "").replace("_", "").lower()
        if title.removesuffix("arguments") == name.replace("_", "").lower():
            short.pop("title", None)
        first, *others = short.get("anyOf") or [{}]
        if others == [{"type": "null"}] and isinstance(first, dict):
            clashes = first.keys() & {"enum", "const", "properties", *short}
            if isinstance(first.get("type"), str) and not clashes:
                del short["anyOf"]
                short = {**first, **short, "type": [first["type"], "null"]}
        for key in short.keys() & {"properties", "$defs"}:
            short[key] = {at: self._short(one, at) for at, one in short[key].items()}
        for key in short.keys() & {"${NESTED.replaceAll('|', '", "')}"}:
            short[key] = self._short(short[key], "")
        return short`;
}

const DELICATE = /"(\$ref":|items":\[|additionalItems":|dependencies":)/;

/** A tool as that code lists it. The same object each time, since prices are kept by identity. */
export const SHORTENED: Record<SchemaMaker, (tool: ToolDefinition) => ToolDefinition> = {
  zod: oncePer((tool: ToolDefinition) => {
    if (DELICATE.test(JSON.stringify(tool.inputSchema))) return tool;
    const schema = without(tool.inputSchema, '$schema');
    return { ...tool, inputSchema: shortened(schema, '', ['properties'], unbounded) };
  }),
  pydantic: oncePer((tool: ToolDefinition) => ({
    ...tool,
    description: cleandoc(tool.description),
    inputSchema: shortened(tool.inputSchema, tool.name, ['properties', '$defs'], untitled),
  })),
};

type Cut = (schema: JsonObject, name: string) => JsonObject;

function shortened(schema: JsonObject, name: string, maps: string[], cut: Cut): JsonObject {
  const part = (value: Json, key: string): Json => {
    if (Array.isArray(value)) return value.map((one) => part(one, key));
    return isSchema(value) ? shortened(value, key, maps, cut) : value;
  };
  return mapValues(cut(withTypeList(schema), name), (value, key) => {
    if (maps.includes(key) && isSchema(value)) return mapValues(value, part);
    return NESTED.split('|').includes(key) ? part(value, '') : value;
  });
}

function withTypeList(schema: JsonObject): JsonObject {
  const [first, ...others] = Array.isArray(schema.anyOf) ? schema.anyOf : [];
  if (!isSchema(first) || JSON.stringify(others) !== '[{"type":"null"}]') return schema;
  const taken = ['enum', 'const', 'properties', ...Object.keys(schema)];
  const clashes = taken.some((key) => key in first);
  if (clashes || typeof first.type !== 'string') return schema;
  return { ...first, ...without(schema, 'anyOf'), type: [first.type, 'null'] };
}

const unbounded: Cut = (schema) => {
  const isIdle = (key: string): boolean =>
    Math.abs(Number(schema[key])) === Number.MAX_SAFE_INTEGER;
  const isInteger = [schema.type].flat().includes('integer');
  return isInteger ? without(schema, ...['minimum', 'maximum'].filter(isIdle)) : schema;
};

const untitled: Cut = (schema, name) => {
  const letters = (text: string): string => text.replace(/[ _]/g, '').toLowerCase();
  const title = typeof schema.title === 'string' && letters(schema.title).replace(/arguments$/, '');
  return title === letters(name) ? without(schema, 'title') : schema;
};

import { hashOf } from '../base/text/hash';
import { CALL_DESCRIPTION, SEARCH_INTRO } from '../sdks/mcp/catalog-words';
import { SHORT_MODULE } from '../sdks/servers';
import { EARLIER_SEARCH } from './catalog';
import { SEARCH_SOURCE } from './catalog-search';

// The module that gives a server of the TypeScript SDK a catalog. It is written into the project.

export const CATALOG_FUNCTION = 'withCatalog';
export const CATALOG_STEM = 'tool-catalog';

const HEADER = '// Tool catalog (footprint-catalog/3).';

export function isCatalogModule(text: string): boolean {
  return text.includes('(footprint-catalog/') && text.includes(`function ${CATALOG_FUNCTION}`);
}

/** The first version wraps only the handlers that are set after it, and drops misplaced arguments. */
export function isFirstVersion(text: string): boolean {
  return text.includes('(footprint-catalog/1)');
}

/** Its search is by substrings, and its search tool names no areas. */
export const isEarlierVersion = (text: string): boolean => !text.includes(HEADER);

/** Whether the two tools still say what we price them by. */
export function hasOwnWords(text: string): boolean {
  const search = isEarlierVersion(text) ? EARLIER_SEARCH : SEARCH_INTRO;
  return text.includes(search) && text.includes(CALL_DESCRIPTION);
}

const DIALECTS = ['typescript', 'module', 'commonjs'] as const;
export type Dialect = (typeof DIALECTS)[number];

/** Equal for two texts that a formatter could turn into each other, whatever stands above the header. */
export const fingerprintOf = (text: string): string =>
  hashOf(text.replace(/^[^]*?(?=\/\/ [\w ]+\(footprint-)/, '').replace(/# noqa.*|\W/g, ''));

/** One for each version and dialect. */
const EARLIER_FINGERPRINTS = 'dfc8e641 c05e5a71 7541ecdd 39cdd68d 3a9b631b 03d95ad7'.split(' ');

const isFrom = (source: string, text: string): boolean =>
  DIALECTS.some((dialect) => fingerprintOf(inDialect(source, dialect)) === fingerprintOf(text));

/** Whether nobody has changed a module of ours, so that deleting or replacing it loses nothing. */
export function isAsWritten(text: string): boolean {
  const isCurrent = [CATALOG_SOURCE, SHORT_MODULE].some((source) => isFrom(source, text));
  return isCurrent || EARLIER_FINGERPRINTS.includes(fingerprintOf(text));
}

export function inDialect(source: string, dialect: Dialect): string {
  const text = source.replace(/«([^»]*)»/g, dialect === 'typescript' ? '$1' : '');
  if (dialect !== 'commonjs') return text;
  const name = /export function (\w+)/.exec(text)?.[1];
  return `${text.replace('export function', 'function')}\nmodule.exports = { ${name} };\n`;
}

export const catalogModule = (dialect: Dialect): string => inDialect(CATALOG_SOURCE, dialect);

/** What stands between « and » is left out of JavaScript. */
export const CATALOG_SOURCE = `${HEADER}
// A server wrapped in withCatalog() lists search_tools and call_tool in place of the named tools,
// so that their definitions reach the model only when it needs them. They are registered, validated
// and run as before. Footprint Lens wrote this file, and it depends on nothing.
«
type Id = string | number;
type Fields = Record<string, unknown>;
type Tool = { name: string; description?: string; inputSchema?: Fields; _meta?: Fields };
type Params = { name?: string; arguments?: Fields; cursor?: string; _meta?: unknown };
type Page = { tools: Tool[]; nextCursor?: string; resultType?: string; _meta?: unknown };
type Message = { jsonrpc: string; id?: Id; method?: string; params?: Params; result?: object };

interface Transport {
  start(): Promise<void>;
  send(message: Message, options?: { relatedRequestId?: Id }): Promise<void>;
  onmessage?(message: Message, extra?: unknown): void;
  onerror?(error: unknown): void;
}
»
const catalogTools = (names«: string[]») => [
  {
    name: "search_tools",
    description: \`${SEARCH_INTRO} \${areasOf(names)}\`,
    inputSchema: {
      type: "object",
      properties: { query: { type: "string" } },
      required: ["query"],
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: "call_tool",
    description: "${CALL_DESCRIPTION}",
    inputSchema: {
      type: "object",
      properties: { name: { type: "string" }, arguments: { type: "object" } },
      required: ["name"],
    },
  },
];

/** Wrap the server before it is connected. */
export function withCatalog«<Server extends object>»(server«: Server», names«: string[]»)«: Server» {
  const protocol = ("server" in server ? server.server : server)« as {
    connect(transport: Transport, ...rest: unknown[]): Promise<void>;
  }»;
  const connect = protocol.connect.bind(protocol);
  protocol.connect = (transport, ...rest) => {
    // The server has set transport.onmessage by the time that it starts the transport.
    const start = transport.start.bind(transport);
    transport.start = () => {
      transport.start = start;
      serveCatalog(transport, names);
      return start();
    };
    return connect(transport, ...rest);
  };
  return server;
}

/** Stands between a transport and its server, which gets each call under the tool's own name. */
function serveCatalog(transport«: Transport», names«: string[]») {
  const deliver = transport.onmessage?.bind(transport);
  const send = transport.send.bind(transport);
  const ownTools = catalogTools(names);
  const isMoved = (tool«: Tool») =>
    names.includes(tool.name) && !tool._meta?.["anthropic/requiresUserInteraction"];
  /** The client's open requests for the list, and ours, each with the call that it is for. */
  const listings = new Map«<Id | undefined, Message>»();
  const lookups = new Map«<Id | undefined, { callId: Id; resolve(reply: Message): void }>»();
  let count = 0;

  transport.onmessage = (message, extra) => {
    const { id, method, params } = message;
    if (id === undefined || method === undefined) return deliver?.(message, extra);
    if (method === "tools/list" && !lookups.has(id)) listings.set(id, message);
    else listings.delete(id);
    if (method !== "tools/call" || !ownTools.some(({ name }) => name === params?.name))
      return deliver?.(message, extra);
    answer(id, message, extra).catch((error) => transport.onerror?.(error));
  };

  transport.send = async (message, options) => {
    if (message.method !== undefined) {
      const callId = lookups.get(options?.relatedRequestId)?.callId;
      return send(message, callId === undefined ? options : { ...options, relatedRequestId: callId });
    }
    const [lookup, listing] = [lookups.get(message.id), listings.get(message.id)];
    lookups.delete(message.id);
    listings.delete(message.id);
    if (lookup) return lookup.resolve(message);
    if (!listing || !message.result) return send(message, options);
    const page = message.result« as Page»;
    const added = listing.params?.cursor === undefined ? ownTools : [];
    const tools = [...page.tools.filter((tool) => !isMoved(tool)), ...added];
    return send({ ...message, result: { ...page, tools } }, options);
  };

  async function answer(id«: Id», call«: Message», extra«: unknown») {
    const { name, arguments: input, _meta } = call.params ?? {};
    // Only the tools that the server lists to this caller can be found or run.
    const moved«: Tool[]» = [];
    let page«: Page» = { tools: [] };
    do {
      const cursor = page.nextCursor;
      const params = { ...(_meta ? { _meta } : {}), ...(cursor ? { cursor } : {}) };
      const request = { jsonrpc: "2.0", id: \`catalog-\${count++}\`, method: "tools/list", params };
      const reply = await new Promise«<Message>»((resolve) => {
        lookups.set(request.id, { callId: id, resolve });
        transport.onmessage?.(request, extra);
      });
      if (!reply.result) return transport.send({ ...reply, id });
      page = reply.result« as Page»;
      moved.push(...page.tools.filter(isMoved));
    } while (page.nextCursor);

    const isSearch = name === "search_tools";
    const text = isSearch ? search(moved, String(input?.["query"] ?? "")) : mistakeIn(input ?? {}, moved);
    if (text === undefined) {
      const given = (input?.["arguments"] ?? {})« as Fields»;
      const params = { ...call.params, name: String(input?.["name"]), arguments: given };
      return transport.onmessage?.({ ...call, params }, extra);
    }
    const content = [{ type: "text", text }];
    const kind = page.resultType ? { resultType: page.resultType, _meta: page._meta } : {};
    return transport.send({ jsonrpc: "2.0", id, result: { ...kind, content, isError: !isSearch } });
  }
}

/** Why call_tool won't run this call. A listed tool keeps its own permission prompt. */
function mistakeIn({ name, arguments: given, ...misplaced }«: Fields», moved«: Tool[]») {
  const tool = moved.find((one) => one.name === name);
  if (!tool) return \`search_tools has no tool named \${String(name)}.\`;
  const usage = \`Put the parameters of \${tool.name} directly in the object "arguments".\`;
  if (typeof (given ?? {}) !== "object" || Array.isArray(given)) return usage;
  const { properties, additionalProperties } = tool.inputSchema ?? {};
  const keys = Object.keys(given ?? {});
  // A server may drop the keys that it doesn't know, and so run the tool with none.
  const takesAny = !properties || additionalProperties;
  const isTaken = takesAny || keys.some((key) => key in Object(properties));
  const stray = [...Object.keys(misplaced), ...(isTaken ? [] : keys)];
  return stray.length > 0 ? \`Unexpected: \${stray.join(", ")}. \${usage}\` : undefined;
}

${SEARCH_SOURCE}`;

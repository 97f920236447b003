import { withLf } from '../base/text/source';
import { CATALOG_TOOLS } from './catalog';

// The module that gives a server of the TypeScript SDK a catalog. It is written into the project.

export const CATALOG_FUNCTION = 'withCatalog';
export const CATALOG_STEM = 'tool-catalog';

const HEADER = '// Tool catalog (footprint-catalog/1).';

export function isCatalogModule(text: string): boolean {
  return text.includes(HEADER) && text.includes(`function ${CATALOG_FUNCTION}`);
}

/** Whether the two tools still say what we price them by. */
export function hasOwnWords(text: string): boolean {
  return CATALOG_TOOLS.module.every(({ description }) => text.includes(description));
}

const DIALECTS = ['typescript', 'module', 'commonjs'] as const;
export type Dialect = (typeof DIALECTS)[number];

/** Whether nobody has changed it, so that deleting it loses nothing. */
export function isAsWritten(text: string): boolean {
  return DIALECTS.some((dialect) => withLf(text) === catalogModule(dialect));
}

export function catalogModule(dialect: Dialect): string {
  const text = SOURCE.replace(/«([^»]*)»/g, dialect === 'typescript' ? '$1' : '');
  if (dialect !== 'commonjs') return text;
  return `${text.replace('export function', 'function')}\nmodule.exports = { ${CATALOG_FUNCTION} };\n`;
}

const [search, call] = CATALOG_TOOLS.module;

/** What stands between « and » is left out of JavaScript. */
const SOURCE = `${HEADER}
// A server wrapped in withCatalog() lists search_tools and call_tool in place of the named tools,
// so that their definitions reach the model only when it needs them. They are registered, validated
// and run as before. Footprint Lens wrote this file, and it depends on nothing.
«
type Tool = { name: string; description?: string };
type Params = { name?: string; arguments?: Record<string, unknown>; cursor?: string | undefined };
type Request = { method: string; params?: Params };
type Page = { tools: Tool[]; nextCursor?: string };
type Handler<Result = unknown> = (request: Request, context: unknown) => Result | Promise<Result>;

/** Version 1 of the SDK names a method by its schema, and version 2 by a string. */
type Method = string | { shape: { method: { value: string } } };

interface Handlers {
  setRequestHandler(method: Method, ...rest: unknown[]): void;
  _getRequestHandler?(method: string): unknown;
}
»
const MOST_RESULTS = 5;

const CATALOG_TOOLS = [
  {
    name: "search_tools",
    description: "${search?.description}",
    inputSchema: {
      type: "object",
      properties: { query: { type: "string" } },
      required: ["query"],
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: "call_tool",
    description: "${call?.description}",
    inputSchema: {
      type: "object",
      properties: { name: { type: "string" }, arguments: { type: "object" } },
      required: ["name"],
    },
  },
];

/** Wrap the server where it is created, before any tool is registered. */
export function withCatalog«<Server extends object>»(server«: Server», names«: string[]»)«: Server» {
  const handlers = ("server" in server ? server.server : server)« as Handlers»;
  const setHandler = handlers.setRequestHandler.bind(handlers);
  const isMoved = (tool«: Tool») => names.includes(tool.name);
  let listAll«: Handler<Page>» = () => ({ tools: [] });

  const list«: Handler<Page>» = async (request, context) => {
    const page = await listAll(request, context);
    const added = request.params?.cursor === undefined ? CATALOG_TOOLS : [];
    return { ...page, tools: [...page.tools.filter((tool) => !isMoved(tool)), ...added] };
  };

  async function movedTools(context«: unknown», cursor«?: string»)«: Promise<Tool[]>» {
    const page = await listAll({ method: "tools/list", params: { cursor } }, context);
    const rest = page.nextCursor === undefined ? [] : await movedTools(context, page.nextCursor);
    return [...page.tools.filter(isMoved), ...rest];
  }

  function callThrough(run«: Handler»)«: Handler» {
    return async (request, context) => {
      const { name, arguments: input = {} } = request.params ?? {};
      if (name === "search_tools") return search(await movedTools(context), input["query"]);
      if (name !== "call_tool") return run(request, context);
      // A listed tool keeps its own permission prompt, so it can't be reached from here.
      const wanted = String(input["name"]);
      if (!names.includes(wanted)) return failure(\`search_tools has no tool named \${wanted}.\`);
      const given = input["arguments"] ?? {};
      if (typeof given !== "object" || Array.isArray(given))
        return failure('"arguments" must be an object.');
      const params = { ...request.params, name: wanted, arguments: { ...given } };
      return run({ ...request, params }, context);
    };
  }

  handlers.setRequestHandler = (method, ...rest) => {
    const name = typeof method === "string" ? method : method.shape.method.value;
    if (name === "tools/call") return setHandler(method, callThrough(rest[0]« as Handler»));
    if (name !== "tools/list") return setHandler(method, ...rest);
    listAll = rest[0]« as Handler<Page>»;
    setHandler(method, list);
  };
  // Version 2 may have set both in its constructor.
  for (const method of ["tools/list", "tools/call"]) {
    const handler = handlers._getRequestHandler?.(method);
    if (handler) handlers.setRequestHandler(method, handler);
  }
  return server;
}

/** The best matches in full, then the names of the others. */
function search(tools«: Tool[]», query«: unknown») {
  const words = String(query ?? "").toLowerCase().split(/[\\s,]+/).filter(Boolean);
  const scoreOf = ({ name, description = "" }«: Tool») => {
    const count = (text«: string») => words.filter((word) => text.toLowerCase().includes(word)).length;
    return (words.includes(name.toLowerCase()) ? 100 : 0) + 3 * count(name) + count(description);
  };
  const found = tools
    .filter((tool) => scoreOf(tool) > 0)
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, MOST_RESULTS);
  const others = tools.filter((tool) => !found.includes(tool)).map((tool) => tool.name);
  return { content: [{ type: "text", text: JSON.stringify({ tools: found, others }) }] };
}

function failure(text«: string») {
  return { content: [{ type: "text", text }], isError: true };
}
`;

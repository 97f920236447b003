import type { CatalogForm } from '../../base/sets';
import type { Converter, PythonValue } from '../python/rules';
import { CATALOG_CODE } from './catalog-class';
import { SHORT_CODE } from './short-schemas';
import type { ShortHook } from './short-schemas';

const FILTERS = ['include_tags', 'exclude_tags', 'tool_transformations', 'providers'];
const LISTS = /^_?(mcp_|on_)?(list|get)_tools(_mcp)?$/;
const GUARDS_CALLS = /^_(mcp_)?call_tool(_mcp)?$/;
const SEARCH = /^fastmcp\..*\.(BM25|Regex)SearchTransform$/;
const REMEDY = 'Declare each configuration under "surfaces" in footprint.json';

/** What the servers of both packages have. */
export const PYTHON_SERVER = {
  /** How code spells the registering of a tool on a server that comes from outside the project. */
  registration: /\b(mcp|server|app)\w*\.(add_)?tool$/i,
  /** The decorator and the option that take a function which returns the list of tools. */
  listHandler: { method: 'list_tools', option: 'on_list_tools' },
  /** Methods that take in another server, and their options that rename its tools. */
  mountMethods: ['mount', 'import_server'],
  prefixOptions: ['namespace', 'prefix'],
  renamingOption: 'tool_names',
  /** Methods that change what it lists, and the options whose items are as if passed to one. */
  listMethods: [
    ...['add_middleware', 'add_transform', 'add_tool_transformation', 'add_provider'],
    ...['remove_tool', 'disable', 'enable'],
  ],
  listOptions: { middleware: 'add_middleware', transforms: 'add_transform' },
  /** The methods of a subclass that may change each tool. */
  toolHooks: /^_?(mcp_)?(tool|add_tool|list_tools|get_tools)(_mcp)?$/,
  /** Code that takes registered tools back from it. */
  toolLookup: /\._tool_manager\b|\.(get|list)_tools?\(/,
};

/** A call of one of the `listMethods`. */
export interface ListChange {
  method: string;
  /** The argument, or the whole call where that may not run. */
  label: string;
  argument: PythonValue;
  alwaysRuns: boolean;
}

interface Listing {
  /** The object that gives the server a catalog, and the one list of names that it has. */
  transform?: PythonValue;
  catalog?: { form: CatalogForm; listed?: string[]; moved?: string[] };
  /** Why no edit can write a catalog. */
  obstacle?: string;
  /** It has our middleware or subclass, which shortens its schemas. */
  isShortened: boolean;
  shortHook: ShortHook;
}

/** What stands between the tools that are registered on a server and the list that it sends. */
export function listingOf(server: PythonValue, changes: ListChange[], python: Converter): Listing {
  const isShortener = (value: PythonValue): boolean =>
    python.docOf(value).includes(SHORT_CODE.mark);
  const shortener = changes.find(({ argument, alwaysRuns }) => alwaysRuns && isShortener(argument));
  const filters = [
    ...python.methodsOf(server, LISTS).filter((name) => !isShortenersMethod(name)),
    ...FILTERS.filter((key) => python.argument(server, key)).map((key) => `${key}=`),
  ];
  const transforms = changes.filter(({ method }) => method === 'add_transform');
  const search = transforms.find(
    ({ argument, alwaysRuns }) => alwaysRuns && isSearch(argument, python),
  );
  for (const change of changes.filter((each) => each !== search && each !== shortener)) {
    const { method, label, argument } = change;
    if (method === 'add_middleware') filters.push(...python.methodsOf(argument, LISTS));
    else filters.push(transforms.includes(change) ? label : `${method}()`);
  }
  for (const filter of filters) {
    python.mayDiffer(`${filter} filters or rewrites the server's list. ${REMEDY}`);
  }
  const catalog = search && catalogOf(search.argument, python);
  return {
    transform: search?.argument,
    catalog,
    obstacle: catalogObstacle(server, python),
    isShortened: shortener !== undefined || isShortener(server),
    shortHook: shortHookOf(python.originOf(server)),
  };
}

const isShortenersMethod = (label: string): boolean => label.startsWith(`${SHORT_CODE.className}.`);

const shortHookOf = (origin: string): ShortHook =>
  origin.startsWith('fastmcp.')
    ? 'middleware'
    : origin.endsWith('.Server')
      ? 'decorator'
      : 'method';

/** Why no edit can shorten a server's schemas. */
export function shorteningObstacle(server: PythonValue, python: Converter): string | undefined {
  const isTooOld = python.originOf(server).startsWith('fastmcp.') && !python.has('fastmcp', '2.10');
  return isTooOld ? 'Update fastmcp to 2.10 or later first.' : undefined;
}

const isOurs = (transform: PythonValue, python: Converter): boolean =>
  python.docOf(transform).includes(CATALOG_CODE.mark);

const isSearch = (transform: PythonValue, python: Converter): boolean =>
  isOurs(transform, python) ||
  (SEARCH.test(python.originOf(transform)) && python.methodsOf(transform, /./).length === 0);

/** Our class takes the names of the moved tools, and FastMCP's own those of the listed ones. */
function catalogOf(value: PythonValue, python: Converter): Listing['catalog'] {
  const isOwn = isOurs(value, python);
  const given = isOwn
    ? python.argument(value, 'moved', 1)
    : python.argument(value, 'always_visible');
  const names = python.itemsOf(given).flatMap((name) => python.text(name) || []);
  for (const key of ['search_tool_name', 'call_tool_name']) {
    if (python.argument(value, key)) python.mayDiffer(`${key}= renames a tool of the catalog`);
  }
  const stock = python.originOf(value).includes('Regex') ? 'fastmcp-regex' : 'fastmcp-bm25';
  // Earlier versions of our class list FastMCP's two tools.
  const form = python.docOf(value).includes(`${CATALOG_CODE.mark}3)`) ? 'class' : stock;
  return { form, [isOwn ? 'moved' : 'listed']: names };
}

function catalogObstacle(server: PythonValue, python: Converter): string | undefined {
  const [ownCode] = [LISTS, GUARDS_CALLS]
    .flatMap((name) => python.methodsOf(server, name))
    .filter((name) => !isShortenersMethod(name));
  if (ownCode) {
    return `${ownCode} decides which tools are offered, and a search tool would get around it. Add one by hand.`;
  }
  if (!python.originOf(server).startsWith('fastmcp.')) {
    return 'The mcp package has no search tool. Move the server to fastmcp 3.1 or later first.';
  }
  if (!python.has('fastmcp', '3.1')) {
    return 'A search tool needs fastmcp 3.1 or later. Update that package first.';
  }
  const isChanged = python.gaps.size > 0;
  return isChanged
    ? 'Its own code changes its list of tools. Add a search tool by hand.'
    : undefined;
}

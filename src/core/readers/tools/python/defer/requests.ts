import type { SearchTool } from '../../../../base/entries';
import { itemNamed, keyOf, writtenText } from '../find/found';
import type { Found } from '../find/found';
import { lastName, opensScope } from '../syntax/node';
import type { Node } from '../syntax/node';

// The lists of tools that a file hands to a model, which is where a search tool has to go.

interface Index {
  searchTools: Map<Node, SearchTool>;
  /** Where each plain name is read. */
  uses: Map<string, Node[]>;
}

const indexes = new WeakMap<Node, Index>();

function indexOf(root: Node): Index {
  const known = indexes.get(root);
  if (known) return known;
  const index: Index = { searchTools: new Map(), uses: new Map() };
  for (const node of root.descendants()) {
    const search = searchToolOf(node);
    if (search) index.searchTools.set(node, search);
    const isRead = node.type === 'identifier' && !/^(name|attribute)$/.test(node.role ?? '');
    if (!isRead || node.parent?.type === 'dotted_name') continue;
    if (node.role === 'left' && node.parent?.type === 'assignment') continue;
    if (!index.uses.get(node.text)?.push(node)) index.uses.set(node.text, [node]);
  }
  indexes.set(root, index);
  return index;
}

function searchToolOf(node: Node): SearchTool | undefined {
  if (node.type !== 'dictionary' && node.type !== 'call') return undefined;
  const type = writtenText(node, 'type') ?? '';
  if (type === 'tool_search' || lastName(node) === 'ToolSearchTool') return 'openai';
  if (type.startsWith('tool_search_tool_regex')) return 'anthropic-regex';
  return type.startsWith('tool_search_tool_bm25') ? 'anthropic' : undefined;
}

export function searchToolsIn(root: Node): Map<Node, SearchTool> {
  return /tool_?search/i.test(root.fileText) ? indexOf(root).searchTools : new Map();
}

function rootOf(node: Node): Node {
  return [...node.ancestors()].at(-1) ?? node;
}

export function usesOf(name: string, root: Node): Node[] {
  return indexOf(root).uses.get(name) ?? [];
}

/** Where a value goes: its own place, or each use of the name that it is given. */
export function placesOf(node: Node): Node[] {
  const { parent } = node;
  const name = parent?.type === 'assignment' ? parent.child('left') : undefined;
  if (parent?.type !== 'decorator' && name?.type !== 'identifier') return [node];
  const bound = name ?? parent?.parent?.child('definition')?.child('name');
  const within = [...node.ancestors()].find(opensScope);
  const uses = usesOf(bound?.text ?? '', rootOf(node));
  return within?.type === 'function_definition' ? uses.filter((use) => within.contains(use)) : uses;
}

/** The expression that is the tool: all of `tool(...)(fn)`. */
export function madeBy(written: Node): Node {
  return written.role === 'function' ? (written.parent ?? written) : written;
}

/** The lists that hold a tool. Undefined where it also goes somewhere that we can't follow. */
export function listsOf({ written }: Found): Node[] | undefined {
  const made = madeBy(written);
  const places = placesOf(made).filter(({ role }) => role !== 'object' && role !== 'value');
  const held = placesOf(made).filter(({ parent }) =>
    /^(pair|keyword_argument)$/.test(parent?.type ?? ''),
  );
  const lists = places.flatMap(({ parent }) => (parent?.type === 'list' ? [parent] : []));
  const followed = lists.length > 0 && lists.length === places.length && held.length === 0;
  return followed ? [...new Set(lists)] : undefined;
}

/** Whether a list is sent as it stands, so that one more item in it disturbs nothing. */
export function isSentWhole(list: Node): boolean {
  if (list.children.some(({ type }) => type === 'list_splat')) return false;
  return placesOf(list).every(({ parent }) => {
    if (!parent) return false;
    const holder = parent.type === 'keyword_argument' ? parent.parent?.parent : parent.parent;
    if (/namespace/.test(`${lastName(holder)} ${writtenText(holder, 'type')}`)) return false;
    if (parent.type === 'argument_list')
      return !/^(extend|append|map|filter|zip)$/.test(lastName(holder));
    return keyOf(parent) !== undefined || /^(return_statement|assignment)$/.test(parent.type);
  });
}

/** The item of a list that is its search tool, with the dict or call behind it. */
export function searchItemOf(list: Node): { item: Node; definition: Node } | undefined {
  for (const definition of searchToolsIn(rootOf(list)).keys()) {
    const item = placesOf(definition).find(({ parent }) => parent === list);
    if (item) return { item, definition };
  }
  return undefined;
}

export function cacheMarkOf(definition: Node): Node | undefined {
  return itemNamed(definition, 'cache_control');
}

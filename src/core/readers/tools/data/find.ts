import type { JsonPath } from '../../../syntax/json-edit';
import { member, textOf, type Data } from './data';
import { bodyOf, couldBeTool, formatOf, formatOfList, isListKey, type Format } from './shapes';

export interface Place {
  node: Data;
  /** Starts with the document's index. */
  path: JsonPath;
  /** It is, or lies within, a YAML anchor in use or an alias. */
  shared: boolean;
}

export interface FoundTool extends Place {
  body: Data;
  format: Format;
  /** Absent only in a half-typed tool. */
  name: string | undefined;
  namespace?: string;
  list: ToolList;
}

/** The array or map that holds some tools. For a lone tool it is the file. */
export interface ToolList extends Place {
  /** The request or reply that it is part of. */
  owner: Data | undefined;
  tools: FoundTool[];
}

/** A conversation may quote tools, but defines none. */
const CONVERSATION = new Set(['messages', 'tool_calls', 'input', 'output', 'contents', 'choices']);

/** Every list of tools in a file. */
export function findLists(root: Data): ToolList[] {
  const lists: ToolList[] = [];
  const seen = new Set<Data[]>();
  const visit = (place: Place, owner: Data | undefined): void => {
    if (seen.has(place.node.children)) return;
    if (place.shared) seen.add(place.node.children);
    const list: ToolList = { ...place, owner, tools: [] };
    const others = collect(list, place);
    if (list.tools.length > 0) lists.push(list);
    for (const other of others) if (mayHoldLists(other.node)) visit(other, place.node);
  };
  visit({ node: root, path: [], shared: false }, undefined);
  return withoutTemplates(lists);
}

export function isArray(list: ToolList): boolean {
  return list.node.kind === 'list' && list.path.length > 0;
}

export function childOf(parent: Place, node: Data, index: number): Place {
  const path = [...parent.path, node.key?.text ?? index];
  return { node, path, shared: parent.shared || node.shared !== undefined };
}

/** Adds the tools among a place's children to the list, and returns the other collections. */
function collect(list: ToolList, place: Place, namespace?: string): Place[] {
  const { children, key } = place.node;
  const formats = children.map((child) =>
    nameOf(child) !== undefined || child.damaged ? formatOf(child, key?.text) : undefined,
  );
  const fixed = namespace === undefined ? formatOfList(place.node, list.owner) : 'OpenAI Responses';
  const usual = fixed ?? formats.find(Boolean);
  const others: Place[] = [];
  for (const [index, node] of children.entries()) {
    if (node.kind === 'scalar') continue;
    const child = childOf(place, node, index);
    const grouped = namespace === undefined && isNamespace(node) && member(node, 'tools');
    if (grouped) {
      collect(list, childOf(child, grouped, 0), textOf(node, 'name') ?? '');
      continue;
    }
    const body = bodyOf(node);
    const name = nameOf(node);
    const format = formats[index] ?? (usual && belongs(node, list) ? usual : undefined);
    if (format) list.tools.push({ ...child, body, format: fixed ?? format, name, namespace, list });
    else others.push(child);
  }
  return others;
}

function nameOf(node: Data): string | undefined {
  return textOf(bodyOf(node), 'name') ?? node.key?.text;
}

function belongs(node: Data, list: ToolList): boolean {
  const holdsList = node.children.some((child) => isListKey(child.key?.text));
  return !holdsList && couldBeTool(node, isArray(list));
}

function isNamespace(node: Data): boolean {
  return textOf(node, 'type') === 'namespace' && member(node, 'tools')?.kind === 'list';
}

function mayHoldLists(node: Data): boolean {
  if (node.kind === 'list') return !CONVERSATION.has(node.key?.text ?? '');
  if (node.key?.text === 'tool_choice') return false;
  if (member(node, 'openapi')?.value ?? member(node, 'swagger')?.value) return false;
  if (member(node, 'tools')?.kind === 'list') return true;
  const isSchema = textOf(node, '$schema')?.includes('json-schema.org');
  return !isSchema && textOf(node, 'type') !== 'object';
}

/** A YAML anchor that is set aside for a real list to refer to is no tool of its own. */
function withoutTemplates(lists: ToolList[]): ToolList[] {
  const isReal = (list: ToolList): boolean => isArray(list) || isListKey(list.node.key?.text);
  if (!lists.some(isReal)) return lists;
  for (const list of lists.filter((it) => !isReal(it))) {
    list.tools = list.tools.filter(({ node }) => node.shared !== 'anchor');
  }
  return lists.filter(({ tools }) => tools.length > 0);
}

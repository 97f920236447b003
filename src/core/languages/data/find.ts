import { member, textOf, type Data } from '../../syntax/data/tree';
import type { JsonPath } from '../../syntax/json-edit';
import { BODY, keysOf } from '../../sdks/body';
import { CHOICE_KEY } from '../../tools/requests';
import { holdsOnlyTools } from '../../tools/formats';
import type { Evidence } from '../../tools/formats';
import { bodyOf, couldBeTool, evidenceOf, isListKey, isListOfTools, isTool } from './shapes';

/** A value, and the way to it. */
export interface Located {
  node: Data;
  /** Starts with the document's index. */
  path: JsonPath;
  /** It is, or lies within, a YAML anchor in use or an alias. */
  shared: boolean;
}

export interface FoundTool extends Located {
  evidence: Evidence;
  /** Absent only in a half-typed tool. */
  name: string | undefined;
  namespace?: string;
  /** Where the member before it ends. */
  after?: number;
}

/** The array or map that holds some tools. For a lone tool it is the file. */
export interface ToolList extends Located {
  /** The map that it is a member of. */
  owner: Located | undefined;
  /** The request body that it is part of. */
  request: Located | undefined;
  tools: FoundTool[];
}

/** A conversation may quote tools, but defines none. */
const CONVERSATION = new Set([...keysOf(BODY.conversations), 'tool_calls', 'output', 'choices']);
const REQUEST_KEYS = [
  ...[BODY.conversations, BODY.models, BODY.prompts].flatMap(keysOf),
  CHOICE_KEY,
];
/** What a log, a replay or an evaluation notes about a run. */
const RUN_KEY =
  /^(?:request|response|timestamp|(?:start|end)(?:ed)?_?(?:time|at)|exported_?at|(?:duration|latency|elapsed)\w*|(?:request|trace|run|eval)_?id|scores?|passed|tool_?calls|(?:finish|stop)_?reason)$/i;
/** The keys between a request and its tools. */
const TOWARDS_TOOLS = new Set([undefined, ...keysOf(BODY.nested), ...keysOf(BODY.tools)]);

/** Every list of tools in a file. */
export function findLists(root: Data): ToolList[] {
  const lists: ToolList[] = [];
  const seen = new Set<Data[]>();
  const visit = (place: Located, owner?: Located, request?: Located): void => {
    if (seen.has(place.node.children)) return;
    if (place.shared) seen.add(place.node.children);
    const list: ToolList = { ...place, owner, request, tools: [] };
    const others = collect(list, place);
    if (list.tools.length > 0 || mayHoldBuiltIns(list)) lists.push(list);
    const isRequest = !request && REQUEST_KEYS.some((key) => member(place.node, key));
    const around = isRequest ? place : request;
    for (const other of others.filter(({ node }) => mayHoldLists(node))) {
      const key = other.node.key?.text;
      visit(other, place, isListKey(key) || TOWARDS_TOOLS.has(key) ? around : undefined);
    }
  };
  visit({ node: root, path: [], shared: false });
  return withoutTemplates(lists);
}

/** A request's own list may hold nothing but the provider's tools, and groups of other tools. */
function mayHoldBuiltIns({ node, request }: ToolList): boolean {
  if (!request || node.key?.text !== 'tools') return false;
  const isGroup = ({ children }: Data): boolean =>
    children.some(({ key }) => holdsOnlyTools(key?.text));
  return isWholeRequest(request.node) || node.children.some(isGroup);
}

/** Sure enough to count without any tools. */
export function isWholeRequest(node: Data): boolean {
  const has = (keys: string[]): boolean => keys.some((key) => member(node, key));
  return has(keysOf(BODY.models)) && has(keysOf(BODY.conversations)) && !isRecordedRun(node);
}

export function isArray(list: Located): boolean {
  return list.node.kind === 'list' && list.path.length > 0;
}

export function childOf(parent: Located, node: Data, index: number): Located {
  const path = [...parent.path, parent.node.kind === 'map' ? (node.key?.text ?? '') : index];
  return { node, path, shared: parent.shared || node.shared !== undefined };
}

/** Adds the tools among a value's children to the list, and returns the other collections. */
function collect(list: ToolList, place: Located, namespace?: string): Located[] {
  const { children, key } = place.node;
  const evident = children.map((child) =>
    (nameOf(child) !== undefined || child.damaged) && isTool(child, key?.text)
      ? evidenceOf(child, key?.text)
      : undefined,
  );
  const byPlace = isListOfTools(place.node, list.owner?.node) ? { listKey: key?.text } : undefined;
  const fixed: Evidence | undefined = namespace === undefined ? byPlace : { type: 'function' };
  const usual = fixed ?? evident.find(Boolean);
  const belongs = (node: Data): boolean => !holdsList(node) && couldBeTool(node, isArray(list));
  const others: Located[] = [];
  for (const [index, node] of children.entries()) {
    if (node.kind === 'scalar') continue;
    const child = childOf(place, node, index);
    const grouped = textOf(node, 'type') === 'namespace' ? member(node, 'tools') : undefined;
    if (grouped?.kind === 'list' && namespace === undefined) {
      collect(list, childOf(child, grouped, 0), textOf(node, 'name') ?? '');
      continue;
    }
    const own = evident[index] ?? (usual && belongs(node) ? usual : undefined);
    const [name, after] = [nameOf(node), children[index - 1]?.end];
    if (own) list.tools.push({ ...child, evidence: fixed ?? own, name, namespace, after });
    else others.push(child);
  }
  return others;
}

export function nameOf(node: Data): string | undefined {
  return textOf(bodyOf(node), 'name') ?? node.key?.text;
}

export function holdsList(node: Data): boolean {
  return node.children.some((child) => isListKey(child.key?.text));
}

/** It quotes the tools that were sent once, and defines none. */
function isRecordedRun(node: Data): boolean {
  const usage = member(node, 'usage') ?? member(node, 'tokenUsage');
  if (usage?.children.some(({ key }) => /tokens|^total$/i.test(key?.text ?? ''))) return true;
  const isNote = (child: Data): boolean => RUN_KEY.test(child.key?.text ?? '') && !isTool(child);
  return node.children.filter(isNote).length >= 2;
}

function mayHoldLists(node: Data): boolean {
  if (node.kind === 'list') return !CONVERSATION.has(node.key?.text ?? '');
  if (node.key?.text === CHOICE_KEY || isRecordedRun(node)) return false;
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
  return lists.filter((list) => isReal(list) || list.tools.length > 0);
}

import { ANTHROPIC_SEARCH_TOOL, OPENAI_SEARCH_TOOL } from '../../../../tools/switches';
import { evaluate } from '../evaluate/evaluate';
import { moduleScopeOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { is } from '../evaluate/values';
import type { Found } from '../find/found';
import { scopesAt } from '../find/places';
import { decoratorsOf } from '../syntax/node';
import type { Node } from '../syntax/node';
import { quoteAt, setItem } from './flags';
import type { ItemEdits } from './items';
import { cacheMarkOf, listsOf, madeBy, placesOf, searchItemOf, usesOf } from './requests';
import { isDeferred, usesMeta } from './switch';

const AGENTS_SEARCH = 'ToolSearchTool';

/** Each list of tools, with the tools of the file that are in it. */
export function requestsOf(tools: Found[]): Map<Node, Found[]> {
  const requests = new Map<Node, Found[]>();
  for (const tool of tools.filter((each) => each.spelling && !usesMeta(each))) {
    for (const list of listsOf(tool) ?? []) {
      if (!requests.get(list)?.push(tool)) requests.set(list, [tool]);
    }
  }
  return requests;
}

/** Gives a list its search tool, which as the last resident tool takes over `cache_control`. */
export function addSearchTool(
  edits: ItemEdits,
  list: Node,
  tools: Found[],
  deferring: Found[],
): void {
  const marks = deferring.flatMap(({ written }) => cacheMarkOf(written) ?? []);
  const mark = marks.at(-1)?.child('value')?.text;
  const search = searchItemOf(list);
  const spelling = tools[0]?.spelling;
  if (!search) {
    const quote = quoteAt(tools[0]?.written ?? list);
    const tool = spelling === 'anthropic' ? ANTHROPIC_SEARCH_TOOL : OPENAI_SEARCH_TOOL;
    const pairs = Object.entries(tool).map(([key, value]) => `"${key}": "${value}"`);
    const cached = mark ? `, ${quote}cache_control${quote}: ${mark}` : '';
    const literal = `{${pairs.join(', ').replaceAll('"', quote)}${cached}}`;
    return edits.add(list, spelling === 'agents' ? `${AGENTS_SEARCH}()` : literal);
  }
  const leaving = new Set(deferring);
  const resident = tools.filter((tool) => !leaving.has(tool) && !isDeferred(tool));
  const last = resident.findLast(({ written }) => written.start > search.definition.start);
  if (mark) moveMark(edits, mark, last?.written ?? search.definition);
}

function moveMark(edits: ItemEdits, mark: string, to: Node): void {
  if (!cacheMarkOf(to)) setItem(edits, to, 'cache_control', mark);
}

/** Removes the search tool of a list in which nothing stays deferred. Gives what it removed. */
export function dropSearchTool(
  edits: ItemEdits,
  list: Node,
  tools: Found[],
  loading: Found[],
): Node[] {
  const search = searchItemOf(list);
  const loaded = new Set(loading);
  const read = new Set(tools.flatMap(({ written }) => placesOf(madeBy(written))));
  const others = list.children.filter((item) => item !== search?.item && !read.has(item));
  const isNeeded = others.some((item) => !tools[0] || mayBeDeferred(item, tools[0].scope));
  const stays = tools.some((tool) => isDeferred(tool) && !loaded.has(tool));
  if (!search || search.item !== search.definition || stays || isNeeded) return [];
  edits.remove(search.item);
  const [mark, last] = [cacheMarkOf(search.definition)?.child('value'), tools.at(-1)];
  if (mark && last) moveMark(edits, mark.text, last.written);
  return [search.item];
}

/** For an item of a list that is no tool of this file, such as a hosted or an imported one. */
function mayBeDeferred(item: Node, near: Scope): boolean {
  const [scope = near] = scopesAt(item, moduleScopeOf(near));
  const value = evaluate(item, scope);
  const sign = /defer_?loading|namespace|mcp/i;
  if (is(value, 'function')) return decoratorsOf(value.node).some(({ text }) => sign.test(text));
  if (is(value, 'dict'))
    return sign.test([...value.entries.keys(), value.entries.get('type')].join());
  return !is(value, 'call') || value.args.named.has('defer_loading') || sign.test(value.label);
}

function agentsImports(root: Node): Node[] {
  return root.children.filter((node) => /^(from|import) agents\b/.test(node.text.slice(0, 20)));
}

function importedSearch(root: Node): Node | undefined {
  const names = agentsImports(root).flatMap((statement) => statement.all('name'));
  return names.find(({ text }) => text === AGENTS_SEARCH);
}

/** False where the file has no import at its top level to put it beside. */
export function importSearchTool(edits: ItemEdits, root: Node, eol: string): boolean {
  if (importedSearch(root)) return true;
  const imports = agentsImports(root);
  const plain = imports.find(
    (node) => node.child('module_name')?.text === 'agents' && node.child('name'),
  );
  const start = imports[0]?.start;
  if (plain) edits.add(plain, AGENTS_SEARCH);
  else if (start !== undefined)
    edits.replace({ start, end: start }, `from agents import ${AGENTS_SEARCH}${eol}`);
  return start !== undefined;
}

export function dropSearchImport(edits: ItemEdits, root: Node, removed: Node[]): void {
  const name = importedSearch(root);
  const isUsed = usesOf(AGENTS_SEARCH, root).some(
    (use) => !removed.some((item) => item.contains(use)),
  );
  if (!name?.parent || removed.length === 0 || isUsed) return;
  const { start, end } = name.parent;
  const lineEnd = /^\r?\n/.exec(root.fileText.slice(end, end + 2))?.[0];
  if (name.parent.all('name').length > 1) edits.remove(name);
  else if (lineEnd) edits.replace({ start, end: end + lineEnd.length }, '');
}

import { Dict } from '../evaluate/values';
import { wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { latest } from '../tools/sightings';
import type { Collector } from '../tools/sightings';
import { importsOf, packageOf } from './imports';
import { propertyOf } from './literals';
import type { LiteralEdits } from './literals';
import type { Spelling } from './spellings';
import type { Switchable } from './switches';
import { annotationOf, variableOf } from './types';

export interface Change {
  collector: Collector;
  /** Every tool of the file. */
  tools: Switchable[];
  /** Those whose switch is being turned. */
  chosen: Set<Switchable>;
  edits: LiteralEdits;
}

function listsOf({ chosen }: Change): Map<Syntax, Spelling> {
  return new Map(
    [...chosen].flatMap(({ tool, spelling }) =>
      spelling?.search
        ? [...tool.containers].map((list): [Syntax, Spelling] => [list, spelling])
        : [],
    ),
  );
}

/** Gives each list of a newly deferred tool its search tool, and keeps its cache breakpoint. */
export function addSearchTools(change: Change): void {
  const { collector, edits } = change;
  const { entry } = collector.run;
  for (const [list, { search }] of listsOf(change)) {
    const present = [...collector.searchTools.values()].find(
      ({ containers }) => containers.has(list) || list.type === 'object',
    );
    const homeless = moveCacheControl(list, change);
    if (present && homeless && !propertyOf(present.node, 'cache_control'))
      edits.add(present.node, homeless);
    if (present || !search) continue;
    if ('call' in search) {
      const name = /^\w+/.exec(search.call)?.[0] ?? '';
      const names = importsOf(entry).find(
        ({ from, list: open }) => from === search.from && open,
      )?.list;
      if (names && !packageOf(name, entry)) edits.add(names, name);
      edits.add(list, list.type === 'object' ? `toolSearch: ${search.call}` : search.call);
      continue;
    }
    const type = annotationOf(list);
    // Without a type to go by, TypeScript would widen the search tool's `type` to any string.
    const cast =
      !type && variableOf(list) && /\.[cm]?tsx?$/.test(entry.file.path) ? ' as const' : '';
    const pairs = Object.entries(search.literal).map(
      ([key, value]) => `${key}: ${edits.quoted(value)}`,
    );
    // First, so that a cache breakpoint on the last tool covers it.
    edits.add(
      list,
      `{ ${[...pairs, ...(homeless ? [homeless] : [])].join(', ')} }${cast}`,
      'first',
    );
    const narrow = type && search.literal.name ? /\.(?:Beta)?Tool\b/.exec(type.text) : undefined;
    const at = (type?.start ?? 0) + (narrow?.index ?? 0) + (narrow?.[0].length ?? 0);
    if (narrow) edits.replace(at, at, 'Union');
  }
}

/** The API refuses a deferred tool with `cache_control`. Returns the property if no tool can take it. */
function moveCacheControl(list: Syntax, { tools, chosen, edits }: Change): string | undefined {
  const listed = tools.filter(({ tool }) => tool.containers.has(list));
  const leaving = listed.flatMap((one) =>
    chosen.has(one) ? (propertyOf(one.target, 'cache_control') ?? []) : [],
  );
  for (const property of leaving) edits.remove(property);
  const text = leaving.at(-1)?.text;
  const heir = listed.findLast(
    (one) => !chosen.has(one) && one.entry.load === 'always' && !one.entry.deferSwitch?.blocked,
  );
  if (!text || !heir) return text;
  if (!latest(heir.tool).holder?.slots.has('cache_control')) edits.add(heir.target, text);
  return undefined;
}

/** Takes the search tool out of each list that no longer has a deferred tool. */
export function removeSearchTools(change: Change): void {
  const { collector, tools, chosen, edits } = change;
  const [lists, removed] = [listsOf(change), new Set<Syntax>()];
  for (const [value, { node, containers }] of collector.searchTools) {
    const item = wrapped(node).parent?.type === 'pair' ? wrapped(node).parent : wrapped(node);
    const list = item?.parent;
    if (!item || !list || !lists.has(list)) continue;
    const listed = tools.filter(({ tool }) =>
      [...tool.containers].some((one) => containers.has(one)),
    );
    const isNeeded = listed.some((one) => one.entry.load === 'deferred' && !chosen.has(one));
    // Anything else in the list, such as an imported tool or an MCP toolset, may be deferred too.
    if (
      isNeeded ||
      listed.length < list.children.length - 1 ||
      list.child('spread_element')?.text.includes('(')
    )
      continue;
    edits.remove(item);
    removed.add(node);
    const breakpoint = value instanceof Dict ? propertyOf(node, 'cache_control') : undefined;
    const heir = listed.at(-1);
    if (breakpoint && heir && !propertyOf(heir.target, 'cache_control'))
      edits.add(heir.target, breakpoint.text);
  }
  const { entry } = collector.run;
  for (const name of ['toolSearch', 'toolSearchTool']) {
    const calls = [...removed].filter((node) => node.text.startsWith(`${name}(`)).length;
    const imported = importsOf(entry)
      .find(({ names }) => names.has(name))
      ?.names.get(name);
    const uses = entry.file.text.match(new RegExp(`\\b${name}\\b(?!:)`, 'g'))?.length;
    if (imported && calls > 0 && uses === calls + 1) edits.remove(imported);
  }
}

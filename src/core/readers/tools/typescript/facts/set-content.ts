import { BODY } from '../apis';
import { Dict, isPassed, leastOf, List } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import type { Findings } from '../find/findings';
import type { FoundSet } from '../find/set-table';
import { textOf } from '../find/tool-table';
import { outputValueOf } from './agent-parts';
import { promptValuesOf } from './prompts';

// Which agents and requests send anything of their own, as a helper that passes all on does not.

export function isEmptyList(value: Value): boolean {
  return value instanceof List && value.items.length === 0;
}

/** The Claude Agent SDK's `tools` only names built-in ones. */
export function toolsOption({ api, options }: FoundSet): Value {
  if (api.sdk === 'claude-agent' && api.kind !== 'server') return undefined;
  return options.own('tools') ?? options.own('functions');
}

function itemsIn(value: Value): Value[] {
  const known = leastOf(value);
  if (known instanceof Dict) return known.entries().map(([, item]) => item);
  return known instanceof List ? known.items : [value];
}

export function isWorthShowing(set: FoundSet, findings: Findings): boolean {
  const { api, options } = set;
  const { collector } = findings;
  const tools = itemsIn(toolsOption(set));
  if (api === BODY) return tools.some((item) => isTool(item, findings));
  const parts = [
    ...tools,
    ...promptValuesOf(set, collector).map(({ value }) => value),
    ...itemsIn(options.own('handoffs')),
    ...itemsIn(options.own('mcpServers')),
    outputValueOf(set)?.value,
  ];
  return parts.some((part) => Boolean(part) && (!isPassed(part) || textOf(part).trim() !== ''));
}

function isTool(item: Value, { collector }: Findings): boolean {
  const name = collector.tools.of(item)?.occurrences[0].parts().name;
  return collector.tools.of(item) !== undefined && typeof name !== 'object';
}

/** Whether the file that creates an agent reports it, when read by itself. */
export function hasContent({ node }: FoundSet, theirs: Findings): boolean {
  const twins = theirs.collector.sets.all.filter((set) => set.node === node);
  return theirs.isRead(theirs.path) && twins.some((twin) => isWorthShowing(twin, theirs));
}

/** Code may be reached many times with the same options, and a body is seen before its request. */
export function withoutRepeats(sets: FoundSet[], { collector }: Findings): FoundSet[] {
  const sent = new Set(
    sets.filter(({ api }) => api !== BODY).map((set) => leastOf(toolsOption(set))),
  );
  const seen = new Set<string>();
  return sets.filter((set) => {
    const { api, node, options } = set;
    if (api.kind === 'server') return true;
    if (api === BODY && sent.has(leastOf(toolsOption(set)))) return false;
    const texts = [
      options.own('name'),
      ...promptValuesOf(set, collector).map(({ value }) => value),
      ...itemsIn(toolsOption(set)).map(
        (item) => collector.tools.of(item)?.occurrences[0].parts().description,
      ),
    ];
    const key = JSON.stringify([node.file.path, node.start, texts.map(textOf)]);
    return seen.size < seen.add(key).size;
  });
}

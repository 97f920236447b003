import { increase } from '../../../base/maps';
import type { ToolFact } from '../../../tools/facts';
import type { Run } from '../evaluate/run';
import { latest, stepsOf } from '../find/found-tool';
import type { FoundTool } from '../find/found-tool';
import { callAround, isFunctionWrapper } from '../find/shapes';
import { calleeName, wrapped } from '../syntax';
import type { Syntax } from '../syntax';

export function countUses(steps: Syntax[][]): Map<Syntax, number> {
  const uses = new Map<Syntax, number>();
  for (const step of steps.flatMap((some) => [...new Set(some)])) increase(uses, step, 1);
  return uses;
}

/**
 * Where each tool is shown, and how many tools the same code makes. The code of a loop or a factory
 * is shared, so a tool is shown at the row or call that is its alone.
 */
export function placements(tools: FoundTool[], run: Run): (tool: FoundTool) => [Syntax, number] {
  const literalOf = (tool: FoundTool): Syntax => latest(tool).holder?.node ?? latest(tool).site;
  const uses = countUses(tools.map(stepsOf));
  const copies = countUses(tools.map((tool) => [literalOf(tool)]));
  return (tool) => {
    const steps = stepsOf(tool).filter((step) => run.isEntry(step));
    const own = steps.filter((step) => uses.get(step) === 1);
    const { call } = latest(tool);
    const isConfig =
      tool.occurrences[0].parts().name === undefined && call && own.includes(call.node);
    const anchor = (isConfig ? call.node : own[0]) ?? steps[0] ?? run.entry;
    return [widened(anchor, uses), copies.get(literalOf(tool)) ?? 1];
  };
}

/** The statement or the member of a list that is all of a tool, where it changes nothing else. */
export function blockOf(anchor: Syntax, run: Run): ToolFact['block'] {
  const outer = wrapped(anchor);
  const node = outer.parent?.type === 'array' ? outer : outer.parent;
  const inList = node === outer || node?.type === 'pair';
  const isStatement =
    node?.type === 'expression_statement' &&
    /^(?:program|statement_block)$/.test(node.parent?.type ?? '');
  if (!node?.parent || !(inList || isStatement) || run.changers.has(node)) return undefined;
  const { children } = node.parent;
  const start = children[children.indexOf(node) - 1]?.end ?? node.start;
  return { file: node.file.path, start, end: node.end, inList };
}

/** An object with the call or wrapper that it is written in. */
function widened(node: Syntax, uses: Map<Syntax, number>): Syntax {
  if (node.type !== 'object') return node;
  if (isFunctionWrapper(node)) return wrapped(node).parent?.parent ?? node;
  const call = callAround(node);
  const isShared =
    call && ((uses.get(call) ?? 0) > 1 || /^(?:push|unshift)$/.test(calleeName(call)));
  return call && !isShared ? call : node;
}

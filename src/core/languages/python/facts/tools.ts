import { oncePer } from '../../../base/cache';
import { ensure } from '../../../base/maps';
import type { JsonPath } from '../../../syntax/json-edit';
import type { ToolFact } from '../../../tools/facts';
import { reportedGaps } from '../evaluate/values';
import type { ValueGap } from '../evaluate/values';
import type { Slot } from '../evaluate/work';
import type { PythonTool } from '../find/python-tool';
import { definitionObstacle, definitionPart } from './definition-parts';
import { siteAt, writtenAt } from './written';
import type { Handle } from './written';

/** Where the parts of a tool are written, by their paths. */
const slotsOf = oncePer<PythonTool, Map<string, Slot>>(() => new Map());

export function isInDefinition([key]: JsonPath): boolean {
  return key === 'description' || key === 'inputSchema';
}

export function toolFact(tool: PythonTool, moreGaps: ValueGap[] = []): ToolFact<Handle> {
  const { written: node, scope, options, anchor } = tool;
  const handle = { node, scope, options, tool };
  const hasBrokenHead = tool.fn?.node.children.some((part) => part.broken && part.role !== 'body');
  const written = writtenAt(handle);
  return {
    ...written,
    kind: 'tool',
    definition: tool.definition,
    unmountedName: tool.unmountedName,
    site: siteAt(anchor),
    nameSite: siteAt(tool.nameNode),
    evidence: tool.evidence,
    gaps: reportedGaps([...tool.gaps, ...moreGaps, ...(hasBrokenHead ? [anchor.label] : [])]),
    notes: tool.notes,
    conditional: tool.conditional,
    siteOf(path) {
      if (!isInDefinition(path)) return written.siteOf(path);
      const slot = ensure(slotsOf(tool), path.join('\n'), () => ({}));
      scope.run.startTool();
      const part = scope.run.remember(slot, () => definitionPart(handle, path) ?? null);
      return part ? siteAt(part.node) : undefined;
    },
    obstacleAt: (path) =>
      isInDefinition(path) ? definitionObstacle(handle, path) : written.obstacleAt(path),
  };
}

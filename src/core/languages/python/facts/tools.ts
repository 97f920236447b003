import { oncePer } from '../../../base/cache';
import { ensure } from '../../../base/maps';
import type { JsonPath } from '../../../syntax/json-edit';
import type { ToolFact } from '../../../tools/facts';
import { reportedGaps } from '../evaluate/values';
import type { ValueGap } from '../evaluate/values';
import type { Slot } from '../evaluate/work';
import type { PythonTool } from '../find/python-tool';
import { definitionObstacle, definitionPart } from './definition-parts';
import { fieldsOf, siteAt, writtenAt } from './written';
import type { Handle } from './written';

/** Keeps a tool's fields, and where each part of it is written. */
const slotsOf = oncePer<PythonTool, Map<string, Slot>>(() => new Map());

export function isInDefinition([key]: JsonPath): boolean {
  return key === 'description' || key === 'inputSchema';
}

export function toolFact(tool: PythonTool, moreGaps: ValueGap[] = []): ToolFact<Handle> {
  const { written: node, scope, options, anchor } = tool;
  const handle = { node, scope, options, tool };
  const hasBrokenHead = tool.fn?.node.children.some((part) => part.broken && part.role !== 'body');
  const kept = <Result>(key: string, compute: () => Result): Result | undefined => {
    scope.run.startTool();
    return scope.run.remember(
      ensure(slotsOf(tool), key, () => ({})),
      compute,
    );
  };
  const written = writtenAt(handle, kept('fields', () => fieldsOf(handle)) ?? {});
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
      const part = kept(path.join('\n'), () => definitionPart(handle, path) ?? null);
      return part ? siteAt(part.node) : undefined;
    },
    obstacleAt: (path) =>
      isInDefinition(path) ? definitionObstacle(handle, path) : written.obstacleAt(path),
  };
}

import { lowerBound } from '../../../base/entries';
import type { ToolDefinition, ToolEntry } from '../../../base/entries';
import type { Source } from '../../../base/text/source';
import { MCP_NOTE, MCP_SWITCH_KEY } from '../../../tools/switches';
import { member, type Span } from './data';
import type { FoundTool } from './find';
import { isDeferred, type Request } from './request';

export const BROKEN = 'the file has a syntax error. Mend that first.';

const NAMESPACE_NOTE =
  "It is in a namespace. The namespace's own name and description are always sent, and are not " +
  'in this figure.';

export function entryOf(
  source: Source,
  tool: FoundTool,
  definition: ToolDefinition,
  request: Request,
  broken: boolean,
): ToolEntry {
  const whole = spanOf(tool);
  const name = nameSpan(tool, whole);
  const deferred = isDeferred(tool);
  const entry: ToolEntry = {
    kind: 'tool',
    name: definition.name,
    file: source.file,
    range: source.range(whole.start, whole.end),
    nameRange: source.range(name.start, name.end),
    load: deferred ? 'deferred' : 'always',
    definition,
    format: tool.format,
    origin: 'list',
  };
  const own = request.switchOf(tool);
  if (own) entry.deferSwitch = broken ? { ...own, blocked: BROKEN } : own;
  if (tool.name === undefined) entry.gaps = [lowerBound('its name')];
  if (tool.node.damaged) entry.gaps = [lowerBound('the text around a syntax error')];
  if (tool.namespace !== undefined) entry.notes = [NAMESPACE_NOTE];
  if (tool.format === 'MCP' && deferred) entry.notes = [MCP_NOTE];
  if (member(member(tool.node, '_meta'), MCP_SWITCH_KEY)?.value === true) entry.alwaysLoad = true;
  return entry;
}

export function spanOf({ node }: FoundTool): Span {
  return { start: node.key?.start ?? node.start, end: node.end };
}

/** A name that comes through a YAML alias is written elsewhere. */
function nameSpan({ node, body }: FoundTool, whole: Span): Span {
  const name = member(body, 'name') ?? node.key;
  if (name && name.start >= whole.start && name.end <= whole.end) return name;
  return node.key ?? { start: whole.start, end: node.shared ? whole.end : whole.start + 1 };
}

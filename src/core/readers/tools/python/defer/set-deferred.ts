import type { ToolEntry } from '../../../../base/entries';
import { UserError } from '../../../../base/errors/user-error';
import { applyEdits } from '../../../../base/text/edits';
import type { FileChange } from '../../../../base/text/edits';
import { Source } from '../../../../base/text/source';
import type { ReadContext } from '../../../reader';
import type { Found } from '../find/found';
import { findTools } from '../find/sites';
import { openSource } from '../reading';
import type { Node } from '../syntax/node';
import { turnOff, turnOn } from './flags';
import { ItemEdits } from './items';
import { cacheMarkOf, searchItemOf } from './requests';
import { addSearchTool, dropSearchImport, dropSearchTool } from './search-tool';
import { importSearchTool, requestsOf } from './search-tool';
import { isDeferred, obstacleOf } from './switch';

export async function setDeferred(
  source: Source,
  entries: ToolEntry[],
  deferred: boolean,
  context: ReadContext,
): Promise<FileChange[]> {
  const module = await openSource(source, context);
  const all = findTools(module);
  const byName = new Map(all.map((tool) => [tool.definition.name, tool]));
  const wanted = [...new Set(entries.map(({ name }) => name))].map((name) => {
    const tool = byName.get(name);
    if (!tool) throw refusal(name, `It is no longer in ${source.file}. Try again.`);
    return tool;
  });
  const tools = wanted.filter((tool) => isDeferred(tool) !== deferred);
  if (tools.length === 0) return [];
  for (const tool of tools) {
    const missing = !tool.spelling && 'Its SDK has no such switch. List it under "deferred".';
    const reason = missing || (deferred ? obstacleOf(tool) : tool.blocked);
    if (reason) throw refusal(tool.definition.name, reason);
  }

  const items = new ItemEdits(source);
  if (deferred) defer(items, tools, all, module.node, source);
  else load(items, tools, all, module.node);
  const { edits } = items;

  const after = await openSource(new Source(source.file, applyEdits(source.text, edits)), context);
  const loads = new Map(findTools(after).map((tool) => [tool.definition.name, isDeferred(tool)]));
  const broke = after.node.broken && !module.node.broken;
  const failed = tools.find(({ definition }) => broke || loads.get(definition.name) !== deferred);
  if (failed)
    throw refusal(failed.definition.name, 'Its switch is set elsewhere. Edit it by hand.');
  return [{ file: source.file, edits }];
}

function refusal(name: string, reason: string): UserError {
  return new UserError('cannotEdit', name, reason);
}

/** The lists that hold any of `tools`, each with all its tools and with those that change. */
function affected(tools: Found[], all: Found[]): [Node, Found[], Found[]][] {
  const requests = requestsOf(all);
  return [...requestsOf(tools)].map(([list, own]) => [list, requests.get(list) ?? own, own]);
}

function defer(items: ItemEdits, tools: Found[], all: Found[], root: Node, source: Source): void {
  for (const tool of tools) {
    turnOn(items, tool);
    const mark = tool.spelling === 'anthropic' ? cacheMarkOf(tool.written) : undefined;
    if (mark) items.remove(mark);
  }
  const requests = affected(tools, all);
  for (const request of requests) addSearchTool(items, ...request);
  const [, , [first] = []] =
    requests.find(([list, [tool]]) => tool?.spelling === 'agents' && !searchItemOf(list)) ?? [];
  if (first && !importSearchTool(items, root, source.eol)) {
    throw refusal(first.definition.name, 'Import ToolSearchTool from agents, then try again.');
  }
}

function load(items: ItemEdits, tools: Found[], all: Found[], root: Node): void {
  for (const tool of tools) turnOff(items, tool);
  const removed = affected(tools, all).flatMap((request) => dropSearchTool(items, ...request));
  dropSearchImport(items, root, removed);
}

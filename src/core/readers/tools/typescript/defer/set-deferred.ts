import type { ToolEntry } from '../../../../base/entries';
import { UserError } from '../../../../base/errors/user-error';
import { applyEdits } from '../../../../base/text/edits';
import type { FileChange, TextEdit } from '../../../../base/text/edits';
import { comparePositions, Source } from '../../../../base/text/source';
import type { ReadContext } from '../../../reader';
import { readTools } from '../read';
import { latest } from '../tools/sightings';
import { withWorkspace } from '../workspace';
import type { Workspace } from '../workspace';
import { LiteralEdits } from './literals';
import { toRegisterTool } from './positional';
import { addSearchTools, removeSearchTools } from './search';
import type { Switchable } from './switches';

/** What the file's tools are, for comparing before with after. */
interface State {
  broken: boolean;
  tools: string;
}

export async function setDeferred(
  source: Source,
  wanted: ToolEntry[],
  deferred: boolean,
  context: ReadContext,
): Promise<FileChange[]> {
  const { edits, expected } = await withWorkspace(source, context, (workspace) =>
    plan(workspace, wanted, deferred),
  );
  if (edits.length === 0) return [];
  // No edit is offered unless reading its result shows just the change that was asked for.
  const edited = new Source(source.file, applyEdits(source.text, edits));
  const actual = await withWorkspace(edited, context, (workspace) =>
    stateOf(workspace, readTools(workspace).tools, ({ entry }) => entry.load === 'deferred'),
  );
  if (actual.tools !== expected.tools || (actual.broken && !expected.broken)) {
    throw new UserError(
      'cannotEdit',
      source.file,
      'The switch is decided by other code than the definition. Change it there.',
    );
  }
  return [{ file: source.file, edits }];
}

function stateOf(
  workspace: Workspace,
  tools: Switchable[],
  isDeferred: (tool: Switchable) => boolean,
): State {
  return {
    broken: workspace.root(workspace.source.file).broken,
    tools: JSON.stringify(tools.map((tool) => [tool.entry.definition, isDeferred(tool)])),
  };
}

function plan(
  workspace: Workspace,
  wanted: ToolEntry[],
  deferred: boolean,
): { edits: TextEdit[]; expected: State } {
  const { collector, tools } = readTools(workspace);
  const edits = new LiteralEdits(workspace.source);
  const chosen = new Set<Switchable>();
  for (const { name, range } of wanted) {
    const named = tools.filter(({ entry }) => entry.name === name);
    const found =
      named.find(({ entry }) => comparePositions(entry.range.start, range.start) === 0) ?? named[0];
    if (!found) throw new UserError('cannotEdit', name, 'It is no longer in this file. Try again.');
    if ((found.entry.load === 'deferred') === deferred || chosen.has(found)) continue;
    const { entry, spelling, target, tool } = found;
    const obstacle = entry.deferSwitch?.blocked;
    if (!spelling || obstacle) {
      const reason =
        obstacle ?? 'Its format has no switch. List it under "deferred" in footprint.json.';
      throw new UserError('cannotEdit', name, reason);
    }
    chosen.add(found);
    if (!deferred) edits.unset(target, spelling.keys);
    else if (target.type === 'object') edits.set(target, spelling.keys, String(spelling.on));
    else toRegisterTool(latest(tool), edits.property(spelling.keys, String(spelling.on)), edits);
  }
  (deferred ? addSearchTools : removeSearchTools)({ collector, tools, chosen, edits });
  const expected = stateOf(workspace, tools, (tool) =>
    chosen.has(tool) ? deferred : tool.entry.load === 'deferred',
  );
  const result = edits.edits();
  if (chosen.size > 0 && result.length === 0) {
    throw new UserError(
      'cannotEdit',
      wanted[0]?.name ?? '',
      'Its switch is set by other code than the definition. Change it there.',
    );
  }
  return { edits: result, expected };
}

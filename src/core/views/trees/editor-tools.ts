import type { ToolDefinition } from '../../base/entries';
import { compareText } from '../../base/text/format';
import { costFigure, figure } from '../../ledger/figures';
import { costsOf } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import type { ProjectView } from '../../project/view';
import type { Node } from './node';

/** One of `vscode.lm.tools`. */
export interface EditorTool {
  definition: ToolDefinition;
  /** The extension or server that brings it. Absent where it comes with the editor. */
  addedBy?: string;
}

/** The editor doesn't say which of its tools are switched off, so they are in no total. */
export function editorToolsNode(tools: EditorTool[], { shown }: ProjectView): Node {
  const priced = tools
    .map((tool) => ({ ...tool, ...costsOf(tool.definition, shown.pricer).whole }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.definition.name, b.definition.name));
  const most = figure(tokensOf(priced), shown.model.estimated);
  return {
    label: "Editor's chat tools",
    icon: 'tools',
    figure: most,
    description: 'at most',
    tooltip: [
      `Chat in this editor sends up to ${most} tokens of tools on every turn, counted for ${shown.model.id}.`,
      'They are no part of this project, and change as extensions start. Tools that are switched off are listed too. For what is really sent, run "footprint capture --host copilot --from FILE".',
    ],
    action: 'importChatLog',
    children: () =>
      priced.map((tool) => ({
        label: tool.definition.name,
        icon: 'tools',
        figure: costFigure(tool),
        description: tool.addedBy,
      })),
  };
}

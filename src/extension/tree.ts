import {
  MarkdownString,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type Event,
  type TreeDataProvider,
} from 'vscode';
import type { Params, TreeNode } from '../server/protocol';
import { goTo } from './go-to';
import type { LanguageServer } from './language-server';

const STATES = {
  leaf: TreeItemCollapsibleState.None,
  collapsed: TreeItemCollapsibleState.Collapsed,
  expanded: TreeItemCollapsibleState.Expanded,
};

/** Draws one of the server's trees. The editor asks only for what is visible. */
export class Tree implements TreeDataProvider<TreeNode> {
  readonly onDidChangeTreeData: Event<void>;

  constructor(
    private readonly server: LanguageServer,
    private readonly view: Params<'footprint/tree'>['view'],
  ) {
    this.onDidChangeTreeData = server.onDidChange;
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (!parent && this.view === 'floor') await this.server.sendTools();
    const params = { view: this.view, parent: parent?.id };
    return (await this.server.askQuietly('footprint/tree', params)) ?? [];
  }

  getTreeItem(node: TreeNode): TreeItem {
    const item = new TreeItem(node.label, STATES[node.children ?? 'leaf']);
    const color = node.tone && new ThemeColor(`list.${node.tone}Foreground`);
    item.id = node.id;
    item.description = node.description;
    item.contextValue = node.action;
    if (node.tooltip) item.tooltip = new MarkdownString(node.tooltip, true);
    if (node.icon) item.iconPath = new ThemeIcon(node.icon, color);
    if (node.place) item.command = goTo(node.place);
    return item;
  }
}

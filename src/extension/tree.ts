import {
  EventEmitter,
  MarkdownString,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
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

/** How long the editor gets to ask for the top rows, once it is told of a change. */
const REDRAW_MS = 1000;

/** Draws one of the server's trees. The editor asks only for what is visible. */
export class Tree implements TreeDataProvider<TreeNode> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: LanguageServer,
    private readonly view: Params<'footprint/tree'>['view'],
  ) {
    server.onDidChange(() => this.redraw());
  }

  /**
   * Told of a change just as the top rows arrive, the editor keeps those rows, though it has
   * forgotten their ids, and shows nothing under them. It then asks for nothing, so it is told again.
   */
  private redraw(): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.changed.fire(), REDRAW_MS);
    this.changed.fire();
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (!parent) clearTimeout(this.retry);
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

import { window, type ExtensionContext } from 'vscode';
import { ActiveFile } from './active-file';
import { registerCommands } from './commands';
import { LanguageServer } from './language-server';
import { profileVariables } from './profile';
import { ReportPanel, VIEW_TYPE } from './report-panel';
import { StatusBar } from './status-bar';
import { addCliToTerminals } from './terminal-path';
import { Tree } from './tree';
import { UsableCommands } from './usable-commands';

/** What the editor suite looks at. It is not a stable API for other extensions. */
export interface Api {
  server: LanguageServer;
  statusBar: StatusBar;
  trees: { floor: Tree; memory: Tree };
  activationMs: number;
}

/** The editor's list of tools has no change event, so it is looked at while the tree is in view. */
const TOOLS_POLL_MS = 3000;

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): Api {
  const started = performance.now();
  server = new LanguageServer(context.asAbsolutePath('dist/cli.js'), profileVariables(context));
  const activeFile = new ActiveFile(context.subscriptions);
  const statusBar = new StatusBar(server, activeFile, context.subscriptions);
  const usable = new UsableCommands(server, activeFile, context.subscriptions);
  const trees = { floor: new Tree(server, 'floor'), memory: new Tree(server, 'memory') };
  const report = new ReportPanel(server, context.workspaceState);
  const floorView = window.createTreeView('footprint.floor', { treeDataProvider: trees.floor });
  floorView.description = 'tokens on every turn';
  const timer = setInterval(
    () => floorView.visible && server?.redrawIfToolsChanged(),
    TOOLS_POLL_MS,
  );

  context.subscriptions.push(
    floorView,
    { dispose: () => clearInterval(timer) },
    Object.assign(window.createTreeView('footprint.memory', { treeDataProvider: trees.memory }), {
      description: 'tokens',
    }),
    window.registerWebviewPanelSerializer(VIEW_TYPE, report),
    server.onDidChange(report.refresh),
    ...registerCommands(server, activeFile, statusBar, usable, report, context.extensionUri),
  );
  addCliToTerminals(context);
  void server.start();
  return { server, statusBar, trees, activationMs: performance.now() - started };
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

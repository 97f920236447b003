import { setTimeout as pause } from 'node:timers/promises';
import { commands, Disposable, Range, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import type { Link, PageMessage } from '../core/views/page/types';
import type { Target } from '../server/protocol';
import type { ActiveFile } from './active-file';
import { SCHEMES } from './documents';
import type { LanguageServer } from './language-server';

/** After an update it rests this many times as long, so that the server stays free for typing. */
const REST = { factor: 4, mostMs: 2000 };

/** The report page in a tab. It stays on the project that it was asked for. */
class ReportPanel {
  private panel: WebviewPanel | undefined;
  private target: Target = {};
  private isAsking = false;
  private isStale = false;

  constructor(private readonly server: LanguageServer) {}

  async show(target: Target): Promise<void> {
    this.target = target;
    const html = await this.server.ask('footprint/reportShell', {});
    if (this.panel) {
      this.panel.reveal();
      void this.refresh();
      return;
    }
    const column = window.activeTextEditor ? ViewColumn.Beside : ViewColumn.Active;
    const panel = window.createWebviewPanel('footprint.report', 'Footprint Report', column, {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [],
      // Behind another tab it keeps its scroll, focus and filter.
      retainContextWhenHidden: true,
    });
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    panel.onDidChangeViewState(() => this.isStale && this.refresh());
    panel.webview.onDidReceiveMessage((message: PageMessage) =>
      message.type === 'open' ? this.open(message.link) : this.refresh(),
    );
    panel.webview.html = html;
  }

  /** Asks only while the page is in view, and never twice at once. */
  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale && this.panel?.visible) {
      this.isStale = false;
      const asked = performance.now();
      const data = await this.server.askQuietly('footprint/reportData', this.target);
      if (data) void this.panel?.webview.postMessage(data);
      await pause(Math.min(REST.mostMs, (performance.now() - asked) * REST.factor));
    }
    this.isAsking = false;
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private async open({ href, line }: Link): Promise<void> {
    const uri = Uri.parse(href);
    if (!SCHEMES.includes(uri.scheme)) return;
    // In another group, so that the report stays in view.
    const viewColumn = this.panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    const selection = new Range(line, 0, line, 0);
    await commands.executeCommand('vscode.open', uri, { viewColumn, selection });
  }
}

export function registerReportPanel(server: LanguageServer, activeFile: ActiveFile): Disposable {
  const report = new ReportPanel(server);
  return Disposable.from(
    report,
    server.onDidChange(() => report.refresh()),
    commands.registerCommand('footprint.showReport', () => report.show(activeFile.target)),
  );
}

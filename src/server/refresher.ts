import type { Diagnostic } from 'vscode-languageserver/node';
import { diagnose } from '../core/rules/diagnose';
import { plural } from '../core/text/format';
import { diagnosticOf } from './convert';
import type { Session } from './session';

/** How long changes must pause. A branch switch reaches us in bursts, so the disk gets longer. */
const QUIET_MS = { typing: 120, disk: 300 };
const PROGRESS_MS = 400;

/** Publishes diagnostics and tells the client to redraw, once for each burst of changes. */
export class Refresher {
  private timer: NodeJS.Timeout | undefined;
  private readonly published = new Map<string, string>();
  private changes = 0;
  private reporting = false;

  constructor(private readonly session: () => Session) {}

  schedule(cause: keyof typeof QUIET_MS): void {
    this.changes++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), QUIET_MS[cause]);
  }

  async refresh(): Promise<void> {
    const { workspace, connection } = this.session();
    const { changes } = this;
    try {
      const settled = workspace.settled();
      const slow = setTimeout(() => void this.whileScanning(settled), PROGRESS_MS);
      await settled.finally(() => clearTimeout(slow));
      if (changes !== this.changes) return;
      this.publish();
      this.redraw();
    } catch (error) {
      connection.console.error(String(error instanceof Error ? error.stack : error));
    }
  }

  redraw(): void {
    const { connection, capabilities, views } = this.session();
    if (views) void connection.sendNotification('footprint/changed', null);
    if (capabilities.workspace?.codeLens?.refreshSupport) {
      connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
    }
  }

  /** Open files get their diagnostics now; the rest follows when the scan is done. */
  private async whileScanning(settled: Promise<void>): Promise<void> {
    const { workspace, connection } = this.session();
    this.publish(true);
    if (this.reporting) return;
    this.reporting = true;
    const progress = await connection.window.createWorkDoneProgress();
    progress.begin('Footprint Lens', undefined, 'looking for items');
    const ticker = setInterval(() => {
      const left = workspace.projects.all().reduce((sum, { backlog = 0 }) => sum + backlog, 0);
      if (left > 0) progress.report(`${plural(left, 'file')} to read`);
    }, PROGRESS_MS);
    await settled.catch(() => undefined);
    clearInterval(ticker);
    progress.done();
    this.reporting = false;
  }

  /** Sends only what differs from the last time. */
  private publish(openOnly = false): void {
    const session = this.session();
    const byUri = new Map<string, Map<string, Diagnostic>>();
    for (const project of session.workspace.projects.all()) {
      // An open file is answered even where it has nothing, so that a client can wait for it.
      if (!openOnly)
        for (const uri of project.uris.values()) byUri.set(uri, byUri.get(uri) ?? new Map());
      const found = openOnly
        ? [...project.uris.keys()].flatMap((file) => diagnose(project, file))
        : diagnose(project);
      for (const diagnostic of found) {
        const uri = project.uriOf(diagnostic.file);
        const converted = diagnosticOf(session, uri, diagnostic);
        byUri.set(
          uri,
          (byUri.get(uri) ?? new Map<string, Diagnostic>()).set(
            JSON.stringify(converted),
            converted,
          ),
        );
      }
    }
    for (const uri of new Set([...byUri.keys(), ...(openOnly ? [] : this.published.keys())])) {
      const diagnostics = byUri.get(uri);
      const text = [...(diagnostics?.keys() ?? [])].join();
      if (this.published.get(uri) !== text) {
        void session.connection.sendDiagnostics({
          uri,
          diagnostics: [...(diagnostics?.values() ?? [])],
        });
      }
      if (diagnostics) this.published.set(uri, text);
      else this.published.delete(uri);
    }
  }
}

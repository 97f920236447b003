import { spawn, type ChildProcess } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { commands, EventEmitter, workspace } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, State } from 'vscode-languageclient/node';
import type { InitializationOptions, Method, Params, Result, Target } from '../server/protocol';
import { DOCUMENTS } from './documents';
import { editorTools } from './editor-tools';
import { progressWithCancel } from './progress';
import { answerServer } from './server-requests';
import { titleOf } from './titles';

/** The server's process and the typed line to it. The client restarts it after a crash. */
export class LanguageServer {
  private readonly changed = new EventEmitter<void>();
  /** Figures have changed, or the server has come or gone. */
  readonly onDidChange = this.changed.event;

  private readonly client: LanguageClient;
  private child?: ChildProcess;
  private sentTools = '';

  constructor(
    cli: string,
    private readonly variables: Record<string, string>,
  ) {
    this.client = new LanguageClient('footprint', 'Footprint Lens', () => this.spawn(cli), {
      documentSelector: DOCUMENTS,
      diagnosticCollectionName: 'footprint',
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      synchronize: { configurationSection: 'footprint' },
      middleware: { handleWorkDoneProgress: progressWithCancel(() => this.client) },
      markdown: { isTrusted: false, supportHtml: false },
      initializationOptions: (): InitializationOptions => ({
        views: true,
        trusted: workspace.isTrusted,
      }),
    });
    this.client.onNotification('footprint/changed', () => this.changed.fire());
    answerServer(this.client);
    workspace.onDidGrantWorkspaceTrust(async () => {
      if (!this.stopped) await this.client.sendNotification('footprint/trusted', null);
    });
    this.client.onDidChangeState(({ newState }) => {
      void commands.executeCommand('setContext', 'footprint.stopped', newState === State.Stopped);
      this.sentTools = '';
      this.changed.fire();
    });
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get stopped(): boolean {
    return this.client.state === State.Stopped;
  }

  async start(): Promise<void> {
    // The client has already shown and logged a failure to start.
    await this.client.start().catch(() => undefined);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async ask<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.running().sendRequest(method, params);
  }

  /** For what is drawn unasked, where a failure belongs in the log and not in a message. */
  async askQuietly<M extends Method>(method: M, params: Params<M>): Promise<Result<M> | undefined> {
    if (this.stopped) return undefined;
    try {
      return await this.ask(method, params);
    } catch (error) {
      this.client.error(`${method} failed.`, error, false);
      return undefined;
    }
  }

  /** Sends the editor's own tools where they have changed, and says whether they had. */
  async sendTools(): Promise<boolean> {
    const tools = editorTools();
    const text = JSON.stringify(tools);
    if (text === this.sentTools) return false;
    this.sentTools = text;
    await this.askQuietly('footprint/editorTools', { tools });
    return true;
  }

  async redrawIfToolsChanged(): Promise<void> {
    if (await this.sendTools()) this.changed.fire();
  }

  async execute(command: string, target: Target): Promise<unknown> {
    return this.running().sendRequest('workspace/executeCommand', { command, arguments: [target] });
  }

  showLog(): void {
    this.client.outputChannel.show(true);
  }

  private running(): LanguageClient {
    if (!this.stopped) return this.client;
    throw new Error(`Footprint Lens has stopped. Run "${titleOf('restartServer')}".`);
  }

  async stop(): Promise<void> {
    const child = this.child;
    // A server that is stuck or still starting can't be asked to stop.
    await this.client.stop().catch(() => child?.kill());
  }

  /** Runs on the editor's own Node, so that nothing has to be on PATH. */
  private async spawn(cli: string): Promise<ChildProcess> {
    // Starting a process blocks the host for a moment, so activation ends first.
    await setImmediate();
    this.child = spawn(process.execPath, [cli, 'lsp', '--stdio'], {
      env: { ...process.env, ...this.variables, ELECTRON_RUN_AS_NODE: '1' },
      windowsHide: true,
    });
    return this.child;
  }
}

import { execFileSync, spawn } from 'node:child_process';
import type { ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import {
  createProtocolConnection,
  LogMessageNotification,
  MessageType,
} from 'vscode-languageserver-protocol/node';
import type { CodeLens, ProtocolConnection } from 'vscode-languageserver-protocol/node';
import type { Status } from '../src/core/views/status';
import { Source } from '../src/core/base/text/source';
import { CLI, withEmptyCache } from './inputs';

const TYPED = 'Also says when it was last changed and by whom. ';

/** The built language server behind a real LSP connection, driven as an editor drives it. */
export class Editor {
  /** How often the server has asked for a redraw, and has reported progress. */
  readonly heard = { refreshes: 0, progress: 0 };
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly connection: ProtocolConnection;
  private cursor = { uri: '', line: 0, character: 0, typed: 0 };
  private version = 1;
  private failure: string | undefined;

  private constructor(
    readonly root: string,
    cli: string,
  ) {
    this.child = spawn(process.execPath, [cli, 'lsp', '--stdio'], {
      env: withEmptyCache(),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.connection = createProtocolConnection(this.child.stdout, this.child.stdin);
    this.connection.onNotification('footprint/changed', () => void this.heard.refreshes++);
    this.connection.onRequest('window/workDoneProgress/create', () => {
      this.heard.progress++;
      return null;
    });
    this.connection.onNotification(LogMessageNotification.type, ({ type, message }) => {
      if (type === MessageType.Error) this.failure ??= message;
    });
    this.connection.listen();
  }

  static async start(root: string, cli = CLI): Promise<Editor> {
    const editor = new Editor(root, cli);
    await editor.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: editor.uriOf(''),
      capabilities: { window: { workDoneProgress: true } },
      initializationOptions: { views: true },
    });
    await editor.connection.sendNotification('initialized', {});
    return editor;
  }

  /** Opens a file, with the cursor at the start of the first description past its middle. */
  async open(file: string, text = readFileSync(join(this.root, file), 'utf8')): Promise<void> {
    const description = /^ {1,6}"?description"?: ["']|\bdescription=\(?\s*["'](?!["'])/gm;
    description.lastIndex = text.length >> 1;
    if (!description.test(text)) throw new Error(`${file} has no description to type in.`);
    const uri = this.uriOf(file);
    this.cursor = { uri, typed: 0, ...new Source(file, text).positionAt(description.lastIndex) };
    const textDocument = { uri, languageId: '', version: this.version, text };
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  /** Types one character, and waits for fresh lenses and the floor. After 200 it starts again. */
  async keystroke(): Promise<{ ms: number; shown: string }> {
    const { uri, line, character, typed } = this.cursor;
    const end = { line, character: character + typed };
    const change =
      typed < 200
        ? { range: { start: end, end }, text: TYPED[typed % TYPED.length] }
        : { range: { start: { line, character }, end }, text: '' };
    this.cursor.typed = typed < 200 ? typed + 1 : 0;
    const started = performance.now();
    void this.connection.sendNotification('textDocument/didChange', {
      textDocument: { uri, version: ++this.version },
      contentChanges: [change],
    });
    const [lenses, status] = await Promise.all([this.lenses(), this.status()]);
    const ms = performance.now() - started;
    if (lenses.length === 0 || !status) throw new Error('The server gave no lenses or no floor.');
    return { ms, shown: status.text };
  }

  lenses(): Promise<CodeLens[]> {
    const textDocument = { uri: this.cursor.uri };
    return this.connection.sendRequest('textDocument/codeLens', { textDocument });
  }

  status(file?: string): Promise<Status | null> {
    const uri = file === undefined ? this.cursor.uri || undefined : this.uriOf(file);
    return this.connection.sendRequest('footprint/status', { uri });
  }

  changedOnDisk(files: string[]): Promise<void> {
    const changes = files.map((file) => ({ uri: this.uriOf(file), type: 2 }));
    return this.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
  }

  async untilRefresh(number = 1): Promise<void> {
    while (this.heard.refreshes < number) {
      if (this.child.exitCode !== null) throw new Error('The server has stopped.');
      if (this.failure) throw new Error(`The server failed: ${this.failure}`);
      await pause(10);
    }
  }

  residentMb(): number {
    const pid = String(this.child.pid);
    const kilobytes =
      process.platform === 'linux'
        ? /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
        : execFileSync('ps', ['-o', 'rss=', '-p', pid], { encoding: 'utf8' });
    return Number(kilobytes) / 1024;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest('shutdown');
    await Promise.all([once(this.child, 'exit'), this.connection.sendNotification('exit')]);
    this.connection.dispose();
  }

  /** Doesn't wait for a scan to end. */
  async kill(): Promise<void> {
    this.connection.dispose();
    this.child.kill('SIGKILL');
    await once(this.child, 'exit');
  }

  private uriOf(file: string): string {
    return pathToFileURL(join(this.root, file)).href;
  }
}

/** An editor on a workspace that has been scanned, with one file open. */
export async function editing(root: string, file: string, cli = CLI): Promise<Editor> {
  const editor = await Editor.start(root, cli);
  await editor.open(file);
  await editor.untilRefresh();
  return editor;
}

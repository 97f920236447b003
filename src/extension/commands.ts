import { commands, Uri, window, workspace, type Disposable } from 'vscode';
import { SERVER_COMMANDS, type Target, type TreeNode } from '../server/protocol';
import type { ActiveFile } from './active-file';
import { whichRung } from './ladder';
import type { LanguageServer } from './language-server';
import { showMenu } from './menu';
import { previewModel } from './preview-model';
import { previewRetrieval } from './preview-retrieval';
import type { StatusBar } from './status-bar';

interface Parts {
  server: LanguageServer;
  activeFile: ActiveFile;
  statusBar: StatusBar;
  extensionUri: Uri;
}

/** A lens or a quick-fix passes a Target, a tree its node, and the palette nothing. */
type Argument = Target | TreeNode | undefined;

async function openSample(extensionUri: Uri): Promise<void> {
  const file = Uri.joinPath(extensionUri, 'media/walkthrough/sample-tools.txt');
  const content = new TextDecoder().decode(await workspace.fs.readFile(file));
  await window.showTextDocument(await workspace.openTextDocument({ language: 'json', content }));
}

async function importLogs(server: LanguageServer, target: Target): Promise<void> {
  const files = await window.showOpenDialog({
    title: 'Import usage from transcripts or a gateway log',
    openLabel: 'Import',
    canSelectMany: true,
  });
  if (!files) return;
  await server.execute('footprint.importUsage', {
    ...target,
    logs: files.map(({ fsPath }) => fsPath),
  });
}

export function registerCommands(parts: Parts): Disposable[] {
  const { server, activeFile, statusBar, extensionUri } = parts;

  const targetOf = (argument: Argument): Target => {
    const target = argument && 'label' in argument ? argument.target : argument;
    return { ...activeFile.target, ...target };
  };

  const register = (id: string, run: (target: Target) => unknown): Disposable =>
    commands.registerCommand(id, (argument: Argument) => run(targetOf(argument)));

  return [
    ...SERVER_COMMANDS.map((id) => register(id, (target) => server.execute(id, target))),
    register('footprint.showMenu', () => showMenu(statusBar.status)),
    register('footprint.previewModel', (target) => previewModel(server, target)),
    register('footprint.previewRetrieval', (target) => previewRetrieval(server, target)),
    register('footprint.whichRung', (target) => whichRung(server, target)),
    register('footprint.importLogs', (target) => importLogs(server, target)),
    register('footprint.openSample', () => openSample(extensionUri)),
    register('footprint.restartServer', () => server.restart()),
    register('footprint.showLog', () => server.showLog()),
  ];
}

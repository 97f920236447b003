import { commands, window, type Disposable, type Uri } from 'vscode';
import { contributes } from '../../package.json';
import { ACTION_COMMANDS, type Target } from '../server/protocol';
import type { ActiveFile, Argument } from './active-file';
import type { LanguageServer } from './language-server';
import { showMenu } from './menu';
import { previewRetrieval } from './preview-retrieval';
import type { ReportPanel } from './report-panel';
import { openSample } from './sample';
import type { StatusBar } from './status-bar';
import type { UsableCommands } from './usable-commands';

async function importLogs(server: LanguageServer, target: Target): Promise<void> {
  const files = await window.showOpenDialog({
    title: 'Import usage from transcripts or a gateway log',
    openLabel: 'Import',
    canSelectMany: true,
  });
  if (!files) return;
  const logs = files.map(({ fsPath }) => fsPath);
  await server.execute('footprint.importUsage', { ...target, logs });
}

async function importChatLog(server: LanguageServer, target: Target): Promise<void> {
  const [file] =
    (await window.showOpenDialog({
      title: 'Choose the JSON file exported from "Show Chat Debug View"',
      openLabel: 'Import',
      filters: { JSON: ['json'] },
    })) ?? [];
  if (file) await server.execute('footprint.measureHost', { ...target, logs: [file.fsPath] });
}

export function registerCommands(
  server: LanguageServer,
  activeFile: ActiveFile,
  statusBar: StatusBar,
  usable: UsableCommands,
  report: ReportPanel,
  extensionUri: Uri,
): Disposable[] {
  const own: Record<string, (target: Target) => unknown> = {
    'footprint.showMenu': () => showMenu(statusBar.status, usable),
    'footprint.showReport': (target) => report.show(target),
    'footprint.previewModel': (target) => server.ask('footprint/previewModel', target),
    'footprint.previewRetrieval': (target) => previewRetrieval(server, target),
    'footprint.importLogs': (target) => importLogs(server, target),
    'footprint.importChatLog': (target) => importChatLog(server, target),
    'footprint.openSample': async () =>
      openSample(extensionUri, (await server.ask('footprint/status', {}))?.hasItems === true),
    'footprint.restartServer': () => server.restart(),
    'footprint.showLog': () => server.showLog(),
  };
  const listed = contributes.commands.map(({ command }) => command);
  return [...listed, ...ACTION_COMMANDS].map((id) => {
    const run = own[id] ?? ((target): unknown => server.execute(id, target));
    return commands.registerCommand(id, (argument: Argument) => run(activeFile.targetOf(argument)));
  });
}

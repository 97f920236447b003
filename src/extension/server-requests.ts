import { commands, Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { InputRequest, Notifications, PickRequest } from '../server/protocol';

/** What the server asks of the editor beyond LSP. */
export function answerServer(client: LanguageClient): void {
  client.onNotification('footprint/save', async ({ uris }: Notifications['footprint/save']) => {
    for (const uri of uris) await (await workspace.openTextDocument(Uri.parse(uri))).save();
  });
  client.onNotification('footprint/run', ({ command, target }: Notifications['footprint/run']) => {
    void commands.executeCommand(command, target);
  });
  client.onRequest('footprint/pick', async ({ title, options, many }: PickRequest) => {
    const rows = options.map((option, at) => ({ ...option, at }));
    const settings = { title, canPickMany: many, matchOnDescription: true, ignoreFocusOut: true };
    return [(await window.showQuickPick(rows, settings)) ?? []].flat().map(({ at }) => at);
  });
  client.onRequest(
    'footprint/input',
    async ({ title, value, password }: InputRequest) =>
      (await window.showInputBox({ title, value, password, ignoreFocusOut: true })) ?? null,
  );
}

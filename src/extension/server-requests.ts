import { Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { InputRequest, Notifications } from '../server/protocol';

/** What the server asks of the editor beyond LSP. */
export function answerServer(client: LanguageClient): void {
  client.onNotification('footprint/save', async ({ uris }: Notifications['footprint/save']) => {
    for (const uri of uris) await (await workspace.openTextDocument(Uri.parse(uri))).save();
  });
  client.onRequest(
    'footprint/input',
    async ({ title, value, password }: InputRequest) =>
      (await window.showInputBox({ title, value, password, ignoreFocusOut: true })) ?? null,
  );
}

import { commands, InputBoxValidationSeverity, Uri, window, workspace } from 'vscode';
import type { InputBoxValidationMessage } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { InputRequest, Notifications, PickRequest, SaveRequest } from '../server/protocol';
import type { StepsRequest, Validation } from '../server/protocol';
import { askModel } from './ask-model';
import { tickSteps } from './plan-steps';
import { previewEdit } from './preview-edit';

/** What the server asks of the editor beyond LSP. */
export function answerServer(client: LanguageClient): void {
  client.onRequest('footprint/save', ({ uris }: SaveRequest) =>
    Promise.all(
      uris.map(async (uri) => {
        const document = await workspace.openTextDocument(Uri.parse(uri));
        // With auto-save on, a save can answer false for a file that saves well a moment later.
        return !document.isDirty || (await document.save()) || document.save();
      }),
    ),
  );
  client.onNotification('footprint/run', ({ command, target }: Notifications['footprint/run']) => {
    void commands.executeCommand(command, target);
  });
  client.onRequest('footprint/pick', async ({ options, many, ...rest }: PickRequest) => {
    const rows = options.map((option, at) => ({ ...option, at }));
    const settings = { ...rest, canPickMany: many, matchOnDescription: true, ignoreFocusOut: true };
    return [(await window.showQuickPick(rows, settings)) ?? []].flat().map(({ at }) => at);
  });
  const validate = async (text: string): Promise<InputBoxValidationMessage | null> => {
    const found = await client.sendRequest<Validation>('footprint/validate', { text });
    const severity = InputBoxValidationSeverity[found?.isRefused ? 'Error' : 'Warning'];
    return found && { message: found.message, severity };
  };
  client.onRequest('footprint/input', async ({ validates, ...rest }: InputRequest) => {
    const validateInput = validates ? validate : undefined;
    return (await window.showInputBox({ ...rest, validateInput, ignoreFocusOut: true })) ?? null;
  });
  client.onRequest('footprint/steps', (request: StepsRequest) => tickSteps(client, request));
  client.onRequest('footprint/preview', previewEdit);
  client.onRequest('footprint/askModel', askModel);
}

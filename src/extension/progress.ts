import { ProgressLocation, window } from 'vscode';
import type { Progress } from 'vscode';
import { WorkDoneProgressCancelNotification } from 'vscode-languageclient/node';
import type { LanguageClient, Middleware, ProgressToken } from 'vscode-languageclient/node';

/** Shows work that can be cancelled as a notification. The status bar would hide its Cancel. */
export function progressWithCancel(
  client: () => LanguageClient,
): Middleware['handleWorkDoneProgress'] {
  const shown = new Map<ProgressToken, { progress: Progress<object>; end: () => void }>();
  return (token, update, next) => {
    if (update.kind === 'begin' && update.cancellable) {
      const { title } = update;
      const options = { location: ProgressLocation.Notification, title, cancellable: true };
      return void window.withProgress(options, (progress, cancel) => {
        cancel.onCancellationRequested(() =>
          client().sendNotification(WorkDoneProgressCancelNotification.type, { token }),
        );
        return new Promise<void>((end) => {
          shown.set(token, { progress, end });
          // A server that stops sends no end.
          client().onDidChangeState(() => end());
        });
      });
    }
    if (update.kind === 'report') shown.get(token)?.progress.report({ message: update.message });
    if (update.kind === 'end') {
      shown.get(token)?.end();
      shown.delete(token);
    }
    next(token, update);
  };
}

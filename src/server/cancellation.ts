import { LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import type { CancellationToken } from 'vscode-languageserver/node';

const cancelled = (): ResponseError =>
  new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');

/** Waits for `ready`, but refuses the request as soon as the client no longer wants its answer. */
export function unlessCancelled<Result>(
  token: CancellationToken,
  ready: Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const listener = token.onCancellationRequested(() => reject(cancelled()));
    ready
      .then((result) => (token.isCancellationRequested ? reject(cancelled()) : resolve(result)))
      .catch(reject)
      .finally(() => listener.dispose());
  });
}

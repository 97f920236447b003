import { LanguageModelChatMessage, lm, ProgressLocation, window } from 'vscode';
import type { ModelAnswer, ModelRequest } from '../server/protocol';

const JUSTIFICATION = 'To shorten the description that you chose. Only its text and name are sent.';

/** Puts one question to the editor's own language model, which the user can cancel. */
export async function askModel({ prompt }: ModelRequest): Promise<ModelAnswer> {
  // Some editors that are built on VS Code leave this API out.
  const [model] = (await lm?.selectChatModels?.().then(undefined, () => [])) ?? [];
  if (!model) return { outcome: 'no-model' };
  const options = {
    location: ProgressLocation.Notification,
    title: `Asking ${model.name} for a shorter text`,
    cancellable: true,
  };
  return window.withProgress(options, async (_, token): Promise<ModelAnswer> => {
    const cancelled = new Promise<ModelAnswer>((resolve) =>
      token.onCancellationRequested(() => resolve({ outcome: 'cancelled' })),
    );
    const ask = async (): Promise<ModelAnswer> => {
      const messages = [LanguageModelChatMessage.User(prompt)];
      const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, token);
      let text = '';
      for await (const piece of response.text) {
        // An answer that outgrows the question is no shorter text, and may never end.
        if ((text += piece).length > prompt.length) break;
      }
      return { outcome: 'answered', text, model: model.name };
    };
    return Promise.race([cancelled, ask()]).catch((error: unknown) => ({
      outcome: 'failed',
      message: (error instanceof Error ? error.message : String(error)).replace(/\.$/, ''),
    }));
  });
}

import { window, type QuickPickItem } from 'vscode';
import type { ModelChoice, Target } from '../server/protocol';
import type { LanguageServer } from './language-server';

interface Choice extends QuickPickItem {
  model?: ModelChoice;
}

const OTHER: Choice = { label: '$(edit) Another model id…', alwaysShow: true };

function choiceOf(model: ModelChoice): Choice {
  const icon = model.shown ? '$(check)' : '$(blank)';
  const description = model.pinned ? `the project's model · ${model.detail}` : model.detail;
  return { label: `${icon} ${model.id}`, description, model };
}

export async function previewModel(server: LanguageServer, target: Target): Promise<void> {
  const models = await server.ask('footprint/models', target);
  const choice = await window.showQuickPick([...models.map(choiceOf), OTHER], {
    title: 'Preview another model',
    placeHolder: "Choose the project's model to end a preview",
    matchOnDescription: true,
  });
  if (!choice) return;
  const id = choice.model?.id ?? (await window.showInputBox({ prompt: 'Model id' }))?.trim();
  if (id) await server.ask('footprint/previewModel', { model: choice.model?.pinned ? null : id });
}

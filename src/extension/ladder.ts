import { window } from 'vscode';
import type { LadderStep, Target } from '../server/protocol';
import type { LanguageServer } from './language-server';

type Question = Exclude<LadderStep, { type: 'done' }>;

const TITLE = 'Which rung?';

/** Undefined where the user gives up. `refused` is their last try, there to be corrected. */
async function answer(step: Question, refused?: string): Promise<string | undefined> {
  const shared = { title: TITLE, ignoreFocusOut: true };
  if (step.type === 'pick') {
    return (await window.showQuickPick(step.options, { ...shared, placeHolder: step.title }))
      ?.value;
  }
  return window.showInputBox({
    ...shared,
    prompt: step.problem ?? step.title,
    placeHolder: step.placeholder,
    value: refused,
  });
}

/** Asks the server's questions in order, until it has acted on the answers. */
export async function whichRung(server: LanguageServer, { uri }: Target): Promise<void> {
  const answers: string[] = [];
  for (;;) {
    const step = await server.ask('footprint/ladder', { uri, answers });
    if (step.type === 'done') return void window.showInformationMessage(step.message);
    const refused = step.type === 'input' && step.problem ? answers.pop() : undefined;
    const next = await answer(step, refused);
    if (next === undefined) return;
    answers.push(next);
  }
}

import { UserError } from '../../core/base/errors/user-error';
import { checklist } from '../../core/fixes/ladder/checklist';
import type { Question } from '../../core/fixes/ladder/checklist';
import { skillFromTool } from '../../core/fixes/ladder/scaffold';
import type { Outcome } from '../../core/fixes/ladder/scaffold';
import { isTool } from '../../core/ledger/item';
import { plainMessage } from '../../core/base/text/escape';
import { TITLES } from '../../core/base/titles';
import { Call } from './call';

async function carryOut(call: Call, { message, changes = [], created }: Outcome): Promise<void> {
  if (created) await call.write(changes, 'New skill');
  else if (changes.length > 0) await call.edit({ title: TITLES.defer, changes });
  const { connection, capabilities } = call.session;
  if (created && capabilities.window?.showDocument?.support)
    await connection.window.showDocument({ uri: call.project.uriOf(created), takeFocus: true });
  call.tell(message);
}

export async function toolToSkill(call: Call): Promise<void> {
  const [tool] = call.items().filter(isTool);
  if (!tool) throw new UserError('nothingChosen');
  await carryOut(call, await skillFromTool(call.project, tool));
}

export async function whichRung(call: Call): Promise<void> {
  const { session, project, file } = call;
  if (!session.views) throw new UserError('cannotAsk', 'footprint ladder');
  const questions = checklist(project);
  let step = await questions.next();
  let answer: string | null = '';
  while (!step.done) {
    answer = await answerTo(call, step.value, answer);
    if (answer === null) return;
    await project.settled();
    step = await questions.next(answer);
  }
  // As a call of its own, so that asking again after this edit is not taken for a double click.
  await carryOut(new Call(session, project, file), step.value);
}

/** Null where the user gives up. A text that was refused comes back to be corrected. */
async function answerTo(call: Call, question: Question, last: string): Promise<string | null> {
  const { title, options, placeHolder, problem } = question;
  if (options && problem) throw new UserError('cannotEdit', 'The tool', problem);
  if (options) return (await call.pick(title, options))[0]?.value ?? null;
  const prompt = plainMessage(problem ?? title);
  return call.input({ title: TITLES.whichRung, prompt, placeHolder, value: problem && last });
}

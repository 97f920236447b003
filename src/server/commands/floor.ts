import { isPinned } from '../../core/config/config';
import { deferColdFix, deferFix, loadFix } from '../../core/fixes/defer';
import { pin, pinApart } from '../../core/fixes/pin';
import type { Fix } from '../../core/base/problem';
import { whole } from '../../core/base/text/format';
import { packageAround } from '../../core/views/status';
import { Call } from './call';

export async function pinBudget(call: Call): Promise<void> {
  const target = await chooseProject(call);
  if (!target) return;
  const { budgets, changes } =
    target === call ? pin(call.project) : await pinApart(target.project, call.project.config);
  await target.write(changes, 'Pin budget');
  const pinned = budgets.map(([name, tokens]) => `${name} ${whole(tokens)}`).join(', ');
  target.tell(
    `Pinned in ${target.project.ledger.model.id}: ${pinned}. Commit footprint.json and footprint.lock.`,
  );
}

/** In a monorepo, a first pin may make a project of the active file's package. */
async function chooseProject(call: Call): Promise<Call | undefined> {
  const { project, file, session } = call;
  const folder = isPinned(project.config) ? undefined : packageAround(project, file);
  if (folder === undefined) return call;
  const choice = await call.choose(
    `${folder} can have a floor and a budget of its own.`,
    'Make it a project',
    'Pin the whole folder',
  );
  if (choice !== 0) return choice === 1 ? call : undefined;
  const own = await session.workspace.projectAt(project.onDisk.absolute(folder));
  return new Call(session, own, undefined);
}

/** The editor shows an edit of the active file by itself; any other needs a word. */
async function apply(call: Call, { title, changes }: Fix): Promise<void> {
  await call.edit(changes, title);
  const elsewhere = changes.map(({ file }) => file).filter((file) => file !== call.file);
  if (elsewhere.length > 0) call.tell(`${title}. Save ${elsewhere.join(', ')} to keep it.`);
}

export const defer = async (call: Call): Promise<void> =>
  apply(call, await deferFix(call.project, call.items()));

export const load = async (call: Call): Promise<void> =>
  apply(call, await loadFix(call.project, call.items()));

export async function deferCold(call: Call): Promise<void> {
  const { title, changes } = await deferColdFix(call.project);
  await call.edit(changes, title);
  call.tell(`${title}.`);
}

import { isPinned } from '../../core/config/config';
import { deferColdFix, deferFix, loadFix } from '../../core/fixes/defer';
import { pin, pinApart } from '../../core/fixes/pin';
import type { Pin } from '../../core/fixes/pin';
import type { Fix } from '../../core/base/problem';
import { plural } from '../../core/base/text/format';
import { surfaceFigure } from '../../core/ledger/figures';
import { missingFromClone } from '../../core/project/clone-inputs';
import { packageAround } from '../../core/views/status';
import { saveCounted } from '../edits/save-counted';
import { Call } from './call';

export async function pinBudget(call: Call): Promise<void> {
  const target = await chooseProject(call);
  if (!target) return;
  const measure = async (): Promise<Pin> =>
    target === call ? pin(call.project) : pinApart(target.project, call.project.config);
  // A pin that is refused saves nothing.
  await measure();
  const saves = await saveCounted(target);
  const { project, surfaces, changes } = await measure();
  if (!(await target.write(changes, 'Pin budget'))) return;
  const [largest, ...others] = surfaces;
  const pinned = [
    ...(largest ? [`${largest.title} at ${surfaceFigure(largest)} tokens a turn`] : ['the budget']),
    ...(others.length > 0 ? [plural(others.length, 'smaller surface')] : []),
  ];
  const missing = missingFromClone(project);
  target.tell(
    [
      `Pinned ${pinned.join(' and ')}, in ${project.ledger.model.id}.`,
      ...(missing.length > 0
        ? [`A fresh clone lacks ${missing.join(', ')}, so CI may count differently.`]
        : []),
      ...saves,
      'Commit footprint.json and footprint.lock.',
    ].join(' '),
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

const apply = (call: Call, { title, changes, warning }: Fix): Promise<void> =>
  call.edit(changes, title, { warning });

export const defer = async (call: Call): Promise<void> =>
  apply(call, await deferFix(call.project, call.items()));

export const load = async (call: Call): Promise<void> =>
  apply(call, await loadFix(call.project, call.items()));

export async function deferCold(call: Call): Promise<void> {
  const { title, changes } = await deferColdFix(call.project);
  await call.edit(changes, title, { announce: true });
}

import { UserError } from '../../core/base/errors/user-error';
import { isPinned } from '../../core/config/config';
import { catalogFix } from '../../core/fixes/catalog';
import { deferFix } from '../../core/fixes/defer';
import { describePin, pin } from '../../core/fixes/pin';
import type { Pin } from '../../core/fixes/pin';
import { plural, whole } from '../../core/base/text/format';
import { TITLES } from '../../core/base/titles';
import { deferralGain } from '../../core/ledger/deferral';
import { withHeadroom } from '../../core/ledger/ratchet';
import { missingFromClone } from '../../core/project/clone-inputs';
import { packageAround } from '../../core/views/surfaces/choose';
import { sentences } from '../../core/views/wording';
import { saveCounted } from '../edits/save-counted';
import { Call } from './call';

export async function pinBudget(call: Call): Promise<void> {
  const { surface: only } = call.target;
  const target = only === undefined ? await chooseProject(call) : call;
  if (!target) return;
  target.project.discardCache();
  await target.project.settled();
  const options = { only, around: target === call ? undefined : call.project };
  // A pin that is refused saves nothing.
  await pin(target.project, options);
  if (!(await settlePreview(target))) return;
  // The user may have typed while a question was open.
  target.project.finishTyping();
  await target.project.settled();
  const saves = await saveCounted(target);
  const pinned = await pin(target.project, options);
  if (!(await target.write(pinned.changes, TITLES.pin))) return;
  const missing = missingFromClone(pinned.project);
  target.tell(
    only === undefined ? describeAll(pinned) : describePin(pinned, only),
    missing.length > 0 && `A fresh clone lacks ${missing.join(', ')}, so CI may count differently.`,
    ...saves,
    'Commit footprint.json and footprint.lock.',
  );
}

/** A first budget fixes the project's model, so a previewed one is kept only where the user says so. */
async function settlePreview(call: Call): Promise<boolean> {
  const { project, session } = call;
  const { previewedModel: model, config } = project;
  if (model === undefined || model === config.model || isPinned(config)) return true;
  const choice = await call.choose(
    `You are previewing ${model}. A budget is counted for one model, which is saved in footprint.json and used in CI. Make ${model} this project's model?`,
    `Keep ${model}`,
    'End the Preview',
  );
  if (choice === 1) {
    session.workspace.preview({ model: undefined });
    await session.workspace.settled();
  }
  return choice >= 0;
}

function describeAll({ project, surfaces: [largest, ...others] }: Pin): string {
  const { config, ledger } = project;
  const budgets = sentences(
    largest
      ? `the budget of ${largest.title} to ${plural(withHeadroom(largest.tokens, config), 'token')} a turn`
      : 'the budget',
    `counted for ${(largest ?? ledger).model.id}`,
    others.length > 0 && `and ${plural(others.length, 'smaller budget')}`,
  );
  return `Set ${budgets.join(', ')}.`;
}

/** In a monorepo, a first pin may make a project of the active file's package. */
async function chooseProject(call: Call): Promise<Call | undefined> {
  const { project, file, session } = call;
  const folder = isPinned(project.config) ? undefined : packageAround(project, file);
  if (folder === undefined) return call;
  const choice = await call.choose(
    `${folder} is a package, and can have a budget of its own in its own footprint.json.`,
    'Give It Its Own',
    `${TITLES.pin} for the Whole Folder`,
  );
  if (choice !== 0) return choice === 1 ? call : undefined;
  const own = session.workspace.projects.at(project.onDisk.absolute(folder));
  return new Call(session, own, undefined);
}

export async function defer(call: Call): Promise<void> {
  const { ids, catalog } = call.target;
  if (!ids?.length) return chooseToDefer(call);
  await call.edit(await (catalog ? catalogFix : deferFix)(call.project, call.items()));
}

/** With no tool named, as from the palette, the user picks one. Those that save most come first. */
async function chooseToDefer(call: Call): Promise<void> {
  const { project } = call;
  const choices = project.ledger.items().flatMap((item) => {
    const gain = deferralGain(item, project.ledger);
    if (!gain) return [];
    const description = `saves ${whole(gain.tokens)} tokens on every turn · ${gain.surface.title}`;
    return { ...gain, item, label: item.entry.name, description };
  });
  if (choices.length === 0) throw new UserError('nothingWorthDeferring');
  choices.sort((a, b) => b.tokens - a.tokens);
  const [one] = await call.pick('Which tool should load only when it is needed?', choices);
  if (one) await call.edit(await (one.catalog ? catalogFix : deferFix)(project, [one.item]));
}

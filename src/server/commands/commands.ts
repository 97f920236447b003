import { UserError } from '../../core/base/errors/user-error';
import { ownEntry } from '../../core/base/maps';
import { loadFix } from '../../core/fixes/defer';
import { installSkillFix } from '../../core/fixes/install-skill';
import { leadingSurface } from '../../core/views/surfaces/choose';
import { RepeatGuard } from '../edits/repeat-guard';
import type { Target } from '../protocol';
import type { Session } from '../session';
import { activeProject, onRequest } from '../views';
import { Call } from './call';
import { defer, pinBudget } from './floor';
import { init, install, rebuild, uninstall } from './memory';
import { revert } from './revert';
import { chooseSurface, saveSurface, switchHost } from './surfaces';
import { usableIn } from './usable';

type Command = (call: Call) => Promise<void>;

export const COMMANDS: Record<string, Command> = {
  'footprint.applyFix': (call) =>
    call.edit(call.session.edits.offered(call.project, call.target.fix)),
  'footprint.revert': revert,
  'footprint.pin': pinBudget,
  'footprint.defer': defer,
  'footprint.load': async (call) => call.edit(await loadFix(call.project, call.items())),
  'footprint.deferCold': async (call) => (await import('./defer-cold')).deferCold(call),
  'footprint.planSavings': async (call) => (await import('./plan-savings')).planSavings(call),
  'footprint.installSkill': (call) =>
    call.edit(installSkillFix(call.project, leadingSurface(call.project, call.file)?.host)),
  'footprint.sectionToRule': async (call) =>
    (await import('./section-to-rule')).moveSectionToRule(call),
  'footprint.shorten': async (call) => (await import('./shorten')).shorten(call),
  'footprint.saveSurface': saveSurface,
  'footprint.chooseSurface': chooseSurface,
  'footprint.switchHost': switchHost,
  'footprint.whichRung': async (call) => (await import('./ladder')).whichRung(call),
  'footprint.toolToSkill': async (call) => (await import('./ladder')).toolToSkill(call),
  'footprint.measureServer': async (call) => (await import('./measure')).measure(call),
  'footprint.measureHost': async (call) => (await import('./measure-host')).measureHost(call),
  'footprint.measureAgent': async (call) => (await import('./measure-agent')).measureAgent(call),
  'footprint.measureHooks': async (call) => (await import('./measure-agent')).measureHooks(call),
  'footprint.chooseTools': async (call) => (await import('./server-tools')).chooseTools(call),
  'footprint.importUsage': async (call) => (await import('./usage')).importLogs(call),
  'footprint.addFact': async (call) => (await import('./add-fact')).askAndAddFact(call),
  'footprint.rebuildIndex': rebuild,
  'footprint.initMemory': init,
  'footprint.installHooks': install,
  'footprint.uninstallHooks': uninstall,
};

async function projectFor(session: Session, target: Target): ReturnType<typeof activeProject> {
  const located = session.workspace.locate(target.uri);
  const named = target.ids?.length || target.fix !== undefined || !located.project.isExcerpt;
  return named && target.uri ? located : activeProject(session);
}

/** A command acts on floors, so it waits for the whole scan. */
async function callFor(session: Session, target: Target): Promise<Call> {
  await session.workspace.settled();
  const { project, file } = await projectFor(session, target);
  // A watcher can be late or miss a file, and no fix may rest on an old text.
  const changed = project.onDisk.changedFiles();
  project.onDisk.forgetReads(changed);
  session.workspace.written(project, changed);
  if (project.finishTyping()) session.refresher.schedule('typing');
  await project.settled();
  return new Call(session, project, file, target);
}

export function serveCommands(session: Session): void {
  onRequest(session, 'footprint/usable', async (target) => {
    const { project } = await projectFor(session, target);
    await project.caughtUp();
    return usableIn(project, session);
  });
  const repeats = new RepeatGuard();
  session.connection.onExecuteCommand(async ({ command, arguments: args }) => {
    const run = ownEntry(COMMANDS, command);
    if (!run) return null;
    const target = (args?.[0] ?? {}) as Target;
    const call = await callFor(session, target);
    try {
      const named = target.ids?.length || target.fix !== undefined;
      if (call.project.isExcerpt && !named) throw new UserError('noFolder');
      await repeats.once(JSON.stringify([command, target]), call, () => run(call));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      call.tellRefusal(error);
    }
    return null;
  });
}

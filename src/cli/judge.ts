import { UserError } from '../core/base/errors/user-error';
import { isPinned } from '../core/config/config';
import type { Amount } from '../core/config/config';
import { judgeAgainst } from '../core/rules/gate/since-base';
import type { Base } from '../core/rules/gate/since-base';
import { needsWatch } from '../core/rules/gate/watched';
import { baseOfCommit, mergeBase } from '../node/git';
import { outcomeOf } from './formats/outcome';
import type { Outcome } from './formats/outcome';
import { together } from './formats/projects';
import { openBase } from './open-base';
import { openProject } from './open-project';
import type { DiskProject } from './open-project';
import { projectsBelow } from './projects-below';
import type { Terminal } from './terminal';

export interface CheckOptions {
  model?: string;
  base?: string;
  maxGrowth?: Amount;
  staged?: boolean;
  recursive?: boolean;
}

/** The work of `check`, for the command and for the GitHub Action. */
export async function judge(
  dir: string,
  options: CheckOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const { model, base: ref, staged, maxGrowth } = options;
  const hasBase = ref !== undefined || staged;
  if (maxGrowth !== undefined && !hasBase)
    throw new UserError('optionNeeds', '--max-growth', '--base');
  const top = await openProject(dir, terminal, { model, staged });
  const commit =
    ref !== undefined ? mergeBase(top.onDisk.top, ref) : staged && baseOfCommit(top.onDisk.top);
  const nested = top.nestedProjects;
  const isRecursive = options.recursive && nested.length > 0;
  if (!isRecursive && !hasBase && !isPinned(top.config)) throw new UserError('notPinned', nested);
  const projects = isRecursive ? await projectsBelow(top, terminal, { model }) : undefined;

  const bases = new Map<DiskProject, Base>();
  for (const project of projects?.map((one) => one.project) ?? [top]) {
    const pinned = project.ledger.model.id;
    if (model !== undefined && project.shown.model.id !== pinned)
      throw new UserError('modelNotPinned', model, pinned);
    if (commit)
      bases.set(project, await judgeAgainst(await openBase(project, commit), project, maxGrowth));
    else if (needsWatch(project)) await project.watch();
  }
  const outcome = projects ? together(top, projects, bases) : outcomeOf(top, bases.get(top));
  return { ...outcome, commit: commit || undefined };
}

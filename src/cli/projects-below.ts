import { join, posix } from 'node:path';
import { UserError } from '../core/base/errors/user-error';
import { isPinned } from '../core/config/config';
import { openProject } from './open-project';
import type { DiskProject, OpenOptions } from './open-project';
import type { Terminal } from './terminal';

export interface NamedProject {
  /** From the outermost project, which is `.`. */
  folder: string;
  project: DiskProject;
}

/** A project and those nested in it at any depth. An outermost folder with nothing of its own is left out. */
export async function projectsBelow(
  top: DiskProject,
  terminal: Terminal,
  options: OpenOptions = {},
): Promise<NamedProject[]> {
  const found: NamedProject[] = [{ folder: '.', project: top }];
  for (const { folder: parent, project } of found) {
    for (const nested of project.nestedProjects) {
      const folder = posix.join(parent, nested);
      const path = join(top.onDisk.root, folder);
      const opening = openProject(path, terminal, {
        ...options,
        as: 'root',
        staged: top.staged !== undefined,
      });
      found.push({ folder, project: await inFolder(folder, opening) });
    }
  }
  const onlyHolds = found.length > 1 && top.ledger.isEmpty && !isPinned(top.config);
  return onlyHolds ? found.slice(1) : found;
}

/** Says which project a refusal is about. */
export async function inFolder<Result>(folder: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof UserError && folder !== '.'
      ? new UserError('inProject', folder, error.message)
      : error;
  }
}

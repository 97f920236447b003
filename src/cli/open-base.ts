import { UserError } from '../core/base/errors/user-error';
import { isWithin } from '../core/base/paths';
import { countingLike } from '../core/project/changes/base-config';
import type { ProjectView } from '../core/project/view';
import { GitFiles } from '../node/git-files';
import type { DiskProject } from './open-project';

/** The project as it is in a commit. Only what differs from it is read. */
export async function openBase(project: DiskProject, commit: string): Promise<ProjectView> {
  const files = new GitFiles(project.onDisk, commit);
  const counted = [...project.readings.files.keys()];
  const lacking = files.lacking.find((folder) => counted.some((file) => isWithin(folder, file)));
  if (lacking !== undefined) throw new UserError('submoduleShallow', lacking);
  const changed = [...files.changed, ...(project.staged?.changed ?? [])];
  const base = await project.withDisk(files, changed, {
    config: (own) => countingLike(project, own),
  });
  if (files.failure) throw files.failure;
  return base;
}

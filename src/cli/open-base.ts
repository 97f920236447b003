import { UserError } from '../core/base/errors/user-error';
import { isOutside, isWithin, nameOf, parentOf } from '../core/base/paths';
import { CONFIG_FILE } from '../core/config/config';
import { countingLike } from '../core/project/changes/base-config';
import { LEAST_LIKENESS, overlapOf } from '../core/project/changes/renames';
import type { ProjectView } from '../core/project/view';
import { DiskFiles, wayFrom } from '../node/disk-files';
import { GitFiles } from '../node/git-files';
import type { DiskProject } from './open-project';

/** The project as it is in a commit. Only what differs from it is read. */
export async function openBase(project: DiskProject, commit: string): Promise<ProjectView> {
  const here = await GitFiles.open(project.onDisk, commit);
  const earlier = movedFrom(project, here);
  const files = earlier ? await GitFiles.open(earlier, commit) : here;
  const counted = [...project.readings.files.keys()];
  const lacking = files.lacking.find((folder) => counted.some((file) => isWithin(folder, file)));
  if (lacking !== undefined) throw new UserError('submoduleShallow', lacking);
  const changed = [...files.changed, ...(earlier ? [''] : (project.staged?.changed ?? []))];
  const base = await project.withDisk(files, changed, {
    config: (own) => countingLike(project, own),
  });
  if (files.failure) throw files.failure;
  return base;
}

/** Where the project was, if it is new here and one with mostly the same paths is gone. */
function movedFrom(project: DiskProject, base: GitFiles): DiskFiles | undefined {
  const { onDisk, files, readings } = project;
  if (!files.exists(CONFIG_FILE) || base.exists(CONFIG_FILE)) return undefined;
  const gone = base.changed.filter((path) => !files.exists(path));
  const own = [...readings.files.keys()].filter((file) => file !== CONFIG_FILE && !isOutside(file));
  const [best] = gone
    .filter((path) => nameOf(path) === CONFIG_FILE)
    .map((config) => {
      const folder = onDisk.absolute(parentOf(config));
      const paths = gone.map((path) => wayFrom(folder, onDisk.absolute(path)));
      return { folder, share: overlapOf(new Set(paths), new Set(own)) };
    })
    .sort((a, b) => b.share - a.share);
  return best && best.share >= LEAST_LIKENESS ? new DiskFiles(best.folder, onDisk.top) : undefined;
}

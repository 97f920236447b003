import { changeOf } from '../../core/base/text/edits';
import { CONFIG_FILE } from '../../core/config/config';
import { formatLock } from '../../core/config/lock';
import { baselineOf } from '../../core/project/baseline';
import type { ProjectView } from '../../core/project/view';
import { sentences } from '../../core/views/wording';
import type { Call } from '../commands/call';
import type { EditorProject } from '../editor-project';

/**
 * A pin counts unsaved text, and CI counts the disk. So this saves the files whose unsaved text
 * moves a figure, and gives the sentences that say so.
 */
export async function saveCounted({ project, session }: Call): Promise<string[]> {
  const counted: string[] = [];
  for (const [file, uri] of project.uris) {
    const open = session.workspace.document(uri);
    const onDisk = open?.path !== undefined && !open.deleted;
    if (onDisk && project.isUnsaved(file) && (await movesFigures(project, file)))
      counted.push(file);
  }
  const unsaved = await session.edits.save(project, counted);
  const saved = counted.filter((file) => !unsaved.includes(file));
  // Saving may have run a formatter.
  await project.settled();
  return sentences(
    saved.length > 0 && `Saved ${saved.join(', ')}, so that CI counts the same.`,
    unsaved.length > 0 && `Save ${unsaved.join(', ')} too, or CI will count the old text.`,
  );
}

async function movesFigures(project: EditorProject, file: string): Promise<boolean> {
  if (file === CONFIG_FILE) return true;
  const figures = async (view: ProjectView): Promise<string> => formatLock(await baselineOf(view));
  return (await figures(await asSaved(project, [file]))) !== (await figures(project));
}

/** The project without the unsaved text of these files. */
export function asSaved(
  project: EditorProject,
  files = [...project.uris.keys()].filter((file) => project.isUnsaved(file)),
): Promise<ProjectView> {
  const changes = files.flatMap((file) =>
    changeOf(file, project.source(file).text, project.onDisk.read(file) ?? ''),
  );
  return project.whatIf(changes);
}

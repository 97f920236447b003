import { UserError } from '../../core/base/errors/user-error';
import { SETTINGS_FILE } from '../../core/memory/hook-events';
import { initMemory } from '../../core/memory/init-memory';
import { installHooks, uninstallHooks } from '../../core/memory/install-hooks';
import { STORE } from '../../core/memory/layout';
import { rebuildIndex } from '../../core/memory/memory-index';
import type { Fix } from '../../core/base/problem';
import { TITLES } from '../../core/base/titles';
import { memoryFileOf } from '../../core/project/memory-file';
import type { EditorProject } from '../editor-project';
import type { Session } from '../session';
import type { Call } from './call';

/** `outcome` is told first, where any file changed. */
async function finish(call: Call, fix: Fix, outcome: string): Promise<void> {
  const { title, changes, deletes = [], notes = [] } = fix;
  if (!(await call.write(changes, title, deletes))) return;
  call.tell(
    changes.length + deletes.length > 0 ? outcome : `${title}: nothing to change.`,
    changes.length > 0 && `Wrote ${changes.map(({ file }) => file).join(', ')}.`,
    deletes.length > 0 && `Removed ${deletes.join(', ')}.`,
    ...notes,
  );
}

export function rebuild(call: Call): Promise<void> {
  const { files, today } = call.project.context;
  if (files.exists(STORE))
    return finish(
      call,
      { title: TITLES.rebuildIndex, ...rebuildIndex(files, today) },
      'Rebuilt the index.',
    );
  const file = memoryFileOf(call.project);
  if (file) throw new UserError('memoryIsFile', file);
  return init(call);
}

/** A second memory is started beside a MEMORY.md only where the user says so. */
export async function mayHaveStore(call: Call): Promise<boolean> {
  const file = !call.project.files.exists(STORE) && memoryFileOf(call.project);
  if (!file) return true;
  const question = `This project already has a memory, in ${file}. Start a second one, in a ${STORE} folder?`;
  return (await call.choose(question, 'Start a Second Memory', 'Cancel')) === 0;
}

export async function init(call: Call): Promise<void> {
  if (!(await mayHaveStore(call))) return;
  const { files, today } = call.project.context;
  const notes = files.exists(STORE) ? [] : ['Run "footprint memory add" to save the first fact.'];
  return finish(
    call,
    { title: TITLES.initMemory, changes: initMemory(files, today), notes },
    'Project memory is set up.',
  );
}

export function installation({ files }: EditorProject, { product }: Session): Fix {
  return installHooks(files, new TextDecoder().decode(product.readAsset('hook.cjs')));
}

export function install(call: Call): Promise<void> {
  const outcome =
    'Claude Code now gets the memory index when a session starts, and the facts that match each prompt.';
  return finish(call, installation(call.project, call.session), outcome);
}

export async function uninstall(call: Call): Promise<void> {
  const { project, session } = call;
  // Claude Code runs the saved settings, so those decide which files may go.
  if (project.isUnsaved(SETTINGS_FILE)) {
    if (!(await call.maySave([SETTINGS_FILE]))) return;
    const [unsaved] = await session.edits.save(project, [SETTINGS_FILE]);
    if (unsaved) throw new UserError('fileUnsaved', unsaved);
  }
  await finish(call, uninstallHooks(project.onDisk), 'Removed the hooks. The memory itself stays.');
}

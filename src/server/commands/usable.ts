import { unlessRefused } from '../../core/base/errors/user-error';
import type { Fix } from '../../core/base/problem';
import { startHooksOf } from '../../core/fixes/record/record-hooks';
import { filesOf } from '../../core/fixes/tool-edits';
import { uninstallHooks } from '../../core/memory/install-hooks';
import { STORE } from '../../core/memory/layout';
import { memoryFileOf } from '../../core/project/memory-file';
import { surfacesOf } from '../../core/views/surfaces/choose';
import type { EditorProject } from '../editor-project';
import type { Usable } from '../protocol';
import type { Session } from '../session';
import { installation } from './memory';

/** One that is refused stays on offer, since running it tells the user why. */
async function mayChangeFiles(fix: () => Fix): Promise<boolean> {
  const [files] = await unlessRefused(() => [filesOf(fix())]);
  return files?.length !== 0;
}

/** Which commands can do something in a project. It is asked after every change, so it is cheap. */
export async function usableIn(project: EditorProject, session: Session): Promise<Usable> {
  const { files, isExcerpt, backlog } = project;
  const hasStore = !isExcerpt && files.exists(STORE);
  const isCounting = backlog !== undefined;
  const sends = !isExcerpt && (isCounting || surfacesOf(project).length > 0);
  const hasTools = project.ledger.items().some(({ entry }) => entry.kind === 'tool');
  const changes = session.history.of(project.onDisk.root);
  const memory = memoryFileOf(project) ? 'file' : 'none';
  return {
    memory: hasStore ? 'store' : isCounting ? undefined : memory,
    commands: {
      pin: sends,
      planSavings: sends,
      chooseSurface: sends,
      installSkill: sends,
      defer: sends && hasTools,
      deferCold: sends && hasTools,
      measureHooks: startHooksOf(project).length > 0,
      revert: changes.some(({ state }) => state === 'applied'),
      initMemory: !isExcerpt && !hasStore,
      addFact: hasStore,
      rebuildIndex: hasStore,
      previewRetrieval: hasStore,
      installHooks: hasStore && (await mayChangeFiles(() => installation(project, session))),
      uninstallHooks: !isExcerpt && (await mayChangeFiles(() => uninstallHooks(project.onDisk))),
    },
  };
}

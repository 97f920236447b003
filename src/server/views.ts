import { ErrorCodes, ResponseError } from 'vscode-languageserver/node';
import type { CancellationToken } from 'vscode-languageserver/node';
import { UserError } from '../core/base/errors/user-error';
import { plainMessage } from '../core/base/text/escape';
import { statusOf } from '../core/views/status';
import { hasFloor, surfacesOf } from '../core/views/surfaces/choose';
import type { EditorTool } from '../core/views/trees/editor-tools';
import { unlessCancelled } from './cancellation';
import type { EditorProject } from './editor-project';
import { previewModel } from './preview-model';
import type { Method, Params, Result } from './protocol';
import { previewRetrieval } from './retrieval';
import type { Session } from './session';
import { treeNodes } from './trees';

/** Nothing watches the home folder, so the trees look at it again now and then. */
const PERSONAL_FILES_MS = 30_000;

export function onRequest<M extends Method>(
  { connection }: Session,
  method: M,
  answer: (params: Params<M>) => Promise<Result<M>>,
): void {
  connection.onRequest(method, (params: Params<M>, token: CancellationToken) =>
    unlessCancelled(token, answer(params)).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      return new ResponseError(ErrorCodes.InvalidParams, plainMessage(error.message));
    }),
  );
}

/** The active file's project or, where that has no items, the first that has. */
export async function activeProject(
  { workspace }: Session,
  uri?: string,
): Promise<{ project: EditorProject; file?: string }> {
  const active = workspace.locate(uri);
  await active.project.caughtUp();
  if (hasFloor(active.project)) return active;
  const projects = workspace.projects.ofFolders();
  await Promise.all(projects.map((project) => project.caughtUp()));
  const project =
    projects.find(hasFloor) ??
    projects.find((one) => one !== active.project && surfacesOf(one).length > 0);
  return project ? { project } : active;
}

export function serveViews(session: Session): void {
  const { workspace, refresher } = session;
  let editorTools: EditorTool[] = [];
  let personalReadAt = Date.now();

  onRequest(session, 'footprint/status', async ({ uri, line }) => {
    const active = workspace.locate(uri);
    if (
      active.file !== undefined &&
      line !== undefined &&
      active.project.cursorAt(active.file, line)
    )
      refresher.schedule('typing');
    const { project, file } = await activeProject(session, uri);
    // The client draws floors that are not complete, so it has to draw them again.
    if (project.backlog !== undefined) refresher.schedule('typing');
    return (await statusOf(project, file, line)) ?? null;
  });

  onRequest(session, 'footprint/tree', async (params) => {
    const projects = workspace.projects.ofFolders();
    if (Date.now() - personalReadAt > PERSONAL_FILES_MS) {
      personalReadAt = Date.now();
      for (const project of projects) project.diskChanged(['~', '~/.claude']);
    }
    await Promise.all(projects.map((project) => project.caughtUp()));
    if (projects.some(({ backlog }) => backlog !== undefined)) refresher.schedule('typing');
    return treeNodes(projects, params, editorTools);
  });

  onRequest(session, 'footprint/editorTools', async ({ tools }) => {
    editorTools = tools;
    return null;
  });

  onRequest(session, 'footprint/previewModel', async ({ uri }) =>
    previewModel(session, (await activeProject(session, uri)).project),
  );

  onRequest(session, 'footprint/retrieval', async ({ uri, prompt }) =>
    previewRetrieval((await activeProject(session, uri)).project, prompt),
  );
}

import { ErrorCodes, ResponseError } from 'vscode-languageserver/node';
import type { CancellationToken } from 'vscode-languageserver/node';
import { UserError } from '../core/base/errors/user-error';
import { skippingFailures } from '../core/base/files';
import { STORE } from '../core/memory/layout';
import { retrieve } from '../core/memory/retrieve';
import { MODEL_IDS, resolveModel } from '../core/pricing/models';
import { loadPricer } from '../core/pricing/load-pricer';
import { plainLabel, plainMessage } from '../core/base/text/escape';
import { plural } from '../core/base/text/format';
import { costFigure } from '../core/ledger/figures';
import { statusOf } from '../core/views/status';
import { unlessCancelled } from './cancellation';
import type { EditorProject } from './editor-project';
import type { Requests, RetrievalPreview } from './protocol';
import type { Session } from './session';
import { treeNodes } from './trees';

/** Nothing watches the home folder, so the trees look at it again now and then. */
const PERSONAL_FILES_MS = 30_000;

export function onRequest<Method extends keyof Requests>(
  { connection }: Session,
  method: Method,
  answer: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Promise<Requests[Method]['result']>,
): void {
  connection.onRequest(method, (params: Requests[Method]['params'], token: CancellationToken) =>
    unlessCancelled(token, answer(params, token)).catch((error: unknown) => {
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
  if (active.project.ledger.tally.count > 0) return active;
  const projects = workspace.projects.ofFolders();
  await Promise.all(projects.map((project) => project.caughtUp()));
  const project = projects.find(({ ledger }) => ledger.tally.count > 0);
  return project ? { project } : active;
}

export function serveViews(session: Session): void {
  const { workspace } = session;
  let personalReadAt = Date.now();

  onRequest(session, 'footprint/status', async ({ uri }) => {
    const { project, file } = await activeProject(session, uri);
    if (project.backlog !== undefined) workspace.drawnEarly();
    return (await statusOf(project, file)) ?? null;
  });

  onRequest(session, 'footprint/tree', async (params) => {
    const projects = workspace.projects.ofFolders();
    if (Date.now() - personalReadAt > PERSONAL_FILES_MS) {
      personalReadAt = Date.now();
      for (const project of projects) project.diskChanged(['~', '~/.claude']);
    }
    await Promise.all(projects.map((project) => project.caughtUp()));
    if (projects.some(({ backlog }) => backlog !== undefined)) workspace.drawnEarly();
    return treeNodes(projects, params);
  });

  onRequest(session, 'footprint/models', async ({ uri }) => {
    const { config, shown } = (await activeProject(session, uri)).project;
    return [...new Set([config.model, shown.model.id, ...MODEL_IDS])].map((id) => ({
      id,
      detail: resolveModel(id).method,
      pinned: id === config.model,
      shown: id === shown.model.id,
    }));
  });

  onRequest(session, 'footprint/previewModel', async ({ model }) => {
    if (model !== null) resolveModel(model);
    workspace.preview(model ?? undefined);
    return null;
  });

  onRequest(session, 'footprint/retrieval', async ({ uri, prompt }) =>
    previewRetrieval((await activeProject(session, uri)).project, prompt),
  );
}

async function previewRetrieval(project: EditorProject, prompt: string): Promise<RetrievalPreview> {
  if (!project.files.exists(STORE))
    return { summary: 'This project has no .foundry/ memory yet.', rows: [] };
  const { facts, runbooks, text } = retrieve(
    skippingFailures(project.files),
    prompt,
    project.context.today,
  );
  if (text === '') {
    return {
      summary: 'Nothing is injected: a prompt needs 12 characters, and a score of 3 or a trigger.',
      rows: [],
    };
  }
  const pricer = await loadPricer(project.shown.model.id);
  const row = (
    found: { title: string; file: string; text: string },
    name: string,
    why: string,
  ): RetrievalPreview['rows'][number] => ({
    label: plainLabel(found.title),
    description: `${why} · ${costFigure(pricer.text(found.text))} tokens`,
    detail: plainLabel(name),
    place: { uri: project.uriOf(found.file), line: 0 },
  });
  return {
    summary: `Injects ${costFigure(pricer.text(text))} tokens: ${plural(facts.length, 'fact')}, ${plural(runbooks.length, 'runbook')}`,
    rows: [
      ...facts.map((fact) => row(fact, fact.id, `score ${fact.score}`)),
      ...runbooks.map((runbook) => row(runbook, `runbook ${runbook.slug}`, 'triggered')),
    ],
  };
}

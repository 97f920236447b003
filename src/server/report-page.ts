import { basename } from 'node:path';
import { setImmediate, setTimeout as pause } from 'node:timers/promises';
import { planFor } from '../core/fixes/plan/plan';
import type { Surface } from '../core/ledger/surface';
import { inEditorWords } from '../core/views/editor-words';
import { pageDataOf } from '../core/views/page/data';
import { pageHtml } from '../core/views/page/html';
import { isQuickToPlan, PLANNED_ON_REQUEST, savingsOf } from '../core/views/page/savings';
import type { LinkTo, Savings } from '../core/views/page/types';
import { leadingSurface } from '../core/views/surfaces/choose';
import type { EditorProject } from './editor-project';
import type { Session } from './session';
import { activeProject, onRequest } from './views';

/** A plan takes longer than the rest of the page, so a new one waits for a pause in typing. */
const PLAN_AFTER_MS = 1000;

function linksOf(project: EditorProject): LinkTo {
  return (file, line) => ({ href: project.uriOf(file), line });
}

export function serveReportPage(session: Session): void {
  /** The last plan stays on the page until the next one is there, so that typing doesn't blank it. */
  let last: { project: EditorProject; id: string; savings: Savings } | undefined;
  /** The surface that the page shows. It is a new object after each change. */
  let wanted: Surface | undefined;

  const plan = async (project: EditorProject, shown: Surface): Promise<void> => {
    const current = (): Surface | undefined => project.ledger.surfaces.withId(shown.id);
    const surface = current();
    const isOutdated = (): boolean => wanted !== shown || current() !== surface;
    if (!surface || isOutdated()) return;
    const made =
      isQuickToPlan(surface, project) &&
      (await planFor(surface, await project.whatIf([]), () => setImmediate().then(isOutdated)));
    if (isOutdated()) return;
    const savings = made ? savingsOf(made, shown, linksOf(project)) : PLANNED_ON_REQUEST;
    last = { project, id: shown.id, savings };
    await session.connection.sendNotification('footprint/changed', null);
  };

  /** The latest plan. Where the surface has changed, it starts the next. */
  const savingsFor = (project: EditorProject, shown: Surface): Savings | undefined => {
    const savings = last?.project === project && last.id === shown.id ? last.savings : undefined;
    if (shown === wanted || project.backlog !== undefined) return savings;
    wanted = shown;
    pause(savings ? PLAN_AFTER_MS : 0)
      .then(() => plan(project, shown))
      .catch((error: unknown) => session.connection.console.error(String(error)));
    return savings;
  };

  onRequest(session, 'footprint/reportShell', () => pageHtml(session.product.readAsset));

  onRequest(session, 'footprint/reportData', async ({ uri, line, surface }) => {
    const { project, file } = await activeProject(session, uri);
    return pageDataOf(project, {
      name: basename(project.onDisk.root),
      linkTo: linksOf(project),
      first: surface ?? leadingSurface(project, file, line)?.id,
      isWhole: false,
      reword: (message) => inEditorWords(message).text,
      savingsOf: (shown) => savingsFor(project, shown),
    });
  });
}

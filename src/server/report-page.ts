import { basename } from 'node:path';
import { pageDataOf } from '../core/views/page/data';
import { pageHtml } from '../core/views/page/html';
import type { Session } from './session';
import { activeProject, onRequest } from './views';

export function serveReportPage(session: Session): void {
  onRequest(session, 'footprint/reportShell', () => pageHtml(session.readAsset));

  onRequest(session, 'footprint/reportData', async ({ uri }) => {
    const { project } = await activeProject(session, uri);
    return pageDataOf(project, basename(project.onDisk.root), (file) => project.uriOf(file));
  });
}
